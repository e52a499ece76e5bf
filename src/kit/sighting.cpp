#include "kit/sighting.h"

#include <algorithm>
#include <cmath>

#include "math/plane.h"

namespace camber {
namespace {

/// Past this, something neither holds the car up nor is about to come alongside.
float range_m(const Moment& moment, const Footprint& other, bool is_ahead) {
    constexpr float notice_s = 4;
    const float lengths_m = 2 * (moment.self.size_m.x + other.size_m.x + other.size_m.y);
    const float speed_mps = moment.speed_mps;
    if (!is_ahead) {
        const float its_mps = length(other.velocity_mps);
        return lengths_m + its_mps * headway_s + std::max(its_mps - speed_mps, 0.0f) * notice_s;
    }
    const float its_mps = dot(other.velocity_mps, moment.heading);
    const float stopping_m =
        (speed_mps * speed_mps - its_mps * std::abs(its_mps)) / (2 * moment.braking_mps2);
    return lengths_m + 3 * speed_mps * headway_s + std::max(stopping_m, 0.0f) +
           std::max(speed_mps - its_mps, 0.0f) * notice_s;
}

}  // namespace

Vec2 half_extent_m(Vec2 size_m, Vec2 heading, Vec2 direction) {
    const float along = std::abs(dot(heading, direction)) / 2;
    const float across = std::abs(cross(heading, direction)) / 2;
    return {along * size_m.x + across * size_m.y, across * size_m.x + along * size_m.y};
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only what is counted is read
Sightings::Sightings(const Moment& moment, const PlanData& plan, const PathPlace& place,
                     std::span<const Footprint> others) {
    const SpeedProfile& profile = plan.lanes ? plan.lanes->middle : plan.line;
    const auto extent_m = [](Vec2 size_m, Vec2 heading, const PathPoint& point) {
        // The ends of a long vehicle stand out from a bend.
        const float bow_m = size_m.x * size_m.x * std::abs(point.curvature_per_m) / 8;
        return half_extent_m(size_m, heading, point.direction) + Vec2{0, std::min(bow_m, size_m.y)};
    };
    const Vec2 own_m = extent_m(moment.self.size_m, moment.heading, place.point);
    const double lap_m = profile.path.length_m();

    for (const Footprint& other : others) {
        const Vec2 to_m = narrow(other.position_m - moment.self.position_m);
        const float apart_m = length(to_m);
        const float guess_m = dot(to_m, place.point.direction);
        if (!(apart_m < range_m(moment, other, guess_m > 0))) continue;

        const PathPlace there = profile.path.follow(other.position_m, place.distance_m + guess_m);
        const Vec2 way = there.point.direction;
        // Beyond the end of an open path, the road is taken to run straight on.
        double along_m = there.distance_m - place.distance_m +
                         dot(narrow(other.position_m - there.point.position_m), way) -
                         dot(narrow(moment.self.position_m - place.point.position_m), place.point.direction);
        if (profile.path.is_closed()) along_m -= lap_m * std::floor(along_m / lap_m + 0.5);
        const float ahead_m = std::clamp(static_cast<float>(along_m), -apart_m, apart_m);

        const Vec2 its_heading = direction_of(other.heading_rad);
        const Vec2 its_m = extent_m(other.size_m, its_heading, there.point);
        const RoadSection limits = plan.lanes ? plan.lanes->limits_at(there.distance_m) : RoadSection{};
        const float reach_m = own_m.y + its_m.y;
        if (!std::isfinite(reach_m + length(other.velocity_mps))) continue;
        add({.ahead_m = ahead_m,
             .gap_m = std::abs(ahead_m) - own_m.x - its_m.x,
             .left_m = there.offset_m,
             .reach_m = reach_m,
             .miss_m = std::abs(cross(moment.heading, to_m)) - moment.self.size_m.y / 2 -
                       half_extent_m(other.size_m, its_heading, moment.heading).y,
             .speed_mps = dot(other.velocity_mps, way),
             .drift_mps = cross(way, other.velocity_mps),
             .path_m = limits.path_m,
             .pace_mps = std::sqrt(profile.at(there.distance_m).speed_squared),
             .is_on_road = plan.lanes && there.offset_m > limits.right_edge_m - reach_m &&
                           there.offset_m < limits.left_edge_m + reach_m});
    }
}

void Sightings::add(const Sighting& sighting) {
    if (count_ < seen_.size()) {
        seen_[count_++] = sighting;
        return;
    }
    const auto remoteness_m = [](const Sighting& seen) {
        return seen.gap_m + 4 * std::abs(seen.left_m - seen.path_m);
    };
    Sighting& furthest = *std::ranges::max_element(seen_, {}, remoteness_m);
    if (remoteness_m(sighting) < remoteness_m(furthest)) furthest = sighting;
}

}  // namespace camber
