#pragma once

#include <array>
#include <cstddef>

#include "math/scalar.h"

// Where two boxes touch, or are about to.

namespace camber {

/// A box that is kept elsewhere, put at some place.
struct Hull {
    Vec3 center_m;
    const std::array<Vec3, 3>& axes;
    const std::array<float, 3>& half_size_m;

    [[nodiscard]] Hull moved(Vec3 by_m) const { return {center_m + by_m, axes, half_size_m}; }
};

struct Approach {
    Vec3 travel_m;  ///< Of the second box, as seen from the first, over the step.
    float slack_m;  ///< A gap this small counts, since the boxes also turn.
    float tie_m;    ///< Depths this alike count as equal, so that the answer does not flicker.
    /// A flat box is upright, and cannot give way in height. So two push each other only sideways, and one
    /// never presses another down, which would crush it.
    bool first_flat, second_flat;

    [[nodiscard]] bool both_flat() const { return first_flat && second_flat; }
};

struct Manifold {
    struct Point {
        Vec3 at_m;    ///< With the first box where it is, and the second where it will meet it.
        float gap_m;  ///< Now; negative in an overlap.
    };

    Vec3 normal;   ///< From the first box toward the second.
    Vec3 moved_m;  ///< How far the second travels before they meet.
    float gap_m;
    std::array<Point, 4> points;
    std::size_t size;
};

/// Returns false, or finds no points, if the boxes will miss each other.
[[nodiscard]] bool find_manifold(Manifold& manifold, const Hull& first, const Hull& second,
                                 const Approach& approach);

}  // namespace camber
