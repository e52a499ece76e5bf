#include "world/scenery.h"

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
        roster.common(id).rigid.clearance_m = 0;
        roster.wake(id);
    });
    changes_ = {};
}

void Scenery::resist(Common<Lane>& vehicle, bool /*flat*/, float /*h_s*/) const {
    vehicle.rigid.clearance_m = 1e30f;
}

void Scenery::confine(Common<Lane>& /*vehicle*/, bool /*flat*/) const {}

}  // namespace camber
