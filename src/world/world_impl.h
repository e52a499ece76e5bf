#pragma once

#include <cstddef>
#include <span>

#include "camber/world.h"
#include "math/float_mode.h"
#include "world/car_cache.h"
#include "world/checks.h"
#include "world/contacts/crashes.h"
#include "world/grabs.h"
#include "world/hosts/hosting.h"
#include "world/hull_index.h"
#include "world/roster.h"
#include "world/scenery.h"
#include "world/sensors.h"

namespace camber {

/// All that a snapshot holds. Saving and restoring are assignments.
struct WorldState {
    Roster roster;
    Scenery scenery;
    Vec3 gravity_mps2{};
    double time_s = 0;
    Grabs grabs{};
    std::vector<Encounter> encounters{};
    Sensors sensors{};
    // Empty without a ground source or a host. A world can do without them, at the cost of a small jolt.
    GroundMemory ground_memory{};
    std::vector<HostLink> host_links{};  ///< By the index of an id.
    std::vector<Motion> host_motions{};  ///< Likewise; only in a snapshot.

    [[nodiscard]] Vec3 gravity_on(VehicleId id) const {
        return roster.extras(id).gravity_mps2.value_or(gravity_mps2);
    }
};

/// A world with its links to the game's own ground and bodies, if it has any.
struct LinkedWorld : WorldState {
    explicit LinkedWorld(WorldState state) : WorldState(std::move(state)) {}

    /// The ground to stand a vehicle on at a place. It lasts until the next call.
    const Terrain& terrain_for(VehicleId id, Point2 at_m, std::optional<double> z_m);

    Feelers feelers{};
    Hosting hosting{};
    HullIndex hulls{};
};

/// Wakes a vehicle for a change by hand to its motion or its body, and at the end tells the host.
class Edit {
public:
    Edit(LinkedWorld& world, VehicleId id);
    ~Edit();
    Edit(const Edit&) = delete;
    Edit& operator=(const Edit&) = delete;

    /// Where the vehicle is going.
    const Terrain& terrain_at(Point2 at_m, std::optional<double> z_m);
    /// Where it is.
    const Terrain& terrain();

private:
    LinkedWorld& world_;
    VehicleId id_;
    std::optional<Motion> fetched_;
    Vec3 normal_{0, 0, 1};
};

struct World::Impl : LinkedWorld {
    using LinkedWorld::LinkedWorld;
    bool sleep = true;
    ParallelFor parallel_for{};
    SimdTarget simd{};
    CarCache cars{};
    Crashes crashes{};
    EventLog events{};
};

/// Fails unless there is a value for each id, and every id is of a vehicle in the world.
Status check_ids(const Roster& roster, World::Ids ids, std::size_t values);

[[nodiscard]] Error stale(VehicleId id);

/// The bulk form of a call that writes: `check(id, value)` for all, and only then `write(id, value)`.
template <class Value, class Check, class Write>
Status write_each(const Roster& roster, World::Ids ids, std::span<Value> values, Check check, Write write) {
    const StandardFloatMode float_mode;
    if (Status status = check_ids(roster, ids, values.size()); !status) return status;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const Status status = check(ids[i], values[i]); !status) {
            return about_entry(status.error(), i, ids.size());
        }
    }
    for (std::size_t i = 0; i < ids.size(); ++i) write(ids[i], values[i]);
    return {};
}

/// The same, for a value that is valid or not whatever the vehicle.
template <class Value, class Write>
Status write_each(const Roster& roster, World::Ids ids, std::span<const Value> values, Write write) {
    return write_each(roster, ids, values, [](VehicleId, const Value& value) { return check(value); }, write);
}

/// A single value, for the bulk form of a call.
template <class Value>
[[nodiscard]] std::span<Value> one(Value& value) {
    return {&value, 1};
}

template <class Value>
Result<Value> result_of(const Status& status, Value& value) {
    if (!status) return status.error();
    return std::move(value);
}

}  // namespace camber
