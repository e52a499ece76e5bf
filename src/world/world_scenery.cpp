// Walls, zones, platforms, the playfield and pointers.

#include <algorithm>
#include <cmath>
#include <string>

#include "base/message.h"
#include "math/plane.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// Anything thinner or shorter has no direction to speak of.
constexpr double least_size_m = 1e-4;

bool lies_on_one_line(std::span<const Point2> points_m) {
    const Point2 first_m = points_m.front();
    const Point2 far_m = std::ranges::max(points_m, {}, [&](Point2 at_m) { return length(at_m - first_m); });
    const double length_m = length(far_m - first_m);
    return std::ranges::all_of(points_m, [&](Point2 at_m) {
        return std::abs(cross(at_m - first_m, far_m - first_m)) <= least_size_m * length_m;
    });
}

Error full_of(const std::string& things, std::size_t most) {
    return {ErrorCode::limit_exceeded, "a world holds at most " + std::to_string(most) + " " + things +
                                           "; remove some, or join small ones"};
}

Error missing(const std::string& thing, std::uint32_t index) {
    return {ErrorCode::stale_id, thing + " " + std::to_string(index) +
                                     " is not in this world; it was removed, or never added here"};
}

}  // namespace

Status check(const Wall& wall) {
    if (Status status = check_place("the wall's from_m", wall.from_m); !status) return status;
    if (Status status = check_place("the wall's to_m", wall.to_m); !status) return status;
    if (length(wall.to_m - wall.from_m) < least_size_m) {
        return Error{.message = "the wall starts and ends at (" + text(wall.from_m.x) + ", " +
                                text(wall.from_m.y) + "); put its ends at least " + text(least_size_m, "m") +
                                " apart"};
    }
    return check_ranges(
        {{"the wall's friction", wall.friction, 0, 10}, {"the wall's restitution", wall.restitution, 0, 1}});
}

Status check(const Zone& zone) {
    const std::size_t count = zone.outline_m.size();
    if (count < 3 || count > max_zone_points) {
        return Error{count < 3 ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded,
                     "the zone's outline_m has " + std::to_string(count) + " points; give it from 3 to " +
                         std::to_string(max_zone_points)};
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (const Status status = check_place("the zone's outline_m", zone.outline_m[i]); !status) {
            return about_entry(status.error(), i, count);
        }
    }
    if (lies_on_one_line(zone.outline_m)) {
        return Error{.message =
                         "the points of the zone's outline_m lie on one line; make them enclose an area"};
    }
    return check(zone.surface);
}

Status check(const Platform& platform) {
    const Vec3 size_m = platform.size_m;
    const Status motion = check(Motion{platform.pose.position_m, platform.pose.orientation,
                                       platform.velocity_mps, platform.angular_velocity_radps});
    if (!motion) return Error{.message = "the platform cannot move so: " + motion.error().message};
    const Status size = check_ranges({{"the platform's size_m.x", size_m.x, 1e-3, 1e5},
                                      {"the platform's size_m.y", size_m.y, 1e-3, 1e5},
                                      {"the platform's size_m.z", size_m.z, 1e-3, 1e5}});
    return size ? check(platform.surface) : size;
}

Status check(const Playfield& playfield) {
    const auto [min_m, max_m, restitution] = playfield;
    if (Status status = check_place("the playfield's min_m", min_m); !status) return status;
    if (Status status = check_place("the playfield's max_m", max_m); !status) return status;
    if (min_m.x >= max_m.x || min_m.y >= max_m.y) {
        return Error{.message = "the playfield is empty or inside out: min_m is (" + text(min_m.x) + ", " +
                                text(min_m.y) + ") and max_m is (" + text(max_m.x) + ", " + text(max_m.y) +
                                "); make min_m the lesser in both x and y"};
    }
    return check_ranges({{"the playfield's restitution", restitution, 0, 1}});
}

Status check(const Grab& grab) {
    if (Status status = check_vector("the grab's at_m", grab.at_m, 100); !status) return status;
    if (Status status = check_place("the grab's target_m", grab.target_m); !status) return status;
    return check_ranges({{"the grab's frequency_hz", grab.frequency_hz, 0, 1e6},
                         {"the grab's damping_ratio", grab.damping_ratio, 0, 100}});
}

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
    if (const Status status = check(Zone{sensor.outline_m}); !status) return status.error();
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
