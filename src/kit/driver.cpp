#include "camber/driver.h"

#include <algorithm>
#include <cmath>

#include "kit/racecraft.h"
#include "kit/recovery.h"
#include "math/plane.h"

namespace camber {
namespace {

/// How far the car's nose is from a line that it must and can stop at.
std::optional<float> to_stop_line_m(const Moment& moment, const Path& path, double distance_m,
                                    std::optional<double> stop_at_m) {
    if (!stop_at_m) return std::nullopt;
    double ahead_m = *stop_at_m - distance_m;
    if (path.is_closed()) ahead_m -= path.length_m() * std::floor(ahead_m / path.length_m());
    const float speed_mps = moment.now.forward_speed_mps;
    const float hardest_mps2 = moment.skill.in_reserve.room_mps2(speed_mps, 0).y;
    if (!(ahead_m >= speed_mps * speed_mps / (2 * hardest_mps2) && ahead_m < max_track_length_m))
        return std::nullopt;
    return static_cast<float>(ahead_m) - moment.self.size_m.x / 2;
}

void find_edges(const Moment& moment, const Lanes& lanes, const PathPlace& place, Confines& confines) {
    const RoadSection limits = lanes.limits_at(place.distance_m);
    const float leftward = cross(place.point.direction, moment.heading);
    const auto leads_off = [&](float way) {
        constexpr float glancing = 0.3f;
        if (std::abs(leftward) < glancing) return false;
        const float soon_m = place.offset_m + way * leftward * moment.self.size_m.x / 8;
        return way * leftward > 0 ? soon_m > limits.left_edge_m + moment.self.size_m.y / 4
                                  : soon_m < limits.right_edge_m - moment.self.size_m.y / 4;
    };
    confines.has_edges = true;
    confines.nose_at_edge = leads_off(1);
    confines.tail_at_edge = leads_off(-1);
}

}  // namespace

Controls Driver::drive(const Plan& plan, const Telemetry& now, float dt_s, const Situation& situation) {
    if (!(dt_s > 0)) return now.controls;
    const PlanData& data = *plan.data_;
    const Moment moment(*data.skill, now, dt_s);
    const PathPlace on_path = keep_track(data, now);
    last_dt_s_ = dt_s;
    Aim aim = aim_along(moment, data.line, on_path, 0);
    progress_.planned_speed_mps = aim.speed_mps;

    Confines confines{.others = situation.others};
    PathPlace on_road = on_path;
    if (data.lanes) {
        on_road = data.lanes->middle.path.follow(moment.self.position_m, memory_.lane.distance_m);
        memory_.lane.distance_m = on_road.distance_m;
        find_edges(moment, *data.lanes, on_road, confines);
    }

    const std::optional<float> stop_m =
        to_stop_line_m(moment, data.line.path, on_path.distance_m, situation.stop_at_m);
    Racecraft racecraft(moment, data, on_road, situation.others, memory_.lane);
    // What waits at a light is a queue, and is not to be passed.
    aim = racecraft.keep_lane(aim, !stop_m);
    if (!memory_.recovery.is_turning_around) racecraft.keep_distance(aim);
    if (stop_m) aim.slow_to(aim_behind(moment, *stop_m, 0));
    confines.is_boxed_in = racecraft.is_boxed_in();
    // Backing straight down the road leaves the most room to pull out in.
    if (memory_.recovery.to_back_m > 0 && !memory_.recovery.is_turning_around) {
        aim.astray_rad = wrap_angle(now.angles.yaw_rad - angle_of(on_road.point.direction));
    }
    return maneuver(moment, aim, confines, memory_);
}

Controls Driver::pursue(const Skill& skill, const Telemetry& now, float dt_s, const Footprint& target,
                        float gap_m) {
    if (!(dt_s > 0)) return now.controls;
    const Moment moment(*skill.data_, now, dt_s);
    path_length_m_ = 0;
    const Vec2 to_target_m = narrow(target.position_m - moment.self.position_m);
    const Vec2 bearing = unit(to_target_m);
    const float apart_m = length(to_target_m) - half_extent_m(moment.self.size_m, moment.heading, bearing).x -
                          half_extent_m(target.size_m, direction_of(target.heading_rad), bearing).x;
    if (!std::isfinite(apart_m + gap_m + length(target.velocity_mps))) return {.brake = 1};

    // It steers along an arc to where the target will be.
    constexpr float longest_lead_s = 2;
    const float lead_s = std::clamp(apart_m / (2 * moment.speed_mps), 0.0f, longest_lead_s);
    const Vec2 to_meeting_m = to_target_m + target.velocity_mps * lead_s;
    const Vec2 local_m{dot(moment.heading, to_meeting_m), cross(moment.heading, to_meeting_m)};
    const float astray_rad = -angle_of(local_m);
    const float chord_m = std::max(std::min(length(local_m), moment.speed_mps), moment.self.size_m.x);
    const float curvature_per_m = 2 * direction_of(std::clamp(-astray_rad, -pi / 2, pi / 2)).y / chord_m;

    const float radius_m = moment.car.build.turning_radius_m;
    const float bend_mps = std::sqrt(moment.skill.on_line.cornering_mps2(moment.speed_mps) /
                                     std::clamp(std::abs(curvature_per_m), 1e-6f, 1 / radius_m));
    Aim aim = aim_at_speed(moment, std::min(moment.skill.top_speed_mps, bend_mps));
    if (gap_m >= 0) {
        const float fleeing_mps = std::max(dot(target.velocity_mps, bearing), 0.0f);
        aim.slow_to(aim_behind(moment, apart_m - gap_m + fleeing_mps * headway_s / 2, fleeing_mps));
    }
    aim.astray_rad = astray_rad;
    aim.here_mps2 = aim.soon_mps2 = std::clamp(moment.speed_mps * moment.speed_mps * curvature_per_m,
                                               -moment.cornering_mps2, moment.cornering_mps2);

    // A target inside the turning circle could be orbited for ever.
    const bool is_inside = dot(local_m, local_m) < 1.6f * radius_m * std::abs(local_m.y);
    return maneuver(moment, aim, {.nose_at_edge = is_inside && aim.speed_mps > moment.car.build.crawl_mps()},
                    memory_);
}

PathPlace Driver::keep_track(const PlanData& plan, const Telemetry& now) {
    const Path& path = plan.line.path;
    const Point2 at_m{now.position_m.x, now.position_m.y};
    const Point2 middle_m = path.samples()[path.samples().size() / 2].position_m;
    const bool is_first = path.length_m() != path_length_m_ || middle_m != path_middle_m_;
    const PathPlace place =
        is_first ? path.find(at_m, now.angles.yaw_rad) : path.follow(at_m, progress_.distance_m);
    if (is_first) {
        progress_ = {};
        laps_begun_ = 0;
        last_dt_s_ = 0;
        path_length_m_ = path.length_m();
        path_middle_m_ = middle_m;
        memory_.lane = {};
    }
    if (is_first && plan.lanes) {
        // A car starts in the lane that it is in, and leaves that when it sees that it can.
        const PathPlace on_road = plan.lanes->middle.path.find(at_m, angle_of(place.point.direction));
        const RoadSection limits = plan.lanes->limits_at(on_road.distance_m);
        memory_.lane = {.distance_m = on_road.distance_m,
                        .left_m = std::clamp(on_road.offset_m, limits.right_edge_m, limits.left_edge_m),
                        .hold = 1};
    }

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
