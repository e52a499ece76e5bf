#pragma once

// Computer drivers. Paths, skills and plans never change, so any number of drivers can share them.

#include "camber/c/world.h"

// ---- Paths

typedef struct camber_path camber_path;

typedef struct camber_path_point {
    camber_point2 position_m;
    camber_vec2 direction;  ///< Of travel, as a unit vector.
    float curvature_per_m;  ///< Positive bends left.
} camber_path_point;

/// The point of a path that lies beside some place.
typedef struct camber_path_place {
    double distance_m;  ///< Along the path.
    float offset_m;     ///< Of the place from the path; positive is to the left.
    camber_path_point point;
} camber_path_place;

/// A smooth curve from the first point to the last.
CAMBER_API camber_status camber_path_open(const camber_point2* points_m, size_t count, camber_path** path);
/// Once around, and back to the first point.
CAMBER_API camber_status camber_path_closed(const camber_point2* points_m, size_t count, camber_path** path);
/// A line that eases a track's bends, within `road_share` of the way from its middle to each edge; try 0.5.
CAMBER_API camber_status camber_driving_line(const camber_track* track, float road_share, camber_path** path);
/// The same curve on a road whose edges lie so far to each side, which a driver may use to pass.
CAMBER_API camber_status camber_path_with_room(const camber_path* path, float right_m, float left_m,
                                               camber_path** wider);

CAMBER_API camber_status camber_path_length(const camber_path* path, double* length_m);
/// Evenly spaced points from the start to the end. They last as long as the path.
CAMBER_API camber_status camber_path_samples(const camber_path* path, const camber_path_point** points,
                                             size_t* count);
/// A closed path wraps around, and an open one stops at its ends.
CAMBER_API camber_status camber_path_at(const camber_path* path, const double* distances_m, size_t count,
                                        camber_path_point* points);
/// Searches the whole path. Where it crosses itself, the heading picks the branch.
CAMBER_API camber_status camber_path_find(const camber_path* path, const camber_point2* at_m,
                                          float heading_rad, camber_path_place* place);
/// Slides along the path from a known distance, so it is quick and keeps to one branch.
CAMBER_API camber_status camber_path_follow(const camber_path* path, const camber_point2* at_m,
                                            double from_distance_m, camber_path_place* place);

// ---- Plans

/// What a driver knows of one car, whatever the path.
typedef struct camber_skill camber_skill;
/// How fast one car can go at each point of one path.
typedef struct camber_plan camber_plan;

typedef struct camber_plan_options {
    camber_model model;  ///< The one whose grip, power and brakes are planned for.
    float grip_share;    ///< How much of its grip the car may use.
    float speed_limit_mps;
} camber_plan_options;

/// A limit on a stretch of a path.
typedef struct camber_speed_limit {
    double from_m, to_m;
    float speed_mps;
} camber_speed_limit;

CAMBER_API camber_status camber_default_plan_options(camber_plan_options* options);
CAMBER_API camber_status camber_default_speed_limit(camber_speed_limit* limit);

/// Null options take the defaults.
CAMBER_API camber_status camber_skill_create(const camber_car* car, const camber_plan_options* options,
                                             camber_skill** skill);
CAMBER_API camber_status camber_plan_create(const camber_path* path, const camber_skill* skill,
                                            const camber_speed_limit* limits, size_t limit_count,
                                            camber_plan** plan);
CAMBER_API camber_status camber_plan_speed(const camber_plan* plan, double distance_m, float* speed_mps);
CAMBER_API camber_status camber_plan_lap_time(const camber_plan* plan, double* lap_time_s);

// ---- Drivers

typedef struct camber_driver camber_driver;
/// Finds what is near each vehicle of a fleet.
typedef struct camber_traffic camber_traffic;

/// Anything that a driver must not hit, as a rectangle on the ground.
typedef struct camber_footprint {
    camber_point2 position_m;  ///< Of its middle.
    float heading_rad;
    camber_vec2 velocity_mps;
    camber_vec2 size_m;  ///< Its length along the heading, and its width.
} camber_footprint;

/// A lap runs from one crossing of the path's start to the next.
typedef struct camber_progress {
    double distance_m;  ///< Along the path.
    float offset_m;     ///< From the path; positive is to the left.
    float planned_speed_mps;
    double time_s;           ///< Since the driver began on this path.
    double race_distance_m;  ///< Over all laps; negative before the first crossing.
    int32_t laps;            ///< Completed.
    double lap_began_s;
    double last_lap_s, best_lap_s;  ///< 0 until a lap is complete.
} camber_progress;

CAMBER_API camber_status camber_default_footprint(camber_footprint* footprint);
CAMBER_API camber_status camber_driver_create(camber_driver** driver);
CAMBER_API camber_status camber_traffic_create(camber_traffic** traffic);

/// Sets a whole fleet's controls for a step of `dt_s`: each vehicle has an entry in `drivers` and in `plans`.
/// One with a null driver, such as a player's, is left alone. With null traffic, drivers see nobody.
CAMBER_API camber_status camber_world_drive(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                            camber_driver* const* drivers, const camber_plan* const* plans,
                                            camber_traffic* traffic, float dt_s);

/// One car's controls for a step of `dt_s`. `stop_at_m`, unless null, is a red light along the path.
CAMBER_API camber_status camber_driver_drive(camber_driver* driver, const camber_plan* plan,
                                             const camber_telemetry* now, float dt_s,
                                             const camber_footprint* others, size_t other_count,
                                             const double* stop_at_m, camber_controls* controls);
/// Chases a target across open ground, to stay `gap_m` from it. A negative gap rams it.
CAMBER_API camber_status camber_driver_pursue(camber_driver* driver, const camber_skill* skill,
                                              const camber_telemetry* now, float dt_s,
                                              const camber_footprint* target, float gap_m,
                                              camber_controls* controls);
CAMBER_API camber_status camber_driver_progress(const camber_driver* driver, camber_progress* progress);
