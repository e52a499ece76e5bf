#include "camber/capability.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "camber/vehicle.h"
#include "car/performance.h"
#include "car/statics.h"
#include "parts/powertrain.h"

namespace camber {
namespace {

/// Calls `visit(axle, weight_share)` on the front end, or on the rear. The front is the first axle and any
/// other that steers ahead of the center of mass.
void for_each_axle(const Car& car, bool is_front, const auto& visit) {
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const bool leads = a == 0 || (*car.axles[a].position_m > 0 && *car.axles[a].steer_share > 0);
        if (leads != is_front) continue;
        visit(car.axles[a], 2 * static_wheel_load_n(car, a) / (car.mass_kg * standard_gravity_mps2));
    }
}

/// A user's own curves take the place of the tire's stiffness, and scale its friction.
float friction_of(const Tires& tires) {
    const auto peak = [](const Curve& curve) {
        return curve.empty() ? 1 : std::ranges::max(curve, {}, &Vec2::y).y;
    };
    return *tires.friction * std::min(peak(tires.forward_curve), peak(tires.side_curve_rad));
}

float cornering_stiffness_of(const Tires& tires) {
    if (tires.side_curve_rad.empty()) return *tires.cornering_stiffness_per_rad;
    // The built-in tire gives 77% of its grip at a third of the slip of its peak.
    const Vec2 peak = std::ranges::max(tires.side_curve_rad, {}, &Vec2::y);
    return *tires.friction * curve_at(tires.side_curve_rad, peak.x / 3) / 0.77f / (peak.x / 3);
}

EndGrip end_of(const Car& car, bool is_front) {
    const Stance lean = deflection(car, {.roll_nm = *car.center_of_mass_height_m});
    float weight_share = 0;
    for_each_axle(car, is_front, [&](const Axle&, float share) { weight_share += share; });

    const float front_fraction = *car.body.downforce_front_fraction;
    EndGrip end{.weight_share = weight_share,
                .downforce_per_m = air_density_kg_per_m3 / 2 * car.body.downforce_area_m2 / car.mass_kg *
                                   (is_front ? front_fraction : 1 - front_fraction),
                .friction = std::numeric_limits<float>::max(),
                .cornering_stiffness_per_rad = 0,
                .drive_share = 0,
                .brake_share = 0};
    for_each_axle(car, is_front, [&](const Axle& axle, float share) {
        const float part = share / weight_share;
        const float leverage = drive_radius_m(car) / *axle.wheels.radius_m / part;
        end.roll_transfer += added_load_n(axle, 1, lean);
        end.friction = std::min(end.friction, friction_of(axle.tires));
        end.load_sensitivity += part * *axle.tires.load_sensitivity;
        end.cornering_stiffness_per_rad += part * cornering_stiffness_of(axle.tires);
        end.steer_share += part * *axle.steer_share;
        end.drive_share = std::max(end.drive_share, leverage * *axle.drive_share);
        end.brake_share = std::max(end.brake_share, leverage * *axle.brake_share);
    });
    return end;
}

/// Between the centers of load of the two ends.
float wheelbase_of(const Car& car, const Capability& ends) {
    float wheelbase_m = 0;
    for_each_axle(car, true, [&](const Axle& axle, float share) {
        wheelbase_m += *axle.position_m * share / ends.front.weight_share;
    });
    for_each_axle(car, false, [&](const Axle& axle, float share) {
        wheelbase_m -= *axle.position_m * share / ends.rear.weight_share;
    });
    return wheelbase_m;
}

/// In a turn, each axle of a tandem slips sideways by curvature times its distance from their center, and
/// each wheel of a locked axle slips lengthwise by curvature times half the track.
float scrub_of(const Car& car, const Capability& ends) {
    const float rear_center_m = -ends.wheelbase_m * ends.front.weight_share;
    float resistance_m2 = 0;
    for (const bool is_front : {true, false}) {
        for_each_axle(car, is_front, [&](const Axle& axle, float share) {
            const float arm_m = *axle.steer_share == 0 && !is_front ? *axle.position_m - rear_center_m : 0;
            const bool is_locked =
                axle.differential.kind == DifferentialKind::locked && *axle.drive_share > 0;
            const float half_track_m = is_locked ? *axle.track_m / 2 : 0;
            resistance_m2 += share * (cornering_stiffness_of(axle.tires) * arm_m * arm_m +
                                      *axle.tires.slip_stiffness * half_track_m * half_track_m);
        });
    }
    return standard_gravity_mps2 * resistance_m2 / (ends.wheelbase_m * ends.front.weight_share);
}

Propulsion motor_of(const Car& car) {
    Propulsion motor{
        .max_radps = max_speed_mps / drive_radius_m(car),
        .power_w_per_kg = car.motor.power_w.value_or(std::numeric_limits<float>::infinity()) / car.mass_kg,
        .gearings_rad_per_m{1 / drive_radius_m(car)}};
    motor.torque_nm_per_kg.fill(*car.motor.torque_nm / car.mass_kg);
    return motor;
}

Propulsion engine_of(const Car& car) {
    const Gearbox& gearbox = car.gearbox;
    const float per_kg = *gearbox.efficiency / car.mass_kg;
    Propulsion engine{.max_radps = *car.engine.redline_rpm * radps_per_rpm,
                      .launch_radps = *gearbox.launch_rpm * radps_per_rpm,
                      .power_w_per_kg = std::numeric_limits<float>::infinity(),
                      .braking_nm_per_kg = *car.engine.braking_torque_nm / car.mass_kg,
                      .inertia_m2 = *car.engine.inertia_kgm2 / car.mass_kg,
                      .gear_count = static_cast<int>(gearbox.ratios.size())};
    for (std::size_t i = 0; i < Propulsion::torque_points; ++i) {
        const float rpm = *car.engine.redline_rpm * static_cast<float>(i) / (Propulsion::torque_points - 1);
        engine.torque_nm_per_kg[i] = curve_at(car.engine.torque_curve_nm, rpm) * per_kg;
    }
    for (std::size_t i = 0; i < gearbox.ratios.size(); ++i) {
        engine.gearings_rad_per_m[i] = gearbox.ratios[i] * *gearbox.final_drive / drive_radius_m(car);
    }
    return engine;
}

/// As the body leans on its springs, its center of mass moves toward the outer wheels.
float rollover_of(const Car& car) {
    const float height_m = *car.center_of_mass_height_m;
    const float lean_rad_per_g =
        deflection(car, {.roll_nm = -car.mass_kg * standard_gravity_mps2 * height_m}).roll_rad;
    float track_m = 0;
    for (const bool is_front : {true, false}) {
        for_each_axle(car, is_front,
                      [&](const Axle& axle, float share) { track_m += share * *axle.track_m; });
    }
    return standard_gravity_mps2 * track_m / (2 * height_m * (1 + lean_rad_per_g));
}

}  // namespace

