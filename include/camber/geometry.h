#pragma once

#include <numbers>

// Camber is right-handed: x forward, y left, z up, and yaw counter-clockwise from +x.
// The functions here are compiled into the library, so they give the same bits on every platform
// whatever the caller's compiler flags.

namespace camber {

template <class T>
struct Vector2 {
    T x, y;
    bool operator==(const Vector2&) const = default;
};

template <class T>
struct Vector3 {
    T x, y, z;
    bool operator==(const Vector3&) const = default;
};

template <class T>
struct Quaternion {
    T x, y, z, w;
    bool operator==(const Quaternion&) const = default;
};

// Places in the world are doubles; everything relative is a float.
using Point2 = Vector2<double>;
using Point3 = Vector3<double>;
using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;
using Quat = Quaternion<float>;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float standard_gravity_mps2 = 9.81f;
inline constexpr Quat no_rotation{0, 0, 0, 1};

struct Pose {
    Point3 position_m{};
    Quat orientation = no_rotation;
};

/// Applied as yaw about z, then pitch about the new y (positive is nose down), then roll about the
/// new x (positive lifts the left side).
struct Angles {
    float roll_rad = 0;
    float pitch_rad = 0;
    float yaw_rad = 0;  ///< From -π to π when read back.
};

[[nodiscard]] Quat to_quat(Angles angles);
[[nodiscard]] Angles to_angles(Quat rotation);

/// The rotation that applies `inner` and then `outer`.
[[nodiscard]] Quat compose(Quat outer, Quat inner);
[[nodiscard]] Vec3 to_world(Quat orientation, Vec3 local);
[[nodiscard]] Vec3 to_local(Quat orientation, Vec3 world);
[[nodiscard]] Point3 point_on(const Pose& pose, Vec3 local_m);

/// The unit vector at `angle_rad` from +x: its cosine and sine.
[[nodiscard]] Vec2 direction_of(float angle_rad);
/// The angle of a vector from +x, from -π to π; 0 for the zero vector.
[[nodiscard]] float angle_of(Vec2 vector);
/// The same angle, from -π to π.
[[nodiscard]] float wrap_angle(float angle_rad);

}  // namespace camber
