#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "world/roster.h"

namespace camber {

/// Two vehicles, by the indices of their ids, the lower first.
struct Couple {
    std::uint32_t first, second;
    auto operator<=>(const Couple&) const = default;
};

/// How far from its center of mass, seen from above, a vehicle may touch something within a time. The
/// margin is for a blow that it takes meanwhile.
[[nodiscard]] inline float reach_m(float hull_radius_m, Vec2 velocity_mps, float dt_s) {
    return 1.25f * hull_radius_m + (std::abs(velocity_mps.x) + std::abs(velocity_mps.y)) * dt_s;
}

/// Finds the vehicles that are within reach of each other.
///
/// Each vehicle is given a circle that it will stay inside for a while, and circles that overlap are listed.
/// A step looks only at that list. Newcomers, and vehicles that have left their circles, are strays: a few
/// are given new circles one by one, and once there have been many, all is renewed. It is a cache: what it
/// finds includes every couple within reach, whatever its past.
class Neighbors {
public:
    /// In order. At least one of each couple is awake, and their filters let them collide.
    std::span<const Couple> find(const Roster& roster, float dt_s);

    /// Looks at a block that has just stepped, while it is in cache and on any thread. That spares the next
    /// `find` a pass over all vehicles, if its step is as long and nothing has disturbed them.
    void look_ahead(const StepJob& job);
    /// Before the block steps: fetches what `look_ahead` will need.
    void prefetch(const StepJob& job) const;

    /// For when the roster has been replaced.
    void forget() { revision_ = 0; }

private:
    struct Circle {
        float x_m, y_m, radius_m;
    };

    struct Spot {
        Circle now, lasting;
        float hull_radius_m;  ///< Negative for a vehicle that collides with none, and where there is no
                              ///< vehicle.
        std::uint32_t awake_at;

        void lapse() { lasting.radius_m = -1; }
        [[nodiscard]] bool has_lapsed() const { return lasting.radius_m < 0; }
    };

    /// A lasting circle, in strips along x.
    struct Entry {
        std::int32_t strip;
        float x_m;
        std::uint32_t index;

        [[nodiscard]] auto place() const { return std::tuple(strip, x_m, index); }
    };

    /// Circles of like size, in order of place, in strips as high as the widest.
    struct Tier {
        std::span<const Entry> entries;
        float widest_m;

        [[nodiscard]] std::int32_t strip_of(double y_m) const;
    };

    static bool overlap(const Circle& a, const Circle& b);
    static Circle circle_of(const BodyState<Lane>& body, float hull_radius_m, float dt_s);
    bool follow(std::uint32_t index, const BodyState<Lane>& body);
    void measure(const Roster& roster, VehicleId id);
    void encircle(const Roster& roster, VehicleId id);
    void note_turnover(const Roster& roster);
    bool take_in_strays(const Roster& roster);
    void renew(const Roster& roster);
    Tier pair_up(const Roster& roster, std::span<Entry>& entries);
    void search(const Roster& roster, const Entry& entry, const Tier& tier);
    void sweep(const Roster& roster, const Entry& entry, const Tier& tier,
               std::span<const Entry>::iterator from, std::int32_t strip, int room);

    std::vector<Spot> spots_;
    std::vector<Entry> entries_;  ///< Those of the tiers, and then those of the strays since.
    std::vector<Tier> tiers_;
    std::size_t tiered_ = 0;
    std::vector<Couple> candidates_, found_;
    std::uint64_t turnover_ = 0, revision_ = 0;
    std::uint32_t clock_ = 0;
    float dt_s_ = 0;
    bool in_use_ = false;
    std::atomic<bool> all_inside_ = false;
};

}  // namespace camber
