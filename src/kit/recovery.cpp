#include "kit/recovery.h"

#include <algorithm>
#include <cmath>

#include "kit/sighting.h"
#include "math/plane.h"

namespace camber {
namespace {

/// A car that points further than this from its way is turning around, until it is within the second.
constexpr float lost_rad = 0.9f;
constexpr float found_rad = 0.35f;

/// The time for which a car must get nowhere to count as stuck.
constexpr float patience_s = 1.5f;

float walk_mps(const Moment& moment) { return 3 * moment.car.build.crawl_mps(); }

/// Whether something is just off the nose (`way` 1) or the tail (-1).
bool is_blocked(const Moment& moment, std::span<const Footprint> others, float way) {
    const Vec2 own_m = moment.self.size_m * 0.5f;
    const float speed_mps = moment.now.forward_speed_mps;
    const float margin_m = own_m.x / 4 + speed_mps * speed_mps / (2 * moment.braking_mps2);
    return std::ranges::any_of(others, [&](const Footprint& other) {
        const Vec2 to_m = narrow(other.position_m - moment.self.position_m);
        const Vec2 reach_m =
            own_m + half_extent_m(other.size_m, direction_of(other.heading_rad), moment.heading);
        const float ahead_m = way * dot(to_m, moment.heading);
        return ahead_m > own_m.x && ahead_m < reach_m.x + margin_m &&
               std::abs(cross(moment.heading, to_m)) < reach_m.y;
    });
}

/// Counts the time for which the car has been getting nowhere. A feeble car is given longer to get going.
bool has_stalled(const Moment& moment, bool is_trying, DriverMemory::Recovery& recovery) {
    const float still_mps = std::min({moment.car.build.crawl_mps() / 3, moment.skill.top_speed_mps / 4,
                                      moment.car.engine_acceleration_mps2(0) * patience_s / 8});
    const bool is_still = std::abs(moment.now.forward_speed_mps) < still_mps;
    // Bouncing off a wall is no progress, so the count runs down and does not start again.
    recovery.stalled_s = std::max(recovery.stalled_s + (is_trying && is_still ? 1 : -2) * moment.dt_s, 0.0f);
    return recovery.stalled_s > patience_s;
}

Controls back_up(const Moment& moment, const Aim& aim, const Confines& confines,
                 DriverMemory::Recovery& recovery) {
    const float backward_mps = -moment.now.forward_speed_mps;
    recovery.to_back_m -= std::max(backward_mps, 0.0f) * moment.dt_s;
    const bool has_turned = recovery.is_turning_around && std::abs(aim.astray_rad) < found_rad;
    if (has_turned || confines.tail_at_edge || is_blocked(moment, confines.others, -1) ||
        has_stalled(moment, true, recovery)) {
        recovery.to_back_m = recovery.stalled_s = 0;
    }
    if (backward_mps < -moment.car.build.crawl_mps() / 4 || recovery.to_back_m <= 0) return {.brake = 1};
    return {.throttle = moment.car.throttle_to_back(moment.now, walk_mps(moment)),
            .steer = moment.car.build.steer_in_reverse * std::clamp(3 * aim.astray_rad, -1.0f, 1.0f)};
}

}  // namespace

Controls maneuver(const Moment& moment, Aim aim, const Confines& confines, DriverMemory& memory) {
    DriverMemory::Recovery& recovery = memory.recovery;
    const Telemetry& now = moment.now;
    if (recovery.to_back_m > 0) return back_up(moment, aim, confines, recovery);

    const float crawl_mps = moment.car.build.crawl_mps();
    if (moment.speed_mps > crawl_mps && now.forward_speed_mps < std::abs(now.lateral_speed_mps) / 2) {
        memory.feel = {};
        return {.brake = 1};
    }

    const bool wants_to_go = aim.speed_mps > std::min(crawl_mps, moment.skill.top_speed_mps / 2);
    recovery.is_turning_around =
        std::abs(aim.astray_rad) > (recovery.is_turning_around ? 2 * found_rad : lost_rad);
    bool must_back = has_stalled(moment, wants_to_go || confines.is_boxed_in, recovery);
    if (recovery.is_turning_around) {
        const float circling_mps =
            std::sqrt(moment.skill.on_line.cornering_mps2(0) * moment.car.build.turning_radius_m);
        aim.slow_to(aim_at_speed(
            moment, confines.has_edges ? std::min(walk_mps(moment), circling_mps) : circling_mps));
        const bool is_barred = confines.nose_at_edge || is_blocked(moment, confines.others, 1);
        must_back = must_back || (is_barred && moment.speed_mps < 2 * walk_mps(moment));
    }
    if (!must_back) return controls_for(moment, aim, memory.feel);

    constexpr float lengths_to_back = 2;
    recovery.to_back_m = lengths_to_back * moment.self.size_m.x;
    recovery.stalled_s = 0;
    memory.feel = {};
    return {.brake = 1};
}

}  // namespace camber
