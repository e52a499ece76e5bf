#pragma once

#include "camber/capability.h"
#include "camber/telemetry.h"

// A driver's feel for a car: the controls that give a wanted force.

namespace camber {

/// The steering that makes a car turn with `wanted.sideways_mps2`, while it catches a slide of the rear
/// and never takes the front tires past their peak.
[[nodiscard]] float steer_for(const Capability& car, const Telemetry& now, const Demand& wanted, float dt_s);

/// How long a car takes to answer `steer_for`.
[[nodiscard]] float steering_delay_s(const Capability& car, float speed_mps, float dt_s);

/// The rear tires' slip angle over that of their peak grip.
[[nodiscard]] float rear_slide(const Capability& car, const Telemetry& now);

/// The throttle and the brake that make the tires push with `forward_mps2`.
[[nodiscard]] Controls pedals_for(const Capability& car, const Telemetry& now, float forward_mps2);

/// From the center of mass.
[[nodiscard]] float to_rear_axle_m(const Capability& car);

/// Angles of travel mean little at a crawl, so slower speeds count as this.
[[nodiscard]] float crawl_mps(const Capability& car);

}  // namespace camber
