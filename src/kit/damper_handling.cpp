// The handling of the models whose tires are dampers: classic and raycast.

#include <algorithm>

#include "kit/paced_handling.h"
#include "kit/steering.h"

namespace camber {
namespace {

/// The tires of one end. Forces are divided by the mass that they carry.
struct Damper {
    float rate_per_s = 0;                      ///< Their force over their sideways speed.
    float usable_slip_rad = widest_drift_rad;  ///< Past this, the force may fall.
};

/// An end at one speed: its side force rises with its slip angle, up to its grip.
class StraightTire {
public:
    StraightTire(float stiffness_mps2_per_rad, float grip_mps2)
        : stiffness_(stiffness_mps2_per_rad), grip_mps2_(grip_mps2) {}

    [[nodiscard]] float stiffness_mps2_per_rad() const { return stiffness_; }
    [[nodiscard]] float grip_mps2() const { return grip_mps2_; }
    /// The top of the curve is flat, so a little more slip does no harm.
    [[nodiscard]] float peak_slip_rad() const { return 1.5f * grip_mps2_ / stiffness_; }
    [[nodiscard]] float force_mps2(float slip_rad) const {
        return std::clamp(stiffness_ * slip_rad, -grip_mps2_, grip_mps2_);
    }
    [[nodiscard]] float slip_rad(float force_mps2) const { return force_mps2 / stiffness_; }

private:
    float stiffness_;
    float grip_mps2_;
};

struct DamperCar {
    Capability chassis;
    Damper front, rear;
    float friction = 0;  ///< Above 0, it limits the dampers as it would tires, and so does their stiffness.
    float lock_rad_m2ps2 = unbounded;  ///< The lock at speed, times the square of that speed.
    float tipping_mps2 = unbounded;
};

class DamperHandling final : public PacedHandling {
public:
    DamperHandling(const DamperCar& car, const Pace& pace)
        : PacedHandling(SlipSteering(car.chassis).build(0), pace), car_(car), steering_(car.chassis) {}

    [[nodiscard]] float cornering_mps2(float speed_mps, float grip_share) const override {
        constexpr float least_crawls = 4;
        const float moving_mps = std::max(speed_mps, least_crawls * build.crawl_mps());
        const auto holds_mps2 = [&](const Damper& damper) {
            return damper.rate_per_s * moving_mps * damper.usable_slip_rad;
        };
        const float by_friction = car_.friction > 0 ? car_.friction * pressed_mps2(speed_mps) : unbounded;
        return grip_share *
               std::min({holds_mps2(car_.front), holds_mps2(car_.rear), by_friction,
                         car_.tipping_mps2 * (pressed_mps2(speed_mps) / standard_gravity_mps2),
                         usable_steering * car_.lock_rad_m2ps2 / build.wheelbase_m, hardest_cornering_mps2});
    }

    [[nodiscard]] float steer_for(const Telemetry& now, const Demand& wanted, float dt_s) const override {
        const StraightTire front = tire(car_.front, car_.chassis.front, wanted.speed_mps);
        const StraightTire rear = tire(car_.rear, car_.chassis.rear, wanted.speed_mps);
        const float lock_rad = std::min(car_.chassis.max_steer_rad * steering_.turning_share(),
                                        car_.lock_rad_m2ps2 / (wanted.speed_mps * wanted.speed_mps));
        return steering_.angle_rad(front, rear, now, wanted.sideways_mps2, dt_s) / lock_rad;
    }

    [[nodiscard]] float steering_delay_s(float speed_mps, float dt_s) const override {
        return steering_.delay_s(tire(car_.rear, car_.chassis.rear, speed_mps).stiffness_mps2_per_rad(),
                                 speed_mps, dt_s);
    }

private:
    /// Weight, and as much of the downforce as is sure to add grip.
    [[nodiscard]] float pressed_mps2(float speed_mps) const {
        const float downforce_per_m = car_.chassis.front.downforce_per_m + car_.chassis.rear.downforce_per_m;
        const float added_mps2 = (downforce_per_m > 0 ? 0.75f : 1) * downforce_per_m * speed_mps * speed_mps;
        return std::max(standard_gravity_mps2 + added_mps2, standard_gravity_mps2 / 10);
    }

