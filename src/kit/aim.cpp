#include "kit/aim.h"

#include <algorithm>
#include <cmath>

#include "kit/mix.h"
#include "math/plane.h"

namespace camber {
namespace {

/// The time that a pedal takes to ask for all of the tires' grip. Load needs about as long to move.
constexpr float pedal_time_s = 0.25f;

/// Makes up for what the driver does not know of the car: its differentials, its load, the wind.
void learn_trim(const Moment& moment, float asked_mps2, DriverMemory::Feel& feel) {
    constexpr float learning_per_s = 1;
    const float most_mps2 = moment.cornering_mps2 / 4;
    if (feel.last_dt_s > 0 && moment.now.forward_speed_mps > moment.car.build.crawl_mps()) {
        const float shortfall_mps = feel.last_asked_mps2 * feel.last_dt_s -
                                    cross(unit(feel.last_velocity_mps), moment.self.velocity_mps);
        feel.trim_mps2 += learning_per_s * shortfall_mps;
    }
    // At low speed, a small force is a lot of steering.
    const float tightest_mps2 = moment.speed_mps * moment.speed_mps / moment.car.build.turning_radius_m;
    const float limit_mps2 = std::min(most_mps2, tightest_mps2 / 2);
    feel.trim_mps2 = std::clamp(feel.trim_mps2, -limit_mps2, limit_mps2);
    feel.last_velocity_mps = moment.self.velocity_mps;
    feel.last_asked_mps2 = asked_mps2;
    feel.last_dt_s = moment.dt_s;
}

/// The forward force for an aim, within the grip that cornering leaves.
float wanted_push_mps2(const Moment& moment, const Aim& aim) {
    const float speed_mps = std::abs(moment.now.forward_speed_mps);
    const float sideways_mps2 = std::max(std::abs(aim.here_mps2), std::abs(aim.soon_mps2));

    // A car that is too fast for a bend has no grip to spare, yet must slow down.
    const Envelope& grip = moment.skill.in_reserve;
    const float eased_mps2 = std::min(sideways_mps2, 0.95f * moment.cornering_mps2);
    const float push_mps2 =
        std::clamp(aim.forward_mps2 + moment.car.resistance_mps2(speed_mps),
                   -grip.room_mps2(speed_mps, eased_mps2).y, grip.room_mps2(speed_mps, sideways_mps2).x);

    // Both feet come off as the rear nears a slide. At a walk, a slide does no harm.
    constexpr float lifts_from = 0.6f;
    if (speed_mps < 2 * moment.car.build.crawl_mps()) return push_mps2;
    return push_mps2 * std::clamp((1 - moment.car.rear_slide(moment.now)) / (1 - lifts_from), 0.0f, 1.0f);
}

Aim pace(const Moment& moment, float speed_mps, float change_mps2, float catch_up_per_s) {
    return {.forward_mps2 = change_mps2 + catch_up_per_s * (speed_mps - moment.now.forward_speed_mps),
            .speed_mps = speed_mps};
}

Aim pace_along(const Moment& moment, const SpeedProfile& profile, double distance_m, float planned_mps) {
    const float speed_mps = std::abs(moment.now.forward_speed_mps);
    const double soon_m = distance_m + speed_mps * (0.7f * pedal_time_s + moment.dt_s);
    const float change_mps2 =
        std::min(profile.acceleration_mps2(distance_m), profile.acceleration_mps2(soon_m));
    // A car that is behind its plan meets a falling speed that much more slowly.
    const float share = change_mps2 < 0 && speed_mps < planned_mps ? speed_mps / planned_mps : 1;
    return pace(moment, planned_mps, share * change_mps2, 2);
}

}  // namespace

Moment::Moment(const SkillData& car_skill, const Telemetry& telemetry, float step_s)
    : skill(car_skill),
      car(skill.handling(telemetry.model)),
      now(telemetry),
      dt_s(step_s),
      self(footprint_of(now, skill.size_m)),
      heading(direction_of(now.angles.yaw_rad)),
      speed_mps(std::max(length(self.velocity_mps), car.build.crawl_mps())),
      cornering_mps2(skill.in_reserve.cornering_mps2(speed_mps)),
      // Downforce fades on the way to a stop.
      braking_mps2(0.7f * skill.on_line.room_mps2(0, 0).y) {}

void Aim::slow_to(const Aim& other) {
    forward_mps2 = std::min(forward_mps2, other.forward_mps2);
    speed_mps = std::min(speed_mps, other.speed_mps);
}

Aim mix(const Aim& from, const Aim& to, float share) {
    return {mix(from.here_mps2, to.here_mps2, share), mix(from.soon_mps2, to.soon_mps2, share),
            mix(from.forward_mps2, to.forward_mps2, share), mix(from.speed_mps, to.speed_mps, share),
            from.astray_rad + share * wrap_angle(to.astray_rad - from.astray_rad)};
}

Aim aim_along(const Moment& moment, const SpeedProfile& profile, const PathPlace& place, float left_m) {
    const Telemetry& now = moment.now;
    const float speed_mps = moment.speed_mps;
    const PlanPoint here = profile.at(place.distance_m);
    Aim aim = pace_along(moment, profile, place.distance_m, std::sqrt(here.speed_squared));

    // A damped spring pulls the car back. A slow car cannot answer faster than it covers its own length.
    constexpr float quickest_radps = 2;
    constexpr float damping_ratio = 0.9f;
    constexpr float steepest_approach_rad = 0.5f;
    const float spring_radps = std::min(quickest_radps, 0.6f * speed_mps / moment.car.build.wheelbase_m);
    const float approach_rad =
        std::clamp((left_m - place.offset_m) * spring_radps / (2 * damping_ratio * speed_mps),
                   -steepest_approach_rad, steepest_approach_rad);
    aim.astray_rad = wrap_angle(now.angles.yaw_rad - angle_of(place.point.direction) - approach_rad);
    // A car that crawls or rolls backward is steered by its heading.
    const float drift_rad = angle_of({std::max(now.forward_speed_mps, speed_mps / 2), now.lateral_speed_mps});
    const float rejoin_mps2 = -2 * damping_ratio * spring_radps * speed_mps * (aim.astray_rad + drift_rad);

    const auto sideways_mps2 = [&](const PlanPoint& point) {
        const float curvature_per_m =
            point.curvature_per_m / std::max(1 - point.curvature_per_m * left_m, 0.5f);
        return std::clamp(speed_mps * speed_mps * curvature_per_m + rejoin_mps2, -moment.cornering_mps2,
                          moment.cornering_mps2);
    };
    // The car answers late, but its center of mass swings into a bend before its rear axle does.
    const float lead_m =
        speed_mps * moment.car.steering_delay_s(speed_mps, moment.dt_s) - moment.car.build.pivot_behind_m;
    aim.here_mps2 = sideways_mps2(here);
    aim.soon_mps2 = sideways_mps2(profile.at(place.distance_m + lead_m));
    return aim;
}

Aim aim_at_speed(const Moment& moment, float speed_mps) { return pace(moment, speed_mps, 0, 2); }

Aim aim_behind(const Moment& moment, float gap_m, float its_speed_mps) {
    // Gipps's rule: after the headway, braking stops the car where the same braking would stop the other.
    const float lag_mps = moment.braking_mps2 * headway_s;
    const float squared = lag_mps * lag_mps + its_speed_mps * its_speed_mps + 2 * moment.braking_mps2 * gap_m;
    const float safe_mps = std::max(std::sqrt(std::max(squared, 0.0f)) - lag_mps, 0.0f);
    const float closing_mps = moment.now.forward_speed_mps - its_speed_mps;
    return pace(moment, safe_mps, -moment.braking_mps2 * closing_mps / (safe_mps + lag_mps), 3);
}

Controls controls_for(const Moment& moment, const Aim& aim, DriverMemory::Feel& feel) {
    learn_trim(moment, aim.here_mps2, feel);

    // A pedal goes down gradually, and comes up at once.
    const float reach_mps2 =
        std::max(moment.cornering_mps2, moment.braking_mps2) * moment.dt_s / pedal_time_s;
    feel.push_mps2 = std::clamp(wanted_push_mps2(moment, aim), std::min(feel.push_mps2, 0.0f) - reach_mps2,
                                std::max(feel.push_mps2, 0.0f) + reach_mps2);

    const float still_mps = moment.car.build.crawl_mps() / 8;
    const bool waits = aim.speed_mps < still_mps && aim.speed_mps < moment.skill.top_speed_mps / 2 &&
                       std::abs(moment.now.forward_speed_mps) < 2 * still_mps;
    if (waits) feel.push_mps2 = 0;
    Controls controls =
        waits ? Controls{.brake = 1} : moment.car.pedals_for(moment.now, feel.push_mps2, moment.dt_s);
    const Demand wanted{moment.speed_mps, feel.push_mps2, aim.soon_mps2 + feel.trim_mps2};
    controls.steer = std::clamp(moment.car.steer_for(moment.now, wanted, moment.dt_s), -1.0f, 1.0f);
    return controls;
}

}  // namespace camber
