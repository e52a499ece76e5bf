#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "camber/ground.h"

// The arrays that uneven ground is made from: see `Ground::heightfield` and `Ground::mesh`.

namespace camber {

inline constexpr std::size_t max_heightfield_side = 16'385;
inline constexpr std::size_t max_mesh_triangles = 20'000'000;
inline constexpr std::size_t max_mesh_vertices = 3 * max_mesh_triangles;
inline constexpr std::size_t max_surfaces = 65'536;

/// Heights on a grid. Each cell is two triangles, which meet on the diagonal that rises in both x and y.
struct Heightfield {
    std::size_t columns = 0;         ///< Heights along x; at least 2.
    std::size_t rows = 0;            ///< Heights along y; at least 2.
    std::vector<float> heights_m{};  ///< Row after row, from the least x and y.
    Point2 cell_m{1, 1};             ///< From one height to the next; 1 mm to 100 km.
    Point3 origin_m{};               ///< Where the first height would be if it were zero.
    std::vector<Surface> surfaces{default_road};
    /// Indices into `surfaces`, for (columns - 1) × (rows - 1) cells, row after row. Empty takes the first.
    std::vector<std::uint16_t> cell_surfaces{};
};

/// Any triangles, in any number of layers. They are solid from both sides, so winding does not matter, and
/// they need not share vertices. Those without area are left out. Where two coincide, the later counts.
struct Mesh {
    std::vector<Point3> vertices_m{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Indices into `vertices_m`.
    std::vector<Surface> surfaces{default_road};
    /// Indices into `surfaces`, one for each triangle. Empty takes the first.
    std::vector<std::uint16_t> triangle_surfaces{};
};

}  // namespace camber
