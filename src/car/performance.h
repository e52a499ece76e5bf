#pragma once

#include "camber/capability.h"

// The few figures that a road test would print. The simpler models are tuned to match them.

namespace camber {

struct Performance {
    float top_speed_mps = 0;
    float reverse_share = 0;
    float sprint_mps = 0;  ///< 100 km/h, or most of the top speed of a car that is slower.
    float sprint_s = 0;    ///< From rest to that speed.
    float braking_mps2 = 0;
    float handbrake_mps2 = 0;
    float cornering_mps2 = 0;
    float rolling_resistance_mps2 = 0;

    // At full lock and a crawl.
    float pivot_m = 0;           ///< The place that does not move sideways, ahead of the center of mass.
    float pivot_radius_m = 0;    ///< Of its path.
    float turning_radius_m = 0;  ///< Of the path of the center of mass.
};

/// The top speed backward over that forward: what reverse gear allows, or a quarter for a motor.
[[nodiscard]] float reverse_share(const Car& car, float top_speed_mps);

/// These need only the chassis, running gear, brakes and drivetrain to be complete.
[[nodiscard]] Capability capability_of_complete(const Car& car);
[[nodiscard]] Performance performance_of(const Car& car);

/// The share of their peak force that driven tires give under too much throttle.
[[nodiscard]] float spinning_share(const Car& car, const Tires& tires);

}  // namespace camber
