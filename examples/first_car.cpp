// The least that drives a car.

#include <cstdio>

#include "camber/io/car_file.h"
#include "camber/world.h"

int main() {
    camber::World world;
    const auto car = world.spawn(camber::load_car("roadster").value(), {.speed_mps = 20}).value();
    for (int tick = 0; tick < 120; ++tick) {
        world.set_controls(car, {.throttle = 0.5f, .steer = 0.1f});
        world.step(1.0f / 60);
    }
    const camber::Pose pose = world.pose(car).value();
    std::printf("the car is at (%.1f, %.1f)\n", pose.position_m.x, pose.position_m.y);
}
