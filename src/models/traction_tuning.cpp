#include "models/traction_tuning.h"

#include <algorithm>

#include "math/scalar.h"
#include "parts/powertrain-inl.h"

namespace camber {
namespace {

/// Sums over the wheels of their places from the center of mass.
struct Spread {
    float count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
};

Spread spread_of(const Vehicle& vehicle) {
    Spread sum;
    for (const Axle& axle : vehicle.car.axles) {
        for (const float side : {0.5f, -0.5f}) {
            const float x = *axle.position_m - vehicle.mass.center_m.x;
            const float y = side * *axle.track_m - vehicle.mass.center_m.y;
            sum = {sum.count + 1, sum.x + x, sum.y + y, sum.xx + x * x, sum.yy + y * y, sum.xy + x * y};
        }
    }
    return sum;
}

/// Gershgorin's bound on the largest eigenvalue of W S, for a diagonal W and a symmetric S. `off` holds
/// the entries of S at yz, zx and xy.
float eigenvalue_bound(Vec3 w, Vec3 diagonal, Vec3 off) {
    const float yz = abs(off.x) * sqrt(w.y * w.z);
    const float zx = abs(off.y) * sqrt(w.z * w.x);
    const float xy = abs(off.z) * sqrt(w.x * w.y);
    return std::max({w.x * diagonal.x + xy + zx, w.y * diagonal.y + xy + yz, w.z * diagonal.z + zx + yz});
}

/// Tires move the body ahead, sideways and in yaw. From the ground, they also pitch and roll it.
float tire_inverse_mass(const Vehicle& vehicle, bool flat) {
    const Car& car = vehicle.car;
    const MassProperties& mass = vehicle.mass;
    const float droop_m = max(rest_compression_m(car, 0), rest_compression_m(car, car.axles.size() - 1));
    const float arm_m = flat ? 0 : abs(*car.center_of_mass_height_m + mass.center_m.z) + droop_m / 2;
    const Spread sum = spread_of(vehicle);
    return eigenvalue_bound({1 / mass.mass_kg + square(arm_m) / mass.inertia_kgm2.y,
                             1 / mass.mass_kg + square(arm_m) / mass.inertia_kgm2.x, 1 / mass.inertia_kgm2.z},
                            {sum.count, sum.count, sum.xx + sum.yy}, {sum.x, sum.y, 0});
}

void tune_lock(Lock<Lane>& lock, const Differential& differential, const Car& car, float radius_m) {
    // Far more than tires can hold, yet finite, so that a first guess is never absurd.
    const float unyielding_n = 50 * car.mass_kg * standard_gravity_mps2;
    const bool locked = differential.kind == DifferentialKind::locked;
    lock.preload_n = locked ? unyielding_n : differential.preload_nm.value_or(0) / radius_m;
    lock.drive_share = differential.drive_lock.value_or(0);
    lock.coast_share = differential.coast_lock.value_or(0);
}

/// A top speed multiplier is taller gearing with torque and inertia to match, so the force at each share
/// of the top speed stays what it was.
void tune_engine(Powertrain<Lane>& power, const Car& car, const Multipliers& multipliers) {
    const Engine& engine = car.engine;
    const Gearbox& gearbox = car.gearbox;
    const float stretch = multipliers.top_speed;
    const float peak_nm =
        std::ranges::max(engine.torque_curve_nm, {}, &Vec2::y).y * *gearbox.efficiency * stretch;
    const float boost = max(multipliers.power, 1.0f);

    power.torque_scale = *gearbox.efficiency * multipliers.power * stretch;
    power.peak_nm = peak_nm * boost;
    power.inertia_kgm2 = *engine.inertia_kgm2 * square(stretch);
    power.idle_radps = *engine.idle_rpm * radps_per_rpm;
    power.redline_radps = *engine.redline_rpm * radps_per_rpm;
    const float steepest_nm_per_radps = power.inertia_kgm2 * governor_per_s;
    power.braking_nm_per_radps =
        min(*engine.braking_torque_nm * stretch / power.redline_radps, steepest_nm_per_radps);
    power.clutch_nm = *gearbox.clutch_torque_nm * stretch * boost;
    power.launch_nm_per_radps = min(
        power.peak_nm / ((*gearbox.launch_rpm - *engine.idle_rpm) * radps_per_rpm), steepest_nm_per_radps);
    power.gearing_rad_per_m = *gearbox.final_drive / (drive_radius_m(car) * stretch);
    power.top_gear = static_cast<float>(gearbox.ratios.size());
    // The limiter cuts the torque over a band below the redline, and could hold the engine short of a shift
    // there.
    const float band_radps = min(power.peak_nm / steepest_nm_per_radps, 0.2f * power.redline_radps);
    power.hard_shift_radps = min(*gearbox.shift_up_rpm * radps_per_rpm, power.redline_radps - band_radps);
}

void tune_motor(Powertrain<Lane>& power, const Car& car, const Multipliers& multipliers) {
    constexpr float unlimited_w = 1e20f;
    power.motor_n = *car.motor.torque_nm / drive_radius_m(car) * multipliers.power;
    power.motor_w = car.motor.power_w.value_or(unlimited_w) * multipliers.power * multipliers.top_speed;
}

void tune_aero(Aero<Lane>& aero, const Vehicle& vehicle) {
    const Car& car = vehicle.car;
    constexpr float half_density = air_density_kg_per_m3 / 2;
    aero.drag_kg_per_m = half_density * *car.body.drag_area_m2 / square(vehicle.multipliers.top_speed);
    aero.downforce_kg_per_m = half_density * car.body.downforce_area_m2;
    aero.downforce_ahead_m = lerp(*car.axles.back().position_m, *car.axles.front().position_m,
                                  *car.body.downforce_front_fraction) -
                             vehicle.mass.center_m.x;
}

/// Half the track over the distance to the line across the car that the center of a turn lies on. That is
/// the middle of the fixed axles or, if all steer, where the first and last agree.
float pivot_skew(const Car& car, const Axle& axle) {
    float fixed_count = 0;
    float fixed_sum_m = 0;
    for (const Axle& each : car.axles) {
        if (*each.steer_share != 0) continue;
        fixed_count += 1;
        fixed_sum_m += *each.position_m;
    }
    const auto tangent = [&](const Axle& each) {
        const Vec2 direction = direction_of(*each.steer_share * car.steering.max_angle_rad);
        return direction.y / direction.x;
    };
    float pivot_m = fixed_sum_m / max(fixed_count, 1.0f);
    if (fixed_count == 0) {
        const float front = tangent(car.axles.front());
        const float rear = tangent(car.axles.back());
        if (front == rear) return 0;  // The car crabs.
        pivot_m = *car.axles.front().position_m - *car.wheelbase_m * front / (front - rear);
    }
    const float distance_m = *axle.position_m - pivot_m;
    return abs(distance_m) < 0.05f * *axle.track_m ? 0 : *axle.track_m / 2 / distance_m;
}

void tune_tire(Tire<Lane>& tire, const Tires& tires, float static_load_n, float grip) {
    tire.friction = *tires.friction * grip;
    tire.sliding_share = tires.forward_curve.empty() ? *tires.sliding_friction / *tires.friction : 0;
    tire.slip_stiffness = *tires.slip_stiffness;
    tire.cornering_stiffness = *tires.cornering_stiffness_per_rad;
    tire.unloaded_grip = 1 + *tires.load_sensitivity;
    tire.grip_loss_per_n = *tires.load_sensitivity / static_load_n;
    tire.rolling_resistance = *tires.rolling_resistance;
}

}  // namespace

float strut_inverse_mass(const Vehicle& vehicle) {
    const MassProperties& mass = vehicle.mass;
    const Spread sum = spread_of(vehicle);
    return eigenvalue_bound({1 / mass.mass_kg, 1 / mass.inertia_kgm2.x, 1 / mass.inertia_kgm2.y},
                            {sum.count, sum.yy, sum.xx}, {sum.xy, sum.x, sum.y});
}

void tune_traction(TractionTuning<Lane>& tuning, const Vehicle& vehicle, bool flat) {
    const Car& car = vehicle.car;
    if (has_motor(car)) {
        tune_motor(tuning.power, car, vehicle.multipliers);
    } else {
        tune_engine(tuning.power, car, vehicle.multipliers);
    }
    tune_lock(tuning.center_lock, car.center_differential, car, drive_radius_m(car));
    tune_aero(tuning.aero, vehicle);
    tuning.tire_inverse_mass = tire_inverse_mass(vehicle, flat);
}

void tune_linkage(Linkage<Lane>& linkage, const Car& car, const Axle& axle) {
    const bool exact = car.steering.ackermann == exact_ackermann;
    linkage.max_angle_rad = car.steering.max_angle_rad * *axle.steer_share;
    linkage.ackermann = exact ? 0 : car.steering.ackermann;
    linkage.pivot_skew = exact && *axle.steer_share != 0 ? pivot_skew(car, axle) : 0;
}

void tune_wheels(WheelTuning<Lane>& tuning, const Vehicle& vehicle, std::size_t axle_index) {
    const Car& car = vehicle.car;
    const Axle& axle = car.axles[axle_index];
    const float radius_m = *axle.wheels.radius_m;
    tuning.ahead_m = *axle.position_m - vehicle.mass.center_m.x;
    tuning.left_m[0] = *axle.track_m / 2 - vehicle.mass.center_m.y;
    tuning.left_m[1] = -*axle.track_m / 2 - vehicle.mass.center_m.y;
    tuning.radius_m = radius_m;
    tuning.mass_kg = *axle.wheels.inertia_kgm2 / square(radius_m);
    tuning.drive_share = *axle.drive_share / 2;
    tuning.brake_n = *car.brakes.torque_nm * *axle.brake_share / 2 / radius_m;
    tuning.handbrake_n = *car.brakes.handbrake_torque_nm * *axle.handbrake_share / 2 / radius_m;
    tune_linkage(tuning.linkage, car, axle);

    const float grip = *axle.position_m > 0 ? vehicle.multipliers.front_grip : vehicle.multipliers.rear_grip;
    tune_tire(tuning.tire, axle.tires, static_wheel_load_n(car, axle_index), grip);
    tune_lock(tuning.lock, axle.differential, car, radius_m);
}

}  // namespace camber
