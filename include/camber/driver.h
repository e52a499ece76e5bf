#pragma once

#include <memory>

#include "camber/capability.h"
#include "camber/car.h"
#include "camber/path.h"
#include "camber/result.h"
#include "camber/telemetry.h"
#include "camber/vehicle.h"

namespace camber {

struct PlanOptions {
    float grip_share = 0.9f;                ///< How much of its tires' grip the car may use; 0.05 to 1.
    float speed_limit_mps = max_speed_mps;  ///< Above 0.
};

struct PlanData;

/// How fast one car can go at each point of one path. An open path ends at rest.
/// It never changes and is cheap to copy, so all the drivers of that car can share it.
class Plan {
public:
    static Result<Plan> create(const Path& path, const Car& car, const PlanOptions& options = {});
    static Result<Plan> create(const Path& path, const Capability& car, const PlanOptions& options = {});

    [[nodiscard]] const Path& path() const;
    [[nodiscard]] float speed_mps(double distance_m) const;
    /// Of a flying lap, or of an open path from end to end.
    [[nodiscard]] double lap_time_s() const;

private:
    friend class Driver;
    explicit Plan(std::shared_ptr<const PlanData> data);
    std::shared_ptr<const PlanData> data_;
};

/// How a driver is getting on. A lap runs from one crossing of the path's start to the next.
struct Progress {
    double distance_m = 0;  ///< Along the path, from 0 to its length.
    float offset_m = 0;     ///< From the path; positive is to the left.
    float planned_speed_mps = 0;
    double time_s = 0;           ///< Since the driver began.
    double race_distance_m = 0;  ///< Over all laps; negative before the first crossing.
    int laps = 0;                ///< Completed.
    double lap_began_s = 0;      ///< When the car last crossed the line.
    double last_lap_s = 0;       ///< 0 until a lap is complete.
    double best_lap_s = 0;       ///< 0 until a lap is complete.
};

/// Drives one car to a plan, with the controls that a player has. It is plain data: copy it to save it.
class Driver {
public:
    /// The controls for a step of `dt_s` that starts from `now`; if that is not above 0, the present ones.
    /// The first call finds the car on the path, so after a teleport or a change of path, start a new driver.
    Controls drive(const Plan& plan, const Telemetry& now, float dt_s);

    /// As of the last call to `drive`.
    [[nodiscard]] const Progress& progress() const { return progress_; }

private:
    PathPlace keep_track(const Path& path, const Telemetry& now);
    void time_laps(double lap_m, double moved_m);
    void learn_trim(Vec2 velocity_mps, float asked_mps2, float cornering_mps2);
    void ease_pedals(float wanted_mps2, float cornering_mps2, float dt_s);

    Progress progress_{};
    int laps_begun_ = 0;
    float last_dt_s_ = 0;  ///< 0 until the first call.
    Vec2 last_velocity_mps_{};
    float last_asked_mps2_ = 0;  ///< Sideways.
    float trim_mps2_ = 0;        ///< How much less the car has been turning than it was asked to.
    float push_mps2_ = 0;        ///< The forward force that the pedals are set for.
};

}  // namespace camber