    [[nodiscard]] StraightTire tire(const Damper& damper, const EndGrip& end, float speed_mps) const {
        const float stiffness = damper.rate_per_s * speed_mps;
        const float most_mps2 = 2 * stiffness * damper.usable_slip_rad;
        if (!(car_.friction > 0)) return {stiffness, most_mps2};
        const float pressed = pressed_mps2(speed_mps);
        return {std::min(stiffness, end.cornering_stiffness_per_rad * pressed),
                std::min(most_mps2, car_.friction * pressed)};
    }

    DamperCar car_;
    SlipSteering steering_;
};

/// The straight line to where the force of a raycast grip curve first peaks, but only as high as the force
/// stays from there on.
Damper damper_of(const Curve& grip_curve) {
    constexpr int steps = 5;
    constexpr float firmest = 0.9f;
    float peak_slip_rad = 0;
    float force_per_s = 0;  // Over the speed.
    bool is_rising = true;
    for (int step = 1; step <= steps; ++step) {
        const float slip_rad = widest_drift_rad * static_cast<float>(step) / steps;
        const float fraction = std::min(curve_at(grip_curve, slip_rad), firmest);
        const float here_per_s = slip_rad * 60 * fraction / (1 - fraction);
        is_rising = is_rising && here_per_s >= force_per_s;
        if (is_rising) peak_slip_rad = slip_rad;
        force_per_s = is_rising ? here_per_s : std::min(force_per_s, here_per_s);
    }
    return {force_per_s / peak_slip_rad, peak_slip_rad};
}

Pace raycast_pace(const Car& car, const Capability& chassis) {
    const RaycastTuning& tuning = car.raycast;
    constexpr float safe_share_of_somersault = 0.7f;
    Pace pace{.drive_mps2 = tuning.drive_curve,
              .max_speed_mps = *tuning.top_speed_mps,
              .coast_mps2 = *tuning.rolling_friction_n / car.mass_kg,
              .brake_mps2 = *tuning.brake_force_n / car.mass_kg,
              .most_force_mps2 = safe_share_of_somersault * standard_gravity_mps2 *
                                 std::min(chassis.front.weight_share, chassis.rear.weight_share) /
                                 chassis.pitch_transfer};
    for (Vec2& point : pace.drive_mps2)
        point = {point.x * pace.max_speed_mps, point.y * *tuning.engine_force_n / car.mass_kg};
    if (*tuning.tire_limits)
        pace.most_force_mps2 = std::min(pace.most_force_mps2, *tuning.tire_friction * standard_gravity_mps2);
    return pace;
}

}  // namespace

std::unique_ptr<const Handling> classic_handling(const Car& car, const Capability& chassis) {
    const ClassicTuning& tuning = car.classic;
    const float wheelbase_m = *tuning.front_tires_m + *tuning.rear_tires_m;
    const float front_share = std::clamp(*tuning.rear_tires_m / wheelbase_m, 0.05f, 0.95f);
    const Damper damper{.rate_per_s = 4 * *tuning.side_damping_ns_per_m / car.mass_kg};
    const DamperCar tires{
        .chassis{.front{.weight_share = front_share, .steer_share = 1},
                 .rear{.weight_share = 1 - front_share},
                 .wheelbase_m = wheelbase_m,
                 .max_steer_rad = *tuning.max_angle_rad,
                 .yaw_inertia_m2 = chassis.yaw_inertia_m2},
        .front = damper,
        .rear = damper,
        .lock_rad_m2ps2 = tuning.max_cornering_mps2 ? *tuning.max_cornering_mps2 * wheelbase_m : unbounded};
    return std::make_unique<DamperHandling>(
        tires, Pace::steady(*tuning.drive_force_n / car.mass_kg, max_speed_mps,
                            4 * *tuning.rolling_damping_ns_per_m / car.mass_kg,
                            *tuning.coast_force_n / car.mass_kg, *tuning.brake_force_n / car.mass_kg));
}

std::unique_ptr<const Handling> raycast_handling(const Car& car, const Capability& chassis) {
    const RaycastTuning& tuning = car.raycast;
    // With no friction to let go first, only the driver keeps the car on its wheels.
    const float safe_share_of_rollover = *tuning.tire_limits ? 0.88f : 0.65f;
    const DamperCar tires{.chassis = chassis,
                          .front = damper_of(tuning.front_grip_curve),
                          .rear = damper_of(tuning.rear_grip_curve),
                          .friction = *tuning.tire_limits ? std::max(*tuning.tire_friction, 1e-3f) : 0,
                          .tipping_mps2 = safe_share_of_rollover * chassis.rollover_mps2};
    return std::make_unique<DamperHandling>(tires, raycast_pace(car, chassis));
}

}  // namespace camber
