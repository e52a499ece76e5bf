#include "world/scenery.h"

#include "world/contact_body.h"
#include "world/roster.h"

namespace camber {

WallId Scenery::add(const Wall& wall) {
    const WallLine line(wall);
    changes_.add({line.area()});
    return walls_.add(line);
}

ZoneId Scenery::add(const Zone& zone) {
    ZoneShape shape{Polygon(zone.outline_m), zone.surface};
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
        // Twice the hull's radius takes in wheels that stand out from it.
        changes_.for_each_in(Area::around({at_m.x, at_m.y}, 2 * hull_radius_m(vehicle.rigid)),
                             [&](const Change&, std::uint64_t /*serial*/) { affected = true; });
        if (affected) roster.wake(id);
    });
    changes_ = {};
}

}  // namespace camber
