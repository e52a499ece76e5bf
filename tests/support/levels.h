#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "camber/level.h"
#include "camber/world.h"

namespace camber::test {

/// Two triangles with vertices of their own, and opposite windings.
inline void add_quad(Mesh& mesh, const std::array<Point3, 4>& corners_m, std::uint16_t surface = 0) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices_m.size());
    mesh.vertices_m.insert(mesh.vertices_m.end(), corners_m.begin(), corners_m.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 3, first + 2});
    mesh.triangle_surfaces.insert(mesh.triangle_surfaces.end(), 2, surface);
}

/// Adds a road along x, 200 m wide, through points that are each an x and a z.
inline void add_road(Mesh& mesh, const std::vector<Point2>& profile_m, std::uint16_t surface = 0) {
    for (std::size_t i = 1; i < profile_m.size(); ++i) {
        const Point2 a = profile_m[i - 1];
        const Point2 b = profile_m[i];
        add_quad(mesh, {{{a.x, -100, a.y}, {b.x, -100, b.y}, {b.x, 100, b.y}, {a.x, 100, a.y}}}, surface);
    }
}

inline Mesh road(const std::vector<Point2>& profile_m) {
    Mesh mesh;
    add_road(mesh, profile_m);
    return mesh;
}

/// Level up to x = 0, and then around a quarter circle of 10 m into a wall.
inline Mesh road_up_a_wall() {
    std::vector<Point2> profile_m{{-50, 0}};
    for (int i = 0; i <= 16; ++i)
        profile_m.push_back({10 * std::sin(i * pi / 32), 10 - 10 * std::cos(i * pi / 32)});
    profile_m.push_back({10, 100});
    return road(profile_m);
}

/// A square of `cells` a side, with heights that are a function of the offset from its middle.
template <class Height>
Heightfield field_of(std::size_t cells, double cell_m, Height height_m, Point3 middle_m = {}) {
    const double half_m = static_cast<double>(cells) * cell_m / 2;
    Heightfield field{.columns = cells + 1,
                      .rows = cells + 1,
                      .cell_m = {cell_m, cell_m},
                      .origin_m = {middle_m.x - half_m, middle_m.y - half_m, middle_m.z}};
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            field.heights_m.push_back(
                static_cast<float>(height_m(column * cell_m - half_m, row * cell_m - half_m)));
        }
    }
    return field;
}

/// The same triangles, in the same order.
inline Mesh mesh_of(const Heightfield& field) {
    Mesh mesh;
    const auto columns = static_cast<std::uint32_t>(field.columns);
    for (std::uint32_t i = 0; i < field.heights_m.size(); ++i) {
        const std::uint32_t row = i / columns;
        mesh.vertices_m.push_back({field.origin_m.x + (i % columns) * field.cell_m.x,
                                   field.origin_m.y + row * field.cell_m.y,
                                   field.origin_m.z + field.heights_m[i]});
        if (i % columns + 1 == columns || row + 1 == field.rows) continue;
        mesh.triangles.push_back({i, i + 1, i + columns + 1});
        mesh.triangles.push_back({i, i + columns + 1, i + columns});
    }
    return mesh;
}

/// As a heightfield, and as a mesh.
inline std::array<Ground, 2> both_kinds(const Heightfield& field) {
    return {*Ground::heightfield(field), *Ground::mesh(mesh_of(field))};
}

inline World world_on(const Ground& ground) { return *World::create({.ground = ground, .sleep = false}); }
inline World world_on(const Mesh& mesh) { return world_on(*Ground::mesh(mesh)); }

}  // namespace camber::test
