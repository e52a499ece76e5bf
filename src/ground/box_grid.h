#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ground/box_tree.h"

namespace camber {

/// A short cut past a `BoxTree` for small searches: a grid over the map that lists the boxes in each cell. It
/// covers the part where boxes are of their usual size, and declines wherever the tree would be quicker.
class BoxGrid {
public:
    BoxGrid() = default;
    explicit BoxGrid(std::span<const BoxTree::Item> items);

    /// The places among the items of those that may overlap a box, each once.
    struct Shortlist {
        static constexpr std::size_t most_looked_at = 128;

        bool declined;
        std::size_t count;
        std::array<std::uint32_t, most_looked_at> items;

        [[nodiscard]] std::span<const std::uint32_t> found() const { return {items.data(), count}; }
    };

    static constexpr std::size_t most_at_once = 16;

    /// Makes a list for each box. Several at once wait for memory together.
    void find(std::span<const BoxOf<float>> boxes, std::span<Shortlist> lists) const;

private:
    static constexpr int steps = 128;  ///< Across a cell.

    /// In steps.
    struct Extent {
        Vector2<int> min, max;
    };

    /// An item's extent within a cell. It is -1 where it starts in an earlier one.
    struct Entry {
        std::uint32_t item;
        Vector2<std::int8_t> min, max;
    };

    /// It is negative before the grid's corner. Rounding keeps the order of numbers.
    [[nodiscard]] Extent extent_of(const BoxOf<float>& box) const;
    [[nodiscard]] static Extent within_cell(const Extent& extent, int x, int y);
    [[nodiscard]] bool covers(const Extent& extent) const;
    [[nodiscard]] bool list(const Extent& wanted, Shortlist& found) const;

    [[nodiscard]] std::size_t cell_of(int x, int y) const {
        const int cell = y * cells_.x + x;
        return static_cast<std::size_t>(cell);
    }

    [[nodiscard]] std::span<const Entry> entries_of(int x, int y) const {
        return {entries_.data() + starts_[cell_of(x, y)], entries_.data() + starts_[cell_of(x, y) + 1]};
    }

    /// The first cell that a box reaches into, and the one past the last.
    [[nodiscard]] Extent cells_of(const BoxOf<float>& box) const;
    /// Returns whether a grid of such cells is small enough.
    bool lay_out(std::span<const BoxTree::Item> items, const BoxOf<float>& bounds, float cell_m);
    void fill(std::span<const BoxTree::Item> items);

    Vec2 corner_m_{};
    float steps_per_m_ = 0;
    Vector2<int> cells_{};
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

}  // namespace camber
