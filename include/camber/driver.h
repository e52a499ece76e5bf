#pragma once

#include <optional>
#include <span>

#include "camber/driver_memory.h"
#include "camber/plan.h"
#include "camber/telemetry.h"
#include "camber/traffic.h"
#include "camber/vehicle.h"

namespace camber {

/// What a driver faces at this moment, besides its path.
struct Situation {
    std::span<const Footprint> others{};  ///< What is near, in any order, without the car itself.
    /// A line to stop the car's nose at, as a distance along the path: a red light. A car that can no longer
    /// stop there drives on.
    std::optional<double> stop_at_m{};
};

/// How a driver is getting on. A lap runs from one crossing of the path's start to the next.
struct Progress {
    double distance_m = 0;  ///< Along the path, from 0 to its length.
    float offset_m = 0;     ///< From the path; positive is to the left.
    float planned_speed_mps = 0;
    double time_s = 0;           ///< Since the driver began on this path.
    double race_distance_m = 0;  ///< Over all laps; negative before the first crossing.
    int laps = 0;                ///< Completed.
    double lap_began_s = 0;      ///< When the car last crossed the line.
    double last_lap_s = 0;       ///< 0 until a lap is complete.
    double best_lap_s = 0;       ///< 0 until a lap is complete.
};

/// Drives one car, with the controls that a player has. It is plain data: copy it to save it.
///
/// Each call gives the controls for a step of `dt_s` that starts from `now`; if that is not above 0, the
/// present ones. It allocates nothing.
class Driver {
public:
    /// Follows a plan. On a new path it finds the car and starts its progress afresh; after a teleport,
    /// start a new driver.
    Controls drive(const Plan& plan, const Telemetry& now, float dt_s, const Situation& situation = {});

    /// Chases a target across open ground, to stay `gap_m` from it. A negative gap rams it.
    Controls pursue(const Skill& skill, const Telemetry& now, float dt_s, const Footprint& target,
                    float gap_m = 2);

    /// As of the last call to `drive`.
    [[nodiscard]] const Progress& progress() const { return progress_; }

private:
    PathPlace keep_track(const PlanData& plan, const Telemetry& now);
    void time_laps(double lap_m, double moved_m);

    Progress progress_{};
    int laps_begun_ = 0;
    float last_dt_s_ = 0;
    double path_length_m_ = 0;  ///< With its middle, this tells one path from another. 0 is none.
    Point2 path_middle_m_{};
    DriverMemory memory_{};
};

}  // namespace camber
