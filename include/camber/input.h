#pragma once

#include "camber/geometry.h"
#include "camber/vehicle.h"

namespace camber {

/// -1, 0 or 1 from a pair of keys. Pressed together, they cancel.
[[nodiscard]] float key_axis(bool negative, bool positive);

/// Zero up to `dead_zone`, and from there rising without a jump to ±1.
[[nodiscard]] float without_dead_zone(float axis, float dead_zone);
/// The same for a stick's two axes together, which keeps its direction.
[[nodiscard]] Vec2 without_dead_zone(Vec2 stick, float dead_zone);

/// What a player is pressing. Values beyond their range are clamped, and one that is not a number is 0.
struct PlayerInput {
    float accelerate = 0;  ///< 0 to 1.
    float brake = 0;       ///< 0 to 1.
    float handbrake = 0;   ///< 0 to 1.
    float steer = 0;       ///< -1 to 1; positive turns left.
};

/// The defaults suit a keyboard. A time or a speed of 0 turns its effect off.
struct InputSettings {
    float dead_zone = 0.1f;          ///< Of the steering, from 0 to below 1.
    float steer_time_s = 0.25f;      ///< From the middle to full lock.
    float center_time_s = 0.12f;     ///< From full lock back to the middle.
    float pedal_time_s = 0.1f;       ///< For a pedal's whole travel.
    float half_lock_speed_mps = 12;  ///< The lock is halved at this speed, and a fifth at twice it.
    bool brake_reverses = true;      ///< Whether holding the brake stops the car and then backs it up.
};

/// Turns keys and sticks into controls. It is plain data: copy it to save it.
class InputShaper {
public:
    InputShaper() = default;
    explicit InputShaper(const InputSettings& settings) : settings_(settings) {}

    /// Call once a step, not once a frame, so that the result does not depend on the frame rate.
    [[nodiscard]] Controls shape(const PlayerInput& input, float forward_speed_mps, float dt_s);

private:
    InputSettings settings_{};
    PlayerInput smoothed_{};
};

}  // namespace camber
