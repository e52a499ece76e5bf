#include "world/contacts/neighbors.h"

#include <algorithm>
#include <cmath>

#include "base/make_room.h"
#include "math/scalar.h"
#include "world/contacts/contact_body.h"

namespace camber {
namespace {

/// Thousands of vehicles spawned on one spot must not make millions of couples.
constexpr int most_couples_ahead = 128;
/// When one in so many has strayed, it is quicker to begin afresh.
constexpr std::size_t stray_share = 16;

bool may_collide(const CollisionFilter& a, const CollisionFilter& b) {
    return (a.layers & b.hits) != 0 && (b.layers & a.hits) != 0;
}

/// Sorts the couples after the first `sorted` in among those, each once. It leaves `spare` empty.
void merge_in(std::vector<Couple>& couples, std::size_t sorted, std::vector<Couple>& spare) {
    spare.assign(couples.begin() + static_cast<std::ptrdiff_t>(sorted), couples.end());
    std::ranges::sort(spare);
    for (std::size_t end = couples.size(); !spare.empty();) {
        if (sorted > 0 && spare.back() < couples[sorted - 1]) {
            couples[--end] = couples[--sorted];
        } else {
            couples[--end] = spare.back();
            spare.pop_back();
        }
    }
    couples.erase(std::ranges::unique(couples).begin(), couples.end());
}

}  // namespace

std::span<const Couple> Neighbors::find(const Roster& roster, float dt_s) {
    found_.clear();
    in_use_ = roster.size() > 1;
    if (!in_use_) {
        forget();
        return found_;
    }
    const bool up_to_date = dt_s == dt_s_ && !roster.was_disturbed();
    dt_s_ = dt_s;
    const bool known = revision_ == roster.revision();
    if (known && turnover_ != roster.turnover()) note_turnover(roster);
    if (known && !up_to_date) {
        ++clock_;
        bool inside = true;
        roster.for_each_awake(
            [&](std::uint32_t index, const Common<Lane>& vehicle) { inside &= follow(index, vehicle.body); });
        if (!inside) all_inside_ = false;
    }
    if (!known || (!all_inside_ && !take_in_strays(roster))) renew(roster);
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
    if (square(now.x_m - spot.lasting.x_m) + square(now.y_m - spot.lasting.y_m) <= room_m * abs(room_m))
        return true;
    spot.lapse();
    return false;
}

void Neighbors::prefetch(const StepJob& job) const {
    if (!in_use_) return;
    for (std::size_t lane = 0; lane < job.vehicles; ++lane) hwy::Prefetch(&spots_[job.owners[lane]]);
}

void Neighbors::look_ahead(const StepJob& job) {
    if (!in_use_) return;
    bool inside = true;
    for (std::size_t lane = 0; lane < job.vehicles; ++lane) {
        inside &= follow(job.owners[lane], Column(job.block, lane).at<Common<Lane>>(0).body);
    }
    if (!inside) all_inside_ = false;
}

void Neighbors::measure(const Roster& roster, VehicleId id) {
    const CollisionFilter filter = roster.extras(id).filter;
    const bool collides = filter.layers != 0 && filter.hits != 0;
    spots_[id.index].hull_radius_m = collides ? hull_radius_m(roster.common(id).rigid) : -1;
}

/// Gives a vehicle a lasting circle, and an entry.
inline void Neighbors::encircle(const Roster& roster, VehicleId id) {
    const BodyState<Lane>& body = roster.common(id).body;
    Spot& spot = spots_[id.index];
    spot.now = circle_of(body, spot.hull_radius_m, dt_s_);
    spot.awake_at = roster.asleep(id) ? clock_ - 1 : clock_;

    // The circle lies ahead of the vehicle, over the stretch that it is about to cover.
    constexpr float half_lasting_s = 0.2f;
    const Vec2 velocity_mps{body.velocity_mps.x, body.velocity_mps.y};
    const float speed_mps = sqrt(square(velocity_mps.x) + square(velocity_mps.y));
    const float ahead_s = min(half_lasting_s, 8 * spot.hull_radius_m / (speed_mps + tiny));
    spot.lasting = {spot.now.x_m + velocity_mps.x * ahead_s, spot.now.y_m + velocity_mps.y * ahead_s,
                    1.02f * (spot.now.radius_m + speed_mps * ahead_s) + 0.3f * spot.hull_radius_m};
    entries_.push_back({0, spot.lasting.x_m, id.index});
}

void Neighbors::note_turnover(const Roster& roster) {
    turnover_ = roster.turnover();
    all_inside_ = false;
    make_room(spots_, roster.index_limit());
    spots_.resize(roster.index_limit());
    for (std::uint32_t index = 0; index < spots_.size(); ++index) {
        const VehicleId id = roster.id_at(index);
        if (!roster.contains(id)) {
            spots_[index].hull_radius_m = -1;
            spots_[index].lapse();
        } else if (roster.was_just_placed(id) || revision_ != roster.revision()) {
            measure(roster, id);
            spots_[index].lapse();
        }
    }
}

/// Returns false if there are too many.
bool Neighbors::take_in_strays(const Roster& roster) {
    const auto lapsed = [&](std::uint32_t index) { return spots_[index].has_lapsed(); };
    const auto is_stray = [](const Spot& spot) { return spot.has_lapsed() && spot.hull_radius_m >= 0; };
    const auto strays = static_cast<std::size_t>(std::ranges::count_if(spots_, is_stray));
    // Within this, the entries stay where the tiers have them.
    if (entries_.size() + strays > tiered_ + tiered_ / stray_share) return false;

    std::erase_if(candidates_, [&](Couple couple) { return lapsed(couple.first) || lapsed(couple.second); });
    entries_.erase(std::remove_if(entries_.begin() + static_cast<std::ptrdiff_t>(tiered_), entries_.end(),
                                  [&](const Entry& entry) { return lapsed(entry.index); }),
                   entries_.end());
    const std::size_t first_new = entries_.size();
    for (std::uint32_t index = 0; index < spots_.size(); ++index) {
        if (is_stray(spots_[index])) encircle(roster, roster.id_at(index));
    }

    const std::size_t kept = candidates_.size();
    for (const Entry& entry : std::span(entries_).subspan(first_new)) {
        for (const Tier& tier : tiers_) search(roster, entry, tier);
    }
    for (auto rest = std::span(entries_).subspan(tiered_); rest.size() > 1;) pair_up(roster, rest);
    merge_in(candidates_, kept, found_);
    return true;
}

void Neighbors::renew(const Roster& roster) {
    if (revision_ != roster.revision()) note_turnover(roster);
    revision_ = roster.revision();
    ++clock_;
    entries_.clear();
    make_room(entries_, roster.size() + roster.size() / stray_share);
    // So that a step allocates nothing as vehicles drift near each other, short of a crowd.
    make_room(candidates_, 3 * roster.size() / 2);
    make_room(found_, roster.size() / 8);
    tiers_.clear();
    tiers_.reserve(8);

    roster.for_each([&](VehicleId id) {
        if (spots_[id.index].hull_radius_m >= 0) encircle(roster, id);
    });
    tiered_ = entries_.size();
    candidates_.clear();
    for (std::span<Entry> rest = entries_; !rest.empty();) tiers_.push_back(pair_up(roster, rest));
    std::ranges::sort(candidates_);
}

std::int32_t Neighbors::Tier::strip_of(double y_m) const {
    return static_cast<std::int32_t>(std::clamp(std::floor(y_m / (2.001 * widest_m)), -2e9, 2e9));
}

/// Makes a tier of the circles of ordinary size, and sweeps it. Much larger ones search it, and are left in
/// `entries`, to be paired among themselves in the same way.
Neighbors::Tier Neighbors::pair_up(const Roster& roster, std::span<Entry>& entries) {
    const auto circle = [&](const Entry& entry) -> const Circle& { return spots_[entry.index].lasting; };
    double total_m = 0;
    for (const Entry& entry : entries) total_m += circle(entry).radius_m;
    const double usual_m = 2 * total_m / static_cast<double>(entries.size());
    const std::span<Entry> large = std::ranges::partition(
        entries, [&](const Entry& entry) { return circle(entry).radius_m <= usual_m; });
    const std::span<Entry> small = entries.first(entries.size() - large.size());
    entries = large;

    Tier tier{small, 0};
    for (const Entry& entry : small) tier.widest_m = max(tier.widest_m, circle(entry).radius_m);
    for (Entry& entry : small) entry.strip = tier.strip_of(circle(entry).y_m);
    std::ranges::sort(small, {}, [](const Entry& entry) { return entry.place(); });

    auto above = tier.entries.begin();
    for (auto entry = tier.entries.begin(); entry != tier.entries.end(); ++entry) {
        sweep(roster, *entry, tier, entry + 1, entry->strip, most_couples_ahead);
        const Entry first{entry->strip + 1, entry->x_m - 2 * tier.widest_m, 0};
        while (above != tier.entries.end() && above->place() < first.place()) ++above;
        sweep(roster, *entry, tier, above, first.strip, most_couples_ahead);
    }
    for (const Entry& entry : large) search(roster, entry, tier);
    return tier;
}

void Neighbors::search(const Roster& roster, const Entry& entry, const Tier& tier) {
    const Circle& circle = spots_[entry.index].lasting;
    const float span_m = circle.radius_m + tier.widest_m;
    const double y_m = circle.y_m;
    for (std::int32_t strip = tier.strip_of(y_m - span_m); strip <= tier.strip_of(y_m + span_m); ++strip) {
        const Entry first{strip, entry.x_m - span_m, 0};
        const auto from = std::ranges::lower_bound(tier.entries, first.place(), {}, &Entry::place);
        sweep(roster, entry, tier, from, strip, 8 * most_couples_ahead);
    }
}

/// Lists those in a strip that overlap an entry's circle. A tier still has the old entries of strays and of
/// vehicles that have gone, which can only make a couple be listed twice.
inline void Neighbors::sweep(const Roster& roster, const Entry& entry, const Tier& tier,
                             std::span<const Entry>::iterator from, std::int32_t strip, int room) {
    const Circle& circle = spots_[entry.index].lasting;
    const float last_x_m = entry.x_m + circle.radius_m + tier.widest_m;
    const auto filter = [&](std::uint32_t index) { return roster.extras(roster.id_at(index)).filter; };
    for (; from != tier.entries.end() && from->strip == strip && from->x_m <= last_x_m && room > 0; ++from) {
        const Spot& other = spots_[from->index];
        if (!overlap(circle, other.lasting) || other.has_lapsed() || from->index == entry.index) continue;
        --room;
        if (may_collide(filter(entry.index), filter(from->index)))
            candidates_.push_back({std::min(entry.index, from->index), std::max(entry.index, from->index)});
    }
}

}  // namespace camber
