#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "camber/result.h"

namespace camber {

/// The rules that move a vehicle. Any car runs as any model.
enum class Model {
    kinematic,  ///< 2D: goes where it points, with no momentum.
    bicycle,    ///< 2D: steering geometry, with no slip.
    arcade,     ///< 2D: momentum, with a grip rule.
    brick,      ///< 2D: a bare rigid body.
    ship,       ///< 2D: a rigid body with a thruster.
    classic,    ///< 2D: four tires as dampers.
    planar,     ///< 2D: the tires and drivetrain of `full` on a flat body.
    raycast,    ///< 3D: springs, and curves that a designer draws.
    full,       ///< 3D: springs, slipping tires, wheel spin and a drivetrain.
};

/// In the order of `Model`. Snapshots store a model as its number, so a new one goes last.
inline constexpr auto model_names = std::to_array<std::string_view>(
    {"kinematic", "bicycle", "arcade", "brick", "ship", "classic", "planar", "raycast", "full"});
inline constexpr std::size_t model_count = model_names.size();

[[nodiscard]] std::span<const Model> all_models();
[[nodiscard]] std::string_view model_name(Model model);

/// The model of that name, in any letter case.
Result<Model> find_model(std::string_view name);

/// True for a 2D model: it stays level, at its ride height above the ground.
[[nodiscard]] bool is_flat(Model model);

/// True for a model that has wheels, real or imagined, and drives like a car.
[[nodiscard]] bool is_car(Model model);

}  // namespace camber
