// Walls, zones, platforms, the playfield and pointers.

#include <string>

#include "world/world_impl.h"

namespace camber {
namespace {

Error full_of(const std::string& things, std::size_t most) {
    return {ErrorCode::limit_exceeded, "a world holds at most " + std::to_string(most) + " " + things +
                                           "; remove some, or join small ones"};
}

Error missing(const std::string& thing, std::uint32_t index) {
    return {ErrorCode::stale_id, thing + " " + std::to_string(index) +
                                     " is not in this world; it was removed, or never added here"};
}

}  // namespace

Result<WallId> World::add_wall(const Wall& wall) {
    const StandardFloatMode float_mode;
    if (const Status status = check(wall); !status) return status.error();
    if (impl_->scenery.walls().size() == max_walls) return full_of("walls", max_walls);
    return impl_->scenery.add(wall);
}

Status World::remove_wall(WallId id) {
    const StandardFloatMode float_mode;
    if (impl_->scenery.walls().find(id) == nullptr) return missing("wall", id.index);
    impl_->scenery.remove(id);
    return {};
}

Result<ZoneId> World::add_zone(const Zone& zone) {
    const StandardFloatMode float_mode;
    if (const Status status = check(zone); !status) return status.error();
    if (impl_->scenery.terrain().zones().size() == max_zones) return full_of("zones", max_zones);
    return impl_->scenery.add(zone);
}

Status World::remove_zone(ZoneId id) {
    const StandardFloatMode float_mode;
    if (impl_->scenery.terrain().zones().find(id) == nullptr) return missing("zone", id.index);
    impl_->scenery.remove(id);
    return {};
}

Result<SensorId> World::add_sensor(const Sensor& sensor) {
    const StandardFloatMode float_mode;
    if (const Status status = check(sensor); !status) return status.error();
    if (impl_->sensors.size() == max_zones) return full_of("sensors", max_zones);
    return impl_->sensors.add(sensor);
}

Status World::remove_sensor(SensorId id) {
    const StandardFloatMode float_mode;
    if (!impl_->sensors.contains(id)) return missing("sensor", id.index);
    impl_->sensors.remove(id);
    return {};
}

Result<PlatformId> World::add_platform(const Platform& platform) {
    const StandardFloatMode float_mode;
    if (const Status status = check(platform); !status) return status.error();
    if (impl_->scenery.terrain().platforms().decks().size() == max_platforms)
        return full_of("platforms", max_platforms);
    return impl_->scenery.add(platform);
}

Status World::remove_platform(PlatformId id) {
    const StandardFloatMode float_mode;
    if (const Result<Platform> found = platform(id); !found) return found.error();
    impl_->scenery.remove(id);
    return {};
}

Result<Platform> World::platform(PlatformId id) const {
    const Deck* deck = impl_->scenery.terrain().platforms().find(id);
    if (deck == nullptr) return missing("platform", id.index);
    return deck->platform;
}

Status World::set_platform(PlatformId id, const Platform& platform) {
    const StandardFloatMode float_mode;
    if (const Result<Platform> found = this->platform(id); !found) return found.error();
    if (Status status = check(platform); !status) return status;
    impl_->scenery.set(id, platform);
    return {};
}

Status World::set_playfield(const std::optional<Playfield>& playfield) {
    if (Status status = playfield ? check(*playfield) : Status(); !status) return status;
    impl_->scenery.set_playfield(playfield);
    return {};
}

Status World::set_grab(VehicleId id, const std::optional<Grab>& grab) { return set_grab(one(id), one(grab)); }

Status World::set_grab(Ids ids, std::span<const std::optional<Grab>> grabs) {
    return write_each(
        impl_->roster, ids, grabs,
        [](VehicleId, const std::optional<Grab>& grab) { return grab ? check(*grab) : Status(); },
        [&](VehicleId id, const std::optional<Grab>& grab) {
            if (grab) impl_->roster.wake(id);
            impl_->grabs.set(id, grab);
        });
}

}  // namespace camber
