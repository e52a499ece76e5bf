#include "camber/levels/mesh_file.h"

#include <fmt/format.h>

#include <span>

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

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options) {
    const SurfaceTable& table = options.surfaces;
    check_scale(file, options.scale);
    check_option(file, "the number of surfaces", static_cast<double>(table.named.size()), 0,
                 max_surfaces - 1);
    const ModelFile model(file);
    const Matrix from_file =
        inverse(to_engine_matrix(level_axes(options.up.value_or(model.usual_up()), options.scale)));

    Mesh mesh{.surfaces = {table.other}};
    for (const NamedSurface& named : table.named) mesh.surfaces.push_back(named.surface);
    reserve(mesh, model, file);
    for (const PlacedNode& placed : model.nodes()) {
        model.for_each_mesh(placed, [&](const aiMesh& part) {
            const auto named =
                find_surface(table, model.scene().mMaterials[part.mMaterialIndex]->GetName().C_Str());
            append(mesh, part, from_file * placed.to_file,
                   static_cast<std::uint16_t>(named ? *named + 1 : 0));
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
