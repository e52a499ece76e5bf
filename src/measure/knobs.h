#pragma once

#include <optional>
#include <vector>

#include "camber/fit.h"

// The settings that govern each target, in each model.

namespace camber::proving {

using Target = Figure Targets::*;

class Tuner;

/// A few settings that are scaled together, by one factor.
struct Knob {
    void (*turn)(Tuner& tuner, float factor);
    float least;
    float most;
    Target leaves_to = nullptr;  ///< It would upset this target, so it is not used beside it.
};

/// In order of preference: the plainest change first.
[[nodiscard]] std::vector<Knob> knobs_for(Target target, Model model);

/// Empty if that would take a setting out of its range.
[[nodiscard]] std::optional<Car> turned(const Subject& subject, const Knob& knob, float factor);

}  // namespace camber::proving
