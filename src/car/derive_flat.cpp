// The tunings of the simple 2D models, from what the car can do.

#include <algorithm>

#include "camber/vehicle.h"
#include "car/derive.h"
#include "car/flat_fields.h"
#include "car/performance.h"
#include "math/power-inl.h"
#include "math/scalar.h"

namespace camber {
namespace flat_models {
namespace {

/// These models have no limit of grip to explore, and feel dull when they corner no harder than a real car.
constexpr float cornering_license = 2;

/// Drag would use up the drive at this many times the top speed. Nearer to 1, the car would crawl up to its
/// top speed and slow sharply off the throttle.
constexpr float spent_share = 1.5f;

/// Speeds for dividing by.
constexpr float least_mps = 1e-3f;

/// The acceleration from rest that matches the car's sprint, against a drag in proportion to speed.
float launch_mps2(const Performance& car) {
    const float spent_mps = spent_share * car.top_speed_mps;
    return -spent_mps * to_array(natural_log(1 - car.sprint_mps / spent_mps))[0] / car.sprint_s;
}

float side_grip_per_s(const Car& car) { return 8 * *car.axles.back().tires.friction; }

void derive_speed_limits(auto& tuning, const Performance& performance) {
    const float top_mps = fill_within(tuning.max_forward_speed_mps, performance.top_speed_mps, speed);
    fill_within(tuning.max_reverse_speed_mps, top_mps * performance.reverse_share, speed);
}

void derive_pace(auto& tuning, float mass_kg, const Performance& performance) {
    derive_speed_limits(tuning, performance);
    const float derived_n = mass_kg * launch_mps2(performance);
    const float drive_mps2 = tuning.acceleration_mps2
                                 ? *tuning.acceleration_mps2
                                 : fill_within(tuning.drive_force_n, derived_n, force) / mass_kg;
    if (!tuning.reverse_acceleration_mps2)
        fill_within(tuning.reverse_force_n, 0.7f * drive_mps2 * mass_kg, force);
    fill_within(tuning.coast_deceleration_mps2,
                tuning.rolling_drag_per_s ? 0 : performance.rolling_resistance_mps2, acceleration);
    fill_within(tuning.rolling_drag_per_s,
                drive_mps2 / max(spent_share * *tuning.max_forward_speed_mps, least_mps), rate);
    fill_within(tuning.brake_deceleration_mps2, performance.braking_mps2, acceleration);
    fill_within(tuning.handbrake_deceleration_mps2, performance.handbrake_mps2, acceleration);
}

void derive_turning(auto& tuning, const Performance& performance) {
    const float radius_m = performance.turning_radius_m;
    if (!tuning.max_turn_rate_radps) {
        const float most_mps2 = fill_within(tuning.max_cornering_mps2,
                                            cornering_license * performance.cornering_mps2, acceleration);
        const float reference_mps = tuning.steering_reference_speed_mps.value_or(sqrt(most_mps2 * radius_m));
        fill_within(tuning.max_turn_rate_radps, min(reference_mps, max_speed_mps) / radius_m, turn_rate);
    }
    fill_within(tuning.steering_reference_speed_mps, *tuning.max_turn_rate_radps * radius_m, speed);
}

void derive(BicycleTuning& tuning, const Car& car, const Performance& performance) {
    derive_pace(tuning, car.mass_kg, performance);
    const Vec2 lock = direction_of(car.steering.max_angle_rad);
    fill_within(tuning.wheelbase_m, performance.pivot_radius_m * lock.y / lock.x, distance);
    fill_within(tuning.rear_axle_m, -performance.pivot_m, place);
    fill_within(tuning.slide_deceleration_mps2, *car.axles.back().tires.friction * standard_gravity_mps2,
                acceleration);
}

void derive(ArcadeTuning& tuning, const Car& car, const Performance& performance) {
    derive_pace(tuning, car.mass_kg, performance);
    derive_turning(tuning, performance);
    if (!tuning.lateral_grip_ns_per_m) fill_within(tuning.lateral_grip_per_s, side_grip_per_s(car), rate);
}

void derive(ShipTuning& tuning, const Car& car) {
    constexpr float turn_radps2 = 10;
    const float thrust_n = fill_within(tuning.thrust_n, 2 * car.mass_kg * standard_gravity_mps2, force);
    fill_within(tuning.reverse_thrust_n, thrust_n / 2, force);
    fill_within(tuning.brake_force_n, thrust_n / 2, force);
    fill_within(tuning.thruster_m, *car.body.length_m / 2, place);
    fill_within(tuning.turn_torque_nm, turn_radps2 * car.body.inertia_kgm2->z, torque);
}

void derive_steering(ClassicTuning& tuning, const Car& car, const Performance& performance) {
    const float last_axle_m = -*car.axles.back().position_m;
    const float front_m = fill_within(tuning.front_tires_m, *car.axles.front().position_m, distance);
    const float rear_m =
        fill_within(tuning.rear_tires_m, max(-performance.pivot_m, last_axle_m / 2), distance);
    if (tuning.max_angle_rad) return;
    constexpr float scrub_allowance = 0.93f;  // Parallel, slipping tires run wider than they point.
    const float rear_radius_m =
        sqrt(max(square(scrub_allowance * performance.turning_radius_m) - square(rear_m), 0.0f));
    fill_within(tuning.max_angle_rad, angle_of({rear_radius_m, front_m + rear_m}), angle);
    fill_within(tuning.max_cornering_mps2, cornering_license * performance.cornering_mps2, acceleration);
}

void derive(ClassicTuning& tuning, const Car& car, const Performance& performance) {
    const float mass_kg = car.mass_kg;
    const float drive_n = fill_within(tuning.drive_force_n, mass_kg * launch_mps2(performance), force);
    if (!tuning.rolling_damping_ns_per_m) {
        derive_speed_limits(tuning, performance);
        const float spent_mps = max(spent_share * *tuning.max_forward_speed_mps, least_mps);
        fill_within(tuning.rolling_damping_ns_per_m, drive_n / (4 * spent_mps), damping);
        fill_within(tuning.coast_force_n, mass_kg * performance.rolling_resistance_mps2, force);
    }
    fill_within(tuning.coast_force_n, 0, force);
    const float free_mps = min(drive_n / (4 * *tuning.rolling_damping_ns_per_m + tiny), max_speed_mps);
    fill_within(tuning.max_reverse_speed_mps,
                tuning.max_forward_speed_mps.value_or(free_mps) * performance.reverse_share, speed);
    fill_within(tuning.side_damping_ns_per_m, mass_kg * side_grip_per_s(car) / 4, damping);
    fill_within(tuning.brake_force_n, mass_kg * performance.braking_mps2, force);
    fill_within(tuning.handbrake_force_n, mass_kg * performance.handbrake_mps2, force);
    derive_steering(tuning, car, performance);
}

Status check_pace(const auto& tuning, const std::string& table) {
    if (tuning.acceleration_mps2 && tuning.drive_force_n) {
        return given_twice(table + ".acceleration_mps2", table + ".drive_force_n");
    }
    if (tuning.reverse_acceleration_mps2 && tuning.reverse_force_n) {
        return given_twice(table + ".reverse_acceleration_mps2", table + ".reverse_force_n");
    }
    return {};
}

}  // namespace
}  // namespace flat_models

Status derive_flat_models(Car& car) {
    if (Status status = flat_models::check_pace(car.bicycle, "bicycle"); !status) return status;
    if (Status status = flat_models::check_pace(car.arcade, "arcade"); !status) return status;
    if (car.arcade.lateral_grip_per_s && car.arcade.lateral_grip_ns_per_m) {
        return given_twice("arcade.lateral_grip_per_s", "arcade.lateral_grip_ns_per_m");
    }
    const Performance performance = performance_of(car);
    flat_models::derive_speed_limits(car.kinematic, performance);
    flat_models::derive_turning(car.kinematic, performance);
    flat_models::derive(car.bicycle, car, performance);
    flat_models::derive(car.arcade, car, performance);
    flat_models::derive(car.ship, car);
    flat_models::derive(car.classic, car, performance);
    return {};
}

}  // namespace camber
