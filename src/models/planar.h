#pragma once

#include "models/traction.h"

namespace camber {

struct PlanarRecords {
    template <class T>
    struct State {
        PowertrainState<T> power;
        AssistState<T> assists;
        /// As in a `Burden`: the tire forces' part, a moment behind them.
        T pitch_nm, roll_nm;
    };
    template <class T>
    struct AxleState {
        WheelState<T> wheels;
    };
    template <class T>
    struct Tuning {
        TractionTuning<T> traction;
        AssistTuning<T> assists;
        T mass_kg;
        T height_m;  ///< Of the center of mass.
    };
    /// Each wheel's load is linear in the burden, as it would be on the car's springs.
    template <class T>
    struct AxleTuning {
        WheelTuning<T> wheels;
        T base_load_n;
        Sides<T> load_per_weight;
        T load_per_pitch, left_load_per_roll;
    };
};

[[nodiscard]] StepKernel planar_kernel(SimdTarget target);

}  // namespace camber
