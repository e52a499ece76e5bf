#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Named columns of numbers, laid out so that they compress well. docs/recordings.md gives the layout.
//
// Callers keep their values in structs. So a column is given as a function, `each(visit)`, that calls
// `visit(value)` for every row in order.

namespace camber::io {

/// Throws the refusal of a file that does not add up.
[[noreturn]] void refuse_as_damaged(std::string_view detail);

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint8_t>>;

template <class T>
inline constexpr char type_letter = std::is_floating_point_v<T> ? 'f' : "ui"[std::is_signed_v<T>];

class ColumnWriter {
public:
    /// Stores each value less the one before, as integers: all their first bytes, all their second, and so
    /// on.
    template <class T>
    void add(std::string_view name, std::size_t rows, const auto& each) {
        std::byte* next = open(name, type_letter<T>, sizeof(T), rows);
        BitsOf<T> last = 0;
        each([&](const T& value) {
            const auto bits = std::bit_cast<BitsOf<T>>(value);
            const auto difference = static_cast<BitsOf<T>>(bits - last);
            last = bits;
            for (std::size_t i = 0; i < sizeof(T); ++i)
                next[i * rows] = static_cast<std::byte>(difference >> 8 * i);
            ++next;
        });
    }

    void add_bytes(std::string_view name, std::span<const std::byte> bytes);
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

private:
    std::byte* open(std::string_view name, char type, std::size_t width, std::size_t rows);

    std::vector<std::byte> bytes_;
};

/// Passes over columns that it is not asked for.
class ColumnReader {
public:
    explicit ColumnReader(std::span<const std::byte> bytes);

    template <class T>
    [[nodiscard]] std::size_t rows(std::string_view name) const {
        return find(name, type_letter<T>, sizeof(T)).size() / sizeof(T);
    }

    template <class T>
    void get(std::string_view name, std::size_t rows, const auto& each) const {
        if (this->rows<T>(name) != rows) refuse_as_damaged(std::string(name) + " has the wrong length");
        const std::byte* next = find(name, type_letter<T>, sizeof(T)).data();
        BitsOf<T> bits = 0;
        each([&](T& value) {
            for (std::size_t i = 0; i < sizeof(T); ++i)
                bits += std::to_integer<BitsOf<T>>(next[i * rows]) << 8 * i;
            value = std::bit_cast<T>(bits);
            ++next;
        });
    }

    [[nodiscard]] std::span<const std::byte> bytes(std::string_view name) const { return find(name, 'b', 1); }

private:
    struct Column {
        char type;
        std::size_t width;
        std::span<const std::byte> bytes;
    };

    [[nodiscard]] std::span<const std::byte> find(std::string_view name, char type, std::size_t width) const;

    std::map<std::string_view, Column> columns_;
};

[[nodiscard]] inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace camber::io
