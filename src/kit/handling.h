#pragma once

#include <memory>

#include "camber/capability.h"
#include "camber/telemetry.h"

namespace camber {

/// The figures of a car in one model that do not depend on its speed.
struct Build {
    float wheelbase_m = 0;
    float pivot_behind_m = 0;  ///< From the center of mass to the point that a crawling car turns about.
    float turning_radius_m = 0;
    float top_speed_mps = 0;
    float scrub_m2ps2 = 0;       ///< As in `Capability`.
    float steer_in_reverse = 1;  ///< -1 if the car does not swing its nose the other way when it backs.

    /// Angles of travel mean little at a crawl, so slower speeds count as this.
    [[nodiscard]] float crawl_mps() const {
        constexpr float wheelbases_per_s = 0.3f;
        return wheelbases_per_s * wheelbase_m;
    }
};

/// A driver's feel for a car in one model: what it can do, and the controls that give a wanted force.
/// Forces are divided by the car's mass.
class Handling {
public:
    explicit Handling(const Build& figures) : build(figures) {}
    Handling(const Handling&) = delete;
    Handling& operator=(const Handling&) = delete;
    virtual ~Handling() = default;

    [[nodiscard]] virtual float cornering_mps2(float speed_mps, float grip_share) const = 0;
    /// The traction (x) and the braking (y) that are left while cornering.
    [[nodiscard]] virtual Vec2 room_mps2(float speed_mps, float sideways_mps2, float grip_share) const = 0;
    [[nodiscard]] virtual float resistance_mps2(float speed_mps) const = 0;
    /// At full throttle, less resistance, and grip aside.
    [[nodiscard]] virtual float engine_acceleration_mps2(float speed_mps) const = 0;

    [[nodiscard]] virtual float steer_for(const Telemetry& now, const Demand& wanted, float dt_s) const = 0;
    /// How long the car takes to answer `steer_for`.
    [[nodiscard]] virtual float steering_delay_s(float speed_mps, float dt_s) const = 0;
    /// The throttle and the brake that push with `forward_mps2`.
    [[nodiscard]] virtual Controls pedals_for(const Telemetry& now, float forward_mps2, float dt_s) const = 0;
    /// The throttle that backs the car at about `speed_mps`.
    [[nodiscard]] virtual float throttle_to_back(const Telemetry& now, float speed_mps) const;
    /// The rear tires' slip angle over that of their peak grip, where the pedals can take that grip away.
    [[nodiscard]] virtual float rear_slide(const Telemetry& /*now*/) const { return 0; }

    Build build;
};

/// For `full` and `planar`.
[[nodiscard]] std::unique_ptr<const Handling> tire_handling(const Capability& car);

// Each of these takes a complete car.
[[nodiscard]] std::unique_ptr<const Handling> kinematic_handling(const Car& car);
[[nodiscard]] std::unique_ptr<const Handling> bicycle_handling(const Car& car);
[[nodiscard]] std::unique_ptr<const Handling> arcade_handling(const Car& car);
[[nodiscard]] std::unique_ptr<const Handling> classic_handling(const Car& car, const Capability& chassis);
[[nodiscard]] std::unique_ptr<const Handling> raycast_handling(const Car& car, const Capability& chassis);

}  // namespace camber
