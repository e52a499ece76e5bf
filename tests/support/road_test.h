#pragma once

#include <algorithm>
#include <cmath>

#include "support/rig.h"

// What a magazine would measure, with any model.

namespace camber::test {

/// Holds a speed with the throttle, and returns the controls that do it.
inline Controls cruise(Rig& rig, float speed_mps, float steer, double seconds) {
    Controls controls{.steer = steer};
    float trim = 0;
    for (long steps = std::lround(seconds * rig.rate_hz); steps > 0; --steps) {
        const float lacking_mps = speed_mps - static_cast<float>(rig.speed());
        trim = std::clamp(trim + 0.1f * lacking_mps / rig.rate_hz, 0.0f, 1.0f);
        controls.throttle = std::clamp(trim + 0.2f * lacking_mps, 0.0f, 1.0f);
        rig.step(controls);
    }
    return controls;
}

inline double zero_to_100_s(const Car& car, Model model) {
    Rig rig(car, {.model = model});
    while (rig.speed() < 100 / 3.6 && rig.world.time_s() < 200) rig.step({.throttle = 1});
    return rig.world.time_s();
}

inline double flat_out_mps(const Car& car, Model model) {
    Rig rig(car, {.model = model});
    rig.drive({.throttle = 1}, 200);
    return rig.speed();
}

/// Of the path of the center of mass, at full lock and 2 m/s.
inline double turning_radius_m(const Car& car, Model model) {
    Rig rig(car, {.model = model, .speed_mps = 2});
    if (model == Model::kinematic) {
        rig.drive({.throttle = 2 / *complete(car)->kinematic.max_forward_speed_mps, .steer = 1}, 1);
    } else {
        cruise(rig, 2, 1, 20);
    }
    return rig.speed() / rig.now().yaw_rate_radps;
}

}  // namespace camber::test
