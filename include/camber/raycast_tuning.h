#pragma once

#include <optional>

#include "camber/curve.h"

namespace camber {

/// The [raycast] table of a car. What is left empty is derived from the car's own figures.
/// docs/raycast.md gives the rule that these settings go into.
struct RaycastTuning {
    std::optional<float> strength_n_per_m{};
    std::optional<float> damping_ns_per_m{};
    std::optional<float> reach_m{};
    std::optional<float> pull{};

    Curve front_grip_curve{};
    Curve rear_grip_curve{};
    std::optional<float> handbrake_grip{};
    std::optional<bool> tire_limits{};
    std::optional<float> tire_friction{};

    std::optional<float> engine_force_n{};
    Curve drive_curve{};
    std::optional<float> top_speed_mps{};
    std::optional<float> reverse_speed_mps{};
    std::optional<float> brake_force_n{};
    std::optional<float> handbrake_force_n{};
    std::optional<float> rolling_friction_n{};
    bool operator==(const RaycastTuning&) const = default;
};

}  // namespace camber
