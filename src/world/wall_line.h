#pragma once

#include "camber/scenery.h"
#include "ground/atlas.h"
#include "math/plane.h"

namespace camber {

/// A wall, with its length and direction worked out.
struct WallLine : Wall {
    explicit WallLine(const Wall& wall) : Wall(wall) {
        const Point2 span_m = to_m - from_m;
        length_m = length(span_m);
        direction = {span_m.x / length_m, span_m.y / length_m, 0};
    }

    [[nodiscard]] Area area() const { return Area::around(from_m).joined(Area::around(to_m)); }

    [[nodiscard]] double squared_distance_m2(Point2 at_m) const {
        const Point2 offset_m = at_m - from_m;
        const Point2 own_m{offset_m.x * direction.x + offset_m.y * direction.y,
                           offset_m.y * direction.x - offset_m.x * direction.y};
        return Area{{0, 0}, {length_m, 0}}.squared_distance_m2(own_m);
    }

    double length_m;
    Point3 direction;
};

using Walls = Atlas<WallLine, WallId>;

}  // namespace camber
