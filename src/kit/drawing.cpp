#include "camber/drawing.h"

#include "math/plane.h"

namespace camber {
namespace {

float y_sign(const Screen& screen) { return screen.y_down ? -1.0f : 1.0f; }

template <class T>
Vector3<T> combine(const EngineAxes& axes, Vector3<T> v) {
    const auto [f, l, u, units_per_m] = axes;
    return {f.x * v.x + l.x * v.y + u.x * v.z, f.y * v.x + l.y * v.y + u.y * v.z,
            f.z * v.x + l.z * v.y + u.z * v.z};
}

EngineAxes inverse(const EngineAxes& axes) {
    const auto [f, l, u, units_per_m] = axes;
    return {{f.x, l.x, u.x}, {f.y, l.y, u.y}, {f.z, l.z, u.z}, 1 / units_per_m};
}

/// 1 for right-handed axes, and -1 for left-handed ones.
float handedness(const EngineAxes& axes) {
    const auto [f, l, u, units_per_m] = axes;
    const float volume =
        (f.y * l.z - f.z * l.y) * u.x + (f.z * l.x - f.x * l.z) * u.y + (f.x * l.y - f.y * l.x) * u.z;
    return volume < 0 ? -1.0f : 1.0f;
}

}  // namespace

Vec2 to_screen(const Screen& screen, Point2 at_m) {
    const Vec2 offset_px = narrow(at_m - screen.center_m) * screen.pixels_per_m;
    return screen.size_px * 0.5f + Vec2{offset_px.x, offset_px.y * y_sign(screen)};
}

Point2 from_screen(const Screen& screen, Vec2 at_px) {
    const Vec2 offset_m = (at_px - screen.size_px * 0.5f) * (1 / screen.pixels_per_m);
    return screen.center_m + Point2{offset_m.x, offset_m.y * y_sign(screen)};
}

Sprite to_sprite(const Screen& screen, const Pose2& pose, float artwork_rad) {
    return {to_screen(screen, pose.position_m), wrap_angle((pose.angle_rad - artwork_rad) * y_sign(screen))};
}

Point3 to_engine(const EngineAxes& axes, Point3 at_m) {
    return combine(axes,
                   Point3{at_m.x * axes.units_per_m, at_m.y * axes.units_per_m, at_m.z * axes.units_per_m});
}

Vec3 to_engine(const EngineAxes& axes, Vec3 direction) { return combine(axes, direction); }

Pose to_engine(const EngineAxes& axes, const Pose& pose) {
    // A mirror reverses the sense of every rotation.
    const float hand = handedness(axes);
    const Quat q = pose.orientation;
    const Vec3 axis = combine(axes, Vec3{hand * q.x, hand * q.y, hand * q.z});
    return {to_engine(axes, pose.position_m), {axis.x, axis.y, axis.z, q.w}};
}

Point3 from_engine(const EngineAxes& axes, Point3 at) { return to_engine(inverse(axes), at); }

Vec3 from_engine(const EngineAxes& axes, Vec3 direction) { return to_engine(inverse(axes), direction); }

Pose from_engine(const EngineAxes& axes, const Pose& pose) { return to_engine(inverse(axes), pose); }

}  // namespace camber
