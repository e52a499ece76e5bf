#pragma once

#include "camber/vehicle.h"
#include "models/body.h"

// Blows and forces on one body.

namespace camber {

/// A 2D body takes only the part that lies in its plane.
void apply(const Impulse& impulse, Common<Lane>& vehicle, bool flat);
void apply(const Force& force, Common<Lane>& vehicle, bool flat);

}  // namespace camber
