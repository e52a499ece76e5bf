#include "camber/camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/plane.h"

namespace camber {
namespace {

/// e to the power of -x, for x from 0, without the C library, whose last bits vary.
double decay(double x) {
    constexpr int squarings = 10;
    const double small = std::min(x, 50.0) / (1 << squarings);
    double result = (12 - small * (6 - small)) / (12 + small * (6 + small));
    for (int i = 0; i < squarings; ++i) result *= result;
    return result;
}

float within_a_turn(double angle_rad) {
    constexpr double turn_rad = 2 * std::numbers::pi;
    return static_cast<float>(angle_rad - turn_rad * std::floor(angle_rad / turn_rad));
}

}  // namespace

Screen screen_for(const CameraView& view, Vec2 size_px) {
    return {.size_px = size_px, .center_m = view.center_m, .pixels_per_m = size_px.y / view.height_m};
}

CameraView view_of_all(std::span<const Point2> places_m, Vec2 size_px, float margin_m) {
    if (places_m.empty()) return {};
    Point2 low_m = places_m.front();
    Point2 high_m = low_m;
    for (const Point2 place_m : places_m) {
        low_m = {std::min(low_m.x, place_m.x), std::min(low_m.y, place_m.y)};
        high_m = {std::max(high_m.x, place_m.x), std::max(high_m.y, place_m.y)};
    }
    const Vec2 span_m = narrow(high_m - low_m) + Vec2{2 * margin_m, 2 * margin_m};
    const float height_over_width = size_px.x > 0 ? size_px.y / size_px.x : 1;
    return {(low_m + high_m) * 0.5, std::max(span_m.y, span_m.x * height_over_width)};
}

double Trailing::follow(double target, float lag_s, float dt_s) {
    if (!std::isfinite(target)) return target_ + gap_;
    const double moved = target - target_;
    if (!started_ || !(lag_s > 0)) {
        gap_ = 0;
    } else if (dt_s > 0) {
        const double lags = double{dt_s} / lag_s;
        const double kept = decay(lags);
        gap_ = gap_ * kept - moved * (1 - kept) / lags;
    } else {
        gap_ -= moved;
    }
    target_ = target;
    started_ = true;
    return target_ + gap_;
}

CameraView TopDownCamera::follow(Point2 car_m, float speed_mps, float dt_s) {
    return follow({car_m, settings_.height_m + settings_.zoom_out_s * std::abs(speed_mps)}, dt_s);
}

CameraView TopDownCamera::follow(const CameraView& wanted, float dt_s) {
    anchor_m_ = started_ ? within_disc(anchor_m_, wanted.center_m, settings_.dead_zone_m) : wanted.center_m;
    started_ = true;
    return {
        {x_m_.follow(anchor_m_.x, settings_.lag_s, dt_s), y_m_.follow(anchor_m_.y, settings_.lag_s, dt_s)},
        static_cast<float>(height_m_.follow(wanted.height_m, settings_.zoom_lag_s, dt_s))};
}

Shot ChaseCamera::follow(const Pose& car, float dt_s) {
    car_yaw_rad_ += wrap_angle(to_angles(car.orientation).yaw_rad - within_a_turn(car_yaw_rad_));
    const Vec2 ahead =
        direction_of(within_a_turn(yaw_rad_.follow(car_yaw_rad_, settings_.swing_lag_s, dt_s)));
    const double z_m = z_m_.follow(car.position_m.z, settings_.height_lag_s, dt_s);
    const auto place = [&](double ahead_m, double up_m) {
        return Point3{car.position_m.x + ahead.x * ahead_m, car.position_m.y + ahead.y * ahead_m, z_m + up_m};
    };
    return {.eye_m = place(-settings_.distance_m, settings_.height_m),
            .target_m = place(settings_.look_ahead_m, 0)};
}

}  // namespace camber
