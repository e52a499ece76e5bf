#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "camber/drawing.h"
#include "camber/level.h"
#include "camber/levels/surfaces.h"
#include "camber/result.h"

namespace camber {

inline constexpr std::size_t max_model_file_bytes = std::size_t{2047} << 20;

/// The axis of a file that points at the sky. Either way its x is Camber's x, so with y up, Camber's y is -z.
enum class Up { y, z };

struct MeshOptions {
    std::optional<Up> up{};  ///< Empty takes y for glTF and GLB, and z for OBJ.
    double scale = 1;        ///< Meters in one of the file's units; 10⁻⁶ to 10⁶.
    SurfaceTable surfaces{};
};

/// Reads every triangle of a glTF, GLB or OBJ file, where its nodes put it. Textures are never opened.
Result<Mesh> load_mesh(const std::filesystem::path& file, const MeshOptions& options = {});

/// The axes that `load_mesh` reads a file in, for `to_engine` and `from_engine`.
[[nodiscard]] EngineAxes level_axes(Up up, double scale = 1);

}  // namespace camber
