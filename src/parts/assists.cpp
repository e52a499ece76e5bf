#include "parts/assists.h"

#include <algorithm>

namespace camber {

void tune_assists(AssistTuning<Lane>& tuning, const Assists& assists) {
    tuning.abs = *assists.abs;
    tuning.traction_control = *assists.traction_control;
    tuning.stability_control = *assists.stability_control;
    const float others =
        *assists.counter_steer + *assists.air_control + *assists.sticking + *assists.self_righting;
    tuning.has_others = others > 0 ? 1 : 0;
}

void reset(AssistState<Lane>& state) { state.added_steer = state.drifting = state.lights = 0; }

float assisted_steer(float steer, const AssistState<Lane>& state) {
    return std::clamp(steer + state.added_steer, -1.0f, 1.0f);
}

AssistLights lights_of(const AssistState<Lane>& state) {
    const auto lights = static_cast<unsigned>(std::clamp<float>(state.lights, 0, 255));
    const auto on = [&](Light light) { return (lights & static_cast<unsigned>(light)) != 0; };
    return {.abs = on(Light::abs),
            .traction_control = on(Light::traction_control),
            .stability_control = on(Light::stability_control),
            .counter_steer = on(Light::counter_steer),
            .drift = on(Light::drift),
            .air_control = on(Light::air_control),
            .sticking = on(Light::sticking),
            .self_righting = on(Light::self_righting)};
}

}  // namespace camber
