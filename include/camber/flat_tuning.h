#pragma once

#include "camber/figure.h"

// The tunings of the simple 2D models, each a table of a car file. docs/flat-models.md gives their rules.
// What is left empty is derived from the car's own figures, except for the limits marked as optional.

namespace camber {

struct KinematicTuning {
    Figure max_forward_speed_mps{};
    Figure max_reverse_speed_mps{};
    Figure max_turn_rate_radps{};
    Figure steering_reference_speed_mps{};
    Figure max_cornering_mps2{};  ///< Optional once `max_turn_rate_radps` is given.
    bool turn_on_the_spot = false;
    bool invert_steering_in_reverse = true;
    float recovery_per_s = 4;
    bool operator==(const KinematicTuning&) const = default;
};

struct BicycleTuning {
    Figure acceleration_mps2{};
    Figure reverse_acceleration_mps2{};
    Figure drive_force_n{};    ///< Instead of `acceleration_mps2`.
    Figure reverse_force_n{};  ///< Instead of `reverse_acceleration_mps2`.
    Figure max_forward_speed_mps{};
    Figure max_reverse_speed_mps{};
    float overspeed_decay_per_s = 1;
    Figure rolling_drag_per_s{};
    Figure coast_deceleration_mps2{};
    Figure brake_deceleration_mps2{};
    Figure handbrake_deceleration_mps2{};
    Figure wheelbase_m{};
    Figure rear_axle_m{};
    Figure slide_deceleration_mps2{};
    bool operator==(const BicycleTuning&) const = default;
};

struct ArcadeTuning {
    Figure acceleration_mps2{};
    Figure reverse_acceleration_mps2{};
    Figure drive_force_n{};    ///< Instead of `acceleration_mps2`.
    Figure reverse_force_n{};  ///< Instead of `reverse_acceleration_mps2`.
    Figure max_forward_speed_mps{};
    Figure max_reverse_speed_mps{};
    float overspeed_decay_per_s = 1;
    Figure rolling_drag_per_s{};
    Figure coast_deceleration_mps2{};
    Figure brake_deceleration_mps2{};
    Figure handbrake_deceleration_mps2{};
    Figure max_turn_rate_radps{};
    Figure steering_reference_speed_mps{};
    Figure max_cornering_mps2{};  ///< Optional once `max_turn_rate_radps` is given.
    bool turn_on_the_spot = false;
    bool invert_steering_in_reverse = true;
    float turn_response_per_s = 10;
    float angular_damping_per_s = 0;
    Figure max_yaw_rate_radps{};  ///< Optional.
    Figure lateral_grip_per_s{};
    Figure lateral_grip_ns_per_m{};  ///< Instead of `lateral_grip_per_s`.
    Figure max_grip_force_n{};       ///< Optional.
    float handbrake_grip_factor = 0.2f;
    float wall_grip_factor = 0.1f;
    bool brake_slows_slide = false;
    bool handbrake_slows_slide = false;
    bool operator==(const ArcadeTuning&) const = default;
};

struct ShipTuning {
    Figure thrust_n{};
    Figure reverse_thrust_n{};
    Figure brake_force_n{};
    Figure thruster_m{};
    float gimbal_rad = 0;
    Figure turn_torque_nm{};
    float angular_damping_per_s = 4;
    float drag_per_s = 0;
    bool operator==(const ShipTuning&) const = default;
};

struct ClassicTuning {
    Figure drive_force_n{};
    Figure max_forward_speed_mps{};  ///< Optional once `rolling_damping_ns_per_m` is given.
    Figure max_reverse_speed_mps{};
    Figure rolling_damping_ns_per_m{};
    Figure side_damping_ns_per_m{};
    Figure front_tires_m{};
    Figure rear_tires_m{};
    Figure max_angle_rad{};
    Figure max_cornering_mps2{};  ///< Optional once `max_angle_rad` is given.
    float handbrake_rolling_factor = 6;
    float handbrake_side_factor = 0.35f;
    Figure coast_force_n{};
    Figure brake_force_n{};
    Figure handbrake_force_n{};
    bool operator==(const ClassicTuning&) const = default;
};

}  // namespace camber
