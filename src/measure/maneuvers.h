#pragma once

#include <span>
#include <vector>

#include "heat.h"

// Each maneuver enters its runs in a heat. Once that has run, their results are in `test`.

namespace camber::proving {

using Maneuver = void (*)(Heat& heat, Measurement& test);

// The first heat, which finds the speed and the room that the others can use.
void enter_sprint_to_100(Heat& heat, Measurement& test);
void enter_turning_circle(Heat& heat, Measurement& test);

void enter_slow_sprint(Heat& heat, Measurement& test);
void enter_top_speed(Heat& heat, Measurement& test);
void enter_quarter_mile(Heat& heat, Measurement& test);
void enter_braking(Heat& heat, Measurement& test);
void enter_gentler_braking(Heat& heat, Measurement& test);
void enter_coasting(Heat& heat, Measurement& test);
void enter_reversing(Heat& heat, Measurement& test);
void enter_reverse_circle(Heat& heat, Measurement& test);
void enter_snow_straights(Heat& heat, Measurement& test);
void enter_skid_pad(Heat& heat, Measurement& test);
void enter_snow_skid_pad(Heat& heat, Measurement& test);
void enter_step_steer(Heat& heat, Measurement& test);
void enter_swerves(Heat& heat, Measurement& test);
void enter_slalom(Heat& heat, Measurement& test);
void enter_wall(Heat& heat, Measurement& test);
void enter_rollover(Heat& heat, Measurement& test);

/// It needs a heat of finer steps.
void enter_ride(Heat& heat, Measurement& test);
inline constexpr float ride_step_s = 1.0f / 480;

/// Leaves the end of the run in `result`, if the car gets there.
void enter_run(Heat& heat, const Measurement& test, const StraightRun& run, std::optional<Timing>& result,
               Point2 from_m = {});

/// The first heat, and then a heat of the maneuvers given.
Result<std::vector<Measurement>> measure_only(std::span<const Subject> subjects,
                                              std::span<const Maneuver> maneuvers);

/// Keeps the ends, and about as many points between them as a plot can show.
[[nodiscard]] Curve thinned(const Curve& curve);

}  // namespace camber::proving
