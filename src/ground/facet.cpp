#include "ground/facet.h"

#include "math/scalar.h"

namespace camber {

bool is_wall(const Corners& corners_m) {
    const Point3 front = area_normal(corners_m);
    return square(front.z) < square(least_floor_cosine) * dot(front, front);
}

EdgeFlags edges_left_by(const Corners& corners_m, std::size_t edge, const Point3& neighbor_m) {
    constexpr double least_bend = 0.0875;  // The tangent of 5°.
    const Point3 along_m = corners_m[(edge + 1) % 3] - corners_m[edge];
    const Point3 normal = area_normal(corners_m);
    const Point3 offset_m = neighbor_m - corners_m[edge];
    // Both are scaled by the lengths of the edge and the normal.
    const double outward = dot(cross(along_m, normal), offset_m);
    const double rise = dot(normal, offset_m) * std::sqrt(dot(along_m, along_m));

    const unsigned front = 1U << edge;
    const unsigned back = front << 3U;
    const bool flat = std::abs(rise) <= least_bend * std::abs(outward);
    if (flat && outward <= 0) return all_edges_free;  // It lies on top of this one.
    if (flat) return all_edges_free & ~(front | back);
    return all_edges_free & ~(rise > 0 ? front : back);
}

}  // namespace camber
