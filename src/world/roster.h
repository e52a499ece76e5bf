#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/slot_map.h"
#include "world/fleet.h"

namespace camber {

inline constexpr float still_long_enough_s = 0.5f;

/// What few vehicles have, kept apart so that the rest do not pay for it.
struct Extras {
    Cargo cargo{};
    Multipliers multipliers{};
    std::optional<Vec3> gravity_mps2{};
    CollisionFilter filter{};
};

/// Every vehicle of a world: which fleet holds it, and what it has besides its rows.
/// Apart from `contains`, calls take only ids that the roster contains.
class Roster {
public:
    explicit Roster(std::pmr::memory_resource* memory) : entries_(memory), fleets_(memory), extras_(memory) {}

    /// A vehicle whose rows are all zero.
    VehicleId add(std::shared_ptr<const Car> car, Model model, std::uint64_t tag);
    VehicleId clone(VehicleId id);
    void remove(VehicleId id);

    /// Gives a vehicle another car or model. Returns whether that moved it to another fleet, in which
    /// case it keeps its `Common` rows and the rest are zero.
    bool reassign(VehicleId id, std::shared_ptr<const Car> car, Model model);

    void wake(VehicleId id) {
        if (entries_[id.index].seat.asleep) wake_or_sleep(id.index);
        common(id).body.still_s = 0;
        disturbed_ = true;
    }
    /// Puts to sleep the vehicles that have been still for `still_long_enough_s`.
    void lull();
    void lull(VehicleId id) { lull(fleet(id), entries_[id.index].seat); }

    [[nodiscard]] bool contains(VehicleId id) const { return entries_.contains(id); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    template <class Visit>
    void for_each(Visit visit) const {
        entries_.for_each(visit);
    }

    /// Calls `visit(index, common)`, with the index of each one's id, in no particular order.
    template <class Visit>
    void for_each_awake(Visit visit) const {
        for (const Fleet& fleet : fleets_) fleet.for_each_awake(visit);
    }

    [[nodiscard]] std::size_t index_limit() const { return entries_.index_limit(); }
    [[nodiscard]] VehicleId id_at(std::uint32_t index) const { return entries_.key_at(index); }

    /// Changes when a vehicle comes or goes.
    [[nodiscard]] std::uint64_t turnover() const { return turnover_; }
    /// Changes on `note_reshaped`. It is never 0.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// For when a vehicle's hull or filter has changed.
    void note_reshaped() { ++revision_; }

    /// For when a vehicle has been put somewhere by hand, perhaps inside another. It lasts until `tick`.
    void note_placed(VehicleId id) { entries_[id.index].placed_at = clock_; }
    [[nodiscard]] bool was_just_placed(VehicleId id) const { return entries_[id.index].placed_at == clock_; }
    void tick() { ++clock_; }

    /// Whether, since `note_stepped`, anything but a step may have moved a vehicle, woken it or lulled it.
    [[nodiscard]] bool was_disturbed() const { return disturbed_; }
    void note_stepped() { disturbed_ = false; }

    [[nodiscard]] Model model(VehicleId id) const { return fleet(id).model(); }
    [[nodiscard]] const Rules& rules(VehicleId id) const { return rules_of(model(id)); }
    [[nodiscard]] const std::shared_ptr<const Car>& car(VehicleId id) const { return entries_[id.index].car; }
    [[nodiscard]] std::uint64_t tag(VehicleId id) const { return entries_[id.index].tag; }
    [[nodiscard]] bool asleep(VehicleId id) const { return entries_[id.index].seat.asleep; }

    // These point into a fleet: they last until a vehicle is added, removed, reassigned, woken or lulled.
    [[nodiscard]] Vehicle vehicle(VehicleId id) const;
    [[nodiscard]] Common<Lane>& common(VehicleId id) const { return column(id).at<Common<Lane>>(0); }

    template <class Member>
    void prefetch_after(VehicleId id, Member Common<Lane>::* member) const {
        fleet(id).prefetch_after(entries_[id.index].seat, member);
    }

    [[nodiscard]] Extras extras(VehicleId id) const {
        if (extras_.empty()) return {};
        const auto found = extras_.find(id.index);
        return found == extras_.end() ? Extras{} : found->second;
    }
    [[nodiscard]] Extras& edit_extras(VehicleId id) { return extras_[id.index]; }

    [[nodiscard]] std::pmr::vector<Fleet>& fleets() { return fleets_; }

private:
    friend class StateBytes;

    struct Entry {
        std::shared_ptr<const Car> car{};
        std::uint64_t tag = 0;
        Seat seat{};
        std::uint32_t fleet : 8 = 0;
        std::uint32_t placed_at : 24 = 0;
    };

    [[nodiscard]] const Fleet& fleet(VehicleId id) const { return fleets_[entries_[id.index].fleet]; }
    [[nodiscard]] Column column(VehicleId id) const { return fleet(id).column(entries_[id.index].seat); }
    std::uint32_t fleet_for(const Car& car, Model model);
    void lull(const Fleet& fleet, Seat seat);
    void wake_or_sleep(std::uint32_t index);
    void note_successor(const Fleet& fleet, Seat seat);

    SlotMap<VehicleId, Entry> entries_;
    std::pmr::vector<Fleet> fleets_;
    std::pmr::unordered_map<std::uint32_t, Extras> extras_;
    std::uint64_t turnover_ = 0;
    std::uint64_t revision_ = 1;
    bool disturbed_ = true;
    std::uint32_t clock_ : 24 = 0;
};

}  // namespace camber
