#include "kit/handling.h"

#include <algorithm>
#include <cmath>

namespace camber {
namespace {

/// The car's yaw acceleration is the front's side force less the rear's, as `SideTire` gives them, over this.
/// It is close to the wheelbase.
float yaw_lever_m(const Capability& car) {
    return car.yaw_inertia_m2 / (car.wheelbase_m * car.front.weight_share * car.rear.weight_share);
}

/// How quickly the driver brings the rear tires' slip, and within that the yaw rate, to what is wanted.
struct Reflexes {
    float slip_per_s;
    float yaw_per_s;
};

/// A small car needs quicker hands, as a short pendulum swings faster. The length of a step limits them,
/// and at low speed the rear tires find their slip unaided.
Reflexes reflexes_for(const Capability& car, float speed_mps, float dt_s) {
    const float pendulum_per_s = std::max(2.0f, std::sqrt(standard_gravity_mps2 / yaw_lever_m(car)));
    const float yaw_per_s = std::min(7.5f * pendulum_per_s, 0.7f / dt_s);
    return {std::min({2 * pendulum_per_s, yaw_per_s / 2, speed_mps / (2 * car.wheelbase_m)}), yaw_per_s};
}

/// A tire peaks at three times the slip at which its first stiffness would reach its grip.
constexpr float peak_slip_level = 3;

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
    [[nodiscard]] float peak_slip_rad() const { return peak_slip_level * unit_slip_rad_; }

    [[nodiscard]] float force_mps2(float slip_rad) const {
        const float s = std::min(std::abs(slip_rad) / unit_slip_rad_, peak_slip_level);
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

float working_speed_mps(const Capability& car, const Telemetry& now) {
    return std::max(std::abs(now.forward_speed_mps), crawl_mps(car));
}

/// How fast the rear tires slide to their left, at an angle of the steering.
float rear_sliding_mps(const Capability& car, const Telemetry& now, float steer_rad) {
    return now.lateral_speed_mps - to_rear_axle_m(car) * now.yaw_rate_radps -
           now.forward_speed_mps * steer_rad * car.rear.steer_share;
}

/// An engine that runs ahead of the road is spinning the wheels, and the throttle is closed to match.
float wheelspin_cut(const Capability& car, float engine_radps, float speed_mps, float gearing_rad_per_m) {
    constexpr float tolerated_slip = 0.125f;
    const float gripping_radps =
        std::max((speed_mps + crawl_mps(car)) * gearing_rad_per_m, car.propulsion.launch_radps);
    return std::clamp(2 - (engine_radps / gripping_radps - 1) / tolerated_slip, 0.0f, 1.0f);
}

}  // namespace

float to_rear_axle_m(const Capability& car) { return car.wheelbase_m * car.front.weight_share; }

float crawl_mps(const Capability& car) {
    constexpr float wheelbases_per_s = 0.3f;
    return wheelbases_per_s * car.wheelbase_m;
}

float steer_for(const Capability& car, const Telemetry& now, const Demand& wanted, float dt_s) {
    const float speed_mps = working_speed_mps(car, now);
    const Reflexes reflexes = reflexes_for(car, speed_mps, dt_s);
    const SideTire front(car.front, front_under(car, wanted));
    const SideTire rear(car.rear, rear_under(car, wanted));
    const float grip_mps2 = 0.98f * std::min(front.grip_mps2(), rear.grip_mps2());
    const float sideways_mps2 = std::clamp(wanted.sideways_mps2, -grip_mps2, grip_mps2);

    // Rear wheels that steer are taken at the angle of a steady turn. At their own, they would feed back.
    const float turning_share = car.front.steer_share - car.rear.steer_share;
    const float steady_rad = car.wheelbase_m * sideways_mps2 / (speed_mps * speed_mps * turning_share);
    const float sliding_mps =
        rear_sliding_mps(car, now, std::clamp(steady_rad, -car.max_steer_rad, car.max_steer_rad));
    const float rear_slip_rad = -sliding_mps / speed_mps;

    // The rear tires gain slip while the car yaws faster than its course turns,
    const float yaw_radps =
        sideways_mps2 / speed_mps + reflexes.slip_per_s * (rear.slip_rad(sideways_mps2) - rear_slip_rad);
    // and it gains yaw rate while the front pulls harder than the rear.
    const float front_mps2 = rear.force_mps2(rear_slip_rad) +
                             yaw_lever_m(car) * reflexes.yaw_per_s * (yaw_radps - now.yaw_rate_radps);

    const auto front_course_rad = [&](float at_yaw_radps) {
        return angle_of({speed_mps, sliding_mps + car.wheelbase_m * at_yaw_radps});
    };
    const float rolling_rad = front_course_rad(now.yaw_rate_radps);
    const float most_slip_rad = 0.85f * front.peak_slip_rad();
    const float angle_rad = std::clamp(front_course_rad(yaw_radps) + front.slip_rad(front_mps2),
                                       rolling_rad - most_slip_rad, rolling_rad + most_slip_rad);
    return std::clamp(angle_rad / (car.max_steer_rad * turning_share), -1.0f, 1.0f);
}

float steering_delay_s(const Capability& car, float speed_mps, float dt_s) {
    // The tires help each reflex along, the more so at low speed. In a bend they have this much stiffness
    // left.
    constexpr float stiffness_share = 0.6f;
    const float tires_per_s =
        stiffness_share * car.rear.cornering_stiffness_per_rad * standard_gravity_mps2 / speed_mps;
    const Reflexes reflexes = reflexes_for(car, speed_mps, dt_s);
    return dt_s / 2 + 1 / (reflexes.slip_per_s + tires_per_s) + 1 / (reflexes.yaw_per_s + tires_per_s);
}

float rear_slide(const Capability& car, const Telemetry& now) {
    const float sliding_mps = rear_sliding_mps(car, now, now.controls.steer * car.max_steer_rad);
    const float peak_slip_rad = peak_slip_level * car.rear.friction / car.rear.cornering_stiffness_per_rad;
    return std::abs(sliding_mps) / working_speed_mps(car, now) / peak_slip_rad;
}

Controls pedals_for(const Capability& car, const Telemetry& now, float forward_mps2) {
    const Propulsion& engine = car.propulsion;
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
    return {.throttle = throttle * wheelspin_cut(car, engine_radps, speed_mps, gearing)};
}

}  // namespace camber
