// A drift button: held for four seconds, then let go.

#include <cmath>
#include <cstdio>

#include "camber/io/car_file.h"
#include "camber/world.h"

int main() {
    camber::World world;
    const auto car = world.spawn(camber::load_car("roadster").value(), {.speed_mps = 18}).value();

    for (int second = 1; second <= 6; ++second) {
        const bool button_held = second <= 4;
        world.set_controls(car, {.throttle = 1, .steer = 1, .drift = button_held ? 1.0f : 0.0f});
        world.step(1);

        const camber::Telemetry now = world.telemetry(car).value();
        const float slide_deg = std::atan2(-now.lateral_speed_mps, now.forward_speed_mps) * 180 / camber::pi;
        std::printf("%d s: sliding at %3.0f degrees%s\n", second, slide_deg,
                    now.assists.drift ? ", drift light on" : "");
    }
}
