#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "camber/geometry.h"

namespace camber {

/// Points in order of rising x, joined by straight lines and level beyond both ends.
using Curve = std::vector<Vec2>;

inline constexpr std::size_t max_curve_points = 1024;

/// The height of a curve that has at least one point.
[[nodiscard]] float curve_at(std::span<const Vec2> curve, float x);

}  // namespace camber
