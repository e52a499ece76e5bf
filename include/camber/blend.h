#pragma once

#include "camber/geometry.h"
#include "camber/telemetry.h"
#include "camber/view2d.h"

// Poses between two steps, for drawing only. A share of 0 gives `before`, and 1 gives `after`.

namespace camber {

[[nodiscard]] Pose blend(const Pose& before, const Pose& after, float share);
[[nodiscard]] Pose2 blend(const Pose2& before, const Pose2& after, float share);

/// Puts the wheel on `body`, which is the car's blended pose. The wheel's spin and the length of the step
/// tell how far it rolled, even when that is over half a turn. Forces and slip are those of `after`.
[[nodiscard]] Wheel blend(const Wheel& before, const Wheel& after, float share, const Pose& body,
                          float step_s);

}  // namespace camber
