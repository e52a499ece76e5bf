#pragma once

// Vehicles, and the ground and walls around them.
// Each call on vehicles takes `count` ids and as many values, and checks them all before it writes any.

#include "camber/c/ground.h"
#include "camber/c/host.h"
#include "camber/c/vehicle.h"

typedef struct camber_world camber_world;

typedef void (*camber_range_job)(const void* job, size_t begin, size_t end);
/// Calls `run(job, begin, end)` on ranges that cover 0 to `count` once, on any threads, and returns when
/// all are done. An item is a microsecond or two of work.
typedef void (*camber_parallel_for)(void* user, size_t count, camber_range_job run, const void* job);

typedef struct camber_world_options {
    camber_vec3 gravity_mps2;
    uint8_t sleep;                     ///< Whether vehicles at rest are left out of a step.
    const camber_ground* ground;       ///< Null is level, endless road.
    const char* simd;                  ///< One of `camber_available_simd`; null takes the fastest.
    camber_parallel_for parallel_for;  ///< Null runs on the caller's thread. Camber starts no threads.
    void* user;                        ///< The first argument of every callback.
    camber_find_ground find_ground;    ///< Unless null, it answers for the wheels in place of `ground`.
    const camber_host* host;           ///< Unless null, it owns the bodies. The struct is copied.
} camber_world_options;

CAMBER_API camber_status camber_default_world_options(camber_world_options* options);
/// The instruction sets that can run here, the fastest first.
CAMBER_API camber_status camber_available_simd(const char* const** names, size_t* count);

/// Null options take the defaults.
CAMBER_API camber_status camber_world_create(const camber_world_options* options, camber_world** world);
/// Advances by any time from 0 to 60 s, in equal sub-steps.
CAMBER_API camber_status camber_world_step(camber_world* world, float dt_s);
/// After a host's own step, takes the motion that its bodies really have. It changes no later step.
CAMBER_API camber_status camber_world_follow_host(camber_world* world);
CAMBER_API camber_status camber_world_time(const camber_world* world, double* time_s);
/// Lends the name of the instruction set in use.
CAMBER_API camber_status camber_world_simd(const camber_world* world, const char** name);

// ---- Coming and going

CAMBER_API camber_status camber_world_spawn(camber_world* world, const camber_car* car,
                                            const camber_spawn* spawns, size_t count, camber_vehicle_id* ids);
CAMBER_API camber_status camber_world_clone(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                            camber_vehicle_id* clones);
CAMBER_API camber_status camber_world_remove(camber_world* world, const camber_vehicle_id* ids, size_t count);
CAMBER_API camber_status camber_world_contains(const camber_world* world, const camber_vehicle_id* ids,
                                               size_t count, uint8_t* contained);
CAMBER_API camber_status camber_world_vehicle_count(const camber_world* world, size_t* count);
/// Lends the ids of all vehicles.
CAMBER_API camber_status camber_world_vehicles(const camber_world* world, const camber_vehicle_id** ids,
                                               size_t* count);

// ---- Driving, pushing and moving

CAMBER_API camber_status camber_world_set_controls(camber_world* world, const camber_vehicle_id* ids,
                                                   size_t count, const camber_controls* controls);
CAMBER_API camber_status camber_world_set_wheel_controls(camber_world* world, const camber_vehicle_id* ids,
                                                         size_t count, const camber_wheel_controls* controls);
CAMBER_API camber_status camber_world_apply_force(camber_world* world, const camber_vehicle_id* ids,
                                                  size_t count, const camber_force* forces);
CAMBER_API camber_status camber_world_apply_impulse(camber_world* world, const camber_vehicle_id* ids,
                                                    size_t count, const camber_impulse* impulses);
/// Null grabs let go.
CAMBER_API camber_status camber_world_set_grab(camber_world* world, const camber_vehicle_id* ids,
                                               size_t count, const camber_grab* grabs);
/// Null gravities return the vehicles to the world's.
CAMBER_API camber_status camber_world_set_vehicle_gravity(camber_world* world, const camber_vehicle_id* ids,
                                                          size_t count, const camber_vec3* gravities_mps2);
CAMBER_API camber_status camber_world_teleport(camber_world* world, const camber_vehicle_id* ids,
                                               size_t count, const camber_placement* placements);
