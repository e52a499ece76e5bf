// Ackermann steering.

#if defined(CAMBER_PARTS_STEERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_STEERING_INL_H
#undef CAMBER_PARTS_STEERING_INL_H
#else
#define CAMBER_PARTS_STEERING_INL_H
#endif

#include "math/trig-inl.h"
#include "parts/steering.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Where a wheel points, as a unit vector. `side` is 1 on the left and -1 on the right.
template <class Stored, class Steer, class T>
HWY_INLINE Vector2<T> wheel_heading(const Linkage<Stored>& linkage, const Steer& steer, const T& side) {
    const auto bow = 1.0f - cos_sin(steer * (pi / 2)).x;
    const Vector2<T> middle = cos_sin(linkage.max_angle_rad * (steer + side * (linkage.ackermann * bow)));
    // Square to the line from the center of the turn: cot(wheel) = cot(middle) ∓ skew.
    const T ahead = middle.x - side * linkage.pivot_skew * middle.y;
    const T scale = 1.0f / sqrt(square(ahead) + square(middle.y));
    return {ahead * scale, middle.y * scale};
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
