#pragma once

#include <span>

#include "camber/drawing.h"
#include "camber/geometry.h"

// Cameras move once a frame, after the blended pose, and move alike at any frame rate. They are plain
// data. The first frame jumps to the target, so assign a new camera to cut.

namespace camber {

/// A patch of ground to show.
struct CameraView {
    Point2 center_m{};
    float height_m = 40;  ///< From the top of the screen to the bottom.
};

/// The screen, with y down, that shows a view.
[[nodiscard]] Screen screen_for(const CameraView& view, Vec2 size_px);

/// The least view that shows every place with `margin_m` around it, on a screen of that shape.
[[nodiscard]] CameraView view_of_all(std::span<const Point2> places_m, Vec2 size_px, float margin_m = 10);

/// A number that trails a moving target.
class Trailing {
public:
    /// Exact while the target moves steadily, when it settles `lag_s` behind. A lag of 0 keeps up.
    double follow(double target, float lag_s, float dt_s);

private:
    double target_ = 0;
    double gap_ = 0;
    bool started_ = false;
};

struct TopDownSettings {
    float dead_zone_m = 2;  ///< How far the target may stray before the camera moves.
    float lag_s = 0.1f;
    float height_m = 40;      ///< Of the view, at rest.
    float zoom_out_s = 1.2f;  ///< The view grows by the distance that the car covers in this time.
    float zoom_lag_s = 0.8f;
};

class TopDownCamera {
public:
    TopDownCamera() = default;
    explicit TopDownCamera(const TopDownSettings& settings) : settings_(settings) {}

    CameraView follow(Point2 car_m, float speed_mps, float dt_s);
    /// Follows any view, such as that of all the players.
    CameraView follow(const CameraView& wanted, float dt_s);

private:
    TopDownSettings settings_{};
    Point2 anchor_m_{};
    bool started_ = false;
    Trailing x_m_, y_m_, height_m_;
};

struct ChaseSettings {
    float distance_m = 6;
    float height_m = 2;
    float look_ahead_m = 3;
    float swing_lag_s = 0.25f;
    float height_lag_s = 0.15f;
};

/// Where a 3D camera stands and what it looks at, with +z up.
struct Shot {
    Point3 eye_m{};
    Point3 target_m{};
};

/// Stays behind a car and swings after it, without taking on its roll or pitch.
class ChaseCamera {
public:
    ChaseCamera() = default;
    explicit ChaseCamera(const ChaseSettings& settings) : settings_(settings) {}

    Shot follow(const Pose& car, float dt_s);

private:
    ChaseSettings settings_{};
    double car_yaw_rad_ = 0;  ///< Counts whole turns, so that it never jumps.
    Trailing yaw_rad_, z_m_;
};

}  // namespace camber
