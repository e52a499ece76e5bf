#pragma once

// A world's surroundings: what can be added to them, what rays find in them, and what happened there.

#include "camber/c/world.h"

CAMBER_API camber_status camber_world_set_gravity(camber_world* world, const camber_vec3* gravity_mps2);
CAMBER_API camber_status camber_world_gravity(const camber_world* world, camber_vec3* gravity_mps2);

/// Makes another handle to the world's ground.
CAMBER_API camber_status camber_world_ground(const camber_world* world, camber_ground** ground);
/// As `camber_ground_at`, with platforms and zones.
CAMBER_API camber_status camber_world_ground_at(const camber_world* world, const camber_point2* places_m,
                                                const double* below_m, size_t count,
                                                camber_ground_sample* samples);

// ---- Walls, zones, platforms, sensors and the playfield

typedef struct camber_wall_id {
    uint32_t index, generation;
} camber_wall_id;

typedef struct camber_zone_id {
    uint32_t index, generation;
} camber_zone_id;

typedef struct camber_platform_id {
    uint32_t index, generation;
} camber_platform_id;

typedef struct camber_sensor_id {
    uint32_t index, generation;
} camber_sensor_id;

/// Upright, of any height, without thickness, and solid from both sides.
typedef struct camber_wall {
    camber_point2 from_m, to_m;
    float friction, restitution;
    uint64_t tag;
} camber_wall;

/// A box to drive on. It moves at its velocities whatever it meets, and carries what stands on it.
typedef struct camber_platform {
    camber_pose pose;  ///< Of its center.
    camber_vec3 size_m;
    camber_vec3 velocity_mps, angular_velocity_radps;  ///< In world axes.
    camber_surface surface;
    uint64_t tag;
} camber_platform;

/// A rectangle with frictionless edges that keeps vehicles inside.
typedef struct camber_playfield {
    camber_point2 min_m, max_m;
    float restitution;
} camber_playfield;

CAMBER_API camber_status camber_default_wall(camber_wall* wall);
CAMBER_API camber_status camber_default_platform(camber_platform* platform);
CAMBER_API camber_status camber_default_playfield(camber_playfield* playfield);

CAMBER_API camber_status camber_world_add_wall(camber_world* world, const camber_wall* wall,
                                               camber_wall_id* id);
CAMBER_API camber_status camber_world_remove_wall(camber_world* world, const camber_wall_id* id);

/// A polygon of ground with a surface of its own. Where zones overlap, the latest wins.
CAMBER_API camber_status camber_world_add_zone(camber_world* world, const camber_point2* outline_m,
                                               size_t count, const camber_surface* surface,
                                               camber_zone_id* id);
CAMBER_API camber_status camber_world_remove_zone(camber_world* world, const camber_zone_id* id);

CAMBER_API camber_status camber_world_add_platform(camber_world* world, const camber_platform* platform,
                                                   camber_platform_id* id);
CAMBER_API camber_status camber_world_remove_platform(camber_world* world, const camber_platform_id* id);
/// The platform as it is now. Set it again with other velocities to steer it.
CAMBER_API camber_status camber_world_platform(const camber_world* world, const camber_platform_id* id,
                                               camber_platform* platform);
CAMBER_API camber_status camber_world_set_platform(camber_world* world, const camber_platform_id* id,
                                                   const camber_platform* platform);

/// A polygon that tells, by events, when a vehicle enters and leaves it.
CAMBER_API camber_status camber_world_add_sensor(camber_world* world, const camber_point2* outline_m,
                                                 size_t count, uint64_t tag, camber_sensor_id* id);
CAMBER_API camber_status camber_world_remove_sensor(camber_world* world, const camber_sensor_id* id);

/// Null takes the barriers away.
CAMBER_API camber_status camber_world_set_playfield(camber_world* world, const camber_playfield* playfield);

// ---- Rays

/// Flags for what a ray can hit.
typedef struct camber_ray_targets {
    uint8_t ground, platforms, walls, vehicles;
} camber_ray_targets;

typedef struct camber_ray {
    camber_point3 from_m;
    camber_vec3 direction;  ///< Of any length but zero.
    float reach_m;
    camber_ray_targets targets;
    camber_vehicle_id ignored;
} camber_ray;

typedef int32_t camber_hit_kind;
enum { CAMBER_HIT_NOTHING, CAMBER_HIT_GROUND, CAMBER_HIT_PLATFORM, CAMBER_HIT_WALL, CAMBER_HIT_VEHICLE };

typedef struct camber_ray_hit {
    camber_hit_kind kind;
    float distance_m;  ///< The ray's reach, if it hit nothing.
    camber_point3 point_m;
    camber_vec3 normal;
    uint64_t tag;               ///< Of the ground's surface, the platform, the wall or the vehicle.
    camber_vehicle_id vehicle;  ///< If it was one.
} camber_ray_hit;

CAMBER_API camber_status camber_default_ray(camber_ray* ray);
CAMBER_API camber_status camber_world_cast_ray(const camber_world* world, const camber_ray* rays,
                                               size_t count, camber_ray_hit* hits);

// ---- Events

typedef int32_t camber_obstacle;
enum { CAMBER_OBSTACLE_VEHICLE, CAMBER_OBSTACLE_WALL, CAMBER_OBSTACLE_GROUND, CAMBER_OBSTACLE_BARRIER };

/// A hull struck something.
typedef struct camber_contact_event {
    camber_vehicle_id vehicle;
    uint64_t tag;
    camber_obstacle other;
    camber_vehicle_id other_vehicle;  ///< If it was one.
    uint64_t other_tag;               ///< Of that vehicle, wall or surface.
    camber_point3 point_m;
    camber_vec3 normal;  ///< The way that `vehicle` was pushed.
    float impulse_ns;
} camber_contact_event;

/// A wheel touched the ground after a jump.
typedef struct camber_landing_event {
    camber_vehicle_id vehicle;
    uint64_t tag;
    float air_time_s;
    float speed_mps;  ///< Toward the ground.
} camber_landing_event;

typedef struct camber_shift_event {
    camber_vehicle_id vehicle;
    uint64_t tag;
    int32_t from_gear, to_gear;
} camber_shift_event;

typedef struct camber_sensor_event {
    camber_vehicle_id vehicle;
    uint64_t tag;
    camber_sensor_id sensor;
    uint64_t sensor_tag;
    uint8_t entered;  ///< Otherwise it left.
} camber_sensor_event;

/// A vehicle was removed, because of what had become of its body in a host.
typedef struct camber_loss_event {
    camber_vehicle_id vehicle;
    uint64_t tag;
    camber_body_fault fault;
} camber_loss_event;

typedef struct camber_events {
    uint32_t contact_count, landing_count, shift_count, sensor_count, loss_count;
    const camber_contact_event* contacts;
    const camber_landing_event* landings;
    const camber_shift_event* shifts;
    const camber_sensor_event* sensors;
    const camber_loss_event* losses;
} camber_events;

/// What happened in the last step. The lists last until the world is next stepped, restored or destroyed.
CAMBER_API camber_status camber_world_events(const camber_world* world, camber_events* events);
