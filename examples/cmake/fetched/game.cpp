// A car with nothing but the core: no files, and no exceptions.

#include <camber/world.h>

#include <cstdio>

int main() {
    camber::World world;
    const camber::VehicleId car = world.spawn({.mass_kg = 1100, .drive = camber::Drive::rear}).value();
    world.set_controls(car, {.throttle = 1});
    world.step(5);
    const float speed_mps = world.telemetry(car)->forward_speed_mps;
    std::printf("%.1f m/s after 5 s\n", speed_mps);
    return speed_mps > 10 ? 0 : 1;
}
