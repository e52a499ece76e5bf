// A player drives past a long line of traffic, which is simulated in full only nearby.

#include <algorithm>
#include <array>
#include <cstdio>

#include "camber/level_of_detail.h"
#include "camber/view2d.h"
#include "camber/world.h"

int main() {
    camber::World world;
    const auto player = world.spawn(camber::Car{}, {.position_m = {0, 4}, .speed_mps = 30}).value();

    camber::LevelOfDetail detail;
    for (int i = 0; i < 1000; ++i) {
        const camber::Spawn spawn{
            .model = camber::Model::bicycle, .position_m = {20.0 * i, 0}, .speed_mps = 10};
        detail.enroll(world, world.spawn(camber::Car{}, spawn).value());
    }

    for (int tick = 0; tick < 300; ++tick) {
        const std::array points_of_interest_m{camber::pose_2d(world, player)->position_m};
        detail.update(world, points_of_interest_m);
        world.step(1.0f / 60);
    }

    const auto count = [&](camber::Model model) {
        const auto model_of = [&](camber::VehicleId id) { return world.telemetry(id)->model; };
        return static_cast<int>(std::ranges::count(world.vehicles(), model, model_of));
    };
    std::printf("%d full, %d planar, %d bicycle\n", count(camber::Model::full), count(camber::Model::planar),
                count(camber::Model::bicycle));
}
