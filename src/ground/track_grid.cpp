#include "ground/track_grid.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace camber {
namespace {

/// A strip is scanned in pieces, so that a long diagonal one does not cost its bounding box.
double piece_length_m(const TrackStrip& strip, double cell_m) {
    return std::min(strip.length_m(), 2 * (strip.reach_m() + cell_m));
}

double cells_scanned(std::span<const TrackStrip> strips, double cell_m) {
    double cells = 0;
    for (const TrackStrip& strip : strips) {
        const double piece_m = piece_length_m(strip, cell_m);
        const double side = (piece_m + 2 * strip.reach_m()) / cell_m + 1;
        cells += strip.length_m() / piece_m * side * side;
    }
    return cells;
}

/// Fine enough that most of the road is in whole cells, unless that would take too long to build.
double choose_cell_m(std::span<const TrackStrip> strips) {
    constexpr double cells_across_half_the_road = 6;
    const double affordable_cells = 8e6 + 16 * static_cast<double>(strips.size());
    double area_m2 = 0;
    double length_m = 0;
    for (const TrackStrip& strip : strips) {
        area_m2 += strip.reach_m() * strip.length_m();
        length_m += strip.length_m();
    }
    double cell_m = area_m2 / length_m / cells_across_half_the_road;
    while (cells_scanned(strips, cell_m) > affordable_cells) cell_m *= 2;
    return cell_m;
}

Point2 corner_below(std::span<const TrackStrip> strips, double cell_m) {
    Point2 corner_m = strips.front().center_line_at(0);
    double reach_m = 0;
    for (const TrackStrip& strip : strips) {
        const Point2 start_m = strip.center_line_at(0);
        corner_m = {std::min(corner_m.x, start_m.x), std::min(corner_m.y, start_m.y)};
        reach_m = std::max(reach_m, strip.reach_m());
    }
    const double border_m = 2 * (reach_m + 2 * cell_m);
    return {corner_m.x - border_m, corner_m.y - border_m};
}

}  // namespace

TrackGrid::TrackGrid(std::vector<TrackStrip> strips)
    : strips_(std::move(strips)),
      cells_per_m_(1 / choose_cell_m(strips_)),
      corner_m_(corner_below(strips_, 1 / cells_per_m_)) {
    const std::vector<Touch> touches = sorted_touches();

    std::size_t tile_count = 1;
    for (std::size_t i = 1; i < touches.size(); ++i) {
        if (touches[i].key() / cells_per_tile != touches[i - 1].key() / cells_per_tile) ++tile_count;
    }
    // In a table that is at most a third full, most searches end at their first slot.
    tiles_.resize(std::bit_ceil(3 * tile_count));
    hash_shift_ = std::numeric_limits<std::uint64_t>::digits - std::countr_zero(tiles_.size());

    for (auto first = touches.begin(); first != touches.end();) {
        const auto last =
            std::find_if(first, touches.end(), [&](const Touch& t) { return t.key() != first->key(); });
        add_cell({first, last});
        first = last;
    }
}

Point2 TrackGrid::center_of(const Touch& touch) const {
    return {corner_m_.x + (touch.column + 0.5) / cells_per_m_,
            corner_m_.y + (touch.row + 0.5) / cells_per_m_};
}

/// Half the diagonal, and a little more to absorb rounding.
double TrackGrid::cell_radius_m() const { return 0.71 / cells_per_m_; }

void TrackGrid::add_touches(std::uint32_t strip, std::vector<Touch>& touches) const {
    const TrackStrip& shape = strips_[strip];
    const double piece_m = piece_length_m(shape, 1 / cells_per_m_);
    const double reach = shape.reach_m() * cells_per_m_;
    const auto span_of = [reach](double a, double b) {
        return std::pair(static_cast<std::uint32_t>(std::min(a, b) - reach),
                         static_cast<std::uint32_t>(std::max(a, b) + reach));
    };
    for (int piece = 0; piece * piece_m < shape.length_m(); ++piece) {
        const Point2 from = in_cells(shape.center_line_at(piece * piece_m));
        const Point2 to = in_cells(shape.center_line_at(std::min((piece + 1) * piece_m, shape.length_m())));
        const auto [first_column, last_column] = span_of(from.x, to.x);
        const auto [first_row, last_row] = span_of(from.y, to.y);
        for (std::uint32_t row = first_row; row <= last_row; ++row) {
            for (std::uint32_t column = first_column; column <= last_column; ++column) {
                const Touch touch{column, row, strip};
                if (shape.covers(center_of(touch), cell_radius_m())) touches.push_back(touch);
            }
        }
    }
}

std::vector<TrackGrid::Touch> TrackGrid::sorted_touches() const {
    std::vector<Touch> touches;
    for (std::uint32_t strip = 0; strip < strips_.size(); ++strip) add_touches(strip, touches);
    std::ranges::stable_sort(touches, {}, &Touch::key);
    touches.erase(std::ranges::unique(touches).begin(), touches.end());
    return touches;
}

// From any place in the cell, slide along the center line for as long as that brings it nearer. The slide
// ends square to a strip or in a wedge, so the place is road if every strip on the way is wide enough.
bool TrackGrid::is_all_road(std::span<const Touch> cell) const {
    const Point2 center_m = center_of(cell.front());
    const double radius_m = cell_radius_m();
    const auto distance_m = [&](std::size_t strip) {
        return strips_[strip].distance_to_center_line_m(center_m);
    };
    const std::size_t nearest =
        std::ranges::min(cell, {}, [&](const Touch& touch) { return distance_m(touch.strip); }).strip;
    const double farthest_m = distance_m(nearest) + radius_m;

    const std::size_t count = strips_.size();
    const std::size_t longest_slide = 8 * cell.size() + 8;  // Giving up only makes this an edge cell.
    const auto is_wide_enough = [&](std::size_t stride) {
        std::size_t strip = nearest;
        for (std::size_t i = 0; i < longest_slide; ++i, strip = (strip + stride) % count) {
            if (distance_m(strip) > farthest_m + radius_m) return true;
            if (strips_[strip].least_width_toward_m(center_m, radius_m) < farthest_m) return false;
        }
        return false;
    };
    return is_wide_enough(1) && is_wide_enough(count - 1);
}

void TrackGrid::add_cell(std::span<const Touch> cell) {
    const std::uint64_t key = cell.front().key();
    Tile& tile = tiles_[slot_of(key / cells_per_tile)];
    if (tile.key == no_tile) tile = {.key = key / cells_per_tile, .first_edge = edge_starts_.size() - 1};

    const std::uint64_t bit = std::uint64_t{1} << (key % cells_per_tile);
    if (is_all_road(cell)) {
        tile.road_cells |= bit;
        return;
    }
    tile.edge_cells |= bit;
    for (const Touch& touch : cell) edge_strips_.push_back(touch.strip);
    edge_starts_.push_back(static_cast<std::uint32_t>(edge_strips_.size()));
}

}  // namespace camber
