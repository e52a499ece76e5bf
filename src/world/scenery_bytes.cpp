// All but the vehicles in a snapshot's bytes.

#include "world/state_bytes.h"

namespace camber {
namespace {

/// Calls `visit(item, serial)`.
template <class Items, class Visit>
void for_each_item(const Items& items, Visit visit) {
    items.for_each_where([](const Area& /*area*/) { return true; }, visit);
}

/// The serials of the items that the other atlas lacks. After a rollback, one id may name different items.
template <class Items>
std::vector<std::uint64_t> only_in(const Items& items, const Items& other) {
    std::vector<std::uint64_t> serials;
    for_each_item(items, [&](const auto& item, std::uint64_t serial) {
        if (other.find(Items::id_of(serial)) != &item) serials.push_back(serial);
    });
    return serials;
}

template <class Changes>
std::vector<Area> areas_of(const Changes& changes) {
    std::vector<Area> areas;
    for_each_item(changes,
                  [&](const auto& change, std::uint64_t /*serial*/) { areas.push_back(change.area()); });
    return areas;
}

struct Held {
    VehicleId id;
    Grab grab;
};

}  // namespace

template <class Items, class Given>
void StateBytes::write_atlas(ByteWriter& out, const Items& now, const Items& before, Given given) {
    // Copies of an atlas share their nodes, so an unchanged one costs nothing at any size.
    const bool changed = now.by_id_ != before.by_id_ || now.next_serial_ != before.next_serial_;
    out.put(changed);
    if (!changed) return;
    out.put(only_in(before, now));
    const std::vector<std::uint64_t> added = only_in(now, before);
    out.put(added);
    for (const std::uint64_t serial : added) out.put(given(*now.find(Items::id_of(serial))));
    out.put(now.next_serial_);
}

template <class Given, class Items, class Make>
void StateBytes::read_atlas(ByteReader& in, Items& items, std::size_t most, Make make) {
    if (!in.read<bool>()) return;
    const auto holds = [&](std::uint64_t serial) { return items.find(Items::id_of(serial)) != nullptr; };
    for (const std::uint64_t serial : in.read<std::vector<std::uint64_t>>()) {
        if (in.require(holds(serial))) items.remove(Items::id_of(serial));
    }
    for (const std::uint64_t serial : in.read<std::vector<std::uint64_t>>()) {
        const auto given = in.read<Given>();
        if (!in.require(!holds(serial) && items.size() < most) || !in.require(check(given))) return;
        items.next_serial_ = serial;
        items.add(make(given));
    }
    in.get(items.next_serial_);
    in.require(items.next_serial_ >= Items().next_serial_ && items.next_serial_ >> 63U == 0);
    for_each_item(
        items, [&](const auto& /*item*/, std::uint64_t serial) { in.require(serial < items.next_serial_); });
}

struct StateBytes::PlatformList {
    struct Entry {
        PlatformId id;
        Platform platform;
    };

    IdTable ids;
    std::vector<Entry> entries;
};

StateBytes::PlatformList StateBytes::list_of(const Platforms& platforms) {
    PlatformList list{ids_of(platforms.places_), {}};
    for (const Deck& deck : platforms.decks()) list.entries.push_back({deck.id, deck.platform});
    return list;
}

void StateBytes::read_platforms(ByteReader& in, Platforms& platforms) {
    const std::optional<PlatformList> list = in.read_change<PlatformList>();
    if (!list || !in.require(list->ids.generations.size() <= max_platforms && list->ids.is_sound())) return;
    platforms = {};
    set_ids(platforms.places_, list->ids);
    in.require(list->entries.size() == platforms.places_.size());
    for (const auto& [id, platform] : list->entries) {
        Platform on_map = platform;
        on_map.pose.position_m = drawn_in(platform.pose.position_m);
        const bool is_next =
            platforms.places_.contains(id) && std::ranges::count(platforms.decks_, id, &Deck::id) == 0;
        if (!in.require(is_next) || !in.require(check(on_map))) return;
        platforms.places_[id.index] = static_cast<std::uint32_t>(platforms.decks_.size());
        platforms.decks_.emplace_back(Deck{id, platform}).outline();
    }
    platforms.reindex();
}

void StateBytes::write(ByteWriter& out, const Scenery& now, const Scenery& before) {
    write_atlas(out, now.walls_, before.walls_, [](const Wall& wall) { return wall; });
    write_atlas(out, now.terrain_.zones(), before.terrain_.zones(),
                [](const ZoneShape& zone) { return Zone{zone.given_m, zone.surface}; });
    out.put_change(list_of(now.terrain_.platforms()), list_of(before.terrain_.platforms()));
    out.put_change(now.playfield_, before.playfield_);
    out.put(areas_of(now.changes_));
}

void StateBytes::read(ByteReader& in, Scenery& scenery) {
    read_atlas<Wall>(in, scenery.walls_, max_walls, [](const Wall& wall) { return WallLine(wall); });
    read_atlas<Zone>(in, scenery.terrain_.zones(), max_zones, [](const Zone& zone) {
        return ZoneShape{Polygon(zone.outline_m), zone.surface, zone.outline_m};
    });
    read_platforms(in, scenery.terrain_.platforms());
    if (const auto playfield = in.read_change<std::optional<Playfield>>()) scenery.playfield_ = *playfield;
    if (scenery.playfield_) in.require(check(*scenery.playfield_));
    scenery.changes_ = {};
    for (const Area& area : in.read<std::vector<Area>>()) scenery.changes_.add({area});
}

void StateBytes::write(ByteWriter& out, const Sensors& now, const Sensors& before) {
    write_atlas(out, now.shapes_, before.shapes_, [](const Sensors::Shape& shape) { return shape.given; });
    out.put_change(now.visits_, before.visits_);
    out.put(now.changed_);
}

void StateBytes::read(ByteReader& in, Sensors& sensors) {
    read_atlas<Sensor>(in, sensors.shapes_, max_zones, [](const Sensor& sensor) {
        return Sensors::Shape{Polygon(sensor.outline_m), sensor};
    });
    if (auto visits = in.read_change<std::vector<SensorEvent>>()) sensors.visits_ = *std::move(visits);
    in.require(std::ranges::is_sorted(sensors.visits_, {}, [](const SensorEvent& visit) {
        return std::pair(visit.vehicle.index, visit.vehicle.generation);
    }));
    in.get(sensors.changed_);
}

void StateBytes::write(ByteWriter& out, const Grabs& now, const Grabs& before) {
    const auto holds_of = [](const Grabs& grabs) {
        std::vector<Held> holds;
        for (const auto& [index, hold] : grabs.by_vehicle_) holds.push_back({hold.id, hold.grab});
        return holds;
    };
    out.put_change(holds_of(now), holds_of(before));
}

void StateBytes::read(ByteReader& in, Grabs& grabs) {
    const auto holds = in.read_change<std::vector<Held>>();
    if (!holds) return;
    grabs = {};
    for (const auto& [id, grab] : *holds) {
        if (in.require(check(grab))) grabs.set(id, grab);
    }
}

}  // namespace camber
