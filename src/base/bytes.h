#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include "base/members.h"
#include "camber/result.h"

// Values as bytes that are the same on every platform. Numbers are as they lie in memory, so they must be of
// a fixed width. A list follows its length, an optional follows a flag, and a struct is its members.

namespace camber {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept Resizable = requires(T list) { list.resize(0); };

/// What a run of bytes holds.
struct ByteKind {
    std::array<char, 4> mark;
    std::string_view noun;
};

/// FNV-1a.
[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes);

class ByteWriter {
public:
    ByteWriter() = default;
    /// Starts with the kind's mark and the simulation version.
    explicit ByteWriter(const ByteKind& kind);
    /// Ends with a checksum.
    [[nodiscard]] std::vector<std::byte> finish();

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            append(value + 0);  // No result depends on the sign of a zero, which skipped work may change.
        } else if constexpr (std::is_scalar_v<T>) {
            append(value);
        } else if constexpr (Optional<T>) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (std::ranges::range<T>) {
            if constexpr (Resizable<T>) put(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value) put(item);
        } else {
            visit_members(value, [&](const auto&... members) { (this->put(members), ...); });
        }
    }

    /// Whether two values have the same bytes.
    template <class T>
    [[nodiscard]] bool same(const T& a, const T& b) {
        const std::size_t start = size_;
        put(a);
        const std::size_t middle = size_;
        put(b);
        const bool equal = size_ - middle == middle - start &&
                           std::memcmp(&bytes_[start], &bytes_[middle], middle - start) == 0;
        size_ = start;
        return equal;
    }

    /// A flag, and the value only if it has changed.
    template <class T>
    void put_change(const T& now, const T& before) {
        const bool changed = !same(now, before);
        put(changed);
        if (changed) put(now);
    }

private:
    template <class T>
    void append(T value) {
        if (size_ + sizeof value > bytes_.size()) bytes_.resize(2 * size_ + 256);
        std::memcpy(&bytes_[size_], &value, sizeof value);
        size_ += sizeof value;
    }

    std::vector<std::byte> bytes_;
    std::size_t size_ = 0;
};

/// Trusts nothing that it reads. After its first failure it reads only zeros, so lists are empty.
class ByteReader {
public:
    ByteReader(const ByteKind& kind, std::span<const std::byte> bytes);

    [[nodiscard]] bool ok() const { return status_.ok(); }
    /// The first failure, if any. Bytes that are left over are one.
    [[nodiscard]] Status finish();

    // These return `ok`.
    bool require(bool condition);
    bool require(const Status& status);
    /// Fails with a message that follows the noun.
    void refuse(const std::string& complaint);

    template <class T>
    void get(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            value = read<std::uint8_t>() != 0;
        } else if constexpr (std::is_scalar_v<T>) {
            take(&value, sizeof value);
            if constexpr (std::is_floating_point_v<T>) {
                if (!require(std::isfinite(value))) value = 0;
            }
        } else if constexpr (Optional<T>) {
            value.reset();
            if (read<bool>()) value = read<typename T::value_type>();
        } else if constexpr (Resizable<T>) {
            // A false length allocates nothing: the list grows only as its items arrive.
            value.clear();
            for (auto left = read<std::uint32_t>(); left > 0 && ok(); --left) {
                value.push_back(read<typename T::value_type>());
            }
        } else if constexpr (std::ranges::range<T>) {
            for (auto& item : value) get(item);
        } else {
            visit_members(value, [&](auto&... members) { (this->get(members), ...); });
        }
    }

    template <class T>
    [[nodiscard]] T read() {
        T value{};
        get(value);
        return value;
    }

    /// Reads what `put_change` wrote. It is empty where nothing changed, and after a failure.
    template <class T>
    [[nodiscard]] std::optional<T> read_change() {
        auto change = read<std::optional<T>>();
        if (!ok()) change.reset();
        return change;
    }

private:
    void take(void* value, std::size_t size);

    std::string_view noun_;
    std::span<const std::byte> rest_;
    Status status_;
};

}  // namespace camber
