#pragma once

// What each type of the C API is in C++. An error here means that a public type has changed: give its C twin
// the same change, and raise CAMBER_ABI_VERSION.

#include "camber.h"
#include "camber/camera.h"
#include "camber/driver.h"
#include "camber/fields.h"
#include "camber/fixed_step.h"
#include "camber/input.h"
#include "camber/level.h"
#include "camber/level_of_detail.h"
#include "camber/world.h"
#include "host.h"
#include "twins.h"

// A handle's struct is never made. It only tells which object the handle is of.
#define CAMBER_HANDLE(Handle, Type)                  \
    struct Handle {                                  \
        using Object = Type;                         \
        static constexpr const char* name = #Handle; \
    }

CAMBER_HANDLE(camber_car, camber::Car);
CAMBER_HANDLE(camber_chase_camera, camber::ChaseCamera);
CAMBER_HANDLE(camber_detail, camber::LevelOfDetail);
CAMBER_HANDLE(camber_driver, camber::Driver);
CAMBER_HANDLE(camber_fixed_step, camber::FixedStep);
CAMBER_HANDLE(camber_ground, camber::Ground);
CAMBER_HANDLE(camber_input_shaper, camber::InputShaper);
CAMBER_HANDLE(camber_path, camber::Path);
CAMBER_HANDLE(camber_plan, camber::Plan);
CAMBER_HANDLE(camber_skill, camber::Skill);
CAMBER_HANDLE(camber_snapshot, camber::Snapshot);
CAMBER_HANDLE(camber_top_down_camera, camber::TopDownCamera);
CAMBER_HANDLE(camber_track, camber::Track);
CAMBER_HANDLE(camber_traffic, camber::Traffic);
CAMBER_HANDLE(camber_world, camber::c::OwningWorld);

