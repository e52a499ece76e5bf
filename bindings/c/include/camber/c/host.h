#pragma once

// Ground that the game keeps itself, and physics engines that own the bodies. Both go in a world's options.
// Callbacks run on the caller's thread, in Camber's axes, and are refused if they call their world.

#include "camber/c/ground.h"
#include "camber/c/vehicle.h"

// ---- Ground

/// Where one wheel feels for the ground, in world axes.
typedef struct camber_wheel_query {
    camber_vehicle_id vehicle;
    int32_t wheel;
    camber_point3 from_m;  ///< Where the ray, or the middle of the wheel, starts.
    camber_vec3 down;
    camber_vec3 axle;  ///< To the wheel's left.
    float radius_m;    ///< Zero asks for a ray. A ray will do for a round wheel too.
    float reach_m;     ///< To the farthest ground that counts. A round wheel moves its radius less.
} camber_wheel_query;

/// The first ground that a query meets.
typedef struct camber_wheel_ground {
    uint8_t found;
    uint8_t movable;  ///< It may start to move, so what stands on it keeps asking even at rest.
    camber_point3 point_m;
    camber_vec3 normal;
    camber_vec3 velocity_mps;  ///< Of the ground at the point.
    float inverse_mass;        ///< In 1/kg, along the normal. Zero for ground that nothing can push.
    camber_surface surface;
    uint64_t body;  ///< Yours; a `camber_reaction` returns it.
} camber_wheel_ground;

/// Answers for all wheels at once. The answers start as level road that is not found.
typedef void (*camber_find_ground)(void* user, const camber_wheel_query* queries, size_t count,
                                   camber_wheel_ground* answers);

// ---- Bodies

/// The body that a vehicle needs. Places are in body axes, from the origin of its pose.
typedef struct camber_chassis {
    float mass_kg;
    camber_vec3 inertia_kgm2;  ///< About the body's axes, through the center of mass.
    camber_vec3 center_of_mass_m;
    camber_vec3 hull_center_m, hull_half_size_m;  ///< The hull is a box.
    float friction, restitution;
} camber_chassis;

/// What makes a body useless to its vehicle, which is then removed.
typedef int32_t camber_body_fault;
enum {
    CAMBER_FAULT_NONE,
    CAMBER_FAULT_DESTROYED,
    CAMBER_FAULT_NOT_DYNAMIC,
    CAMBER_FAULT_NO_MASS,
    CAMBER_FAULT_OUT_OF_RANGE
};

/// A body as the host has it now.
typedef struct camber_host_body {
    camber_motion motion;
    uint8_t asleep;
    uint8_t on_wall;  ///< It touches something fixed.
    camber_body_fault fault;
} camber_host_body;

/// What to apply to a body throughout the host's next step: in world axes, at the center of mass.
typedef struct camber_host_push {
    camber_vec3 force_n, torque_nm;
    uint8_t keep_awake;  ///< Otherwise leave a body that is asleep alone, force and all.
} camber_host_push;

/// What a wheel does, throughout the host's next step, to ground that has an inverse mass.
typedef struct camber_reaction {
    camber_vehicle_id vehicle;
    uint64_t body;
    camber_point3 point_m;
    camber_vec3 force_n;
    uint8_t wake;  ///< Otherwise leave a body that is asleep alone.
} camber_reaction;

/// A physics engine, as a world sees it. Every callback is needed.
typedef struct camber_host {
    uint8_t flat;  ///< It knows only x, y and yaw.
    /// What the engine applies to a body by itself.
    void (*gravity)(void* user, camber_vec3* gravity_mps2);

    /// Any status but CAMBER_OK refuses the vehicle.
    camber_status (*add)(void* user, const camber_vehicle_id* id, const camber_chassis* chassis,
                         const camber_motion* motion);
    void (*remove)(void* user, const camber_vehicle_id* id);
    /// The body's origin stays where it is.
    void (*refit)(void* user, const camber_vehicle_id* id, const camber_chassis* chassis);
    /// The position is that of the center of mass.
    void (*place)(void* user, const camber_vehicle_id* id, const camber_pose* pose);
    void (*set_velocity)(void* user, const camber_vehicle_id* id, const camber_vec3* velocity_mps,
                         const camber_vec3* angular_velocity_radps);

    // In every step.
    void (*read)(void* user, const camber_vehicle_id* ids, size_t count, camber_host_body* bodies);
    void (*push)(void* user, const camber_vehicle_id* ids, size_t count, const camber_host_push* pushes,
                 const camber_reaction* reactions, size_t reaction_count);
} camber_host;
