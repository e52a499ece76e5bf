#include "camber/geometry.h"

#include <cmath>

#include "math/scalar.h"
#include "math/trig-inl.h"

namespace camber {

Quat to_quat(Angles angles) {
    const Vec2 roll = direction_of(angles.roll_rad / 2);
    const Vec2 pitch = direction_of(angles.pitch_rad / 2);
    const Vec2 yaw = direction_of(angles.yaw_rad / 2);
    return Quat{0, 0, yaw.y, yaw.x} * Quat{0, pitch.y, 0, pitch.x} * Quat{roll.y, 0, 0, roll.x};
}

Angles to_angles(Quat rotation) {
    const Axes<float> axes = axes_of(rotation);
    const float level = sqrt(square(axes.forward.x) + square(axes.forward.y));
    return {.roll_rad = arc_tangent(axes.left.z, axes.up.z),
            .pitch_rad = arc_tangent(-axes.forward.z, level),
            .yaw_rad = arc_tangent(axes.forward.y, axes.forward.x)};
}

Quat compose(Quat outer, Quat inner) { return outer * inner; }

Vec3 to_world(Quat orientation, Vec3 local) { return axes_of(orientation).to_world(local); }

Vec3 to_local(Quat orientation, Vec3 world) { return axes_of(orientation).to_local(world); }

Point3 point_on(const Pose& pose, Vec3 local_m) {
    return pose.position_m + as<double>(to_world(pose.orientation, local_m));
}

Vec2 direction_of(float angle_rad) {
    return cos_sin(abs(angle_rad) < 100 ? angle_rad : wrap_angle(angle_rad));
}

float angle_of(Vec2 vector) { return arc_tangent(vector.y, vector.x); }

float wrap_angle(float angle_rad) {
    if (abs(angle_rad) <= pi) return angle_rad;
    // A remainder is exact, so it is the same in every C library.
    return static_cast<float>(std::remainder(static_cast<double>(angle_rad), 2 * std::numbers::pi));
}

}  // namespace camber
