#include "models/imagined.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/scalar.h"
#include "models/traction.h"

namespace camber {
namespace {

const ImaginedState<Lane>& state_of(const Vehicle& vehicle) {
    return vehicle.column.at<ImaginedState<Lane>>(Layout::model_state_row);
}

Vec3 local_velocity_mps(const Vehicle& vehicle) {
    const BodyState<Lane>& body = vehicle.common().body;
    return axes_of(body.orientation).to_local(body.velocity_mps);
}

/// 0 up to `from`, rising to 1 at `to`.
float ramp(float value, float from, float to) { return clamp((value - from) / (to - from), 0.0f, 1.0f); }

/// Engine speed over road speed, at a ratio of 1. It is the car's own, unless the model's top speed would
/// overrun top gear or leave it idle.
float rpm_per_mps(const Car& car, float top_speed_mps) {
    const float own = *car.gearbox.final_drive / (drive_radius_m(car) * radps_per_rpm);
    const float to_redline =
        *car.engine.redline_rpm / (car.gearbox.ratios.back() * max(top_speed_mps, 0.01f));
    return clamp(own, 0.6f * to_redline, to_redline);
}

int gear_of(const Vehicle& vehicle, bool backward, float direct_rpm) {
    const Car& car = vehicle.car;
    const auto chosen = static_cast<int>(clamp(vehicle.common().pedals.gear, -1.0f, float{automatic_gear}));
    if (chosen != automatic_gear) return std::min(chosen, static_cast<int>(car.gearbox.ratios.size()));
    if (backward) return reverse_gear;
    const float hard_rpm = *car.gearbox.shift_up_rpm;
    const float gentle_rpm = min(0.5f * *car.engine.redline_rpm, hard_rpm);
    return lowest_gear_under(ratios_of(car), direct_rpm,
                             lerp(gentle_rpm, hard_rpm, state_of(vehicle).demand));
}

float rolled_rad(const Odometer<Lane>& odometer, float radius_m) {
    constexpr double turn_rad = 2 * std::numbers::pi;
    const double turns =
        (static_cast<double>(odometer.distance_m) + odometer.remainder_m) / radius_m / turn_rad;
    return static_cast<float>((turns - std::floor(turns + 0.5)) * turn_rad);
}

float load_n(const Vehicle& vehicle, std::size_t index, float sideways_mps2) {
    const Car& car = vehicle.car;
    const Axle& axle = car.axles[index / 2];
    const float felt_mps2 = within(-sideways_mps2, standard_gravity_mps2 * *axle.tires.friction);
    const Stance stance =
        stance_under(car, burden_of(car, vehicle.mass, {0, felt_mps2, -standard_gravity_mps2}));
    return max(static_wheel_load_n(car, index / 2) + added_load_n(axle, side_sign(index % 2), stance), 0.0f);
}

}  // namespace

float ImaginedRules::steer_rad(const Vehicle& vehicle) const {
    return vehicle.common().pedals.steer * vehicle.car.steering.max_angle_rad;
}

EngineReport ImaginedRules::engine(const Vehicle& vehicle) const {
    const Car& car = vehicle.car;
    const float throttle = vehicle.common().pedals.throttle;
    const float forward_mps = local_velocity_mps(vehicle).x;
    const bool backward = forward_mps < -0.5f || (forward_mps < 0.5f && throttle < 0);
    const float load = max(backward ? -throttle : throttle, 0.0f);
    const float speed_mps = abs(forward_mps) / vehicle.multipliers.top_speed;
    if (has_motor(car)) {
        return {backward ? reverse_gear : 1, speed_mps / (drive_radius_m(car) * radps_per_rpm), load};
    }

    const float direct_rpm = speed_mps * rpm_per_mps(car, top_speed_mps(car));
    const int gear = gear_of(vehicle, backward, direct_rpm);
    const float idle_rpm = *car.engine.idle_rpm;
    const float redline_rpm = *car.engine.redline_rpm;
    if (gear == neutral_gear) return {gear, lerp(idle_rpm, redline_rpm, load), load};

    const float ratio =
        gear > 0 ? car.gearbox.ratios[static_cast<std::size_t>(gear - 1)] : *car.gearbox.reverse;
    const float slipping_rpm = gear > 1 ? idle_rpm : lerp(idle_rpm, *car.gearbox.launch_rpm, load);
    return {gear, clamp(direct_rpm * ratio, slipping_rpm, redline_rpm), load};
}

Wheel ImaginedRules::wheel(const Vehicle& vehicle, std::size_t index) const {
    const Car& car = vehicle.car;
    const Axle& axle = car.axles[index / 2];
    const Pedals<Lane>& pedals = vehicle.common().pedals;
    const float radius_m = *axle.wheels.radius_m;
    const Vec3 hub_m = Vec3{*axle.position_m, side_sign(index % 2) * *axle.track_m / 2,
                            radius_m - *car.center_of_mass_height_m} -
                       vehicle.mass.center_m;
    const float angle_rad = steer_rad(vehicle) * *axle.steer_share;

    const Vec3 body_mps = local_velocity_mps(vehicle);
    const float yaw_radps = vehicle.common().body.spin_radps.z;
    const Vec2 axle_mps = along(Vec2{body_mps.x, body_mps.y + yaw_radps * hub_m.x}, direction_of(angle_rad));
    // Some models turn about their middle and some about their rear axle, and neither is a slide.
    const float slide_mps = abs(axle_mps.y) < abs(body_mps.y) ? axle_mps.y : body_mps.y;
    const float slip_angle_rad = angle_of({max(abs(axle_mps.x), 0.1f), slide_mps});

    const bool handbraked = *axle.handbrake_share > 0;
    const float locked = handbraked ? static_cast<float>(pedals.handbrake) : 0;
    const float scrubbing =
        std::max({ramp(abs(slip_angle_rad), 0.1f, 0.35f), ramp(pedals.brake, 0.7f, 1.1f), locked});
    const ImaginedState<Lane>& state = state_of(vehicle);
    return {.hub_m = hub_m,
            .radius_m = radius_m,
            .steer_rad = angle_rad,
            .rolled_rad = rolled_rad(handbraked ? state.handbraked_wheels : state.free_wheels, radius_m),
            .spin_radps = body_mps.x * (1 - locked) / radius_m,
            .compression_m = rest_compression_m(car, index / 2),
            .on_ground = true,
            .load_n = load_n(vehicle, index, body_mps.x * yaw_radps),
            .slip_ratio = -locked * within(body_mps.x / 0.1f, 1.0f),
            .slip_angle_rad = slip_angle_rad,
            .skid = scrubbing * ramp(length(body_mps), 0, *car.wheelbase_m)};
}

}  // namespace camber
