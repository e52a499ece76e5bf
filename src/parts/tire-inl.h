// The combined-slip tire.
//
// Force over peak force is s / (1 + s²/3 - s³/27) at slip level s: within a few percent of the Magic
// Formula, level at its peak at s = 3, and then falling to the sliding friction.
//
// The solver wants not the force but the secant, force per speed of slip. Slip ratio and angle divide by
// road speed, so the secant's inverse multiplies by it and is zero at rest: one formula is a slipping
// tire on the move and static friction when parked.

#if defined(CAMBER_PARTS_TIRE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_TIRE_INL_H
#undef CAMBER_PARTS_TIRE_INL_H
#else
#define CAMBER_PARTS_TIRE_INL_H
#endif

#include "math/lanes-inl.h"
#include "parts/tire.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

template <class T>
HWY_INLINE Slip<T> slip_of(const T& tread_mps, const T& forward_mps, const T& side_mps) {
    return {forward_mps, side_mps, abs(tread_mps - forward_mps)};
}

template <class T>
struct SlipLevel {
    T weighted_mps;  ///< Slip speed times stiffness, both directions together.
    T level;
};

template <class T, class Stored>
HWY_INLINE SlipLevel<T> slip_level(const Tire<Stored>& tire, const Slip<T>& slip, const T& friction) {
    const T weighted_mps = sqrt(square(tire.slip_stiffness * slip.forward_mps) +
                                square(tire.cornering_stiffness * slip.side_mps));
    return {weighted_mps, weighted_mps / (friction * max(slip.road_mps, least_level_speed_mps) + 1e-9f)};
}

HWY_INLINE Mask has_curves(const Tire<Cell>& tire) { return tire.sliding_share <= 0.0f; }

/// Where a tire is on its curve. In each direction, force = limit × stiffness × slip speed / softness.
struct TireShape {
    Pair forward_softness_mps, side_softness_mps;
    Pair limit_share;  ///< Of the peak force.
};

HWY_INLINE TireShape standard_shape(const Tire<Cell>& tire, const Slip<Pair>& slip, const SlipLevel<Pair>& at,
                                    const Pair& friction) {
    const Pair s = min(at.level, peak_slip_level);
    const Pair softness_mps =
        max(friction * slip.road_mps * (1.0f + s * s * (1.0f / 3 - s * (1.0f / 27))), at.weighted_mps);

    const Pair past_peak = min((at.level - s) * (1 / (sliding_slip_level - peak_slip_level)), 1.0f);
    const Pair sliding = past_peak * past_peak * (3.0f - 2.0f * past_peak);
    // A sliding tire pulls straight against its slip, whichever direction is the stiffer.
    const Pair slip_mps = sqrt(square(slip.forward_mps) + square(slip.side_mps));
    return {lerp(softness_mps, slip_mps * tire.slip_stiffness, sliding),
            lerp(softness_mps, slip_mps * tire.cornering_stiffness, sliding),
            lerp(Lanes(1.0f), tire.sliding_share, sliding)};
}

/// The shape from a car's own curves, given each one's share of the peak force at the slip `level`.
HWY_INLINE TireShape custom_shape(const Slip<Pair>& slip, const SlipLevel<Pair>& at, const Pair& friction,
                                  const Pair& level, const Pair& forward_share, const Pair& side_share) {
    const Pair limit_share = select(level < peak_slip_level, 1.0f, max(forward_share, side_share));
    const auto softness_mps = [&](const Pair& share) HWY_ATTR {
        return max(friction * slip.road_mps * level * limit_share / (share + 1e-9f), at.weighted_mps);
    };
    return {softness_mps(forward_share), softness_mps(side_share), limit_share};
}

/// A tire as the solver sees it: a damper in each direction, and a circle that bounds the two together.
struct Grip {
    Pair forward_n_per_mps, side_n_per_mps;
    Pair limit_n;
};

/// `yield_mps_per_n` is how far the body's speed gives way to a force over the sub-step. It is in series
/// with the tire, which makes the step implicit.
HWY_INLINE Grip grip_of(const Tire<Cell>& tire, const TireShape& shape, const Pair& load_n,
                        const Pair& friction, Lanes yield_mps_per_n) {
    const Pair sensitivity = max(tire.unloaded_grip - tire.grip_loss_per_n * load_n, 0.5f);
    const Pair limit_n = load_n * sensitivity * friction * shape.limit_share;
    const auto damper = [&](Lanes stiffness, const Pair& softness_mps) HWY_ATTR {
        const Pair stiff_n = limit_n * stiffness;
        return stiff_n / (softness_mps + stiff_n * yield_mps_per_n + tiny);
    };
    return {damper(tire.slip_stiffness, shape.forward_softness_mps),
            damper(tire.cornering_stiffness, shape.side_softness_mps), limit_n};
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
