#include "kit/handling.h"

#include <algorithm>
#include <cmath>

namespace camber {
namespace {

/// How quickly the driver brings the rear tires' slip, and within that the yaw rate, to what is wanted.
constexpr float slip_rate_per_s = 4.0f;
float yaw_rate_per_s(float dt_s) { return std::min(15.0f, 0.5f / dt_s); }

/// An end's side force against its slip angle. The force is divided by the mass that the end carries.
class SideTire {
public:
    SideTire(const EndGrip& end, const EndState& state) {
        // Even an end that is thought to have no grip left gets a curve to steer by.
        const float least_mps2 = 0.2f * end.friction * standard_gravity_mps2;
        grip_mps2_ = std::max(state.side_grip_mps2 / end.weight_share, least_mps2);
        const float stiffness = std::max(state.stiffness_mps2_per_rad / end.weight_share,
                                         least_mps2 * end.cornering_stiffness_per_rad);
        unit_slip_rad_ = grip_mps2_ / stiffness;
    }

    [[nodiscard]] float grip_mps2() const { return grip_mps2_; }
    [[nodiscard]] float peak_slip_rad() const { return 3 * unit_slip_rad_; }

    [[nodiscard]] float force_mps2(float slip_rad) const {
        const float s = std::min(std::abs(slip_rad) / unit_slip_rad_, 3.0f);
        return std::copysign(grip_mps2_ * s / (1 + s * s * (9 - s) / 27), slip_rad);
    }

    /// A fit to the inverse of `force_mps2`, which stops short of the flat top of the curve.
    [[nodiscard]] float slip_rad(float force_mps2) const {
        const float used = std::clamp(force_mps2 / grip_mps2_, -1.0f, 1.0f);
        const float square = used * used;
        return unit_slip_rad_ * used / (1 - square * (0.33f + 0.19f * square * square));
    }

private:
    float grip_mps2_;
    float unit_slip_rad_;
};

/// Angles of travel mean little at a crawl, so slower speeds count as this.
float working_speed_mps(const Capability& car, const Telemetry& now) {
    constexpr float wheelbases_per_s = 0.3f;
    return std::max(std::abs(now.forward_speed_mps), wheelbases_per_s * car.wheelbase_m);
}

float rear_lateral_mps(const Capability& car, const Telemetry& now) {
    return now.lateral_speed_mps - to_rear_axle_m(car) * now.yaw_rate_radps;
}

/// Positive when it makes the tires push to the left.
float rear_slip_rad(const Capability& car, const Telemetry& now) {
    const float steer_rad = now.controls.steer * car.max_steer_rad * car.rear.steer_share;
    return steer_rad - angle_of({working_speed_mps(car, now), rear_lateral_mps(car, now)});
}

}  // namespace

float steer_for(const Capability& car, const Telemetry& now, const Demand& wanted, float dt_s) {
    const float speed_mps = working_speed_mps(car, now);
    const SideTire front(car.front, front_under(car, wanted));
    const SideTire rear(car.rear, rear_under(car, wanted));
    const float grip_mps2 = 0.98f * std::min(front.grip_mps2(), rear.grip_mps2());
    const float sideways_mps2 = std::clamp(wanted.sideways_mps2, -grip_mps2, grip_mps2);

    // The rear tires only gain slip while the car yaws faster than its course turns.
    const float rear_slip = rear_slip_rad(car, now);
    const float yaw_radps =
        sideways_mps2 / speed_mps + slip_rate_per_s * (rear.slip_rad(sideways_mps2) - rear_slip);

    // It only yaws faster while the front pulls harder than the rear.
    const float lever_m =
        car.yaw_inertia_m2 / (car.wheelbase_m * car.front.weight_share * car.rear.weight_share);
    const float front_mps2 =
        rear.force_mps2(rear_slip) + lever_m * yaw_rate_per_s(dt_s) * (yaw_radps - now.yaw_rate_radps);

    const auto front_course_rad = [&](float at_yaw_radps) {
        return angle_of({speed_mps, rear_lateral_mps(car, now) + car.wheelbase_m * at_yaw_radps});
    };
    const float rolling_rad = front_course_rad(now.yaw_rate_radps);
    const float most_slip_rad = 0.85f * front.peak_slip_rad();
    const float angle_rad = std::clamp(front_course_rad(yaw_radps) + front.slip_rad(front_mps2),
                                       rolling_rad - most_slip_rad, rolling_rad + most_slip_rad);
    return std::clamp(angle_rad / (car.max_steer_rad * car.front.steer_share), -1.0f, 1.0f);
}

float steering_delay_s(const Capability& car, float speed_mps, float dt_s) {
    const float tire_rate_mps2 = car.rear.cornering_stiffness_per_rad * standard_gravity_mps2 * 0.6f;
    const auto lag_s = [&](float rate_per_s) {
        return speed_mps / (rate_per_s * speed_mps + tire_rate_mps2);
    };
    return dt_s / 2 + lag_s(slip_rate_per_s) + lag_s(yaw_rate_per_s(dt_s));
}

float rear_slide(const Capability& car, const Telemetry& now) {
    return std::abs(rear_slip_rad(car, now)) * car.rear.cornering_stiffness_per_rad / (3 * car.rear.friction);
}

Controls pedals_for(const Capability& car, const Telemetry& now, float forward_mps2) {
    const Powertrain& engine = car.powertrain;
    const float speed_mps = std::max(now.forward_speed_mps, 0.0f);
    const float gearing = engine.gearing_rad_per_m(now.gear);
    const float acceleration_mps2 = forward_mps2 - resistance_mps2(car, speed_mps);
    const float at_wheels_mps2 = forward_mps2 + acceleration_mps2 * car.wheel_inertia;

    // Until the clutch has closed, the engine's speed does not follow the car's.
    const float geared_radps = speed_mps * gearing;
    const float engine_radps = now.engine_rpm * pi / 30;
    const bool is_launching = geared_radps < engine.launch_radps && engine_radps > 1.2f * geared_radps;
    const float spin_up_mps2 = is_launching ? 0 : acceleration_mps2 * engine.inertia_m2 * gearing * gearing;
    const float closed_mps2 = engine.braking_nm_per_kg * gearing * geared_radps / engine.max_radps;
    const float opening_mps2 = at_wheels_mps2 + spin_up_mps2 + closed_mps2;
    if (opening_mps2 <= 0) {
        // Braking harder to slow the engine too would lock the wheels that it does not drive.
        return {.brake = std::min(-std::max(opening_mps2, at_wheels_mps2) / car.full_brake_mps2, 1.0f)};
    }
    const float range_mps2 = thrust_mps2(car, speed_mps, now.gear) + closed_mps2;
    const float throttle = opening_mps2 < range_mps2 ? opening_mps2 / range_mps2 : 1;

    // An engine that runs ahead of the road is spinning the wheels.
    const float gripping_radps =
        std::max(geared_radps + car.wheelbase_m * gearing * 0.3f, engine.launch_radps);
    const float wheelspin = engine_radps / gripping_radps - 1;
    return {.throttle = throttle * std::clamp(2.f - wheelspin * 8.0f, 0.0f, 1.0f)};
}

}  // namespace camber
