#include "camber/blend.h"

#include <cmath>

#include "kit/mix.h"

namespace camber {
namespace {

float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

/// Turns at a steady rate, the short way around.
Quat blend(Quat before, Quat after, float share) {
    const float side = dot(before, after) < 0 ? -1.0f : 1.0f;
    const Quat turn = compose(after, {-side * before.x, -side * before.y, -side * before.z, side * before.w});
    const float sine = std::sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    if (sine == 0) return after;
    const Vec2 part = direction_of(share * angle_of({turn.w, sine}));
    const float scale = part.y / sine;
    return compose({turn.x * scale, turn.y * scale, turn.z * scale, part.x}, before);
}

/// Of the turns that lead from one angle to the other, takes the one nearest to that expected.
float blend_angle(float before_rad, float after_rad, float share, float expected_turn_rad = 0) {
    const float turn_rad = expected_turn_rad + wrap_angle(after_rad - before_rad - expected_turn_rad);
    return wrap_angle(before_rad + share * turn_rad);
}

}  // namespace

Pose blend(const Pose& before, const Pose& after, float share) {
    return {mix(before.position_m, after.position_m, share),
            blend(before.orientation, after.orientation, share)};
}

Pose2 blend(const Pose2& before, const Pose2& after, float share) {
    return {mix(before.position_m, after.position_m, share),
            blend_angle(before.angle_rad, after.angle_rad, share)};
}

Wheel blend(const Wheel& before, const Wheel& after, float share, const Pose& body, float step_s) {
    const float expected_roll_rad = (before.spin_radps + after.spin_radps) / 2 * step_s;
    Wheel wheel = after;
    wheel.hub_m = mix(before.hub_m, after.hub_m, share);
    wheel.steer_rad = mix(before.steer_rad, after.steer_rad, share);
    wheel.rolled_rad = blend_angle(before.rolled_rad, after.rolled_rad, share, expected_roll_rad);
    wheel.compression_m = mix(before.compression_m, after.compression_m, share);
    wheel.contact_m = mix(before.contact_m, after.contact_m, share);
    wheel.pose = {
        point_on(body, wheel.hub_m),
        compose(body.orientation, to_quat({.pitch_rad = wheel.rolled_rad, .yaw_rad = wheel.steer_rad}))};
    return wheel;
}

}  // namespace camber
