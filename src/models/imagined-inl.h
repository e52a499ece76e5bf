// What a kernel does for imagined wheels and gears.

#if defined(CAMBER_MODELS_IMAGINED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_IMAGINED_INL_H
#undef CAMBER_MODELS_IMAGINED_INL_H
#else
#define CAMBER_MODELS_IMAGINED_INL_H
#endif

#include "math/vector-inl.h"
#include "models/imagined.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Once a sub-step.
HWY_INLINE void imagine(ImaginedState<Cell>& state, const Pedals<Cell>& pedals, Lanes forward_mps,
                        float h_s) {
    constexpr float demand_falls_per_s = 0.4f;
    const Lanes rolled_m = forward_mps * h_s;
    accumulate(state.free_wheels.distance_m, state.free_wheels.remainder_m, rolled_m);
    accumulate(state.handbraked_wheels.distance_m, state.handbraked_wheels.remainder_m,
               rolled_m * (1.0f - pedals.handbrake));
    state.demand = max(state.demand - demand_falls_per_s * h_s, abs(pedals.throttle));
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
