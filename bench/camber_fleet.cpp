#include "camber_fleet.h"

#include <utility>

namespace camber::bench {
namespace {

World make_world(WorldOptions options, Venue* venue) {
    if (venue) options.host = &venue->host();
    return World::create(options).value();
}

}  // namespace

CamberFleet::CamberFleet(const CamberScene& scene, std::unique_ptr<Venue> venue)
    : Fleet(scene.kind),
      venue_(std::move(venue)),
      world_(make_world(scene.options, venue_.get())),
      ids_(scene.spawns.size()),
      driven_(ids_.size() - scene.parked),
      respawns_a_step_(scene.respawns_a_step),
      first_car_(scene.cars.front()),
      first_model_(scene.spawns.front().model) {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        ids_[i] = world_.spawn(scene.cars[i % scene.cars.size()], scene.spawns[i]).value();
    }
    for (const Wall& wall : scene.walls) world_.add_wall(wall).value();
}

Triple CamberFleet::position_m(std::size_t car) const {
    const auto [x, y, z] = world_.motion(ids_[car]).value().position_m;
    return {x, y, z};
}

Triple CamberFleet::velocity_mps(std::size_t car) const {
    const auto [x, y, z] = world_.motion(ids_[car]).value().velocity_mps;
    return {x, y, z};
}

void CamberFleet::respawn(VehicleId& id) {
    const Telemetry old = world_.telemetry(id).value();
    world_.remove(id).value();
    id = world_
             .spawn(first_car_, {.model = first_model_,
                                 .position_m = {old.position_m.x, old.position_m.y},
                                 .speed_mps = old.forward_speed_mps})
             .value();
}

void CamberFleet::step(float dt_s) {
    constexpr float steer_per_rad = 1 / Steering{}.max_angle_rad;
    for (std::size_t i = 0; i < respawns_a_step_; ++i) respawn(ids_[respawns_++ % ids_.size()]);
    for (std::size_t i = 0; i < driven_; ++i) {
        const auto [throttle, steer_rad, brake] = input(i);
        world_
            .set_controls(ids_[i], {.throttle = throttle, .brake = brake, .steer = steer_rad * steer_per_rad})
            .value();
    }
    world_.step(dt_s).value();
    if (venue_) venue_->step(dt_s);
}

FleetMaker camber_maker(CamberScene scene) {
    return [scene = std::move(scene)] { return std::make_unique<CamberFleet>(scene); };
}

}  // namespace camber::bench
