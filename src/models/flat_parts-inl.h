// The rules that several of the simple 2D models share.

#if defined(CAMBER_MODELS_FLAT_PARTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_FLAT_PARTS_INL_H
#undef CAMBER_MODELS_FLAT_PARTS_INL_H
#else
#define CAMBER_MODELS_FLAT_PARTS_INL_H
#endif

#include "math/trig-inl.h"
#include "models/flat_parts.h"
#include "models/frame-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

using FlatVector = Vector2<Lanes>;

HWY_INLINE FlatVector heading_of(const Axes<Lanes>& axes) { return {axes.forward.x, axes.forward.y}; }

HWY_INLINE FlatVector velocity_of(const BodyState<Cell>& body) {
    return {body.velocity_mps.x, body.velocity_mps.y};
}

HWY_INLINE void set_velocity(BodyState<Cell>& body, const FlatVector& velocity_mps) {
    body.velocity_mps.x = velocity_mps.x;
    body.velocity_mps.y = velocity_mps.y;
}

HWY_INLINE FlatVector scaled(const FlatVector& v, Lanes scale) { return {v.x * scale, v.y * scale}; }

/// What a drag leaves of a velocity after a sub-step. Top speeds and coasting distances come out the same
/// at any rate.
HWY_INLINE Lanes kept_by_drag(Lanes drag_per_s, float h_s) { return 1.0f / (1.0f + drag_per_s * h_s); }

/// Nearer to zero by up to `most`, and never past it.
HWY_INLINE Lanes slowed(Lanes value, Lanes most) { return value - within(value, most); }

HWY_INLINE FlatVector slowed(const FlatVector& v, Lanes most) {
    return scaled(v, max(1.0f - most / (sqrt(square(v.x) + square(v.y)) + tiny), 0.0f));
}

/// The part of a speed that lies outside the range from rest to what the model last set. Something else
/// must have added it, whereas a speed that falls short may only have met a wall.
HWY_INLINE Lanes knocked_beyond(Lanes speed, Lanes set) {
    return speed - clamp(speed, min(set, 0.0f), max(set, 0.0f));
}

HWY_INLINE Lanes drive_mps2(const PaceTuning<Cell>& pace, Lanes throttle, Lanes forward_mps) {
    return select(forward_mps < pace.max_forward_mps, max(throttle, 0.0f) * pace.forward_mps2, 0.0f) +
           select(forward_mps > -pace.max_reverse_mps, min(throttle, 0.0f) * pace.reverse_mps2, 0.0f);
}

/// Holds a speed to the limits, but lets an excess that was there before the sub-step fade.
HWY_INLINE Lanes capped(const PaceTuning<Cell>& pace, Lanes forward_mps, Lanes before_mps, float h_s) {
    const Lanes excess_mps = (before_mps - clamp(before_mps, -pace.max_reverse_mps, pace.max_forward_mps)) *
                             kept_by_drag(pace.overspeed_decay_per_s, h_s);
    return clamp(forward_mps, min(excess_mps, 0.0f) - pace.max_reverse_mps,
                 max(excess_mps, 0.0f) + pace.max_forward_mps);
}

HWY_INLINE Lanes coasting_mps2(const Brakework<Cell>& brakes, const Pedals<Cell>& pedals) {
    return select(equal(pedals.throttle, 0.0f), brakes.coast_mps2, 0.0f);
}

/// All that resists rolling by a fixed amount.
HWY_INLINE Lanes stopping_mps2(const Brakework<Cell>& brakes, const Pedals<Cell>& pedals) {
    return coasting_mps2(brakes, pedals) + pedals.brake * brakes.brake_mps2 +
           pedals.handbrake * brakes.handbrake_mps2;
}

HWY_INLINE Lanes wanted_yaw_radps(const Turning<Cell>& turning, Lanes steer, Lanes forward_mps) {
    const Lanes speed_mps = abs(forward_mps);
    const Lanes share = clamp(speed_mps * turning.per_reference_mps, turning.share_at_rest, 1.0f);
    const Lanes full_radps =
        min(turning.max_rate_radps * share, turning.max_cornering_mps2 / (speed_mps + tiny));
    return steer * full_radps * select(forward_mps < -still_mps, turning.sign_in_reverse, 1.0f);
}

/// For a model whose velocity turns with its body. The body moves along the heading that it has halfway
/// through the sub-step, so that it keeps to its arc at any rate.
class Arc {
public:
    HWY_INLINE void begin(BodyState<Cell>& body, const FlatVector& heading, const FlatVector& local_mps,
                          Lanes yaw_radps, float h_s) {
        half_turn_ = cos_sin(within(yaw_radps, max_turn_rate_radps) * (h_s / 2));
        set_velocity(body, turned(local_mps, turned(heading, half_turn_)));
        body.spin_radps.z = yaw_radps;
    }

    HWY_INLINE void end(BodyState<Cell>& body) const {
        set_velocity(body, turned(velocity_of(body), half_turn_));
    }

private:
    FlatVector half_turn_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
