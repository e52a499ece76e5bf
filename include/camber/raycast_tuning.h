#pragma once

#include <optional>

#include "camber/curve.h"
#include "camber/figure.h"

namespace camber {

/// The [raycast] table of a car. What is left empty is derived from the car's own figures.
/// docs/raycast.md gives the rule that these settings go into.
struct RaycastTuning {
    Figure strength_n_per_m{};
    Figure damping_ns_per_m{};
    Figure reach_m{};
    Figure pull{};

    Curve front_grip_curve{};
    Curve rear_grip_curve{};
    Figure handbrake_grip{};
    std::optional<bool> tire_limits{};
    Figure tire_friction{};

    Figure engine_force_n{};
    Curve drive_curve{};
    Figure top_speed_mps{};
    Figure reverse_speed_mps{};
    Figure brake_force_n{};
    Figure handbrake_force_n{};
    Figure rolling_friction_n{};
    bool operator==(const RaycastTuning&) const = default;
};

}  // namespace camber
