#include "camber/input.h"

#include <algorithm>
#include <cmath>

#include "math/plane.h"

namespace camber {
namespace {

/// Slower than this, a car counts as stopped and may change direction.
constexpr float stopped_mps = 0.5f;

float clamped(float value, float lowest) { return std::isnan(value) ? 0 : std::clamp(value, lowest, 1.0f); }

/// Moves at a rate that covers 1 in `travel_time_s`.
float ramped(float value, float target, float travel_time_s, float dt_s) {
    if (!(travel_time_s > 0)) return target;
    const float reach = dt_s / travel_time_s;
    return std::clamp(target, value - reach, value + reach);
}

/// Comes back toward the middle at one rate, and spends what is left of the step going out at the other.
float steer_toward(float steer, float target, const InputSettings& settings, float dt_s) {
    const float innermost = std::clamp(target, std::min(steer, 0.0f), std::max(steer, 0.0f));
    const float centering_s = std::abs(innermost - steer) * std::max(0.0f, settings.center_time_s);
    if (centering_s > dt_s) return ramped(steer, innermost, settings.center_time_s, dt_s);
    return ramped(innermost, target, settings.steer_time_s, dt_s - centering_s);
}

/// Falls with the square of speed, as does the angle that gives a certain sideways acceleration.
float lock_share(float speed_mps, float half_lock_speed_mps) {
    if (!(half_lock_speed_mps > 0)) return 1;
    const float ratio = speed_mps / half_lock_speed_mps;
    return 1 / (1 + ratio * ratio);
}

}  // namespace

float key_axis(bool negative, bool positive) { return (positive ? 1.0f : 0.0f) - (negative ? 1.0f : 0.0f); }

float without_dead_zone(float axis, float dead_zone) {
    const float zone = clamped(dead_zone, 0);
    const float size = std::abs(clamped(axis, -1));
    return size > zone ? std::copysign((size - zone) / (1 - zone), axis) : 0;
}

Vec2 without_dead_zone(Vec2 stick, float dead_zone) {
    const Vec2 held{clamped(stick.x, -1), clamped(stick.y, -1)};
    return unit(held) * without_dead_zone(length(held), dead_zone);
}

Controls InputShaper::shape(const PlayerInput& input, float forward_speed_mps, float dt_s) {
    dt_s = std::max(0.0f, dt_s);
    const float pedal_s = settings_.pedal_time_s;
    smoothed_ = {
        .accelerate = ramped(smoothed_.accelerate, clamped(input.accelerate, 0), pedal_s, dt_s),
        .brake = ramped(smoothed_.brake, clamped(input.brake, 0), pedal_s, dt_s),
        .handbrake = clamped(input.handbrake, 0),
        .steer = steer_toward(smoothed_.steer, without_dead_zone(input.steer, settings_.dead_zone), settings_,
                              dt_s),
    };

    Controls controls{
        .throttle = smoothed_.accelerate,
        .brake = smoothed_.brake,
        .handbrake = smoothed_.handbrake,
        .steer = smoothed_.steer * lock_share(forward_speed_mps, settings_.half_lock_speed_mps)};
    if (!settings_.brake_reverses || forward_speed_mps > stopped_mps) return controls;

    // Going backward, the pedals trade places. At rest, both together hold the car.
    const bool backing = forward_speed_mps < -stopped_mps;
    if (backing || smoothed_.accelerate == 0) {
        controls.throttle = -smoothed_.brake;
        controls.brake = smoothed_.accelerate;
    }
    return controls;
}

}  // namespace camber
