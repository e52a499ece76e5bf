#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ground/track_strip.h"

namespace camber {

/// Tells road from grass. Square cells are each all road, all grass, or on an edge, and only an edge cell
/// needs geometry. Cells come in tiles of 8 by 8, and a hash table holds just the tiles near the road.
class TrackGrid {
public:
    explicit TrackGrid(std::vector<TrackStrip> strips);

    [[nodiscard]] bool on_road(Point2 at_m) const {
        const Point2 cell = in_cells(at_m);
        if (!(cell.x >= 0 && cell.y >= 0 && cell.x < max_cells_across && cell.y < max_cells_across)) {
            return false;
        }
        const std::uint64_t key =
            cell_key(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y));
        const Tile& tile = tiles_[slot_of(key / cells_per_tile)];
        const std::uint64_t bit = std::uint64_t{1} << (key % cells_per_tile);
        if ((tile.edge_cells & bit) == 0) return (tile.road_cells & bit) != 0;

        const std::size_t edge = tile.first_edge + std::popcount(tile.edge_cells & (bit - 1));
        for (std::uint32_t i = edge_starts_[edge]; i < edge_starts_[edge + 1]; ++i) {
            if (strips_[edge_strips_[i]].covers(at_m)) return true;
        }
        return false;
    }

private:
    static constexpr std::uint32_t tile_side = 8;
    static constexpr std::uint32_t cells_per_tile = tile_side * tile_side;
    static constexpr std::uint32_t max_cells_across = 1U << 28;
    static constexpr std::uint64_t no_tile = ~std::uint64_t{0};

    /// An empty slot of the table reads as a tile of grass.
    struct Tile {
        std::uint64_t key = no_tile;
        std::uint64_t road_cells = 0;
        std::uint64_t edge_cells = 0;
        std::size_t first_edge = 0;
    };

    /// A strip that may reach into a cell.
    struct Touch {
        std::uint32_t column, row, strip;
        [[nodiscard]] std::uint64_t key() const { return cell_key(column, row); }
        bool operator==(const Touch&) const = default;
    };

    /// Orders cells by tile, and then by their bit in it.
    static std::uint64_t cell_key(std::uint64_t column, std::uint64_t row) {
        const std::uint64_t tile = row / tile_side * max_cells_across + column / tile_side;
        return tile * cells_per_tile + row % tile_side * tile_side + column % tile_side;
    }

    /// The slot that holds a tile, or the empty one where it would go.
    [[nodiscard]] std::size_t slot_of(std::uint64_t tile_key) const {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        auto slot = static_cast<std::size_t>(tile_key * golden_ratio >> hash_shift_);
        while (tiles_[slot].key != tile_key && tiles_[slot].key != no_tile) {
            slot = (slot + 1) & (tiles_.size() - 1);
        }
        return slot;
    }

    [[nodiscard]] Point2 in_cells(Point2 at_m) const {
        return {(at_m.x - corner_m_.x) * cells_per_m_, (at_m.y - corner_m_.y) * cells_per_m_};
    }
    [[nodiscard]] Point2 center_of(const Touch& touch) const;
    [[nodiscard]] double cell_radius_m() const;
    void add_touches(std::uint32_t strip, std::vector<Touch>& touches) const;
    [[nodiscard]] std::vector<Touch> sorted_touches() const;
    [[nodiscard]] bool is_all_road(std::span<const Touch> cell) const;
    void add_cell(std::span<const Touch> cell);

    std::vector<TrackStrip> strips_;
    double cells_per_m_;
    Point2 corner_m_;
    std::vector<Tile> tiles_;
    int hash_shift_ = 0;
    std::vector<std::uint32_t> edge_starts_{0};  ///< Where each edge cell's strips begin in `edge_strips_`.
    std::vector<std::uint32_t> edge_strips_;
};

}  // namespace camber
