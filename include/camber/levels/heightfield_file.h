#pragma once

#include <cstddef>
#include <filesystem>

#include "camber/level.h"
#include "camber/result.h"

namespace camber {

inline constexpr std::size_t max_image_file_bytes = std::size_t{2047} << 20;

struct HeightRange {
    double black = 0;
    double white = 1;
};

struct HeightfieldOptions {
    Point2 size_m{};  ///< From the first pixel's center to the last one's, along x and y.
    HeightRange height_m{};
    Surface surface = default_road;
};

/// Reads heights from a PNG image of any depth: gray, palette or color. The field is centered on the origin,
/// with the image's top toward +y. Pixels count as stored, whatever the image says of gamma or transparency.
Result<Heightfield> load_heightfield(const std::filesystem::path& file, const HeightfieldOptions& options);

}  // namespace camber
