#include "call.h"

using namespace camber;
using namespace camber::c;

namespace {

template <class C>
void point_at(std::span<const CppOf<C>> events, const C*& first, std::uint32_t& count) {
    first = as_c<const C>(events.data());
    count = static_cast<std::uint32_t>(events.size());
}

camber_events events_of(const World& world) {
    const Events events = world.events();
    camber_events out{};
    point_at(events.contacts, out.contacts, out.contact_count);
    point_at(events.landings, out.landings, out.landing_count);
    point_at(events.shifts, out.shifts, out.shift_count);
    point_at(events.sensors, out.sensors, out.sensor_count);
    point_at(events.losses, out.losses, out.loss_count);
    return out;
}

}  // namespace

camber_status camber_default_wall(camber_wall* wall) { return produce_default(wall); }
camber_status camber_default_platform(camber_platform* platform) { return produce_default(platform); }
camber_status camber_default_playfield(camber_playfield* playfield) { return produce_default(playfield); }
camber_status camber_default_ray(camber_ray* ray) { return produce_default(ray); }

camber_status camber_world_set_gravity(camber_world* world, const camber_vec3* gravity_mps2) {
    return call([](World& object, Vec3 gravity) { return object.set_gravity(gravity); }, world, gravity_mps2);
}

camber_status camber_world_gravity(const camber_world* world, camber_vec3* gravity_mps2) {
    return produce(gravity_mps2, &World::gravity_mps2, world);
}

camber_status camber_world_ground(const camber_world* world, camber_ground** ground) {
    return produce(ground, &World::ground, world);
}

camber_status camber_world_ground_at(const camber_world* world, const camber_point2* places_m,
                                     const double* below_m, size_t count, camber_ground_sample* samples) {
    return sample_ground(world, &World::ground_at, places_m, below_m, count, samples);
}

camber_status camber_world_add_wall(camber_world* world, const camber_wall* wall, camber_wall_id* id) {
    return produce(id, &World::add_wall, world, wall);
}

camber_status camber_world_remove_wall(camber_world* world, const camber_wall_id* id) {
    return call(&World::remove_wall, world, id);
}

camber_status camber_world_add_zone(camber_world* world, const camber_point2* outline_m, size_t count,
                                    const camber_surface* surface, camber_zone_id* id) {
    const auto add = [](World& object, auto outline, const Surface& inside) {
        return object.add_zone({{outline.begin(), outline.end()}, inside});
    };
    return produce(id, add, world, Many{outline_m, count, max_zone_points}, surface);
}

camber_status camber_world_remove_zone(camber_world* world, const camber_zone_id* id) {
    return call(&World::remove_zone, world, id);
}

camber_status camber_world_add_platform(camber_world* world, const camber_platform* platform,
                                        camber_platform_id* id) {
    return produce(id, &World::add_platform, world, platform);
}

camber_status camber_world_remove_platform(camber_world* world, const camber_platform_id* id) {
    return call(&World::remove_platform, world, id);
}

camber_status camber_world_platform(const camber_world* world, const camber_platform_id* id,
                                    camber_platform* platform) {
    return produce(platform, &World::platform, world, id);
}

camber_status camber_world_set_platform(camber_world* world, const camber_platform_id* id,
                                        const camber_platform* platform) {
    return call(&World::set_platform, world, id, platform);
}

camber_status camber_world_add_sensor(camber_world* world, const camber_point2* outline_m, size_t count,
                                      uint64_t tag, camber_sensor_id* id) {
    const auto add = [&](World& object, auto outline) {
        return object.add_sensor({{outline.begin(), outline.end()}, tag});
    };
    return produce(id, add, world, Many{outline_m, count, max_zone_points});
}

camber_status camber_world_remove_sensor(camber_world* world, const camber_sensor_id* id) {
    return call(&World::remove_sensor, world, id);
}

camber_status camber_world_set_playfield(camber_world* world, const camber_playfield* playfield) {
    const auto set = [](World& object, const Playfield* field) {
        return object.set_playfield(to_optional(field));
    };
    return call(set, world, Maybe{playfield});
}

camber_status camber_world_cast_ray(const camber_world* world, const camber_ray* rays, size_t count,
                                    camber_ray_hit* hits) {
    const auto cast = [](const World& object, auto some, auto found) { return object.cast_ray(some, found); };
    return call(cast, world, Many{rays, count}, Many{hits, count});
}

camber_status camber_world_events(const camber_world* world, camber_events* events) {
    return produce(events, events_of, world);
}
