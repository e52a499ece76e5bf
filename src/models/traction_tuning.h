#pragma once

#include <cstddef>

#include "models/traction.h"

// From a car's figures to the constants of its parts.

namespace camber {

void tune_traction(TractionTuning<Lane>& tuning, const Vehicle& vehicle, bool flat);
void tune_linkage(Linkage<Lane>& linkage, const Car& car, const Axle& axle);
void tune_wheels(WheelTuning<Lane>& tuning, const Vehicle& vehicle, std::size_t axle);

/// The like of `TractionTuning::tire_inverse_mass`, for pushes along the normal.
[[nodiscard]] float strut_inverse_mass(const Vehicle& vehicle);

}  // namespace camber
