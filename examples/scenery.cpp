// A top-down yard with a wall, a patch of ice and a crate that a pointer drags.

#include <cstdio>

#include "camber/world.h"

int main() {
    camber::World world;
    const auto car = world.spawn(camber::Car{}, {.model = camber::Model::planar}).value();
    const auto crate =
        world.spawn(camber::Car{}, {.model = camber::Model::brick, .position_m = {0, 10}}).value();
    const auto run = [&](int seconds) {
        for (int step = 0; step < 60 * seconds; ++step) world.step(1.0f / 60);
    };

    const camber::WallId gate =
        world.add_wall({.from_m = {20, -5}, .to_m = {20, 5}, .friction = 0.3f}).value();
    world.set_controls(car, {.throttle = 0.5f});
    run(8);
    std::printf("the gate stops the car at x = %.1f m\n", world.motion(car)->position_m.x);
    world.remove_wall(gate);

    const camber::Surface ice{.friction = 0.1f, .tag = 7};
    world.add_zone({.outline_m = {{25, -8}, {45, -8}, {45, 8}, {25, 8}}, .surface = ice}).value();
    std::printf("the friction at (30, 0) is %.1f\n", world.ground_at({30, 0}).surface.friction);

    world.set_playfield(camber::Playfield{.min_m = {-50, -30}, .max_m = {50, 30}, .restitution = 0.3f});
    run(15);
    std::printf("the playfield stops it at x = %.1f m\n", world.motion(car)->position_m.x);

    world.set_grab(crate, camber::Grab{.at_m = {1, 0, 0}, .target_m = {-10, 10}});
    run(2);
    world.set_grab(crate, std::nullopt);
    std::printf("the crate is at x = %.1f m\n", world.motion(crate)->position_m.x);
}
