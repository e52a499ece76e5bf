#include "world/contacts/neighbors.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/make_room.h"
#include "math/scalar.h"

namespace camber {
namespace {

/// Thousands of vehicles spawned on one spot must not make millions of couples.
constexpr int most_couples_ahead = 128;

bool may_collide(const CollisionFilter& a, const CollisionFilter& b) {
    return (a.layers & b.hits) != 0 && (b.layers & a.hits) != 0;
}

}  // namespace

float bounding_radius_m(const Rigid<Lane>& rigid) {
    return length(abs(rigid.hull_center_m) + rigid.hull_half_size_m);
}

std::span<const Couple> Neighbors::find(const Roster& roster, float dt_s) {
    found_.clear();
    in_use_ = roster.size() > 1;
    if (!in_use_) return found_;
    const bool up_to_date = dt_s == dt_s_ && !roster.was_disturbed();
    dt_s_ = dt_s;
    bool inside = revision_ == roster.revision() && (all_inside_ || !up_to_date);
    if (inside && !up_to_date) {
        ++clock_;
        roster.for_each_awake(
            [&](std::uint32_t index, const Common<Lane>& vehicle) { inside &= follow(index, vehicle.body); });
    }
    if (!inside) renew(roster);
    all_inside_ = true;

    for (const Couple couple : candidates_) {
        const Spot& a = spots_[couple.first];
        const Spot& b = spots_[couple.second];
        if (a.awake_at != clock_ && b.awake_at != clock_) continue;
        if (overlap(a.now, b.now)) found_.push_back(couple);
    }
    return found_;
}

bool Neighbors::overlap(const Circle& a, const Circle& b) {
    return square(a.x_m - b.x_m) + square(a.y_m - b.y_m) <= square(a.radius_m + b.radius_m);
}

Neighbors::Circle Neighbors::circle_of(const BodyState<Lane>& body, float hull_radius_m, float dt_s) {
    const float x_m = body.position_m.x;
    const float y_m = body.position_m.y;
    // The extra covers these floats' rounding, and the last millimeter that a sleeper moved.
    const float extra_m = 2e-7f * (abs(x_m) + abs(y_m)) + 0.002f;
    return {x_m, y_m, reach_m(hull_radius_m, {body.velocity_mps.x, body.velocity_mps.y}, dt_s) + extra_m};
}

/// Returns whether the vehicle is still inside its lasting circle.
inline bool Neighbors::follow(std::uint32_t index, const BodyState<Lane>& body) {
    Spot& spot = spots_[index];
    if (spot.hull_radius_m < 0) return true;
    const Circle now = circle_of(body, spot.hull_radius_m, dt_s_);
    spot.now = now;
    spot.awake_at = clock_;
    const float room_m = spot.lasting.radius_m - now.radius_m;
    return square(now.x_m - spot.lasting.x_m) + square(now.y_m - spot.lasting.y_m) <= room_m * abs(room_m);
}

void Neighbors::look_ahead(const StepJob& job) {
    if (!in_use_) return;
    bool inside = true;
    for (std::size_t lane = 0; lane < job.vehicles; ++lane) {
        inside &= follow(job.owners[lane], Column(job.block, lane).at<Common<Lane>>(0).body);
    }
    if (!inside) all_inside_ = false;
}

void Neighbors::renew(const Roster& roster) {
    ++clock_;
    make_room(spots_, roster.index_limit());
    spots_.resize(roster.index_limit());
    entries_.clear();
    make_room(entries_, roster.size());
    // So that a step allocates nothing as vehicles drift near each other, short of a crowd.
    make_room(candidates_, 2 * roster.size());
    make_room(found_, roster.size() / 8);
    const bool reshaped = revision_ != roster.revision();
    revision_ = roster.revision();

    roster.for_each([&](VehicleId id) {
        const Common<Lane>& vehicle = roster.common(id);
        Spot& spot = spots_[id.index];
        if (reshaped) {
            const CollisionFilter filter = roster.extras(id).filter;
            const bool collides = filter.layers != 0 && filter.hits != 0;
            spot.hull_radius_m = collides ? bounding_radius_m(vehicle.rigid) : -1;
        }
        if (spot.hull_radius_m < 0) return;
        spot.now = circle_of(vehicle.body, spot.hull_radius_m, dt_s_);
        spot.awake_at = roster.asleep(id) ? clock_ - 1 : clock_;

        // The circle lies ahead of the vehicle, over the stretch that it is about to cover.
        constexpr float half_lasting_s = 0.2f;
        const Vec2 velocity_mps{vehicle.body.velocity_mps.x, vehicle.body.velocity_mps.y};
        const float speed_mps = sqrt(square(velocity_mps.x) + square(velocity_mps.y));
        const float ahead_s = min(half_lasting_s, 8 * spot.hull_radius_m / (speed_mps + tiny));
        spot.lasting = {spot.now.x_m + velocity_mps.x * ahead_s, spot.now.y_m + velocity_mps.y * ahead_s,
                        1.02f * (spot.now.radius_m + speed_mps * ahead_s) + 0.3f * spot.hull_radius_m};
        entries_.push_back({0, spot.lasting.x_m, id.index});
    });

    candidates_.clear();
    for (std::span<Entry> rest = entries_; rest.size() > 1;) rest = pair_up(roster, rest);
    std::ranges::sort(candidates_);
}

/// Sweeps the circles of ordinary size in strips as high as they are. Much larger ones search those strips,
/// and are returned, to be paired among themselves in the same way.
std::span<Neighbors::Entry> Neighbors::pair_up(const Roster& roster, std::span<Entry> entries) {
    const auto circle = [&](const Entry& entry) -> const Circle& { return spots_[entry.index].lasting; };
    double total_m = 0;
    for (const Entry& entry : entries) total_m += circle(entry).radius_m;
    const double usual_m = 2 * total_m / static_cast<double>(entries.size());
    const std::span<Entry> large = std::ranges::partition(
        entries, [&](const Entry& entry) { return circle(entry).radius_m <= usual_m; });
    const std::span<Entry> small = entries.first(entries.size() - large.size());

    float widest_m = 0;
    for (const Entry& entry : small) widest_m = max(widest_m, circle(entry).radius_m);
    const auto strip_of = [&](double y_m) {
        return static_cast<std::int32_t>(std::clamp(std::floor(y_m / (2.001 * widest_m)), -2e9, 2e9));
    };
    for (Entry& entry : small) entry.strip = strip_of(circle(entry).y_m);
    const auto place = [](const Entry& entry) { return std::tuple(entry.strip, entry.x_m, entry.index); };
    std::ranges::sort(small, {}, place);

    const auto sweep = [&](const Entry& entry, auto from, std::int32_t strip, int room) {
        const float last_x_m = entry.x_m + circle(entry).radius_m + widest_m;
        for (; from != small.end() && from->strip == strip && from->x_m <= last_x_m && room > 0; ++from) {
            room -= consider(roster, entry.index, from->index) ? 1 : 0;
        }
    };
    auto above = small.begin();
    for (auto entry = small.begin(); entry != small.end(); ++entry) {
        sweep(*entry, entry + 1, entry->strip, most_couples_ahead);
        const Entry first{entry->strip + 1, entry->x_m - 2 * widest_m, 0};
        while (above != small.end() && place(*above) < place(first)) ++above;
        sweep(*entry, above, first.strip, most_couples_ahead);
    }
    for (const Entry& entry : large) {
        const float span_m = circle(entry).radius_m + widest_m;
        const double y_m = circle(entry).y_m;
        for (std::int32_t strip = strip_of(y_m - span_m); strip <= strip_of(y_m + span_m); ++strip) {
            const auto from =
                std::ranges::lower_bound(small, place({strip, entry.x_m - span_m, 0}), {}, place);
            sweep(entry, from, strip, 8 * most_couples_ahead);
        }
    }
    return large;
}

/// Returns whether their circles overlap.
bool Neighbors::consider(const Roster& roster, std::uint32_t a, std::uint32_t b) {
    if (!overlap(spots_[a].lasting, spots_[b].lasting)) return false;
    if (may_collide(roster.extras(roster.id_at(a)).filter, roster.extras(roster.id_at(b)).filter))
        candidates_.push_back({std::min(a, b), std::max(a, b)});
    return true;
}

}  // namespace camber
