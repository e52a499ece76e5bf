#pragma once

#include <algorithm>
#include <cmath>

#include "kit/handling.h"

namespace camber {

/// Steers a car that turns by the slip of its tires, whatever their curve.
class SlipSteering {
public:
    explicit SlipSteering(const Capability& car);

    /// The front's angle, less the rear's, that makes a car turn with `wanted_mps2`. It catches a slide of
    /// the rear, and never takes the front tires past their peak. A `Tire` gives the side force of an end,
    /// divided by the mass that the end carries, against its slip angle.
    template <class Tire>
    [[nodiscard]] float angle_rad(const Tire& front, const Tire& rear, const Telemetry& now,
                                  float wanted_mps2, float dt_s) const;

    /// `rear_mps2_per_rad` is the stiffness that the rear tires have left in a bend.
    [[nodiscard]] float delay_s(float rear_mps2_per_rad, float speed_mps, float dt_s) const;

    /// The rear tires' slip angle, at an angle of the steering.
    [[nodiscard]] float rear_slip_rad(const Telemetry& now, float steer_rad) const;

    [[nodiscard]] float working_speed_mps(const Telemetry& now) const {
        return std::max(std::abs(now.forward_speed_mps), build_.crawl_mps());
    }
    [[nodiscard]] float turning_share() const { return turning_share_; }
    [[nodiscard]] Build build(float top_speed_mps) const;

private:
    /// How quickly the driver brings the rear tires' slip, and within that the yaw rate, to what is wanted.
    struct Reflexes {
        float slip_per_s;
        float yaw_per_s;
    };
    [[nodiscard]] Reflexes reflexes_for(float speed_mps, float dt_s) const;

    Build build_;
    /// The yaw acceleration is the front's side force less the rear's, over this. It is near the wheelbase.
    float yaw_lever_m_;
    float pendulum_per_s_;
    float max_steer_rad_;
    float rear_steer_share_;
    float turning_share_;
};

template <class Tire>
float SlipSteering::angle_rad(const Tire& front, const Tire& rear, const Telemetry& now, float wanted_mps2,
                              float dt_s) const {
    const float speed_mps = working_speed_mps(now);
    const Reflexes reflexes = reflexes_for(speed_mps, dt_s);
    const float grip_mps2 = 0.98f * std::min(front.grip_mps2(), rear.grip_mps2());
    const float sideways_mps2 = std::clamp(wanted_mps2, -grip_mps2, grip_mps2);

    // Rear wheels that steer are taken at the angle of a steady turn. At their own, they would feed back.
    const float steady_rad = build_.wheelbase_m * sideways_mps2 / (speed_mps * speed_mps * turning_share_);
    const float slip_rad = rear_slip_rad(now, std::clamp(steady_rad, -max_steer_rad_, max_steer_rad_));

    // The rear tires gain slip while the car yaws faster than its course turns,
    const float yaw_radps =
        sideways_mps2 / speed_mps + reflexes.slip_per_s * (rear.slip_rad(sideways_mps2) - slip_rad);
    // and it gains yaw rate while the front pulls harder than the rear.
    const float front_mps2 =
        rear.force_mps2(slip_rad) + yaw_lever_m_ * reflexes.yaw_per_s * (yaw_radps - now.yaw_rate_radps);

    const auto front_course_rad = [&](float at_yaw_radps) {
        return angle_of({speed_mps, build_.wheelbase_m * at_yaw_radps - slip_rad * speed_mps});
    };
    const float rolling_rad = front_course_rad(now.yaw_rate_radps);
    const float most_slip_rad = 0.85f * front.peak_slip_rad();
    return std::clamp(front_course_rad(yaw_radps) + front.slip_rad(front_mps2), rolling_rad - most_slip_rad,
                      rolling_rad + most_slip_rad);
}

/// The least radius that a wheelbase and an angle of lock give.
[[nodiscard]] float turning_radius_m(float wheelbase_m, float lock_rad);

}  // namespace camber
