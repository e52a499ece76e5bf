#include "ground/polygon.h"

#include <numeric>

namespace camber {

Polygon::Polygon(std::span<const Point2> corners_m) : area_(Area::around(corners_m.front())) {
    std::vector<Edge> rising;
    double climb_m = 0;
    Point2 previous_m = corners_m.back();
    for (const Point2 corner_m : corners_m) {
        area_ = area_.joined(Area::around(corner_m));
        if (corner_m.y != previous_m.y) {
            rising.push_back(corner_m.y < previous_m.y ? Edge{corner_m, previous_m}
                                                       : Edge{previous_m, corner_m});
            climb_m += rising.back().high_m.y - rising.back().low_m.y;
        }
        previous_m = corner_m;
    }

    // An edge then lies in two bands on average, whatever the shape.
    bands_per_m_ = static_cast<double>(rising.size()) / climb_m;
    band_starts_.resize(band_of(area_.max_m.y) + 2);
    const auto for_each_crossing = [&](auto visit) {
        for (const Edge& edge : rising) {
            for (std::size_t band = band_of(edge.low_m.y); band <= band_of(edge.high_m.y); ++band) {
                visit(band_starts_[band], edge);
            }
        }
    };
    for_each_crossing([](std::uint32_t& count, const Edge&) { ++count; });
    std::partial_sum(band_starts_.begin(), band_starts_.end(), band_starts_.begin());
    edges_.resize(band_starts_.back());
    for_each_crossing([&](std::uint32_t& start, const Edge& edge) { edges_[--start] = edge; });
}

}  // namespace camber
