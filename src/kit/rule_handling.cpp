// The handling of the models whose steering sets their yaw rate: kinematic, bicycle and arcade.

#include <algorithm>
#include <cmath>

#include "kit/paced_handling.h"
#include "kit/steering.h"

namespace camber {
namespace {

Pace pace_of(const auto& tuning, float mass_kg) {
    return Pace::steady(tuning.drive_force_n ? *tuning.drive_force_n / mass_kg : *tuning.acceleration_mps2,
                        *tuning.max_forward_speed_mps, *tuning.rolling_drag_per_s,
                        *tuning.coast_deceleration_mps2, *tuning.brake_deceleration_mps2);
}

/// The yaw rate of full steering, in `kinematic` and `arcade`.
class Turning {
public:
    Turning(const auto& tuning, const Car& car)
        : max_rate_radps_(*tuning.max_turn_rate_radps),
          reference_mps_(tuning.turn_on_the_spot ? 0 : *tuning.steering_reference_speed_mps),
          max_cornering_mps2_(tuning.max_cornering_mps2.value_or(unbounded)),
          build_{.wheelbase_m = *car.wheelbase_m,
                 .steer_in_reverse = tuning.invert_steering_in_reverse ? 1.0f : -1.0f} {
        if (max_rate_radps_ > 0) build_.turning_radius_m = turning_speed_mps() / max_rate_radps_;
    }

    [[nodiscard]] float rate_radps(float speed_mps) const {
        const float share = speed_mps < reference_mps_ ? speed_mps / reference_mps_ : 1;
        return std::min(max_rate_radps_ * share, max_cornering_mps2_ / speed_mps);
    }

    /// Below the reference speed, going slower turns the car no tighter.
    [[nodiscard]] float cornering_mps2(float speed_mps) const {
        return std::min(max_rate_radps_ * std::max(speed_mps, turning_speed_mps()), max_cornering_mps2_);
    }

    [[nodiscard]] const Build& build() const { return build_; }

private:
    [[nodiscard]] float turning_speed_mps() const { return std::max(reference_mps_, build_.crawl_mps()); }

    float max_rate_radps_;
    float reference_mps_;
    float max_cornering_mps2_;
    Build build_;
};

/// It has no momentum, so the driver changes its speed as gradually as a brisk car would.
class KinematicHandling final : public PacedHandling {
public:
    explicit KinematicHandling(const Car& car)
        : PacedHandling(Turning(car.kinematic, car).build(),
                        Pace::steady(standard_gravity_mps2, *car.kinematic.max_forward_speed_mps, 0, 0,
                                     2 * standard_gravity_mps2)),
          turning_(car.kinematic, car),
          max_reverse_mps_(*car.kinematic.max_reverse_speed_mps) {}

    [[nodiscard]] float cornering_mps2(float speed_mps, float grip_share) const override {
        return grip_share *
               std::min(usable_steering * turning_.cornering_mps2(speed_mps), hardest_cornering_mps2);
    }

    [[nodiscard]] float steer_for(const Telemetry& /*now*/, const Demand& wanted,
                                  float /*dt_s*/) const override {
        return wanted.sideways_mps2 / (wanted.speed_mps * turning_.rate_radps(wanted.speed_mps));
    }

    [[nodiscard]] float steering_delay_s(float /*speed_mps*/, float dt_s) const override { return dt_s / 2; }

    /// The throttle moves on from where it is, or a knock would be added to the speed again and again.
    [[nodiscard]] Controls pedals_for(const Telemetry& now, float forward_mps2, float dt_s) const override {
        const float asked_mps = now.controls.throttle > 0 ? now.controls.throttle * build.top_speed_mps
                                                          : std::max(now.forward_speed_mps, 0.0f);
        const float speed_mps = std::min(asked_mps, 2 * std::abs(now.forward_speed_mps) + build.crawl_mps()) +
                                forward_mps2 * dt_s;
        if (speed_mps <= 0) return {.brake = 1};
        return {.throttle = std::min(speed_mps / build.top_speed_mps, 1.0f)};
    }

    [[nodiscard]] float throttle_to_back(const Telemetry& /*now*/, float speed_mps) const override {
        return speed_mps < max_reverse_mps_ ? -speed_mps / max_reverse_mps_ : -1;
    }

private:
    Turning turning_;
    float max_reverse_mps_;
};

/// It cannot slide, so the driver corners no harder than its tires would stop a slide.
class BicycleHandling final : public PacedHandling {
public:
    explicit BicycleHandling(const Car& car)
        : PacedHandling(
              {.wheelbase_m = *car.bicycle.wheelbase_m,
               .pivot_behind_m = *car.bicycle.rear_axle_m,
               .turning_radius_m = turning_radius_m(*car.bicycle.wheelbase_m, car.steering.max_angle_rad)},
              pace_of(car.bicycle, car.mass_kg)),
          lock_rad_(car.steering.max_angle_rad),
          grip_mps2_(std::clamp(*car.bicycle.slide_deceleration_mps2, standard_gravity_mps2 / 2,
                                hardest_cornering_mps2)) {}

