// A car runs through a checkpoint and into a parked one, and the game hears of both.

#include <cstdio>

#include "camber/world.h"

int main() {
    constexpr std::uint64_t player = 1;
    constexpr std::uint64_t parked = 2;
    constexpr std::uint64_t checkpoint = 3;

    camber::World world;
    world.spawn(camber::Car{}, {.speed_mps = 15, .tag = player}).value();
    world.spawn(camber::Car{}, {.position_m = {30, 0.8}, .heading_rad = 0.4f, .tag = parked}).value();
    world.spawn(camber::Car{}, {.position_m = {15, 0}, .filter = camber::ghost}).value();
    world.add_sensor({.outline_m = {{10, -5}, {11, -5}, {11, 5}, {10, 5}}, .tag = checkpoint}).value();

    int crashes = 0;
    while (world.time_s() < 4) {
        world.step(1.0f / 60);
        for (const camber::ContactEvent& hit : world.events().contacts) {
            std::printf("%.0f N·s at (%.1f, %.1f)\n", hit.impulse_ns, hit.point_m.x, hit.point_m.y);
            if (hit.other == camber::Obstacle::vehicle && hit.other_tag == parked) ++crashes;
        }
        for (const camber::SensorEvent& visit : world.events().sensors) {
            if (visit.entered && visit.sensor_tag == checkpoint) std::printf("checkpoint\n");
        }
    }
    return crashes > 0 ? 0 : 1;
}
