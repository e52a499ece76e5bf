#pragma once

// What a game tells a vehicle, and what a vehicle tells the game.

#include "camber/c/car.h"

/// It goes stale when the vehicle is removed. All zeros names nothing.
typedef struct camber_vehicle_id {
    uint32_t index, generation;
} camber_vehicle_id;

enum { CAMBER_MAX_WHEELS = 24 };

/// Two vehicles collide if each is in a layer that the other hits.
typedef struct camber_filter {
    uint32_t layers, hits;  ///< A bit for each layer.
} camber_filter;

typedef struct camber_spawn {
    camber_model model;
    uint8_t has_z;             ///< Otherwise the vehicle settles on the ground.
    camber_point2 position_m;  ///< Of the center of mass.
    double z_m;
    float heading_rad;
    float speed_mps;
    uint64_t tag;  ///< Yours; telemetry and events return it.
    camber_filter filter;
} camber_spawn;

/// Where a teleport puts a vehicle, upright.
typedef struct camber_placement {
    camber_point2 position_m;
    double z_m;
    float heading_rad;
    float speed_mps;
    uint8_t has_z;      ///< Otherwise the vehicle settles on the ground.
    uint8_t has_speed;  ///< Otherwise it keeps its forward speed.
} camber_placement;

enum { CAMBER_REVERSE_GEAR = -1, CAMBER_NEUTRAL_GEAR = 0, CAMBER_AUTOMATIC_GEAR = 127 };

/// Values hold until they are set again. Start from the default: all zeros is in neutral.
typedef struct camber_controls {
    float throttle;   ///< -1 to 1. Negative slows a car that rolls forward, then reverses it.
    float brake;      ///< 0 to 1.
    float handbrake;  ///< 0 to 1.
    float steer;      ///< -1 to 1; positive turns left.
    float clutch;     ///< 0 to 1; 1 is the pedal down.
    int32_t gear;
    float drift;  ///< 0 to 1: the share of the car's drift angle to hold.
} camber_controls;

/// Acts on one wheel of a `full` or `planar` car until it is set again.
typedef struct camber_wheel_controls {
    int32_t wheel;  ///< 0 front left, 1 front right, 2 the next axle's left, and so on.
    float drive_torque_nm, brake_torque_nm;
    float grip;  ///< Multiplies the tire's friction.
} camber_wheel_controls;

typedef struct camber_wheel_spin {
    int32_t wheel;
    float spin_radps;
} camber_wheel_spin;

/// Live factors for boosts, damage and oil.
typedef struct camber_multipliers {
    float power, top_speed, front_grip, rear_grip;
} camber_multipliers;

/// The axes that a push and its point are given in.
typedef int32_t camber_frame;
enum { CAMBER_FRAME_WORLD, CAMBER_FRAME_BODY };

/// Acts throughout the next step.
typedef struct camber_force {
    camber_vec3 force_n;
    camber_vec3 at_m;  ///< From the center of mass.
    camber_vec3 torque_nm;
    camber_frame frame;
} camber_force;

/// Changes the velocity at once.
typedef struct camber_impulse {
    camber_vec3 impulse_ns;
    camber_vec3 at_m;  ///< From the center of mass.
    camber_vec3 angular_nms;
    camber_frame frame;
} camber_impulse;

/// A pointer that holds a point of a vehicle and drags it by a spring.
typedef struct camber_grab {
    camber_vec3 at_m;  ///< In body axes, from the center of mass.
    camber_point2 target_m;
    float frequency_hz, damping_ratio;
} camber_grab;

/// Cargo or a passenger.
typedef struct camber_load {
    float mass_kg;
    camber_vec3 position_m;  ///< In body axes, from the unladen center of mass.
} camber_load;

/// The rigid body, in world axes.
typedef struct camber_motion {
    camber_point3 position_m;  ///< Of the center of mass.
    camber_quat orientation;
    camber_vec3 velocity_mps, angular_velocity_radps;
} camber_motion;

/// One vehicle, bit for bit. It fits any vehicle of the same model and axle count.
typedef struct camber_vehicle_state {
    camber_model model;
    uint32_t size;
    float values[512];
} camber_vehicle_state;

CAMBER_API camber_status camber_default_filter(camber_filter* filter);
CAMBER_API camber_status camber_default_spawn(camber_spawn* spawn);
CAMBER_API camber_status camber_default_controls(camber_controls* controls);
CAMBER_API camber_status camber_default_wheel_controls(camber_wheel_controls* controls);
CAMBER_API camber_status camber_default_multipliers(camber_multipliers* multipliers);
CAMBER_API camber_status camber_default_grab(camber_grab* grab);
CAMBER_API camber_status camber_default_motion(camber_motion* motion);

// ---- Readings

/// Which assists stepped in during the last step.
typedef struct camber_assist_lights {
    uint8_t abs, traction_control, stability_control, counter_steer, drift, air_control, sticking,
        self_righting;
} camber_assist_lights;

typedef struct camber_telemetry {
    camber_model model;
    uint64_t tag;
    camber_point3 position_m;  ///< Of the center of mass.
    camber_angles angles;
    camber_vec3 velocity_mps;  ///< In world axes.
    float forward_speed_mps, lateral_speed_mps, yaw_rate_radps;
    camber_controls controls;  ///< As last set, after clamping.
    int32_t gear;
    float engine_rpm;
    float engine_load;  ///< The share of its full torque that the engine gives.
    float air_time_s;   ///< Since a wheel last touched the ground.
    float mass_kg;      ///< With its loads.
    int32_t wheel_count;
    uint8_t asleep;
    camber_assist_lights assists;
} camber_telemetry;

typedef struct camber_wheel {
    camber_pose pose;   ///< Of the hub, in the world, steered and rolled.
    camber_vec3 hub_m;  ///< In the axes of the body's pose.
    float radius_m, steer_rad, rolled_rad, spin_radps;
    float compression_m;  ///< Of the suspension, from full droop.
    uint8_t on_ground;
    camber_point3 contact_m;
    camber_vec3 normal;
    uint64_t surface_tag;
    float load_n, forward_force_n, side_force_n, slip_ratio, slip_angle_rad;
    float skid;  ///< 0 grips, 1 slides outright: for marks, smoke and squeal.
} camber_wheel;
