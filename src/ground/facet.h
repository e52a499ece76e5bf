#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "camber/ground.h"
#include "ground/box.h"

namespace camber {

using Corners = std::array<Point3, 3>;

/// Bit k is set if the edge from corner k to the next sticks out when seen from the front, where the corners
/// run counter-clockwise. Bit k + 3 says the same for the back. An edge with no neighbor has both.
using EdgeFlags = std::uint8_t;
inline constexpr EdgeFlags all_edges_free = 0b111'111;

/// Whether the edge from a corner to the next sticks out on neither side.
[[nodiscard]] constexpr bool is_seam(EdgeFlags edges, std::size_t edge) {
    return (edges >> edge & 0b001'001U) == 0;
}

struct Deck;

/// A triangle of the ground or of a platform, as it is stored.
struct Facet {
    Corners corners_m;
    std::uint32_t index;
    const Surface* surface;
    EdgeFlags edges = all_edges_free;  ///< A heightfield works them out on demand.
    const Deck* deck = nullptr;        ///< Null for the ground.
};

/// Things this near to each other along a ray count as level, and the higher index wins.
inline constexpr double tie_m = 1e-6;

/// Toward the front, and as long as twice the area.
[[nodiscard]] inline Point3 area_normal(const Corners& corners_m) {
    const auto& [a, b, c] = corners_m;
    const Point3 u{b.x - a.x, b.y - a.y, b.z - a.z};
    const Point3 v{c.x - a.x, c.y - a.y, c.z - a.z};
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

[[nodiscard]] inline Box bounds_of(const Corners& corners_m) {
    return Box{corners_m[0], corners_m[0]}.joined(corners_m[1]).joined(corners_m[2]);
}

/// A 2D vehicle drives up anything whose normal has at least this z. Steeper triangles are walls to it.
inline constexpr double least_floor_cosine = 0.5;

[[nodiscard]] bool is_wall(const Corners& corners_m);

/// The flags that stay set when the triangle with the far corner `neighbor_m` joins an edge.
[[nodiscard]] EdgeFlags edges_left_by(const Corners& corners_m, std::size_t edge, const Point3& neighbor_m);

/// The z at which the z axis passes through a triangle. It cannot slip between two that share an edge or a
/// corner: rounding can make a weight zero, but never changes its sign.
[[nodiscard]] inline std::optional<double> z_at_axis(const Corners& corners_m) {
    const auto& [a, b, c] = corners_m;
    const double of_a = b.x * c.y - b.y * c.x;
    const double of_b = c.x * a.y - c.y * a.x;
    const double of_c = a.x * b.y - a.y * b.x;
    const double total = of_a + of_b + of_c;
    if (total == 0 || (std::min({of_a, of_b, of_c}) < 0 && std::max({of_a, of_b, of_c}) > 0)) return {};
    return a.z + (of_b * (b.z - a.z) + of_c * (c.z - a.z)) / total;
}

}  // namespace camber
