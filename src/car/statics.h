#pragma once

#include <cstddef>

#include "camber/car.h"
#include "car/mass.h"

// How a complete car stands on its springs.

namespace camber {

/// What the wheels carry together, about the unladen center of mass.
struct Burden {
    float weight_n = 0;
    float pitch_nm = 0;  ///< Σ load × distance ahead
    float roll_nm = 0;   ///< Σ load × distance to the left
};

/// How far the body is from its unladen rest.
struct Stance {
    float sink_m = 0;
    float pitch_rad = 0;
    float roll_rad = 0;
};

/// `felt_gravity_mps2` is gravity less the car's acceleration, in body axes.
[[nodiscard]] Burden burden_of(const Car& car, const MassProperties& mass, Vec3 felt_gravity_mps2);

/// The stance in which linear springs, without stops, carry a change of burden.
[[nodiscard]] Stance deflection(const Car& car, const Burden& change);

/// The stance under a whole burden, within the suspension's travel.
[[nodiscard]] Stance stance_under(const Car& car, const Burden& burden);

/// `side` is 1 for an axle's left wheel and -1 for its right.
[[nodiscard]] float added_compression_m(const Axle& axle, float side, const Stance& stance);
[[nodiscard]] float added_load_n(const Axle& axle, float side, const Stance& stance);

/// From full droop, unladen. A spring too soft for its travel is preloaded, to leave room for bumps.
[[nodiscard]] float rest_compression_m(const Car& car, std::size_t axle);

}  // namespace camber
