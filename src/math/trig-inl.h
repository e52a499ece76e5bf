// Trigonometry from + - * / alone, since C libraries differ in the last bit. Errors are under 3·10⁻⁷.

#if defined(CAMBER_MATH_TRIG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MATH_TRIG_INL_H
#undef CAMBER_MATH_TRIG_INL_H
#else
#define CAMBER_MATH_TRIG_INL_H
#endif

#include "camber/geometry.h"
#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The cosine and sine of an angle of up to a few hundred radians.
template <class T>
HWY_INLINE Vector2<T> cos_sin(const T& angle_rad) {
    // π/2 in two parts: the first has few bits, so its multiples are exact.
    const T quarters = nearest_whole(angle_rad * (2 / pi));
    const T x = (angle_rad - quarters * 1.5703125f) - quarters * 4.8382679e-4f;
    const T x2 = x * x;
    const T sine = x + x * x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 * (1.0f / 362880))));
    const T cosine = 1.0f + x2 * (-1.0f / 2 + x2 * (1.0f / 24 + x2 * (-1.0f / 720 + x2 * (1.0f / 40320))));

    const T quadrant = quarters - 4.0f * nearest_whole(quarters * 0.25f);  // -2 to 2
    const T turn_cos = 1.0f - abs(quadrant);
    const T turn_sin = quadrant * (2.0f - abs(quadrant));
    return {cosine * turn_cos - sine * turn_sin, sine * turn_cos + cosine * turn_sin};
}

/// The angle of the vector (x, y), from -π to π; 0 for the zero vector. The sign of a zero is ignored.
template <class T>
HWY_INLINE T arc_tangent(const T& y, const T& x) {
    const T small = min(abs(x), abs(y));
    const T large = max(abs(x), abs(y));
    // Beyond π/8, measure from π/4 instead, where the series is short again.
    const auto wide = small > large * 0.41421356f;
    const T t = select(wide, small - large, small) / select(wide, small + large, max(large, 1e-37f));
    const T t2 = t * t;
    T series = -1.0f / 15;
    for (const float term : {1.0f / 13, -1.0f / 11, 1.0f / 9, -1.0f / 7, 1.0f / 5, -1.0f / 3}) {
        series = series * t2 + term;
    }
    T angle = (t + t * t2 * series) + select(wide, pi / 4, 0.0f);
    angle = select(abs(y) > abs(x), pi / 2 - angle, angle);
    angle = select(x < 0.0f, pi - angle, angle);
    return select(y < 0.0f, -angle, angle);
}

/// The same angle, from -π to π.
template <class T>
HWY_INLINE T wrapped(const T& angle_rad) {
    return angle_rad - 2 * pi * nearest_whole(angle_rad * (0.5f / pi));
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
