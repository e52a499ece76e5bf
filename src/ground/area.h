#pragma once

#include <algorithm>

#include "camber/geometry.h"

namespace camber {

/// A rectangle of the map, edges included.
struct Area {
    Point2 min_m{};
    Point2 max_m{};

    [[nodiscard]] static Area around(Point2 center_m, double reach_m = 0) {
        return {{center_m.x - reach_m, center_m.y - reach_m}, {center_m.x + reach_m, center_m.y + reach_m}};
    }

    [[nodiscard]] Area joined(const Area& other) const {
        return {{std::min(min_m.x, other.min_m.x), std::min(min_m.y, other.min_m.y)},
                {std::max(max_m.x, other.max_m.x), std::max(max_m.y, other.max_m.y)}};
    }

    [[nodiscard]] bool overlaps(const Area& other) const {
        return min_m.x <= other.max_m.x && other.min_m.x <= max_m.x && min_m.y <= other.max_m.y &&
               other.min_m.y <= max_m.y;
    }

    [[nodiscard]] double squared_distance_m2(Point2 to_m) const {
        const double x_m = to_m.x - std::min(std::max(to_m.x, min_m.x), max_m.x);
        const double y_m = to_m.y - std::min(std::max(to_m.y, min_m.y), max_m.y);
        return x_m * x_m + y_m * y_m;
    }
};

}  // namespace camber
