#include "camber/driver.h"

#include <algorithm>
#include <cmath>

#include "kit/handling.h"
#include "kit/plan.h"
#include "kit/plane.h"

namespace camber {
namespace {

/// The time that a pedal takes to ask for all of the tires' grip. Load needs about as long to move.
constexpr float pedal_time_s = 0.25f;

/// The sideways acceleration that brings a car back to its path, as a damped spring would.
float rejoin_mps2(const Capability& car, const Telemetry& now, const PathPlace& place, float speed_mps) {
    constexpr float quickest_radps = 2;
    constexpr float damping_ratio = 0.9f;
    constexpr float steepest_approach_rad = 0.5f;
    // A slow car cannot answer faster than it covers its own length.
    const float spring_radps = std::min(quickest_radps, 0.6f * speed_mps / car.wheelbase_m);
    const float approach_rad = std::clamp(-place.offset_m * spring_radps / (2 * damping_ratio * speed_mps),
                                          -steepest_approach_rad, steepest_approach_rad);

    // A car that crawls or rolls backward is steered by its heading.
    const float course_rad = now.angles.yaw_rad + angle_of({std::max(now.forward_speed_mps, speed_mps / 2),
                                                            now.lateral_speed_mps});
    const float astray_rad = wrap_angle(course_rad - angle_of(place.point.direction) - approach_rad);
    return -2 * damping_ratio * spring_radps * speed_mps * astray_rad;
}

/// The forward force that keeps to the planned speed, within the grip that cornering leaves.
float wanted_push_mps2(const PlanData& plan, const Telemetry& now, const Progress& progress,
                       float sideways_mps2, float dt_s) {
    constexpr float catch_up_per_s = 2;
    const float speed_mps = std::abs(now.forward_speed_mps);
    const double soon_m = progress.distance_m + speed_mps * (0.7f * pedal_time_s + dt_s);
    const float acceleration_mps2 =
        std::min(plan.acceleration_mps2(progress.distance_m), plan.acceleration_mps2(soon_m)) +
        catch_up_per_s * (progress.planned_speed_mps - now.forward_speed_mps);

    // A car that is too fast for a bend has no grip to spare, yet must slow down.
    const Envelope& grip = plan.in_reserve;
    const float eased_mps2 = std::min(sideways_mps2, 0.95f * grip.cornering_mps2(speed_mps));
    const float push_mps2 =
        std::clamp(acceleration_mps2 + resistance_mps2(plan.car, speed_mps),
                   -grip.room_mps2(speed_mps, eased_mps2).y, grip.room_mps2(speed_mps, sideways_mps2).x);

    // Both feet come off as the rear nears a slide.
    constexpr float lifts_from = 0.6f;
    return push_mps2 * std::clamp((1 - rear_slide(plan.car, now)) / (1 - lifts_from), 0.0f, 1.0f);
}

}  // namespace

Controls Driver::drive(const Plan& plan, const Telemetry& now, float dt_s) {
    if (!(dt_s > 0)) return now.controls;
    const PlanData& data = *plan.data_;
    const Capability& car = data.car;
    const PathPlace place = keep_track(data.path, now);
    const PlanPoint here = data.at(place.distance_m);
    progress_.planned_speed_mps = std::sqrt(here.speed_squared);

    const Vec2 velocity_mps{now.velocity_mps.x, now.velocity_mps.y};
    const float speed_mps = std::max(length(velocity_mps), crawl_mps(car));
    const float cornering_mps2 = data.in_reserve.cornering_mps2(speed_mps);
    const float rejoin = rejoin_mps2(car, now, place, speed_mps);
    const auto sideways_mps2 = [&](const PlanPoint& point) {
        return std::clamp(speed_mps * speed_mps * point.curvature_per_m + rejoin, -cornering_mps2,
                          cornering_mps2);
    };
    // The car answers late, but its center of mass swings into a bend before its rear axle does.
    const float lead_m = speed_mps * steering_delay_s(car, speed_mps, dt_s) - to_rear_axle_m(car);
    const float here_mps2 = sideways_mps2(here);
    const float soon_mps2 = sideways_mps2(data.at(place.distance_m + lead_m));

    learn_trim(velocity_mps, speed_mps > crawl_mps(car) ? here_mps2 : 0, cornering_mps2);
    ease_pedals(
        wanted_push_mps2(data, now, progress_, std::max(std::abs(here_mps2), std::abs(soon_mps2)), dt_s),
        cornering_mps2, dt_s);
    last_dt_s_ = dt_s;

    Controls controls = pedals_for(car, now, push_mps2_);
    controls.steer = steer_for(car, now, {speed_mps, push_mps2_, soon_mps2 + trim_mps2_}, dt_s);
    return controls;
}

/// Makes up for what the driver does not know of the car: its differentials, its load, the wind.
void Driver::learn_trim(Vec2 velocity_mps, float asked_mps2, float cornering_mps2) {
    constexpr float learning_per_s = 1;
    const float most_mps2 = cornering_mps2 / 4;
    if (last_dt_s_ > 0) {
        const float shortfall_mps =
            last_asked_mps2_ * last_dt_s_ - cross(unit(last_velocity_mps_), velocity_mps);
        trim_mps2_ = std::clamp(trim_mps2_ + learning_per_s * shortfall_mps, -most_mps2, most_mps2);
    }
    last_velocity_mps_ = velocity_mps;
    last_asked_mps2_ = asked_mps2;
}

/// A pedal goes down gradually, and comes up at once.
void Driver::ease_pedals(float wanted_mps2, float cornering_mps2, float dt_s) {
    const float reach_mps2 = cornering_mps2 * dt_s / pedal_time_s;
    push_mps2_ = std::clamp(wanted_mps2, std::min(push_mps2_, 0.0f) - reach_mps2,
                            std::max(push_mps2_, 0.0f) + reach_mps2);
}

PathPlace Driver::keep_track(const Path& path, const Telemetry& now) {
    const Point2 at_m{now.position_m.x, now.position_m.y};
    const bool is_first = last_dt_s_ == 0;
    const PathPlace place =
        is_first ? path.find(at_m, now.angles.yaw_rad) : path.follow(at_m, progress_.distance_m);
    const double lap_m = path.length_m();
    double moved_m = place.distance_m - progress_.distance_m;
    if (path.is_closed() && is_first) {
        // A car that starts on the line is on its first lap. Any other has yet to reach the line.
        if (moved_m > path.spacing_m()) moved_m -= lap_m;
    } else if (path.is_closed()) {
        moved_m -= lap_m * std::floor(moved_m / lap_m + 0.5);
    }

    progress_.distance_m = place.distance_m;
    progress_.offset_m = place.offset_m;
    progress_.time_s += last_dt_s_;
    progress_.race_distance_m += moved_m;
    if (path.is_closed()) time_laps(lap_m, moved_m);
    return place;
}

void Driver::time_laps(double lap_m, double moved_m) {
    const double past_line_m = progress_.race_distance_m - laps_begun_ * lap_m;
    if (past_line_m < 0) return;
    const double crossed_s = progress_.time_s - (moved_m > 0 ? last_dt_s_ * past_line_m / moved_m : 0);
    progress_.laps = laps_begun_++;
    if (progress_.laps > 0) {
        const double lap_s = crossed_s - progress_.lap_began_s;
        progress_.last_lap_s = lap_s;
        progress_.best_lap_s = progress_.laps == 1 ? lap_s : std::min(progress_.best_lap_s, lap_s);
    }
    progress_.lap_began_s = crossed_s;
}

}  // namespace camber
