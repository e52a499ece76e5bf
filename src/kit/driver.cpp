#include "camber/driver.h"

#include <algorithm>
#include <cmath>

#include "kit/handling.h"
#include "kit/plan.h"
#include "kit/plane.h"

namespace camber {
namespace {

/// The sideways acceleration that brings a car back to its path, as a damped spring would.
float rejoin_mps2(const Capability& car, const Telemetry& now, const PathPlace& place, float speed_mps) {
    const float damping = 0.9f;
    constexpr float steepest_approach_rad = 0.5f;
    // A slow car cannot answer faster than it covers its own length.
    const float rate_per_s = std::min(1.6f, 0.6f * speed_mps / car.wheelbase_m);
    const float approach_rad = std::clamp(-place.offset_m * rate_per_s / (2 * damping * speed_mps),
                                          -steepest_approach_rad, steepest_approach_rad);

    // At a crawl, the course is the heading.
    const float course_rad = now.angles.yaw_rad + angle_of({std::max(now.forward_speed_mps, speed_mps / 2),
                                                            now.lateral_speed_mps});
    const float astray_rad = wrap_angle(course_rad - angle_of(place.point.direction) - approach_rad);
    return -2 * damping * rate_per_s * speed_mps * astray_rad;
}

/// The acceleration that the plan has around a distance.
float planned_mps2(const PlanData& plan, double distance_m) {
    const double spacing_m = plan.path.spacing_m();
    const double end_m = plan.path.is_closed() ? distance_m + spacing_m
                                               : std::min(distance_m + spacing_m, plan.path.length_m());
    return static_cast<float>((plan.at(end_m).speed_squared - plan.at(end_m - spacing_m).speed_squared) /
                              (2 * spacing_m));
}

}  // namespace

PathPlace Driver::keep_track(const Path& path, const Telemetry& car) {
    const Point2 at_m{car.position_m.x, car.position_m.y};
    const bool begins = crossings_ < 0;
    const PathPlace place =
        begins ? path.find(at_m, car.angles.yaw_rad) : path.follow(at_m, progress_.distance_m);
    const double lap_m = path.length_m();
    double moved_m = place.distance_m - progress_.distance_m;
    if (path.is_closed()) moved_m -= lap_m * std::floor(moved_m / lap_m + 0.5);

    progress_.distance_m = place.distance_m;
    progress_.offset_m = place.offset_m;
    progress_.time_s += last_dt_s_;
    progress_.race_distance_m += moved_m;
    if (begins) {
        // A car that starts on the line is on its first lap. Any other has yet to reach the line.
        const bool is_under_way = !path.is_closed() || place.distance_m <= path.spacing_m();
        progress_.race_distance_m = is_under_way ? place.distance_m : place.distance_m - lap_m;
        crossings_ = is_under_way ? 1 : 0;
    }

    const double past_line_m = progress_.race_distance_m - crossings_ * lap_m;
    if (path.is_closed() && past_line_m >= 0) {
        const double crossed_s = progress_.time_s - (moved_m > 0 ? last_dt_s_ * past_line_m / moved_m : 0);
        if (crossings_ > 0) {
            progress_.last_lap_s = crossed_s - progress_.lap_began_s;
            progress_.best_lap_s = progress_.laps == 0 ? progress_.last_lap_s
                                                       : std::min(progress_.best_lap_s, progress_.last_lap_s);
        }
        progress_.laps = crossings_++;
        progress_.lap_began_s = crossed_s;
    }
    return place;
}

Controls Driver::drive(const Plan& plan, const Telemetry& now, float dt_s) {
    if (!(dt_s > 0)) return now.controls;
    const PlanData& data = *plan.data_;
    const Capability& car = data.car;
    const PathPlace place = keep_track(data.path, now);
    const PlanPoint here = data.at(place.distance_m);
    progress_.planned_speed_mps = std::sqrt(here.speed_squared);

    const Vec2 velocity{now.velocity_mps.x, now.velocity_mps.y};
    const float true_speed = length(velocity);
    const float speed_mps = std::max(true_speed, 0.3f * car.wheelbase_m);
    const float cornering = data.in_reserve.cornering_mps2(speed_mps);

    if (last_dt_s_ > 0) {
        const float turned_mps = cross(unit(last_velocity_mps_), velocity);
        const float most = 0.25f * cornering;
        trim_mps2_ = std::clamp(trim_mps2_ + 1.0f * (last_turn_mps2_ * last_dt_s_ - turned_mps), -most, most);
    }
    const float rejoin = rejoin_mps2(car, now, place, speed_mps);
    const float ahead_m = speed_mps * steering_delay_s(car, speed_mps, dt_s) * 1.0f - to_rear_axle_m(car);
    const float bend = speed_mps * speed_mps * data.at(place.distance_m + ahead_m).curvature_per_m;
    const float bend_here = speed_mps * speed_mps * here.curvature_per_m;
    last_turn_mps2_ = std::clamp(bend_here + rejoin, -cornering, cornering);
    last_velocity_mps_ = velocity;
    last_dt_s_ = dt_s;
    const float sideways = std::clamp(bend + rejoin, -cornering, cornering);

    // Pedals
    const float pedal_s = 0.25f;
    const float lead_m = true_speed * (pedal_s * 0.7f + dt_s);
    const float wanted =
        std::min(planned_mps2(data, place.distance_m), planned_mps2(data, place.distance_m + lead_m)) +
        2.0f * (progress_.planned_speed_mps - now.forward_speed_mps);
    const float effort = std::max(
        {std::abs(sideways), std::abs(last_turn_mps2_), std::abs(true_speed * now.yaw_rate_radps) * 0.0f});
    const float traction = data.in_reserve.room_mps2(speed_mps, effort).x;
    const float braking = data.in_reserve.room_mps2(speed_mps, std::min(effort, 0.92f * cornering)).y;
    const float calm = std::clamp((1 - rear_slide(car, now)) * 2.5f, 0.0f, 1.0f);
    const float push =
        std::clamp(wanted + resistance_mps2(car, true_speed), -braking * calm, traction * calm);
    const float reach = cornering * dt_s / pedal_s;
    push_mps2_ = std::clamp(push, std::min(push_mps2_, 0.f) - reach, std::max(push_mps2_, 0.f) + reach);

    Controls controls = pedals_for(car, now, push_mps2_);
    controls.steer = steer_for(car, now, {speed_mps, push_mps2_, sideways + trim_mps2_}, dt_s);
    return controls;
}

}  // namespace camber
