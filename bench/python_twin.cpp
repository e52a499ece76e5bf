// The loop that python_bench.py times from Python, in C++. It runs a block of steps for each line of input,
// and answers with its CPU time and the world's hash.

#include <ctime>
#include <iostream>
#include <vector>

#include "camber/world.h"

int main() {
    using namespace camber;
    std::size_t count = 0;
    std::string model;
    std::cin >> count >> model;

    std::vector<Spawn> spawns;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / 64;
        spawns.push_back(
            {.model = find_model(model).value(),
             .position_m = {100.0 * static_cast<double>(i % 64), 100.0 * static_cast<double>(row)}});
    }
    World world;
    std::vector<VehicleId> ids(count);
    world.spawn(Car{}, spawns, ids).value();
    std::vector<Controls> controls(count, {.throttle = 0.5f});
    std::vector<Pose> poses(count);

    for (int steps = 0; std::cin >> steps;) {
        const std::clock_t began = std::clock();
        for (int step = 0; step < steps; ++step) {
            for (Controls& each : controls) each.steer = static_cast<float>(step % 8) / 16;
            world.set_controls(ids, controls).value();
            world.step(1.0f / 60).value();
            world.pose(ids, poses).value();
        }
        const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
        std::cout << seconds << ' ' << world.hash() << '\n' << std::flush;
    }
}
