#pragma once

// Errors, handles, geometry and the axes of other engines.

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CAMBER_C_EXPORTS)
#define CAMBER_EXPORT __declspec(dllexport)
#elif defined(CAMBER_C_EXPORTS)
#define CAMBER_EXPORT __attribute__((visibility("default")))
#else
#define CAMBER_EXPORT
#endif

#ifdef __cplusplus
#define CAMBER_API extern "C" CAMBER_EXPORT
#else
#define CAMBER_API CAMBER_EXPORT
#endif

/// Rises with any change to a struct or a call that would break a compiled caller.
enum { CAMBER_ABI_VERSION = 1 };
CAMBER_API uint32_t camber_abi_version(void);
/// Builds of one simulation version give the same bits from the same calls.
CAMBER_API uint32_t camber_simulation_version(void);

// ---- Errors

typedef int32_t camber_status;
enum {
    CAMBER_OK,
    CAMBER_INVALID_ARGUMENT,  ///< A value is null, out of range, not finite, or at odds with another.
    CAMBER_INVALID_CAR,       ///< A car breaks a rule; `camber_error_field` names the setting.
    CAMBER_STALE_ID,          ///< An id or a handle is of something that is gone, or never existed.
    CAMBER_INCOMPATIBLE,      ///< A snapshot or a saved state does not fit what it is put into.
    CAMBER_LIMIT_EXCEEDED,    ///< The input is larger than a stated limit.
    CAMBER_FILE,              ///< A file, or its text, cannot be read or understood.
    CAMBER_INTERNAL           ///< Memory ran out, or a callback threw. Destroy what the call was changing.
};

/// The cause and the cure of this thread's last error, fit to show to a user. It lasts until the next error.
CAMBER_API const char* camber_error_message(void);
/// The key of the car's setting that caused that error, or "".
CAMBER_API const char* camber_error_field(void);

// ---- Handles

/// Frees the object behind any handle; null does nothing. Objects keep what they need of each other, so
/// they may go in any order.
CAMBER_API camber_status camber_destroy(const void* handle);
/// Makes one object the same as another of its type: to save a driver beside a snapshot, say.
/// Worlds and snapshots are not copied.
CAMBER_API camber_status camber_copy(void* to, const void* from);

// ---- Geometry: right-handed, with x forward, y left and z up. Places are doubles, and the rest floats.

typedef struct camber_vec2 {
    float x, y;
} camber_vec2;

typedef struct camber_vec3 {
    float x, y, z;
} camber_vec3;

typedef struct camber_point2 {
    double x, y;
} camber_point2;

typedef struct camber_point3 {
    double x, y, z;
} camber_point3;

typedef struct camber_quat {
    float x, y, z, w;
} camber_quat;

typedef struct camber_pose {
    camber_point3 position_m;
    camber_quat orientation;
} camber_pose;

/// As seen from above.
typedef struct camber_pose2 {
    camber_point2 position_m;
    float angle_rad;  ///< Counter-clockwise from +x.
} camber_pose2;

/// Yaw about z, then pitch (positive is nose down), then roll (positive lifts the left side).
typedef struct camber_angles {
    float roll_rad, pitch_rad, yaw_rad;
} camber_angles;

CAMBER_API camber_status camber_to_quat(const camber_angles* angles, camber_quat* rotation);
CAMBER_API camber_status camber_to_angles(const camber_quat* rotation, camber_angles* angles);

// Trigonometry that gives the same bits on every platform, for controls that must.
/// The unit vector at an angle from +x: its cosine and sine.
CAMBER_API camber_status camber_direction_of(float angle_rad, camber_vec2* direction);
CAMBER_API camber_status camber_angle_of(const camber_vec2* vector, float* angle_rad);

// ---- Other engines

/// Three unit vectors at right angles, in an engine's coordinates: how a model with no rotation stands.
typedef struct camber_axes {
    camber_vec3 forward, left, up;
    double units_per_m;
} camber_axes;

typedef int32_t camber_engine;
/// glTF's axes are also those of three.js.
enum { CAMBER_ENGINE_GLTF, CAMBER_ENGINE_GODOT, CAMBER_ENGINE_UNITY, CAMBER_ENGINE_UNREAL };

CAMBER_API camber_status camber_engine_axes(camber_engine engine, camber_axes* axes);

// These convert in place. Points and poses are scaled to the engine's units, and directions are not.
CAMBER_API camber_status camber_points_to_engine(const camber_axes* axes, camber_point3* points,
                                                 size_t count);
CAMBER_API camber_status camber_points_from_engine(const camber_axes* axes, camber_point3* points,
                                                   size_t count);
CAMBER_API camber_status camber_directions_to_engine(const camber_axes* axes, camber_vec3* directions,
                                                     size_t count);
CAMBER_API camber_status camber_directions_from_engine(const camber_axes* axes, camber_vec3* directions,
                                                       size_t count);
CAMBER_API camber_status camber_poses_to_engine(const camber_axes* axes, camber_pose* poses, size_t count);
CAMBER_API camber_status camber_poses_from_engine(const camber_axes* axes, camber_pose* poses, size_t count);
