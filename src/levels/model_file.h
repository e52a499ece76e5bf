#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <vector>

#include "camber/levels/mesh_file.h"
#include "level_file.h"

namespace camber::io {

using Matrix = aiMatrix4x4t<double>;

/// From Camber's axes and meters to those of a file or an engine.
[[nodiscard]] Matrix to_engine_matrix(const EngineAxes& axes);
[[nodiscard]] inline Matrix inverse(Matrix matrix) { return matrix.Inverse(); }

struct PlacedNode {
    const aiNode* node;
    Matrix to_file;
    std::size_t parent;  ///< Its place in `ModelFile::nodes`. The root is its own parent.
};

/// A glTF, GLB or OBJ file, with its faces cut into triangles.
class ModelFile {
public:
    explicit ModelFile(const std::filesystem::path& file);

    [[nodiscard]] const aiScene& scene() const { return *importer_.GetScene(); }
    [[nodiscard]] Up usual_up() const { return usual_up_; }
    /// Each parent comes before its children.
    [[nodiscard]] const std::vector<PlacedNode>& nodes() const { return nodes_; }

    void for_each_mesh(const PlacedNode& placed, const auto& visit) const {
        for (unsigned i = 0; i < placed.node->mNumMeshes; ++i)
            visit(*scene().mMeshes[placed.node->mMeshes[i]]);
    }

private:
    Assimp::Importer importer_;
    Up usual_up_;
    std::vector<PlacedNode> nodes_;
};

}  // namespace camber::io
