#pragma once

#include <span>
#include <string_view>

#include "camber/ground.h"

namespace camber {

// Friction is relative to dry asphalt. Each has a tag of its own, so that a game can tell them apart.
inline constexpr Surface dry_surface = default_road;
inline constexpr Surface grass_surface = default_grass;
inline constexpr Surface wet_surface{.friction = 0.7f, .tag = 2};
inline constexpr Surface gravel_surface{.friction = 0.6f, .drag_per_s = 0.015f, .tag = 3};
inline constexpr Surface snow_surface{.friction = 0.3f, .drag_per_s = 0.015f, .tag = 4};
inline constexpr Surface ice_surface{.friction = 0.12f, .tag = 5};

/// "dry", "wet", "gravel", "grass", "snow" and "ice".
[[nodiscard]] std::span<const std::string_view> surface_preset_names();

/// The surface of that name, in any letter case.
Result<Surface> surface_preset(std::string_view name);

}  // namespace camber
