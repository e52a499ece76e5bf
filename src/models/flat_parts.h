#pragma once

#include "models/rules.h"

// The rules that several of the simple 2D models share, and their tuning. Each takes any table that has
// the keys it needs.

namespace camber {

/// Stands in for a limit that is not set.
inline constexpr float no_limit = 1e15f;

template <class T>
struct Brakework {
    T coast_mps2, brake_mps2, handbrake_mps2;
};

/// What speeds a car up and slows it down.
template <class T>
struct PaceTuning {
    T forward_mps2, reverse_mps2;
    T max_forward_mps, max_reverse_mps;
    T overspeed_decay_per_s;
    T drag_per_s;
    Brakework<T> brakes;
};

/// The yaw rate that steering asks for.
template <class T>
struct Turning {
    T max_rate_radps;
    T per_reference_mps;
    T share_at_rest;
    T max_cornering_mps2;
    T sign_in_reverse;
};

void tune_pace(PaceTuning<Lane>& pace, const auto& table, const Vehicle& vehicle) {
    const Multipliers& factors = vehicle.multipliers;
    const auto drive_mps2 = [&](Figure acceleration_mps2, Figure force_n) {
        return factors.power * (force_n ? *force_n / vehicle.mass.mass_kg : *acceleration_mps2);
    };
    pace.forward_mps2 = drive_mps2(table.acceleration_mps2, table.drive_force_n);
    pace.reverse_mps2 = drive_mps2(table.reverse_acceleration_mps2, table.reverse_force_n);
    pace.max_forward_mps = *table.max_forward_speed_mps * factors.top_speed;
    pace.max_reverse_mps = *table.max_reverse_speed_mps * factors.top_speed;
    pace.overspeed_decay_per_s = table.overspeed_decay_per_s;
    // Where the drive is a force, so is the drag, and a load leaves the top speed as it is.
    const float lightness = table.drive_force_n ? vehicle.car.mass_kg / vehicle.mass.mass_kg : 1;
    pace.drag_per_s = *table.rolling_drag_per_s * lightness / factors.top_speed;
    pace.brakes.coast_mps2 = *table.coast_deceleration_mps2;
    pace.brakes.brake_mps2 = *table.brake_deceleration_mps2;
    pace.brakes.handbrake_mps2 = *table.handbrake_deceleration_mps2;
}

void tune_turning(Turning<Lane>& turning, const auto& table, const Vehicle& vehicle) {
    const float authority = vehicle.multipliers.front_grip < 1 ? vehicle.multipliers.front_grip : 1;
    turning.max_rate_radps = *table.max_turn_rate_radps * authority;
    turning.per_reference_mps = 1 / (*table.steering_reference_speed_mps + 1 / no_limit);
    turning.share_at_rest = table.turn_on_the_spot ? 1.0f : 0.0f;
    turning.max_cornering_mps2 = table.max_cornering_mps2.value_or(no_limit) * vehicle.multipliers.front_grip;
    turning.sign_in_reverse = table.invert_steering_in_reverse ? -1.0f : 1.0f;
}

/// For a model with one grip for the whole car.
[[nodiscard]] inline float mean_grip(const Multipliers& multipliers) {
    return (multipliers.front_grip + multipliers.rear_grip) / 2;
}

}  // namespace camber
