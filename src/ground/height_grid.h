#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "camber/level.h"
#include "ground/box.h"
#include "ground/facet.h"

namespace camber {

/// A heightfield that has been checked. Cell n holds triangles 2n and 2n + 1.
class HeightGrid {
public:
    explicit HeightGrid(Heightfield field);

    /// Calls `visit(facet)` for each triangle that may overlap a box, in the order of their indices.
    template <class Visit>
    void for_each_facet(const Box& box, Visit&& visit) const {
        if (!bounds_.overlaps(box)) return;
        for_each_in(cell_at(box.min_m, -rounding_cells), cell_at(box.max_m, rounding_cells), box.min_m.z,
                    visit);
    }

    /// The same for walls alone, in some fixed order.
    template <class Visit>
    void for_each_wall(const Box& box, Visit&& visit) const {
        if (!bounds_.overlaps(box)) return;
        const Node first = cell_at(box.min_m, -rounding_cells);
        const Node last = cell_at(box.max_m, rounding_cells);
        for (int row = first.row; row <= last.row; row = end_of_tile(row) + 1) {
            for (int column = first.column; column <= last.column; column = end_of_tile(column) + 1) {
                if (!steep_tiles_[tile_of({column, row})]) continue;
                for_each_in(
                    {column, row},
                    {std::min(end_of_tile(column), last.column), std::min(end_of_tile(row), last.row)},
                    box.min_m.z, [&](const Facet& facet) {
                        if (is_wall(facet.corners_m)) visit(facet);
                    });
            }
        }
    }

    /// The same for several boxes: `visit(i, facet)`.
    template <class Visit>
    void for_each_facet(std::span<const Box> boxes, Visit&& visit) const {
        prefetch(boxes);
        for (std::size_t i = 0; i < boxes.size(); ++i)
            for_each_facet(boxes[i], [&](const Facet& facet) { visit(i, facet); });
    }

    /// The same for a beam, which `visit` may shorten.
    template <class Visit>
    void for_each_facet(const Beam& beam, Visit&& visit) const {
        const Beam inside = beam.within(bounds_, tie_m);
        const double cells_per_m = std::max(std::abs(beam.direction.x) * cells_per_m_.x,
                                            std::abs(beam.direction.y) * cells_per_m_.y);
        const double stride_m = 1 / std::max(cells_per_m, 1e-9);
        for (int stride = 0;; ++stride) {
            const double near_m = inside.near_m + stride * stride_m;
            if (near_m > std::min(inside.far_m, beam.far_m)) return;
            const Box start = Box::around(beam.at(near_m), {tie_m, tie_m, tie_m});
            for_each_facet(start.joined(beam.at(std::min(near_m + stride_m, inside.far_m))), visit);
        }
    }

    [[nodiscard]] EdgeFlags edges_of(const Facet& facet) const;
    [[nodiscard]] const std::vector<Surface>& surfaces() const { return field_.surfaces; }

private:
    static constexpr double rounding_cells = 1e-5;
    static constexpr int tile_cells = 8;

    struct Node {
        int column, row;
    };

    /// From one cell to another, leaving out those that are wholly below a height.
    template <class Visit>
    void for_each_in(Node first, Node last, double lowest_m, Visit&& visit) const {
        for (int row = first.row; row <= last.row; ++row) {
            for (int column = first.column; column <= last.column; ++column) {
                const Point3 a = point_at({column, row});
                const Point3 b = point_at({column + 1, row});
                const Point3 c = point_at({column + 1, row + 1});
                const Point3 d = point_at({column, row + 1});
                if (std::max({a.z, b.z, c.z, d.z}) < lowest_m) continue;
                const auto cell = static_cast<std::uint32_t>(row * (columns_ - 1) + column);
                const Surface* surface =
                    &field_.surfaces[field_.cell_surfaces.empty() ? 0 : field_.cell_surfaces[cell]];
                visit(Facet{{a, b, c}, 2 * cell, surface});
                visit(Facet{{a, c, d}, 2 * cell + 1, surface});
            }
        }
    }

    [[nodiscard]] static int end_of_tile(int cell) { return cell / tile_cells * tile_cells + tile_cells - 1; }
    [[nodiscard]] std::size_t tile_of(Node cell) const {
        const int tile = cell.row / tile_cells * (columns_ / tile_cells + 1) + cell.column / tile_cells;
        return static_cast<std::size_t>(tile);
    }

    /// Lets the boxes wait for memory together.
    void prefetch(std::span<const Box> boxes) const;

    [[nodiscard]] Node cell_of(const Facet& facet) const;
    [[nodiscard]] Node cell_at(const Point3& at_m, double shift) const {
        const auto index = [&](double cells, int nodes) {
            return static_cast<int>(std::min(std::max(0.0, cells + shift), nodes - 2.0));
        };
        return {index((at_m.x - field_.origin_m.x) * cells_per_m_.x, columns_),
                index((at_m.y - field_.origin_m.y) * cells_per_m_.y, rows_)};
    }

    [[nodiscard]] Point3 point_at(Node node) const {
        const int index = node.row * columns_ + node.column;
        return {field_.origin_m.x + node.column * field_.cell_m.x,
                field_.origin_m.y + node.row * field_.cell_m.y,
                field_.origin_m.z + field_.heights_m[static_cast<std::size_t>(index)]};
    }

    Heightfield field_;
    int columns_, rows_;
    Point2 cells_per_m_;
    Box bounds_;
    std::vector<bool> steep_tiles_;  ///< For each square of cells, whether it has a wall.
};

}  // namespace camber
