#include "world/scenery.h"

#include <algorithm>

#include "world/contacts/contact_body.h"
#include "world/roster.h"

namespace camber {
namespace {

/// Twice the hull's radius takes in wheels that stand out from it.
double surely_within_m(const Rigid<Lane>& rigid) { return 2.0 * hull_radius_m(rigid); }

}  // namespace

WallId Scenery::add(const Wall& wall) {
    const WallLine line(wall);
    changes_.add({line.area()});
    return walls_.add(line);
}

ZoneId Scenery::add(const Zone& zone) {
    ZoneShape shape{Polygon(zone.outline_m), zone.surface, zone.outline_m};
    changes_.add({shape.area()});
    return terrain_.zones().add(std::move(shape));
}

void Scenery::remove(WallId id) {
    changes_.add({walls_.find(id)->area()});
    walls_.remove(id);
}

void Scenery::remove(ZoneId id) {
    changes_.add({terrain_.zones().find(id)->area()});
    terrain_.zones().remove(id);
}

PlatformId Scenery::add(const Platform& platform) {
    const PlatformId id = terrain_.platforms().add(platform);
    note_change(id);
    return id;
}

void Scenery::set(PlatformId id, const Platform& platform) {
    const Platform& old = terrain_.platforms().find(id)->platform;
    const bool only_steered = platform.pose.position_m == old.pose.position_m &&
                              platform.pose.orientation == old.pose.orientation &&
                              platform.size_m == old.size_m && platform.surface == old.surface;
    if (!only_steered) note_change(id);
    terrain_.platforms().set(id, platform);
    if (!only_steered) note_change(id);
}

void Scenery::remove(PlatformId id) {
    note_change(id);
    terrain_.platforms().remove(id);
}

void Scenery::note_change(PlatformId id) {
    const auto [min_m, max_m] = terrain_.platforms().find(id)->reach;
    changes_.add({{{min_m.x, min_m.y}, {max_m.x, max_m.y}}});
}

void Scenery::wake_near_platforms(Roster& roster) const {
    if (std::ranges::none_of(terrain_.platforms().decks(), &Deck::moves)) return;
    roster.for_each([&](VehicleId id) {
        Common<Lane>& vehicle = roster.common(id);
        const auto moves_within = [&](const Point3& reach_m) {
            bool moves = false;
            terrain_.platforms().for_each_in(Box::around(position_of(vehicle.body), reach_m),
                                             [&](const Deck& deck) { moves = moves || deck.moves(); });
            return moves;
        };
        const double reach_m = surely_within_m(vehicle.rigid);
        const double clear_m = reach_m + std::max<float>(vehicle.rigid.clearance_m, 0);
        // A 2D vehicle may change its height at a bound.
        if (!moves_within({clear_m, clear_m, 1e9})) return;
        vehicle.rigid.clearance_m = 0;
        if (roster.asleep(id) && moves_within({reach_m, reach_m, reach_m})) roster.wake(id);
    });
}

void Scenery::set_playfield(const std::optional<Playfield>& playfield) {
    if (playfield == playfield_) return;
    playfield_ = playfield;
    changes_.add({Area::around({0, 0}, 1e30)});
}

void Scenery::announce_changes(Roster& roster) {
    if (changes_.size() == 0) return;
    roster.for_each([&](VehicleId id) {
        Common<Lane>& vehicle = roster.common(id);
        vehicle.rigid.clearance_m = 0;
        const Point3 at_m = position_of(vehicle.body);
        bool affected = false;
        changes_.for_each_in(Area::around({at_m.x, at_m.y}, surely_within_m(vehicle.rigid)),
                             [&](const Change&, std::uint64_t /*serial*/) { affected = true; });
        if (affected) roster.wake(id);
    });
    changes_ = {};
}

}  // namespace camber