    [[nodiscard]] float cornering_mps2(float /*speed_mps*/, float grip_share) const override {
        return grip_share * grip_mps2_;
    }

    [[nodiscard]] float steer_for(const Telemetry& /*now*/, const Demand& wanted,
                                  float /*dt_s*/) const override {
        return angle_of({wanted.speed_mps * wanted.speed_mps, build.wheelbase_m * wanted.sideways_mps2}) /
               lock_rad_;
    }

    [[nodiscard]] float steering_delay_s(float /*speed_mps*/, float dt_s) const override { return dt_s / 2; }

private:
    float lock_rad_;
    float grip_mps2_;
};

/// Its yaw rate follows the steering, and its course follows its heading. The driver hurries both along.
class ArcadeHandling final : public PacedHandling {
public:
    explicit ArcadeHandling(const Car& car)
        : PacedHandling(Turning(car.arcade, car).build(), pace_of(car.arcade, car.mass_kg)),
          turning_(car.arcade, car),
          response_per_s_(car.arcade.turn_response_per_s),
          settling_per_s_(response_per_s_ + car.arcade.angular_damping_per_s),
          max_yaw_radps_(car.arcade.max_yaw_rate_radps.value_or(unbounded)),
          grip_per_s_(*car.arcade.rolling_drag_per_s + (car.arcade.lateral_grip_ns_per_m
                                                            ? *car.arcade.lateral_grip_ns_per_m / car.mass_kg
                                                            : *car.arcade.lateral_grip_per_s)),
          max_grip_mps2_(car.arcade.max_grip_force_n.value_or(unbounded) / car.mass_kg) {}

    [[nodiscard]] float cornering_mps2(float speed_mps, float grip_share) const override {
        if (!(response_per_s_ > 0)) return 0;
        constexpr float least_crawls = 4;
        const float moving_mps = std::max(speed_mps, least_crawls * build.crawl_mps());
        const float by_steering =
            std::min({turning_.cornering_mps2(speed_mps) * response_per_s_ / settling_per_s_,
                      max_yaw_radps_ * moving_mps, max_grip_mps2_});
        return grip_share * std::min({usable_steering * by_steering,
                                      grip_per_s_ * moving_mps * widest_drift_rad, hardest_cornering_mps2});
    }

    [[nodiscard]] float steer_for(const Telemetry& now, const Demand& wanted, float dt_s) const override {
        const float drift_lacking_mps = now.lateral_speed_mps + wanted.sideways_mps2 / grip_per_s_;
        const float yaw_radps =
            (wanted.sideways_mps2 + (drift_per_s(dt_s) - grip_per_s_) * drift_lacking_mps) / wanted.speed_mps;
        const float asked_radps2 = settling_per_s_ * yaw_radps +
                                   (yaw_per_s(dt_s) - settling_per_s_) * (yaw_radps - now.yaw_rate_radps);
        return asked_radps2 / (response_per_s_ * turning_.rate_radps(wanted.speed_mps));
    }

    [[nodiscard]] float steering_delay_s(float /*speed_mps*/, float dt_s) const override {
        return dt_s / 2 + 1 / yaw_per_s(dt_s) + 1 / drift_per_s(dt_s);
    }

private:
    [[nodiscard]] float yaw_per_s(float dt_s) const {
        return std::max(settling_per_s_, std::min(12.0f, 0.7f / dt_s));
    }
    [[nodiscard]] float drift_per_s(float dt_s) const {
        return std::max(grip_per_s_, std::min(5.0f, 0.3f / dt_s));
    }

    Turning turning_;
    float response_per_s_;
    float settling_per_s_;
    float max_yaw_radps_;
    float grip_per_s_;
    float max_grip_mps2_;
};

}  // namespace

std::unique_ptr<const Handling> kinematic_handling(const Car& car) {
    return std::make_unique<KinematicHandling>(car);
}

std::unique_ptr<const Handling> bicycle_handling(const Car& car) {
    return std::make_unique<BicycleHandling>(car);
}

std::unique_ptr<const Handling> arcade_handling(const Car& car) {
    return std::make_unique<ArcadeHandling>(car);
}

}  // namespace camber
