#include "kit/steering.h"

namespace camber {

float turning_radius_m(float wheelbase_m, float lock_rad) {
    return wheelbase_m / direction_of(std::clamp(lock_rad, 1e-6f, pi / 2)).y;
}

SlipSteering::SlipSteering(const Capability& car)
    : build_{.wheelbase_m = car.wheelbase_m,
             .pivot_behind_m = car.wheelbase_m * car.front.weight_share,
             .scrub_m2ps2 = car.scrub_m2ps2},
      yaw_lever_m_(car.yaw_inertia_m2 / (car.wheelbase_m * car.front.weight_share * car.rear.weight_share)),
      pendulum_per_s_(std::max(2.0f, std::sqrt(standard_gravity_mps2 / yaw_lever_m_))),
      max_steer_rad_(car.max_steer_rad),
      rear_steer_share_(car.rear.steer_share),
      turning_share_(car.front.steer_share - car.rear.steer_share) {}

Build SlipSteering::build(float top_speed_mps) const {
    Build build = build_;
    build.top_speed_mps = top_speed_mps;
    const float lock_rad = max_steer_rad_ * turning_share_;
    build.turning_radius_m = lock_rad > 0 ? turning_radius_m(build.wheelbase_m, lock_rad) : 0;
    return build;
}

/// A small car needs quicker hands, as a short pendulum swings faster. The length of a step limits them,
/// and at low speed the rear tires find their slip unaided.
SlipSteering::Reflexes SlipSteering::reflexes_for(float speed_mps, float dt_s) const {
    const float yaw_per_s = std::min(7.5f * pendulum_per_s_, 0.7f / dt_s);
    return {std::min({2 * pendulum_per_s_, yaw_per_s / 2, speed_mps / (2 * build_.wheelbase_m)}), yaw_per_s};
}

float SlipSteering::delay_s(float rear_mps2_per_rad, float speed_mps, float dt_s) const {
    // The tires help each reflex along, the more so at low speed.
    const float tires_per_s = rear_mps2_per_rad / speed_mps;
    const Reflexes reflexes = reflexes_for(speed_mps, dt_s);
    return dt_s / 2 + 1 / (reflexes.slip_per_s + tires_per_s) + 1 / (reflexes.yaw_per_s + tires_per_s);
}

float SlipSteering::rear_slip_rad(const Telemetry& now, float steer_rad) const {
    const float sliding_mps = now.lateral_speed_mps - build_.pivot_behind_m * now.yaw_rate_radps -
                              now.forward_speed_mps * steer_rad * rear_steer_share_;
    return -sliding_mps / working_speed_mps(now);
}

}  // namespace camber
