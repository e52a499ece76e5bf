#pragma once

#include <atomic>
#include <memory>
#include <stdexcept>
#include <utility>

#include "arrays.h"
#include "camber/ground.h"

namespace camber::python {

void bind_records(nb::module_& module);
void bind_car(nb::module_& module);
void bind_ground(nb::module_& module);
void bind_world(nb::module_& module);
void bind_driver(nb::module_& module);
void bind_races(nb::module_& module);

/// Raises `camber.Error` or its subclass.
[[noreturn]] void raise(const Error& error);

inline void require(const Status& status) {
    if (!status) raise(status.error());
}

template <class T>
T require(Result<T> result) {
    if (!result) raise(result.error());
    return *std::move(result);
}

/// The call must touch no Python object.
auto without_gil(const auto& call) {
    const nb::gil_scoped_release released;
    return call();
}

/// Something that works without the GIL, and so must turn a second thread away by itself.
template <class T>
class Exclusive {
public:
    explicit Exclusive(T value) : value_(std::move(value)) {}

    /// A pointer that keeps other threads out for as long as it lives.
    auto claim() {
        if (in_use_.exchange(true)) {
            throw std::runtime_error(
                "another thread is using this object; give each thread its own, or use a lock");
        }
        const auto release = [this](T*) { in_use_ = false; };
        return std::unique_ptr<T, decltype(release)>(&value_, release);
    }

private:
    T value_;
    std::atomic<bool> in_use_ = false;
};

/// Ground, with the call that made it: the core keeps no copy of a mesh's arrays to pickle.
struct MadeGround {
    Ground ground;
    nb::object recipe;
};

}  // namespace camber::python
