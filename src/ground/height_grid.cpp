#include "ground/height_grid.h"

#include <hwy/cache_control.h>

#include <utility>

namespace camber {

HeightGrid::HeightGrid(Heightfield field)
    : field_(std::move(field)),
      columns_(static_cast<int>(field_.columns)),
      rows_(static_cast<int>(field_.rows)),
      cells_per_m_{1 / field_.cell_m.x, 1 / field_.cell_m.y},
      bounds_{point_at({0, 0}), point_at({columns_ - 1, rows_ - 1})} {
    const auto [lowest_m, highest_m] = std::ranges::minmax(field_.heights_m);
    bounds_.min_m.z = field_.origin_m.z + lowest_m;
    bounds_.max_m.z = field_.origin_m.z + highest_m;

    const Node last{columns_ - 2, rows_ - 2};
    steep_tiles_.resize(tile_of(last) + 1);
    for_each_in({0, 0}, last, bounds_.min_m.z, [&](const Facet& facet) {
        if (is_wall(facet.corners_m)) steep_tiles_[tile_of(cell_of(facet))] = true;
    });
}

HeightGrid::Node HeightGrid::cell_of(const Facet& facet) const {
    const auto cell = static_cast<int>(facet.index / 2);
    return {cell % (columns_ - 1), cell / (columns_ - 1)};
}

void HeightGrid::prefetch(std::span<const Box> boxes) const {
    for (const Box& box : boxes) {
        const Node node = cell_at(box.min_m, 0);
        const int index = node.row * columns_ + node.column;
        hwy::Prefetch(field_.heights_m.data() + index);
        hwy::Prefetch(field_.heights_m.data() + index + columns_);
    }
}

EdgeFlags HeightGrid::edges_of(const Facet& facet) const {
    // The far corner of the neighbor across each edge, from the first corner of the cell.
    constexpr std::array<std::array<Node, 3>, 2> neighbors{
        {{{{0, -1}, {2, 1}, {0, 1}}}, {{{1, 0}, {1, 2}, {-1, 0}}}}};
    const Node cell = cell_of(facet);
    EdgeFlags flags = all_edges_free;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Node offset = neighbors[facet.index % 2][edge];
        const Node far{cell.column + offset.column, cell.row + offset.row};
        if (far.column >= 0 && far.column < columns_ && far.row >= 0 && far.row < rows_) {
            flags &= edges_left_by(facet.corners_m, edge, point_at(far));
        }
    }
    return flags;
}

}  // namespace camber
