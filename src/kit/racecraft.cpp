#include "kit/racecraft.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kit/mix.h"
#include "math/plane.h"

namespace camber {
namespace {

/// Two cars this much of their reach apart have each picked a side.
constexpr float sided_share = 0.45f;

float toward(float from, float to, float most) { return from + std::clamp(to - from, -most, most); }

bool is_slow(const Sighting& other) { return other.speed_mps < 0.93f * other.pace_mps; }

}  // namespace

/// Squeezed from both sides, the car keeps between them.
float Racecraft::Corridor::nearest_m(float to_m) const {
    return right_m <= left_m ? std::clamp(to_m, right_m, left_m) : (right_m + left_m) / 2;
}

Racecraft::Racecraft(const Moment& moment, const PlanData& plan, const PathPlace& place,
                     std::span<const Footprint> others, DriverMemory::Lane& lane)
    : moment_(moment),
      plan_(plan),
      place_(place),
      lane_(lane),
      seen_(moment, plan, place, others),
      speed_mps_(dot(moment.self.velocity_mps, place.point.direction)) {}

/// Whether the car could not safely move over in front of the other, or behind it.
bool Racecraft::is_abreast(const Sighting& other) const {
    const bool is_ahead = other.ahead_m > 0;
    const float rear_mps = is_ahead ? speed_mps_ : other.speed_mps;
    const float closing_mps = std::max(rear_mps - (is_ahead ? other.speed_mps : speed_mps_), 0.0f);
    const float close_m = 0.3f * moment_.self.size_m.x + std::max(rear_mps, 0.0f) * headway_s / 2;
    if (other.gap_m < close_m) return true;
    if (is_ahead) {
        const bool is_oncoming = other.speed_mps < -moment_.car.build.crawl_mps();
        return is_oncoming ||
               aim_to_follow(other).speed_mps < 0.95f * speed_mps_ - moment_.car.build.crawl_mps();
    }
    // One that is on the path behind is only following, wherever the path has taken it.
    constexpr float notice_s = 3;
    const bool follows =
        lane_.hold == 0 && std::abs(other.left_m - other.path_m) < sided_share * other.reach_m;
    return !follows && other.gap_m < close_m + notice_s * closing_mps;
}

Racecraft::Corridor Racecraft::corridor() const {
    constexpr float look_ahead_s = 1.5f;
    const RoadSection here = plan_.lanes->limits_at(place_.distance_m);
    const RoadSection soon = plan_.lanes->limits_at(place_.distance_m + look_ahead_s * moment_.speed_mps);
    const Corridor road{std::max(here.right_edge_m, soon.right_edge_m),
                        std::min(here.left_edge_m, soon.left_edge_m)};
    Corridor open = road;
    for (const Sighting& other : seen_) {
        const float aside_m = other.left_m - place_.offset_m;
        if (!other.is_on_road || std::abs(aside_m) < sided_share * other.reach_m || !is_abreast(other))
            continue;
        open.has_company = true;
        const float apart_m = other.reach_m + elbow_room_m();
        if (aside_m > 0) {
            open.left_m = std::min(open.left_m, road.nearest_m(other.left_m - apart_m));
        } else {
            open.right_m = std::max(open.right_m, road.nearest_m(other.left_m + apart_m));
        }
    }
    return open;
}

/// Whether it is slower than the car would be, and near enough that the car must soon lift or pull out.
bool Racecraft::holds_up(const Sighting& other) const {
    constexpr float pulling_out_s = 2.5f;
    if (other.ahead_m < 0 || !other.is_on_road || !is_slow(other) ||
        other.speed_mps < -moment_.car.build.crawl_mps())
        return false;
    const float closing_mps = std::max(speed_mps_ - other.speed_mps, 0.0f);
    const float soon_m = other.gap_m - pulling_out_s * closing_mps - 3 * moment_.self.size_m.x;
    return aim_behind(moment_, soon_m, std::max(other.speed_mps, 0.0f)).speed_mps <=
           std::max(speed_mps_, 0.0f);
}

const Sighting* Racecraft::first_to_hold_up(float lane_m, const Sighting* but) const {
    const Sighting* first = nullptr;
    for (const Sighting& other : seen_) {
        if (&other == but || std::abs(other.left_m - lane_m) > other.reach_m + 1.1f * elbow_room_m())
            continue;
        if ((first == nullptr || other.gap_m < first->gap_m) && holds_up(other)) first = &other;
    }
    return first;
}

/// The better side to pass on. Even one that is too narrow shows the other driver where to leave room.
float Racecraft::passing_lane_m(const Sighting& other, const Corridor& open) const {
    float best_m = lane_.left_m;
    float least_cost_m = std::numeric_limits<float>::max();
    for (const float side : {1.0f, -1.0f}) {
        const float clear_m = other.left_m + side * (other.reach_m + elbow_room_m());
        const float lane_m = open.nearest_m(clear_m);
        if (side * (lane_m - other.left_m) < 1.2f * sided_share * other.reach_m) continue;
        const Sighting* next = first_to_hold_up(lane_m, &other);
        const bool is_taken = next != nullptr && std::abs(next->left_m - lane_m) < next->reach_m &&
                              next->gap_m < other.gap_m + 2 * moment_.self.size_m.x + headway_s * speed_mps_;
        const float cost_m = std::abs(lane_m - lane_.left_m) + 4 * std::abs(lane_m - clear_m);
        if (!is_taken && cost_m < least_cost_m) {
            best_m = lane_m;
            least_cost_m = cost_m;
        }
    }
    return best_m;
}

Aim Racecraft::keep_lane(const Aim& on_path, bool may_pass) {
    if (!plan_.lanes) return on_path;
    constexpr float company_lasts_s = 0.7f;
    constexpr float passing_lasts_s = 2;
    const float dt_s = moment_.dt_s;
    if (lane_.hold == 0) lane_.left_m = place_.offset_m;
    lane_.company_s = std::max(lane_.company_s - dt_s, 0.0f);
    lane_.passing_s = std::max(lane_.passing_s - dt_s, 0.0f);

    const Corridor open = corridor();
    const auto is_passing = [&](const Sighting& other) { return may_pass && holds_up(other); };
    if (std::ranges::any_of(seen_, is_passing)) lane_.passing_s = passing_lasts_s;
    if (open.has_company || lane_.passing_s == passing_lasts_s) lane_.company_s = company_lasts_s;
    const bool wants_lane = lane_.company_s > 0;
    if (!wants_lane && lane_.hold == 0) return on_path;

    const Sighting* slower = may_pass ? first_to_hold_up(lane_.left_m) : nullptr;
    const float wanted_m = open.nearest_m(slower != nullptr ? passing_lane_m(*slower, open) : lane_.left_m);
    const float sidestep_m = std::min(0.9f * moment_.self.size_m.y, 0.2f * moment_.cornering_mps2) * dt_s;
    lane_.left_m = toward(lane_.left_m, wanted_m, sidestep_m);
    const bool steers_hard =
        std::ranges::any_of(seen_, [&](const Sighting& other) { return edges_out_from(other); });
    const Aim in_lane = aim_along(moment_, plan_.lanes->middle, place_,
                                  mix(place_.offset_m, lane_.left_m, steers_hard ? 2 : 1));

    // The car takes to a lane only as it slows to the lane's speed, and speeds up only as it leaves it.
    constexpr float quickest_change_s = 0.7f;
    constexpr float slowing_lead = 0.4f;
    const float from_path_m = std::abs(lane_.left_m - plan_.lanes->limits_at(place_.distance_m).path_m);
    const float hold = toward(lane_.hold, wants_lane ? 1 : 0,
                              sidestep_m / std::max(from_path_m, sidestep_m * quickest_change_s / dt_s));
    if (!wants_lane || speed_mps_ < 1.04f * mix(on_path.speed_mps, in_lane.speed_mps, hold))
        lane_.hold = hold;

    Aim aim = mix(on_path, in_lane, lane_.hold);
    aim.slow_to(mix(on_path, in_lane, std::min(lane_.hold + (wants_lane ? slowing_lead : lane_.hold), 1.0f)));
    return aim;
}

/// Whether it stands still just ahead, and the car is creeping toward a lane that clears it.
bool Racecraft::edges_out_from(const Sighting& other) const {
    const float crawl_mps = moment_.car.build.crawl_mps();
    return lane_.passing_s > 0 && moment_.speed_mps < 10 * crawl_mps &&
           std::abs(other.speed_mps) < crawl_mps / 4 && other.ahead_m > 0 &&
           other.gap_m < 3 * moment_.self.size_m.x && std::abs(other.left_m - lane_.left_m) > other.reach_m;
}

/// 1 if the other is in the car's way or is about to be, and 0 if it is well to one side.
float Racecraft::intrusion(const Sighting& other) const {
    const float closing_mps = std::max(speed_mps_ - other.speed_mps, moment_.car.build.crawl_mps());
    const float foresight_s = std::clamp(other.gap_m / closing_mps, 0.3f, 1.2f);
    const float bound_m = other.left_m + other.drift_mps * foresight_s;
    const float own_bound_m = mix(other.path_m, lane_.left_m, lane_.hold);
    // Far ahead, it matters where the car is bound and not where it is.
    const float own_m =
        mix(place_.offset_m, own_bound_m,
            std::clamp(other.gap_m / (4 * moment_.self.size_m.x + 3 * moment_.speed_mps), 0.0f, 1.0f));
    const float between_m = std::max(std::min(other.left_m, bound_m) - std::max(own_m, own_bound_m),
                                     std::min(own_m, own_bound_m) - std::max(other.left_m, bound_m));
    float clearance_m = between_m - other.reach_m;
    // A car that edges out from behind something is at an angle to the road, and goes where it points.
    if (edges_out_from(other)) clearance_m = std::max(clearance_m, other.miss_m - elbow_room_m() / 2);
    return std::clamp(1 - clearance_m / (0.4f * elbow_room_m()), 0.0f, 1.0f);
}

Aim Racecraft::aim_to_follow(const Sighting& other) const {
    const float gap_m = other.gap_m - 0.4f * moment_.self.size_m.x;
    // One that comes this way needs its half of the gap.
    const bool is_oncoming = other.speed_mps < -moment_.car.build.crawl_mps();
    return aim_behind(moment_, is_oncoming ? gap_m / 2 : gap_m, std::max(other.speed_mps, 0.0f));
}

void Racecraft::keep_distance(Aim& aim) const {
    const Aim free = aim;
    for (const Sighting& other : seen_) {
        if (other.ahead_m <= 0) continue;
        const float share = intrusion(other);
        if (share == 0 && !other.is_on_road) continue;
        Aim behind = aim_to_follow(other);
        Aim beside = free;
        behind.slow_to(free);
        if (other.is_on_road && other.speed_mps > -moment_.car.build.crawl_mps()) {
            if (is_slow(other) || lane_.passing_s > 0) {
                constexpr float passing_lengths_per_s = 3.5f;
                beside.slow_to(aim_behind(moment_, std::max(other.gap_m, 0.0f),
                                          other.speed_mps + passing_lengths_per_s * moment_.self.size_m.x +
                                              moment_.braking_mps2 * headway_s));
            } else {
                // A car that cannot pass lifts, and so falls into line.
                beside.forward_mps2 =
                    std::min(free.forward_mps2, std::max(behind.forward_mps2, -0.15f * moment_.braking_mps2));
            }
        }
        aim.slow_to(mix(beside, behind, share));
    }
}

bool Racecraft::is_boxed_in() const {
    return std::ranges::any_of(seen_, [&](const Sighting& other) {
        return other.gap_m < moment_.self.size_m.x && edges_out_from(other) && intrusion(other) > 0.5f;
    });
}

}  // namespace camber
