#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "camber/host.h"
#include "camber/world.h"

// What the adapters share, and a start for your own.

namespace camber {

/// A host that keeps a `Handle` to each vehicle's body.
template <class Handle>
class Adapter : public Host {
protected:
    struct Slot {
        VehicleId id{};
        Handle body{};
        std::uint64_t key = 0;
        Chassis chassis{};
        bool owned = false;  ///< The adapter made the body, and destroys it with its vehicle.
    };

    using Host::Host;
    ~Adapter() = default;

    /// For an id that the world passes, which is always of a vehicle with a body.
    [[nodiscard]] Slot& slot(VehicleId id) { return slots_[id.index]; }
    /// For any id; null if it has no body here.
    [[nodiscard]] const Slot* find(VehicleId id) const {
        const bool known = id != VehicleId{} && id.index < slots_.size() && slots_[id.index].id == id;
        return known ? &slots_[id.index] : nullptr;
    }
    [[nodiscard]] const Slot* find_by_key(std::uint64_t key) const {
        const auto found = by_key_.find(key);
        return found == by_key_.end() ? nullptr : find(found->second);
    }

    /// `key` is any number that tells this body from all others. It uses up the `adoptee`, if there is one.
    Slot& enter(VehicleId id, Handle body, std::uint64_t key, const Chassis& chassis) {
        slots_.resize(std::max<std::size_t>(slots_.size(), id.index + 1));
        by_key_[key] = id;
        const bool owned = !std::exchange(adoptee_, std::nullopt);
        return slots_[id.index] = {id, std::move(body), key, chassis, owned};
    }
    Slot release(VehicleId id) {
        if (find_by_key(slot(id).key) == &slot(id)) by_key_.erase(slot(id).key);
        return std::exchange(slot(id), {});
    }

    /// Spawns a vehicle where the game's own body is. Meanwhile `adoptee` tells `add` to take that body.
    Result<VehicleId> adopt_body(World& world, Handle body, const HostBody& now, bool is_taken,
                                 const Car& car, Spawn spawn) {
        if (is_taken) return Error{.message = "the body belongs to a vehicle already; remove that one first"};
        if (now.fault == BodyFault::destroyed)
            return Error{.message = "the body is not in the host's world; create it there first"};
        if (now.fault != BodyFault::none)
            return Error{.message = "the body must be dynamic, and free to move and turn in every way"};
        const Motion& motion = now.motion;
        spawn.position_m = {motion.position_m.x, motion.position_m.y};
        if (!traits.flat) spawn.z_m = motion.position_m.z;
        spawn.heading_rad = to_angles(motion.orientation).yaw_rad;
        spawn.speed_mps = to_local(motion.orientation, motion.velocity_mps).x;

        adoptee_ = std::move(body);
        Result<VehicleId> id = world.spawn(car, spawn);
        const bool was_added = !std::exchange(adoptee_, std::nullopt);
        if (!id || was_added) return id;
        world.remove(*id).value();
        return Error{.message = "the world has another host, or none; make it with WorldOptions::host"};
    }
    [[nodiscard]] const std::optional<Handle>& adoptee() const { return adoptee_; }

private:
    std::vector<Slot> slots_;
    std::unordered_map<std::uint64_t, VehicleId> by_key_;
    std::optional<Handle> adoptee_;
};

/// Calls `visit(queries, answers)` for each vehicle's share, so that one search of the engine serves all of
/// its wheels.
template <class Visit>
void for_each_vehicle(std::span<const WheelQuery> queries, std::span<WheelGround> answers, Visit visit) {
    for (std::size_t first = 0, end = 0; first < queries.size(); first = end) {
        while (end < queries.size() && queries[end].vehicle == queries[first].vehicle) ++end;
        visit(queries.subspan(first, end - first), answers.subspan(first, end - first));
    }
}

}  // namespace camber
