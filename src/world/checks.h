#pragma once

#include <cstddef>

#include "camber/result.h"
#include "camber/scenery.h"
#include "camber/vehicle.h"

// What the world accepts from a game. The ranges are far beyond any use, and keep all arithmetic finite.

namespace camber {

Status check(Model model);
Status check(const Spawn& spawn);
Status check(const Placement& placement);
Status check(const Motion& motion);
Status check(const Controls& controls);
Status check(const WheelControls& controls);
Status check(const Force& force);
Status check(const Impulse& impulse);
Status check(const Load& load);
Status check(const Multipliers& multipliers);
Status check(const Wall& wall);
Status check(const Zone& zone);
Status check(const Sensor& sensor);
Status check(const Platform& platform);
Status check(const Playfield& playfield);
Status check(const Grab& grab);

Status check_place(const char* name, Point2 position_m);
Status check_vector(const char* name, Vec3 vector, double limit);
Status check_gravity(Vec3 gravity_mps2);

/// Says which entry of a bulk call an error is about, if there was more than one.
[[nodiscard]] Error about_entry(Error error, std::size_t index, std::size_t count);

}  // namespace camber
