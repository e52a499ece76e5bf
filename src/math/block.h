#pragma once

#include <array>
#include <cstddef>
#include <cstring>

// How vehicles lie in memory.
//
// A block holds 16 vehicles as rows of 16 floats: one row for each quantity, one lane for each vehicle.
// A record is a struct template whose members are all of one type T, or structs of T. Laid over a block,
// it gives the rows their names:
//
//     Record<Lane>   one vehicle, for ordinary code
//     Record<Cell>   as many vehicles as a SIMD vector holds, for kernels (lanes-inl.h)
//
// Both are as large as a row and use only its start, so the same record serves any lane when it is
// laid a few floats further on. Nothing is copied in or out.

namespace camber {

inline constexpr std::size_t block_width = 16;

struct alignas(block_width * sizeof(float)) Row {
    std::array<float, block_width> lanes;
};

/// One vehicle's float in a row.
class Lane {
public:
    Lane() = delete;
    Lane(const Lane&) = delete;

    // Bytes may alias anything, so these stay in order with a kernel's loads and stores.
    operator float() const {
        float value = 0;
        std::memcpy(&value, bytes_.data(), sizeof value);
        return value;
    }
    Lane& operator=(float value) {
        std::memcpy(bytes_.data(), &value, sizeof value);
        return *this;
    }
    // NOLINTNEXTLINE(*-self-assignment)
    Lane& operator=(const Lane& other) { return *this = static_cast<float>(other); }

private:
    std::array<std::byte, sizeof(Row)> bytes_;
};

/// The left wheel's value, then the right's.
template <class T>
using Sides = std::array<T, 2>;

/// 1 for the left side, and -1 for the right.
[[nodiscard]] constexpr float side_sign(std::size_t side) { return side == 0 ? 1.0f : -1.0f; }

/// Zero for a record with no members.
template <template <class> class Record>
inline constexpr std::size_t rows_of = sizeof(Record<Lane>) / sizeof(Row);  // NOLINT(*-sizeof-expression)

/// A lane of a block, from some row down.
class Column {
public:
    Column(Row* rows, std::size_t lane) : top_(reinterpret_cast<std::byte*>(rows) + lane * sizeof(float)) {}

    /// The record, or the single `Lane`, that starts at a row.
    template <class Record = Lane>
    [[nodiscard]] Record& at(std::size_t row) const {
        return *reinterpret_cast<Record*>(top_ + row * sizeof(Row));
    }

    void copy_from(Column source, std::size_t rows) const {
        for (std::size_t row = 0; row < rows; ++row) at(row) = source.at(row);
    }

    void clear(std::size_t first_row, std::size_t end_row) const {
        for (std::size_t row = first_row; row < end_row; ++row) at(row) = 0;
    }

private:
    std::byte* top_;
};

/// One vehicle of a record that a kernel holds, counted from the record's own first lane.
template <template <class> class Record, class Cell>
[[nodiscard]] Record<Lane>& one_lane(Record<Cell>& record, std::size_t lane) {
    return *reinterpret_cast<Record<Lane>*>(reinterpret_cast<std::byte*>(&record) + lane * sizeof(float));
}

}  // namespace camber
