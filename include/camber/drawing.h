#pragma once

#include "camber/geometry.h"
#include "camber/view2d.h"

// The one place where Camber's axes and units become those of a screen or of another engine.

namespace camber {

/// The way that a piece of artwork points as you look at it. Any angle between these will do too.
inline constexpr float faces_right = 0;
inline constexpr float faces_up = pi / 2;
inline constexpr float faces_left = pi;
inline constexpr float faces_down = -pi / 2;

/// A window onto the ground, with the world's +x to the right and its +y toward the top.
struct Screen {
    Vec2 size_px{};
    Point2 center_m{};
    float pixels_per_m = 16;  ///< Above 0.
    bool y_down = true;       ///< Whether pixel rows count from the top.
};

struct Sprite {
    Vec2 center_px{};
    float rotation_rad = 0;  ///< From the screen's x axis toward its y axis: clockwise when y is down.
};

[[nodiscard]] Vec2 to_screen(const Screen& screen, Point2 at_m);
[[nodiscard]] Point2 from_screen(const Screen& screen, Vec2 at_px);
[[nodiscard]] Sprite to_sprite(const Screen& screen, const Pose2& pose, float artwork_rad = faces_right);

/// Another engine's convention, of either hand: three unit vectors at right angles, in its coordinates,
/// that tell how a model with no rotation stands.
struct EngineAxes {
    Vec3 forward{1, 0, 0};
    Vec3 left{0, 1, 0};
    Vec3 up{0, 0, 1};
    double units_per_m = 1;
};

inline constexpr EngineAxes gltf_axes{.forward{0, 0, 1}, .left{1, 0, 0}, .up{0, 1, 0}};
inline constexpr EngineAxes godot_axes{.forward{0, 0, -1}, .left{-1, 0, 0}, .up{0, 1, 0}};
inline constexpr EngineAxes unity_axes{.forward{0, 0, 1}, .left{-1, 0, 0}, .up{0, 1, 0}};
inline constexpr EngineAxes unreal_axes{.forward{1, 0, 0}, .left{0, -1, 0}, .up{0, 0, 1}, .units_per_m = 100};

/// A `Point3` is a place, and is scaled to the engine's units. A `Vec3` is a direction, and is not.
[[nodiscard]] Point3 to_engine(const EngineAxes& axes, Point3 at_m);
[[nodiscard]] Vec3 to_engine(const EngineAxes& axes, Vec3 direction);
[[nodiscard]] Pose to_engine(const EngineAxes& axes, const Pose& pose);

[[nodiscard]] Point3 from_engine(const EngineAxes& axes, Point3 at);
[[nodiscard]] Vec3 from_engine(const EngineAxes& axes, Vec3 direction);
[[nodiscard]] Pose from_engine(const EngineAxes& axes, const Pose& pose);

}  // namespace camber
