#pragma once

#include "models/traction.h"
#include "parts/strut.h"

namespace camber {

struct FullRecords {
    template <class T>
    struct State {
        PowertrainState<T> power;
        AssistState<T> assists;
    };
    template <class T>
    struct AxleState {
        WheelState<T> wheels;
        Sides<T> compression_m;
    };
    template <class T>
    struct Tuning {
        TractionTuning<T> traction;
        AssistTuning<T> assists;
        T strut_inverse_mass;
    };
    template <class T>
    struct AxleTuning {
        WheelTuning<T> wheels;
        T droop_z_m;  ///< The hub at full droop, above the center of mass.
        Strut<T> strut;
    };
};

/// Zero for a ray.
[[nodiscard]] inline float round_radius_m(const Wheels& wheels) {
    return wheels.shape == WheelShape::round ? *wheels.radius_m : 0;
}

[[nodiscard]] StepKernel full_kernel(SimdTarget target);

}  // namespace camber
