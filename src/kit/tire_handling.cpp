// The handling of `full` and `planar`, whose tires share their grip between turning, driving and braking.

#include <algorithm>
#include <cmath>

#include "kit/steering.h"

namespace camber {
namespace {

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

class TireHandling final : public Handling {
public:
    explicit TireHandling(const Capability& car)
        : Handling(SlipSteering(car).build(top_speed_mps(car))), car_(car), steering_(car) {}

    [[nodiscard]] float cornering_mps2(float speed_mps, float grip_share) const override {
        return camber::cornering_mps2(car_, speed_mps, grip_share);
    }
    [[nodiscard]] Vec2 room_mps2(float speed_mps, float sideways_mps2, float grip_share) const override {
        return {traction_mps2(car_, speed_mps, sideways_mps2, grip_share),
                braking_mps2(car_, speed_mps, sideways_mps2, grip_share)};
    }
    [[nodiscard]] float resistance_mps2(float speed_mps) const override {
        return camber::resistance_mps2(car_, speed_mps);
    }
    [[nodiscard]] float engine_acceleration_mps2(float speed_mps) const override {
        return camber::engine_acceleration_mps2(car_, speed_mps);
    }

    [[nodiscard]] float steer_for(const Telemetry& now, const Demand& wanted, float dt_s) const override {
        const SideTire front(car_.front, front_under(car_, wanted));
        const SideTire rear(car_.rear, rear_under(car_, wanted));
        return steering_.angle_rad(front, rear, now, wanted.sideways_mps2, dt_s) /
               (car_.max_steer_rad * steering_.turning_share());
    }

    [[nodiscard]] float steering_delay_s(float speed_mps, float dt_s) const override {
        constexpr float stiffness_share = 0.6f;  // That is left in a bend.
        return steering_.delay_s(
            stiffness_share * car_.rear.cornering_stiffness_per_rad * standard_gravity_mps2, speed_mps, dt_s);
    }

    [[nodiscard]] float rear_slide(const Telemetry& now) const override {
        const float peak_slip_rad =
            peak_slip_level * car_.rear.friction / car_.rear.cornering_stiffness_per_rad;
        return std::abs(steering_.rear_slip_rad(now, now.controls.steer * car_.max_steer_rad)) /
               peak_slip_rad;
    }

    [[nodiscard]] Controls pedals_for(const Telemetry& now, float forward_mps2,
                                      float /*dt_s*/) const override {
        const Propulsion& engine = car_.propulsion;
        const float speed_mps = std::max(now.forward_speed_mps, 0.0f);
        const float gearing = engine.gearing_rad_per_m(now.gear);
        const float acceleration_mps2 = forward_mps2 - resistance_mps2(speed_mps);
        const float at_wheels_mps2 = forward_mps2 + acceleration_mps2 * car_.wheel_inertia;

        // Until the clutch has closed, the engine's speed does not follow the car's.
        const float geared_radps = speed_mps * gearing;
        const float engine_radps = now.engine_rpm * pi / 30;
        const bool is_launching = geared_radps < engine.launch_radps && engine_radps > 1.2f * geared_radps;
        const float spin_up_mps2 =
            is_launching ? 0 : acceleration_mps2 * engine.inertia_m2 * gearing * gearing;
        const float closed_mps2 = engine.braking_nm_per_kg * gearing * geared_radps / engine.max_radps;
        const float opening_mps2 = at_wheels_mps2 + spin_up_mps2 + closed_mps2;
        if (opening_mps2 <= 0) {
            // Braking harder to slow the engine too would lock the wheels that it does not drive.
            return {.brake = std::min(-std::max(opening_mps2, at_wheels_mps2) / car_.full_brake_mps2, 1.0f)};
        }
        const float range_mps2 = thrust_mps2(car_, speed_mps, now.gear) + closed_mps2;
        const float throttle = opening_mps2 < range_mps2 ? opening_mps2 / range_mps2 : 1;
        return {.throttle = throttle * wheelspin_cut(engine_radps, speed_mps, gearing)};
    }

private:
    /// An engine that runs ahead of the road is spinning the wheels, and the throttle is closed to match.
    [[nodiscard]] float wheelspin_cut(float engine_radps, float speed_mps, float gearing_rad_per_m) const {
        constexpr float tolerated_slip = 0.125f;
        const float gripping_radps =
            std::max((speed_mps + build.crawl_mps()) * gearing_rad_per_m, car_.propulsion.launch_radps);
        return std::clamp(2 - (engine_radps / gripping_radps - 1) / tolerated_slip, 0.0f, 1.0f);
    }

    Capability car_;
    SlipSteering steering_;
};

}  // namespace

std::unique_ptr<const Handling> tire_handling(const Capability& car) {
    return std::make_unique<TireHandling>(car);
}

}  // namespace camber
