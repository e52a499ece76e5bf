// The built-in driver takes a car around an oval, and prints its lap times beside its plan.

#include <cstdio>
#include <vector>

#include "camber/driver.h"
#include "camber/world.h"

int main() {
    std::vector<camber::TrackPoint> points;
    for (int i = 0; i < 100; ++i) {
        const camber::Vec2 around = camber::direction_of(2 * camber::pi * i / 100);
        points.push_back({.position_m{200 * around.x, 80 * around.y}, .right_width_m = 6, .left_width_m = 6});
    }
    const camber::Track track = camber::Track::create(points).value();
    camber::World world = camber::World::create({.ground = camber::Ground::track(track).value()}).value();

    const camber::Car car{.drive = camber::Drive::rear};
    const camber::Path line = camber::driving_line(track).value();
    const camber::Plan plan = camber::Plan::create(line, car, {.grip_share = 0.9f}).value();

    const camber::PathPoint grid = line.at(-10);
    const auto id =
        world.spawn(car, {.position_m = grid.position_m, .heading_rad = camber::angle_of(grid.direction)})
            .value();

    constexpr float dt_s = 1.0f / 60;
    camber::Driver driver;
    while (driver.progress().laps < 2 && world.time_s() < 300) {
        world.set_controls(id, driver.drive(plan, world.telemetry(id).value(), dt_s));
        world.step(dt_s);
    }

    std::printf("best lap %.2f s, planned %.2f s\n", driver.progress().best_lap_s, plan.lap_time_s());
    return driver.progress().laps == 2 ? 0 : 1;
}
