// A tour of the core library: a car made in code, errors, drawing, live changes, bulk calls and rollback.

#include <cstdio>
#include <vector>

#include "camber/world.h"

namespace {

constexpr float dt_s = 1.0f / 60;

camber::Car make_van() {
    const camber::Car van{.mass_kg = 2100,
                          .wheelbase_m = 3.3f,
                          .drive = camber::Drive::rear,
                          .tires = {.size = "215/65 R16"},
                          .engine = {.power_w = 110'000, .power_rpm = 3800}};
    return van;
}

void refuse_a_bad_car(camber::World& world) {
    const camber::Result<camber::VehicleId> spawned = world.spawn({.wheelbase_m = 2600});
    if (!spawned) std::printf("%s\n", spawned.error().message.c_str());
}

void draw(const camber::World& world, camber::VehicleId id) {
    const camber::Telemetry now = world.telemetry(id).value();
    std::printf("%.0f km/h in gear %d\n", now.forward_speed_mps * 3.6, now.gear);
    for (const camber::Wheel& wheel : world.wheels(id).value()) {
        std::printf("hub %.3f m up, %.0f N, skid %.1f\n", wheel.pose.position_m.z, wheel.load_n, wheel.skid);
    }
}

void change(camber::World& world, camber::VehicleId id) {
    world.add_load(id, {.mass_kg = 400, .position_m = {-1.2f, 0, 0.2f}});
    world.set_multipliers(id, {.power = 1.5f});
    world.apply_impulse(id, {.impulse_ns = {0, 3000, 0}, .at_m = {2, 0, 0}, .frame = camber::Frame::body});
    world.teleport(id, {.position_m = {500, 0}, .heading_rad = camber::pi / 2});
    world.set_model(id, camber::Model::planar);
}

void add_traffic(camber::World& world) {
    std::vector<camber::Spawn> places(1000);
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i].position_m = {-100, 5.0 * static_cast<double>(i)};
    std::vector<camber::VehicleId> ids(places.size());
    world.spawn(camber::Car{}, places, ids).value();

    const std::vector<camber::Controls> controls(ids.size(), {.throttle = 0.3f});
    std::vector<camber::Pose> poses(ids.size());
    world.set_controls(ids, controls).value();
    world.step(dt_s);
    world.pose(ids, poses).value();
}

bool rolls_back(camber::World& world) {
    camber::Snapshot snapshot;
    world.save(snapshot);
    world.step(dt_s);
    const std::uint64_t first_try = world.hash();

    world.restore(snapshot).value();
    world.step(dt_s);
    return world.hash() == first_try;
}

}  // namespace

int main() {
    camber::World world;
    const camber::VehicleId id = world.spawn(make_van(), {.speed_mps = 15}).value();
    refuse_a_bad_car(world);
    world.step(dt_s);
    draw(world, id);
    change(world, id);
    add_traffic(world);
    return rolls_back(world) ? 0 : 1;
}
