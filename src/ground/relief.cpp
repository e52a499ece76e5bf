// Checking a heightfield or a mesh, and making ground of it.

#include "ground/relief.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "base/message.h"
#include "ground/digest.h"
#include "ground/terrain.h"
#include "math/float_mode.h"

namespace camber {
namespace {

using std::to_string;

bool in_world(double coordinate_m) { return std::abs(coordinate_m) <= max_coordinate_m; }
bool in_world(const Point3& at_m) { return in_world(at_m.x) && in_world(at_m.y) && in_world(at_m.z); }

Error outside_world(const std::string& what, const Point3& at_m) {
    return {.message = what + " is at (" + text(at_m.x) + ", " + text(at_m.y) + ", " + text(at_m.z) +
                       "); each coordinate must be a number within ±" + text(max_coordinate_m, "m")};
}

Status check_count(const std::string& owner, const std::string& things, std::size_t count, std::size_t least,
                   std::size_t most) {
    if (count >= least && count <= most) return {};
    return Error{count < least ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded,
                 "the " + owner + " has " + to_string(count) + " " + things + "; give it from " +
                     to_string(least) + " to " + to_string(most)};
}

/// `part` is what each of the `choices` is for: "cell" or "triangle".
Status check_surfaces(const std::string& owner, std::span<const Surface> surfaces, const std::string& part,
                      std::span<const std::uint16_t> choices, std::size_t parts) {
    if (Status status = check_count(owner, "surfaces", surfaces.size(), 1, max_surfaces); !status)
        return status;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        if (const Status status = check(surfaces[i]); !status) {
            return Error{.message = "surface " + to_string(i) + ": " + status.error().message};
        }
    }
    if (!choices.empty() && choices.size() != parts) {
        return Error{.message = "the " + owner + " has " + to_string(parts) + " " + part + "s and " +
                                to_string(choices.size()) + " " + part +
                                "_surfaces; give one for each, or none"};
    }
    const auto stray =
        std::ranges::find_if(choices, [&](std::size_t choice) { return choice >= surfaces.size(); });
    if (stray == choices.end()) return {};
    return Error{.message = part + " " + to_string(stray - choices.begin()) + " names surface " +
                            to_string(*stray) + ", but the " + owner + " has " + to_string(surfaces.size()) +
                            "; count from 0"};
}

Status check(const Heightfield& field) {
    for (const auto& [things, count] : {std::pair("columns", field.columns), std::pair("rows", field.rows)}) {
        if (Status status = check_count("heightfield", things, count, 2, max_heightfield_side); !status)
            return status;
    }
    if (field.heights_m.size() != field.columns * field.rows) {
        return Error{.message = "the heightfield has " + to_string(field.heights_m.size()) +
                                " heights; its " + to_string(field.columns) + " columns and " +
                                to_string(field.rows) + " rows need " +
                                to_string(field.columns * field.rows)};
    }
    if (Status status = check_ranges({{"the heightfield's cell_m.x", field.cell_m.x, 1e-3, 1e5},
                                      {"the heightfield's cell_m.y", field.cell_m.y, 1e-3, 1e5}});
        !status) {
        return status;
    }
    for (std::size_t row = 0; row < field.rows; ++row) {
        for (std::size_t column = 0; column < field.columns; ++column) {
            const Point3 at_m{field.origin_m.x + static_cast<double>(column) * field.cell_m.x,
                              field.origin_m.y + static_cast<double>(row) * field.cell_m.y,
                              field.origin_m.z + field.heights_m[row * field.columns + column]};
            if (in_world(at_m)) continue;
            return outside_world("the height in row " + to_string(row) + ", column " + to_string(column),
                                 at_m);
        }
    }
    return check_surfaces("heightfield", field.surfaces, "cell", field.cell_surfaces,
                          (field.columns - 1) * (field.rows - 1));
}

Status check(const Mesh& mesh) {
    const std::size_t vertices = mesh.vertices_m.size();
    if (Status status = check_count("mesh", "triangles", mesh.triangles.size(), 1, max_mesh_triangles);
        !status)
        return status;
    if (Status status = check_count("mesh", "vertices", vertices, 3, max_mesh_vertices); !status)
        return status;
    for (std::size_t i = 0; i < vertices; ++i) {
        if (!in_world(mesh.vertices_m[i])) return outside_world("vertex " + to_string(i), mesh.vertices_m[i]);
    }
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::uint32_t highest = std::ranges::max(mesh.triangles[i]);
        if (highest < vertices) continue;
        return Error{.message = "triangle " + to_string(i) + " names vertex " + to_string(highest) +
                                ", but the mesh has " + to_string(vertices) + "; count from 0"};
    }
    return check_surfaces("mesh", mesh.surfaces, "triangle", mesh.triangle_surfaces, mesh.triangles.size());
}

Digest digest_of(std::span<const Surface> surfaces, std::span<const std::uint16_t> choices) {
    Digest digest;
    for (const Surface& surface : surfaces) {
        digest.add(surface.friction);
        digest.add(surface.drag_per_s);
        digest.add(surface.tag);
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (choices[i] != 0) digest.add(std::uint64_t{i} * max_surfaces + choices[i]);
    }
    return digest;
}

}  // namespace

Result<Ground> Ground::heightfield(const Heightfield& field) {
    const StandardFloatMode float_mode;
    if (const Status status = check(field); !status) return status.error();
    Digest digest = digest_of(field.surfaces, field.cell_surfaces);
    digest.add(field.origin_m);
    digest.add(Point3{field.cell_m.x, field.cell_m.y, static_cast<double>(field.columns)});
    for (const float height_m : field.heights_m) digest.add(height_m);

    Ground ground;
    ground.relief_ = std::make_shared<const Relief>(Relief{HeightGrid(field), digest.value()});
    return ground;
}

Result<Ground> Ground::mesh(const Mesh& mesh) {
    const StandardFloatMode float_mode;
    if (const Status status = check(mesh); !status) return status.error();
    TriangleMesh shape(mesh);
    if (shape.empty()) {
        return Error{.message =
                         "none of the mesh's triangles has any area; check its vertices and its scale"};
    }
    Digest digest = digest_of(mesh.surfaces, mesh.triangle_surfaces);
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle) digest.add(mesh.vertices_m[vertex]);
    }

    Ground ground;
    ground.relief_ = std::make_shared<const Relief>(Relief{std::move(shape), digest.value()});
    return ground;
}

}  // namespace camber
