#include "camber/levels/mesh_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "camber/surface_presets.h"
#include "model_file.h"

namespace camber {
namespace io {
namespace {

/// Counts first, since a small file can place one mesh many times.
void reserve(Mesh& mesh, const ModelFile& model, const std::filesystem::path& file) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const PlacedNode& placed : model.nodes()) {
        model.for_each_mesh(placed, [&](const aiMesh& part) {
            vertices += part.mNumVertices;
            triangles += part.mNumFaces;
        });
    }
    if (triangles > max_mesh_triangles || vertices > max_mesh_vertices) {
        refuse_file(file,
                    fmt::format("it has {} triangles and {} vertices, and the limits are {} and {}; export a "
                                "simpler mesh to drive on",
                                triangles, vertices, max_mesh_triangles, max_mesh_vertices),
                    ErrorCode::limit_exceeded);
    }
    mesh.vertices_m.reserve(vertices);
    mesh.triangles.reserve(triangles);
    mesh.triangle_surfaces.reserve(triangles);
}

void append(Mesh& mesh, const aiMesh& part, const Matrix& to_world, std::uint16_t surface) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices_m.size());
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
        const aiVector3t<double> at_m = to_world * aiVector3t<double>(vertex);
        mesh.vertices_m.push_back({at_m.x, at_m.y, at_m.z});
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;  // A point or a line.
        mesh.triangles.push_back(
            {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
        mesh.triangle_surfaces.push_back(surface);
    }
}

/// A preset joins the list when it is first met.
std::uint16_t index_in(std::vector<Surface>& surfaces, const Surface& surface) {
    const auto index = std::ranges::find(surfaces, surface) - surfaces.begin();
    if (index == std::ssize(surfaces)) surfaces.push_back(surface);
    return static_cast<std::uint16_t>(index);
}

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options) {
    const SurfaceTable& table = options.surfaces;
    check_scale(file, options.scale);
    check_option(file, "the number of surfaces", static_cast<double>(table.named.size()), 0,
                 static_cast<double>(max_surfaces - 1 - surface_preset_names().size()));
    const ModelFile model(file);
    const Matrix from_file =
        inverse(to_engine_matrix(level_axes(options.up.value_or(model.usual_up()), options.scale)));

    Mesh mesh{.surfaces = {table.other}};
    for (const NamedSurface& named : table.named) mesh.surfaces.push_back(named.surface);
    reserve(mesh, model, file);
    for (const PlacedNode& placed : model.nodes()) {
        model.for_each_mesh(placed, [&](const aiMesh& part) {
            const aiString material = model.scene().mMaterials[part.mMaterialIndex]->GetName();
            append(mesh, part, from_file * placed.to_file,
                   index_in(mesh.surfaces, find_surface(table, material.C_Str()).value_or(table.other)));
        });
    }
    if (mesh.triangles.empty())
        refuse_file(file, "it has no triangles; it may be cut short, or not be a mesh");
    return mesh;
}

}  // namespace
}  // namespace io

Result<Mesh> load_mesh(const std::filesystem::path& file, const MeshOptions& options) {
    return io::catch_refusal([&] { return io::read_mesh(file, options); });
}

EngineAxes level_axes(Up up, double scale) {
    if (up == Up::z) return {.units_per_m = 1 / scale};
    return {.forward{1, 0, 0}, .left{0, 0, -1}, .up{0, 1, 0}, .units_per_m = 1 / scale};
}

}  // namespace camber
