#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace camber {

enum class ErrorCode {
    invalid_argument,  ///< A value is out of range, not finite, or at odds with another.
    invalid_car,       ///< A car breaks a rule; `Error::field` names the setting.
    stale_id,          ///< The id belongs to something that was removed, or never existed.
    incompatible,      ///< A snapshot or a saved state does not fit what it is put into.
    limit_exceeded,    ///< The input is larger than a stated limit.
    file,              ///< A file cannot be read, written or understood.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message{};  ///< The cause and the cure, fit to show to a user.
    std::string field{};    ///< The key of the setting at fault, if there is one.
};

/// Prints the error and aborts. This is what `Result::value` does when there is no value.
[[noreturn]] void abort_with(const Error& error);

/// A value, or the reason why there is none. A call that fails has changed nothing.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : outcome_(std::move(value)) {}
    Result(Error error) : outcome_(std::move(error)) {}

    [[nodiscard]] bool ok() const { return outcome_.index() == 0; }
    explicit operator bool() const { return ok(); }

    /// Only for a result that is not `ok`.
    [[nodiscard]] const Error& error() const { return *std::get_if<1>(&outcome_); }

    [[nodiscard]] const T& value() const& { return *checked(outcome_); }
    [[nodiscard]] T& value() & { return *checked(outcome_); }
    T value() && { return std::move(*checked(outcome_)); }

    const T& operator*() const& { return value(); }
    T& operator*() & { return value(); }
    T operator*() && { return std::move(value()); }
    const T* operator->() const { return &value(); }
    T* operator->() { return &value(); }

private:
    static auto* checked(auto& outcome) {
        if (const Error* error = std::get_if<1>(&outcome)) abort_with(*error);
        return std::get_if<0>(&outcome);
    }

    std::variant<T, Error> outcome_;
};

/// Success, or the reason for failure. A game loop that trusts its input may ignore it.
class Status {
public:
    Status() noexcept : error_(std::nullopt) {}
    Status(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool ok() const { return !error_; }
    explicit operator bool() const { return ok(); }

    /// Only for a status that is not `ok`.
    [[nodiscard]] const Error& error() const { return *error_; }

    /// Aborts with the message unless `ok`.
    void value() const {
        if (error_) abort_with(*error_);
    }

private:
    std::optional<Error> error_;
};

}  // namespace camber
