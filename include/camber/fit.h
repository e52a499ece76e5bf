#pragma once

#include <string>
#include <vector>

#include "camber/measure.h"

// Tunes a car to figures from the proving ground. Link `camber::measure`.

namespace camber {

/// Each is the gauge of that name (measure.h). Empty ones are left to fall where they may.
struct Targets {
    Figure zero_to_100_s{};
    Figure top_speed_kmh{};
    Figure braking_100_to_0_m{};
    Figure skidpad_g{};
    Figure understeer_deg_per_g{};  ///< The balance: 0 is neutral, and below that the car oversteers.
};

struct FittedTarget {
    const Gauge* gauge = nullptr;
    float target = 0;
    Figure before{};
    Figure after{};
    bool met = false;        ///< Within 2%; for the balance, that or 0.02°/g.
    std::string obstacle{};  ///< If it is not met: what stands in the way, in plain words.
};

struct Fit {
    Car car{};  ///< As it was given, but for the few settings that were changed.
    std::vector<FittedTarget> targets{};
};

/// A target that cannot be reached is no error: the car comes as near as it can.
Result<Fit> fit(const Car& car, const Targets& targets, Model model = Model::full);

}  // namespace camber
