// One car takes a bend through all nine models, and carries on from where each leaves it.

#include <cstdio>
#include <string>

#include "camber/io/car_file.h"
#include "camber/world.h"

namespace {

void report(const camber::Telemetry& now) {
    const std::string name(camber::model_name(now.model));
    std::printf("%-9s %5.1f m/s forward, %4.1f m/s sideways\n", name.c_str(), now.forward_speed_mps,
                now.lateral_speed_mps);
}

}  // namespace

int main() {
    camber::World world;
    const auto car = world.spawn(camber::load_car("roadster").value(), {.speed_mps = 15}).value();
    world.set_controls(car, {.throttle = 0.25f, .steer = 0.05f});

    for (const camber::Model model : camber::all_models()) {
        world.set_model(car, model);
        for (int tick = 0; tick < 30; ++tick) world.step(1.0f / 60);
        report(world.telemetry(car).value());
    }
}
