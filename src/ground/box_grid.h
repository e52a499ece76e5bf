#pragma once

#include <algorithm>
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

    /// Calls `visit` once with the place among the items of each that may overlap a box; or returns false.
    template <class Visit>
    [[nodiscard]] bool for_each_in(const BoxOf<float>& box, Visit&& visit) const {
        const Extent wanted = extent_of(box);
        if (wanted.min.x < 0 || wanted.min.y < 0 || wanted.max.x >= cells_.x * steps ||
            wanted.max.y >= cells_.y * steps)
            return false;

        std::array<std::uint32_t, most_looked_at> found;
        std::size_t count = 0;
        std::size_t looked_at = 0;
        for (int y = wanted.min.y / steps; y <= wanted.max.y / steps; ++y) {
            for (int x = wanted.min.x / steps; x <= wanted.max.x / steps; ++x) {
                const std::span<const Entry> entries = entries_of(x, y);
                looked_at += entries.size() + 1;
                if (looked_at > most_looked_at) return false;
                const Extent own = within_cell(wanted, x, y);
                for (const Entry& entry : entries) {
                    found[count] = entry.item;
                    count += first_meets(entry.min.x, entry.max.x, own.min.x, own.max.x) &
                             first_meets(entry.min.y, entry.max.y, own.min.y, own.max.y);
                }
            }
        }
        for (std::size_t i = 0; i < count; ++i) visit(found[i]);
        return true;
    }

private:
    static constexpr int steps = 128;  ///< Across a cell.
    static constexpr std::size_t most_looked_at = 192;

    /// In steps.
    struct Extent {
        Vector2<int> min, max;
    };

    /// An item's extent within a cell. It is -1 where it starts in an earlier one.
    struct Entry {
        std::uint32_t item;
        Vector2<std::int8_t> min, max;
    };

    /// Whether two ranges overlap, and did not already in an earlier cell.
    static unsigned first_meets(int min, int max, int other_min, int other_max) {
        return unsigned{min <= other_max} & unsigned{other_min <= max} & unsigned{(min & other_min) >= 0};
    }

    static Extent within_cell(const Extent& extent, int x, int y) {
        return {
            {std::max(extent.min.x - x * steps, -1), std::max(extent.min.y - y * steps, -1)},
            {std::min(extent.max.x - x * steps, steps - 1), std::min(extent.max.y - y * steps, steps - 1)}};
    }

    /// It is negative before the grid's corner. Rounding keeps the order of numbers.
    [[nodiscard]] Extent extent_of(const BoxOf<float>& box) const {
        const auto step = [&](float at_m, float corner_m) {
            return static_cast<int>(std::min(1e9f, std::max(0.0f, (at_m - corner_m) * steps_per_m_ + 1))) - 1;
        };
        return {{step(box.min_m.x, corner_m_.x), step(box.min_m.y, corner_m_.y)},
                {step(box.max_m.x, corner_m_.x), step(box.max_m.y, corner_m_.y)}};
    }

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