/// Sets the body alone: wheels and engine turn as before.
CAMBER_API camber_status camber_world_set_motion(camber_world* world, const camber_vehicle_id* ids,
                                                 size_t count, const camber_motion* motions);
CAMBER_API camber_status camber_world_set_velocity(camber_world* world, const camber_vehicle_id* ids,
                                                   size_t count, const camber_vec3* velocities_mps);
CAMBER_API camber_status camber_world_set_wheel_spin(camber_world* world, const camber_vehicle_id* ids,
                                                     size_t count, const camber_wheel_spin* spins);
CAMBER_API camber_status camber_world_set_state(camber_world* world, const camber_vehicle_id* ids,
                                                size_t count, const camber_vehicle_state* states);

// ---- Changing live vehicles

/// Gives them all one car's figures while they drive on.
CAMBER_API camber_status camber_world_retune(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                             const camber_car* car);
CAMBER_API camber_status camber_world_set_model(camber_world* world, const camber_vehicle_id* ids,
                                                size_t count, const camber_model* models);
CAMBER_API camber_status camber_world_set_multipliers(camber_world* world, const camber_vehicle_id* ids,
                                                      size_t count, const camber_multipliers* multipliers);
CAMBER_API camber_status camber_world_set_filter(camber_world* world, const camber_vehicle_id* ids,
                                                 size_t count, const camber_filter* filters);
CAMBER_API camber_status camber_world_add_load(camber_world* world, const camber_vehicle_id* ids,
                                               size_t count, const camber_load* loads);
CAMBER_API camber_status camber_world_clear_loads(camber_world* world, const camber_vehicle_id* ids,
                                                  size_t count);

// ---- Reading

/// Where to draw the bodies: in an engine's axes and units, or with null axes in Camber's.
CAMBER_API camber_status camber_world_pose(const camber_world* world, const camber_vehicle_id* ids,
                                           size_t count, const camber_axes* axes, camber_pose* poses);
CAMBER_API camber_status camber_world_pose_2d(const camber_world* world, const camber_vehicle_id* ids,
                                              size_t count, camber_pose2* poses);
CAMBER_API camber_status camber_world_motion(const camber_world* world, const camber_vehicle_id* ids,
                                             size_t count, camber_motion* motions);
CAMBER_API camber_status camber_world_telemetry(const camber_world* world, const camber_vehicle_id* ids,
                                                size_t count, camber_telemetry* telemetries);
CAMBER_API camber_status camber_world_state(const camber_world* world, const camber_vehicle_id* ids,
                                            size_t count, camber_vehicle_state* states);
/// Writes each vehicle's wheels in turn, and fails if they are more than `room`. Axes, unless null, convert
/// `pose`, `hub_m`, `contact_m` and `normal`.
CAMBER_API camber_status camber_world_wheels(const camber_world* world, const camber_vehicle_id* ids,
                                             size_t count, const camber_axes* axes, camber_wheel* wheels,
                                             size_t room, size_t* written);
/// Makes a copy of a vehicle's car, complete.
CAMBER_API camber_status camber_world_car(const camber_world* world, const camber_vehicle_id* id,
                                          camber_car** car);

// ---- Rollback

typedef struct camber_snapshot camber_snapshot;

/// An empty one. Saving into it again and again reuses its memory.
CAMBER_API camber_status camber_snapshot_create(camber_snapshot** snapshot);
CAMBER_API camber_status camber_world_save(const camber_world* world, camber_snapshot* snapshot);
/// Puts back vehicles, ids, scenery, gravity and time. The snapshot must be of the same ground.
CAMBER_API camber_status camber_world_restore(camber_world* world, const camber_snapshot* snapshot);

/// Lends bytes for a file or a network: the whole world or, unless `since` is null, what has changed since.
CAMBER_API camber_status camber_world_to_bytes(const camber_world* world, const camber_snapshot* since,
                                               const uint8_t** bytes, size_t* size);
/// Refuses bytes that are damaged, or of another ground or simulation version.
CAMBER_API camber_status camber_world_restore_bytes(camber_world* world, const uint8_t* bytes, size_t size);

/// A digest of all vehicles, which is the same on every platform and in every language.
CAMBER_API camber_status camber_world_hash(const camber_world* world, uint64_t* hash);
CAMBER_API camber_status camber_world_hash_vehicles(const camber_world* world, const camber_vehicle_id* ids,
                                                    size_t count, uint64_t* hash);