namespace camber::c {

static_assert(CAMBER_MAX_WHEELS == max_wheels);
static_assert(CAMBER_REVERSE_GEAR == reverse_gear && CAMBER_NEUTRAL_GEAR == neutral_gear &&
              CAMBER_AUTOMATIC_GEAR == automatic_gear);

CAMBER_ENUM_TWINS(CAMBER_FILE - 1, ErrorCode, invalid_argument, invalid_car, stale_id, incompatible,
                  limit_exceeded, file);
CAMBER_ENUM_TWINS(CAMBER_MODEL_FULL, Model, kinematic, bicycle, arcade, brick, ship, classic, planar, raycast,
                  full);
CAMBER_ENUM_TWINS(CAMBER_FIELD_CURVE, FieldKind, number, word, flag, strength, text, triple, list, curve);
CAMBER_ENUM_TWINS(CAMBER_FRAME_BODY, Frame, world, body);
CAMBER_ENUM_TWINS(CAMBER_FAULT_OUT_OF_RANGE, BodyFault, none, destroyed, not_dynamic, no_mass, out_of_range);
CAMBER_ENUM_TWINS(CAMBER_HIT_VEHICLE, HitKind, nothing, ground, platform, wall, vehicle);
CAMBER_ENUM_TWINS(CAMBER_OBSTACLE_BARRIER, Obstacle, vehicle, wall, ground, barrier);

CAMBER_TWINS(camber_vec2, Vec2, x, y);
CAMBER_TWINS(camber_vec3, Vec3, x, y, z);
CAMBER_TWINS(camber_point2, Point2, x, y);
CAMBER_TWINS(camber_point3, Point3, x, y, z);
CAMBER_TWINS(camber_quat, Quat, x, y, z, w);
CAMBER_TWINS(camber_pose, Pose, position_m, orientation);
CAMBER_TWINS(camber_pose2, Pose2, position_m, angle_rad);
CAMBER_TWINS(camber_angles, Angles, roll_rad, pitch_rad, yaw_rad);
CAMBER_TWINS(camber_axes, EngineAxes, forward, left, up, units_per_m);

CAMBER_TWINS(camber_track_point, TrackPoint, position_m, right_width_m, left_width_m);
CAMBER_TWINS(camber_surface, Surface, friction, drag_per_s, tag);
CAMBER_TWINS(camber_plane, Plane, slope_rad, height_m, surface);
CAMBER_TWINS(camber_ground_sample, GroundSample, height_m, normal, surface, found);

CAMBER_TWINS(camber_vehicle_id, VehicleId, index, generation);
CAMBER_TWINS(camber_filter, CollisionFilter, layers, hits);
CAMBER_TWINS(camber_controls, Controls, throttle, brake, handbrake, steer, clutch, gear, drift);
CAMBER_TWINS(camber_wheel_controls, WheelControls, wheel, drive_torque_nm, brake_torque_nm, grip);
CAMBER_TWINS(camber_wheel_spin, WheelSpin, wheel, spin_radps);
CAMBER_TWINS(camber_multipliers, Multipliers, power, top_speed, front_grip, rear_grip);
CAMBER_TWINS(camber_force, Force, force_n, at_m, torque_nm, frame);
CAMBER_TWINS(camber_impulse, Impulse, impulse_ns, at_m, angular_nms, frame);
CAMBER_TWINS(camber_grab, Grab, at_m, target_m, frequency_hz, damping_ratio);
CAMBER_TWINS(camber_load, Load, mass_kg, position_m);
CAMBER_TWINS(camber_motion, Motion, position_m, orientation, velocity_mps, angular_velocity_radps);
CAMBER_TWINS(camber_vehicle_state, VehicleState, model, size, values);
CAMBER_TWINS(camber_assist_lights, AssistLights, abs, traction_control, stability_control, counter_steer,
             drift, air_control, sticking, self_righting);
CAMBER_TWINS(camber_telemetry, Telemetry, model, tag, position_m, angles, velocity_mps, forward_speed_mps,
             lateral_speed_mps, yaw_rate_radps, controls, gear, engine_rpm, engine_load, air_time_s, mass_kg,
             wheel_count, asleep, assists);
CAMBER_TWINS(camber_wheel, Wheel, pose, hub_m, radius_m, steer_rad, rolled_rad, spin_radps, compression_m,
             on_ground, contact_m, normal, surface_tag, load_n, forward_force_n, side_force_n, slip_ratio,
             slip_angle_rad, skid);

CAMBER_TWINS(camber_wall_id, WallId, index, generation);
CAMBER_TWINS(camber_zone_id, ZoneId, index, generation);
CAMBER_TWINS(camber_platform_id, PlatformId, index, generation);
CAMBER_TWINS(camber_sensor_id, SensorId, index, generation);
CAMBER_TWINS(camber_wall, Wall, from_m, to_m, friction, restitution, tag);
CAMBER_TWINS(camber_platform, Platform, pose, size_m, velocity_mps, angular_velocity_radps, surface, tag);
CAMBER_TWINS(camber_playfield, Playfield, min_m, max_m, restitution);
CAMBER_TWINS(camber_ray_targets, RayTargets, ground, platforms, walls, vehicles);
CAMBER_TWINS(camber_ray, Ray, from_m, direction, reach_m, targets, ignored);
CAMBER_TWINS(camber_ray_hit, RayHit, kind, distance_m, point_m, normal, tag, vehicle);
CAMBER_TWINS(camber_contact_event, ContactEvent, vehicle, tag, other, other_vehicle, other_tag, point_m,
             normal, impulse_ns);
CAMBER_TWINS(camber_landing_event, LandingEvent, vehicle, tag, air_time_s, speed_mps);
CAMBER_TWINS(camber_shift_event, ShiftEvent, vehicle, tag, from_gear, to_gear);
CAMBER_TWINS(camber_sensor_event, SensorEvent, vehicle, tag, sensor, sensor_tag, entered);
CAMBER_TWINS(camber_loss_event, LossEvent, vehicle, tag, fault);

CAMBER_TWINS(camber_wheel_query, WheelQuery, vehicle, wheel, from_m, down, axle, radius_m, reach_m);
CAMBER_TWINS(camber_wheel_ground, WheelGround, found, movable, point_m, normal, velocity_mps, inverse_mass,
             surface, body);
CAMBER_TWINS(camber_chassis, Chassis, mass_kg, inertia_kgm2, center_of_mass_m, hull_center_m,
             hull_half_size_m, friction, restitution);
CAMBER_TWINS(camber_host_body, HostBody, motion, asleep, on_wall, fault);
CAMBER_TWINS(camber_host_push, HostPush, force_n, torque_nm, keep_awake);
CAMBER_TWINS(camber_reaction, Reaction, vehicle, body, point_m, force_n, wake);

CAMBER_TWINS(camber_path_point, PathPoint, position_m, direction, curvature_per_m);
CAMBER_TWINS(camber_path_place, PathPlace, distance_m, offset_m, point);
CAMBER_TWINS(camber_plan_options, PlanOptions, model, grip_share, speed_limit_mps);
CAMBER_TWINS(camber_speed_limit, SpeedLimit, from_m, to_m, speed_mps);
CAMBER_TWINS(camber_footprint, Footprint, position_m, heading_rad, velocity_mps, size_m);
CAMBER_TWINS(camber_progress, Progress, distance_m, offset_m, planned_speed_mps, time_s, race_distance_m,
             laps, lap_began_s, last_lap_s, best_lap_s);

CAMBER_TWINS(camber_player_input, PlayerInput, accelerate, brake, handbrake, steer);
CAMBER_TWINS(camber_input_settings, InputSettings, dead_zone, steer_time_s, center_time_s, pedal_time_s,
             half_lock_speed_mps, brake_reverses);
CAMBER_TWINS(camber_chase_settings, ChaseSettings, distance_m, height_m, look_ahead_m, swing_lag_s,
             height_lag_s);
CAMBER_TWINS(camber_shot, Shot, eye_m, target_m);
CAMBER_TWINS(camber_top_down_settings, TopDownSettings, dead_zone_m, lag_s, height_m, zoom_out_s, zoom_lag_s);
CAMBER_TWINS(camber_view, CameraView, center_m, height_m);
CAMBER_TWINS(camber_screen, Screen, size_px, center_m, pixels_per_m, y_down);
CAMBER_TWINS(camber_sprite, Sprite, center_px, rotation_rad);

/// A C struct that has another layout than its C++ one, and is converted by hand.
#define CAMBER_CONVERTED(CType, CppType, ...)               \
    CAMBER_MEMBERS(CppType, __VA_ARGS__)                    \
    template <>                                             \
    struct Twin<CType> {                                    \
        using Cpp = CType;                                  \
        static constexpr const char* name = #CType;         \
        static bool is_sound(const CType&) { return true; } \
    }

CAMBER_CONVERTED(camber_field, Field, key, kind, unit, min, max, words, meaning);
CAMBER_CONVERTED(camber_heightfield, Heightfield, columns, rows, heights_m, cell_m, origin_m, surfaces,
                 cell_surfaces);
CAMBER_CONVERTED(camber_mesh, Mesh, vertices_m, triangles, surfaces, triangle_surfaces);
CAMBER_CONVERTED(camber_spawn, Spawn, model, position_m, z_m, heading_rad, speed_mps, tag, filter);
CAMBER_CONVERTED(camber_placement, Placement, position_m, z_m, heading_rad, speed_mps);
CAMBER_CONVERTED(camber_world_options, WorldOptions, ground, gravity_mps2, sleep, parallel_for, simd, memory,
                 ground_source, host);
CAMBER_CONVERTED(camber_host, Host::Traits, flat, finds_ground);
CAMBER_CONVERTED(camber_events, Events, contacts, landings, shifts, sensors, losses);
CAMBER_CONVERTED(camber_detail_settings, DetailSettings, full_within_m, planar_within_m, hysteresis_m,
                 vehicles_per_update);

// These are passed as separate arguments.
CAMBER_MEMBERS(Zone, outline_m, surface)
CAMBER_MEMBERS(Sensor, outline_m, tag)
CAMBER_MEMBERS(Situation, others, stop_at_m)

static_assert(std::variant_size_v<FieldValue> == CAMBER_VALUE_POINTS + 1);
template <>
struct Twin<camber_value> {
    using Cpp = camber_value;
    static constexpr const char* name = "camber_value";
    static bool is_sound(const camber_value& value) {
        return value.kind >= CAMBER_VALUE_EMPTY && value.kind <= CAMBER_VALUE_POINTS;
    }
};

}  // namespace camber::c
