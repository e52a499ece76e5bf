#include "kit/paced_handling.h"

#include <algorithm>
#include <utility>

namespace camber {

Pace Pace::steady(float drive_mps2, float max_speed_mps, float drag_per_s, float coast_mps2,
                  float brake_mps2) {
    return {
        .drive_mps2{{0, drive_mps2}},
        .max_speed_mps = drag_per_s * max_speed_mps > drive_mps2 ? drive_mps2 / drag_per_s : max_speed_mps,
        .drag_per_s = drag_per_s,
        .coast_mps2 = coast_mps2,
        .brake_mps2 = brake_mps2,
        .most_force_mps2 = 2 * hardest_cornering_mps2};
}

PacedHandling::PacedHandling(const Build& figures, Pace pace) : Handling(figures), pace_(std::move(pace)) {
    build.top_speed_mps = pace_.max_speed_mps;
}

Vec2 PacedHandling::room_mps2(float speed_mps, float /*sideways_mps2*/, float grip_share) const {
    return {std::min(curve_at(pace_.drive_mps2, speed_mps), grip_share * pace_.most_force_mps2),
            grip_share * std::min(pace_.brake_mps2 + pace_.coast_mps2, pace_.most_force_mps2)};
}

float PacedHandling::engine_acceleration_mps2(float speed_mps) const {
    return curve_at(pace_.drive_mps2, speed_mps) - resistance_mps2(speed_mps);
}

Controls PacedHandling::pedals_for(const Telemetry& now, float forward_mps2, float /*dt_s*/) const {
    const auto share_of = [](float wanted, float most) { return wanted < most ? wanted / most : 1; };
    if (forward_mps2 > 0)
        return {.throttle = share_of(forward_mps2, curve_at(pace_.drive_mps2, now.forward_speed_mps))};
    return {.brake = share_of(std::max(-forward_mps2 - pace_.coast_mps2, 0.0f), pace_.brake_mps2)};
}

}  // namespace camber
