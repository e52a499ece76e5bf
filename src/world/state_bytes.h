#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"
#include "world/world_impl.h"

namespace camber {

/// Writes how a world's state differs from an earlier one, and makes those changes again. A whole snapshot is
/// the difference from an empty world.
///
/// It leaves out all that can be worked out, and checks what it reads as the world's own calls would. After
/// a failure the state is fit only to be thrown away.
class StateBytes {
public:
    static void write(ByteWriter& out, const Roster& now, const Roster& before);
    /// The world's gravity must have been read.
    static void read(ByteReader& in, WorldState& world, CarCache& cars);

    static void write(ByteWriter& out, const Scenery& now, const Scenery& before);
    static void read(ByteReader& in, Scenery& scenery);

    static void write(ByteWriter& out, const Sensors& now, const Sensors& before);
    static void read(ByteReader& in, Sensors& sensors);

    static void write(ByteWriter& out, const Grabs& now, const Grabs& before);
    static void read(ByteReader& in, Grabs& grabs);

private:
    /// All that decides which ids a `SlotMap` holds, and which it gives out next.
    struct IdTable {
        std::vector<std::uint32_t> generations;
        std::vector<std::uint32_t> free;

        [[nodiscard]] bool is_sound() const;
    };

    template <class Map>
    static IdTable ids_of(const Map& map) {
        IdTable ids{{}, {map.free_.begin(), map.free_.end()}};
        ids.generations.reserve(map.slots_.size());
        for (const auto& slot : map.slots_) ids.generations.push_back(slot.generation);
        return ids;
    }

    template <class Map>
    static void set_ids(Map& map, const IdTable& ids) {
        map.slots_.resize(ids.generations.size());
        for (std::size_t i = 0; i < ids.generations.size(); ++i)
            map.slots_[i].generation = ids.generations[i];
        map.free_.assign(ids.free.begin(), ids.free.end());
    }

    /// Takes a vehicle out of its fleet, and leaves its id with no car.
    static void unseat(Roster& roster, VehicleId id);
    static void read_ids(ByteReader& in, Roster& roster);
    static void read_setup(ByteReader& in, WorldState& world, VehicleId id,
                           std::span<const std::shared_ptr<const Car>> cars);
    static void read_state(ByteReader& in, Roster& roster, VehicleId id);

    /// `given(item)` is what the game gave to make the item, and `make(given)` makes it again.
    template <class Items, class Given>
    static void write_atlas(ByteWriter& out, const Items& now, const Items& before, Given given);
    template <class Given, class Items, class Make>
    static void read_atlas(ByteReader& in, Items& items, std::size_t most, Make make);

    struct PlatformList;
    static PlatformList list_of(const Platforms& platforms);
    static void read_platforms(ByteReader& in, Platforms& platforms);
};

/// What is put on the map may drift off it, though not a thousand times as far.
[[nodiscard]] inline Point3 drawn_in(Point3 at_m) { return {at_m.x / 1000, at_m.y / 1000, at_m.z / 1000}; }

}  // namespace camber