Vec2 footprint_size_m(const Car& car) {
    // The hull is centered between the end axles.
    return {*car.body.length_m + std::abs(*car.axles.front().position_m + *car.axles.back().position_m),
            *car.body.width_m};
}

Result<Capability> capability_of(const Car& car) {
    const Result<Car> completed = complete(car);
    if (!completed) return completed.error();
    return capability_of_complete(*completed);
}

Capability capability_of_complete(const Car& car) {
    Capability result{.front = end_of(car, true),
                      .rear = end_of(car, false),
                      .propulsion = has_motor(car) ? motor_of(car) : engine_of(car),
                      .size_m = footprint_size_m(car),
                      .max_steer_rad = car.steering.max_angle_rad,
                      .yaw_inertia_m2 = car.body.inertia_kgm2->z / car.mass_kg,
                      .rollover_mps2 = rollover_of(car),
                      .full_brake_mps2 = *car.brakes.torque_nm / drive_radius_m(car) / car.mass_kg,
                      .drag_per_m = air_density_kg_per_m3 / 2 * *car.body.drag_area_m2 / car.mass_kg};
    result.wheelbase_m = wheelbase_of(car, result);
    result.scrub_m2ps2 = scrub_of(car, result);
    result.pitch_transfer = *car.center_of_mass_height_m / result.wheelbase_m;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Axle& axle = car.axles[a];
        const float radius_m = *axle.wheels.radius_m;
        result.wheel_inertia += 2 * *axle.wheels.inertia_kgm2 / (radius_m * radius_m * car.mass_kg);
        result.rolling_resistance_mps2 +=
            2 * static_wheel_load_n(car, a) * *axle.tires.rolling_resistance / car.mass_kg;
    }
    return result;
}

}  // namespace camber
