// Triangles here are in the hull's axes, from its center.

#include "world/contacts/leeway.h"

#include <algorithm>
#include <cmath>

#include "world/contacts/triangle_search.h"

namespace camber {
namespace {

constexpr double any_m = 1e9;

/// How far a triangle is beyond a box along each of its axes.
Point3 gaps_m(const Corners& corners_m, const Point3& half_m) {
    const auto [low_m, high_m] = bounds_of(corners_m);
    return Point3{std::max(low_m.x, -high_m.x), std::max(low_m.y, -high_m.y), std::max(low_m.z, -high_m.z)} -
           half_m;
}

/// How far a box can travel clear of a triangle's plane, if it sinks by no more than `sink_m`.
double room_over_plane_m(const Corners& corners_m, const Point3& half_m, double sink_m) {
    const Point3 front = area_normal(corners_m);
    const double offset = -dot(front, corners_m[0]);
    const double upward = offset < 0 ? -front.z : front.z;
    const double gap = std::abs(offset) - dot(abs(front), half_m) - std::max(upward, 0.0) * sink_m;
    return gap / std::sqrt(square(front.x) + square(front.y) + square(std::min(upward, 0.0)) + 1e-60);
}

/// The same, seen from above, for a steep triangle.
double room_beside_m(const Corners& corners_m, const Point3& half_m) {
    const Point3 across = product(area_normal(corners_m), Point3{1, 1, 0});
    const auto [low, high] =
        std::minmax({dot(corners_m[0], across), dot(corners_m[1], across), dot(corners_m[2], across)});
    return (std::max(low, -high) - dot(abs(across), half_m)) / length(across);
}

/// How far a hull can travel, up to `travel_m`, if a 3D one sinks by no more than `sink_m`.
double room_m(const ContactBody& body, const Terrain& terrain, double travel_m, double sink_m) {
    const Axes<double>& axes = body.axes();
    const Point3 center_m = body.position_m() + axes.to_world(body.box_center_m());
    const Point3 half_m = body.box_half_m() + Point3{1, 1, 1} * (1.1 * probe_skins * body.skin_m());
    Box region = Box::around(center_m + axes.up * ((travel_m - sink_m) / 2),
                             body.extents_m(half_m + Point3{travel_m, travel_m, (travel_m + sink_m) / 2}));
    if (body.flat())
        region = {{region.min_m.x, region.min_m.y, -any_m}, {region.max_m.x, region.max_m.y, any_m}};

    const auto limit = [&](const Facet& facet) {
        const auto own = [&](std::size_t k) { return axes.to_local(facet.corners_m[k] - center_m); };
        const Corners corners_m{own(0), own(1), own(2)};
        const Point3 gap_m = gaps_m(corners_m, half_m);
        const double aside_m = std::max(gap_m.x, gap_m.y);
        if (aside_m >= travel_m) return;
        const double clear_m =
            body.flat() ? room_beside_m(corners_m, half_m) : room_over_plane_m(corners_m, half_m, sink_m);
        travel_m = std::min(travel_m, std::max(aside_m, clear_m));
    };
    const double floor_m = body.flat() ? -any_m : dot(axes.up, center_m) - half_m.z - sink_m;
    terrain.for_each_obstacle(region, body.flat(), [&](const Facet& facet) {
        const auto& [a, b, c] = facet.corners_m;
        if (std::max({dot(axes.up, a), dot(axes.up, b), dot(axes.up, c)}) >= floor_m && travel_m > 0)
            limit(facet);
    });
    terrain.platforms().for_each_in(region, [&](const Deck& deck) {
        if (deck.moves() || deck.holds(body.position_m())) travel_m = 0;
    });
    return travel_m;
}

}  // namespace

Leeway Leeway::after(const ContactBody& body, double h_s) const {
    const auto& [velocity_mps, spin_radps] = body.twist();
    const double swing_m = length(spin_radps) * body.radius_m() * h_s;
    return {travel_m - length(velocity_mps) * h_s - swing_m,
            sink_m + std::min(dot(velocity_mps, body.axes().up), 0.0) * h_s - swing_m};
}

Leeway leeway_of(const ContactBody& body, const Terrain& terrain) {
    // The rest of the height under the belly is left for the ground to rise into.
    const double sink_m = 0.2 * body.belly_height_m();
    // Looking further costs more triangles than it saves looks, unless there are few. On uneven ground, a 3D
    // hull soon sinks to its floor anyway.
    constexpr double ahead_s = 0.03;
    const double near_m = 0.15 * body.radius_m() + ahead_s * length(body.twist().velocity_mps);
    double travel_m = room_m(body, terrain, terrain.relief() ? near_m : 10 * body.radius_m(), sink_m);
    if (body.flat() && travel_m == near_m) travel_m = room_m(body, terrain, 5 * near_m, sink_m);
    constexpr double less_rounding = 0.99;  // The kernels count it down in floats.
    return {less_rounding * travel_m, body.flat() ? any_m : sink_m};
}

}  // namespace camber
