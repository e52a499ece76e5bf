#pragma once

#include "camber/car.h"
#include "camber/telemetry.h"
#include "math/block.h"

namespace camber {

/// The strengths that most cars need on every sub-step. The others stay with the car.
template <class T>
struct AssistTuning {
    T abs, traction_control, stability_control;
    T has_others;  ///< 1 if it has counter-steer, air control, sticking or self-righting.
};

/// As the last sub-step left it.
template <class T>
struct AssistState {
    T added_steer;  ///< To the driver's.
    T drifting;     ///< 1 while the drift assist has the car, and falling to 0 as it hands back.
    T lights;       ///< The sum of a `Light` for each assist that acted.
};

enum class Light {
    abs = 1,
    traction_control = 2,
    stability_control = 4,
    counter_steer = 8,
    drift = 16,
    air_control = 32,
    sticking = 64,
    self_righting = 128,
};

void tune_assists(AssistTuning<Lane>& tuning, const Assists& assists);

/// For a car that has just been placed.
void reset(AssistState<Lane>& state);

[[nodiscard]] float assisted_steer(float steer, const AssistState<Lane>& state);
[[nodiscard]] AssistLights lights_of(const AssistState<Lane>& state);

}  // namespace camber
