// Springs, dampers, anti-roll bars and stops.

#if defined(CAMBER_PARTS_STRUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_STRUT_INL_H
#undef CAMBER_PARTS_STRUT_INL_H
#else
#define CAMBER_PARTS_STRUT_INL_H
#endif

#include "math/lanes-inl.h"
#include "parts/strut.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// What an axle's struts need that lasts for a step.
struct StrutStep {
    Lanes h_s, per_h;
    Lanes yield_mps_per_n;  ///< How far the body's speed gives way to a load over a sub-step.
    Lanes firmness_n_per_mps;
    Lanes preload_n;
    Lanes onset_n_per_m;  ///< The rate at which a preload comes on, as the tire's own spring would bring it.
    Lanes bump_stop_n_per_m2;
    Lanes hanging_m_per_n;
    Lanes lasting_n;  ///< The most load that is likely to last. More is a blow on the hard stop.
    Lanes
        most_n;  ///< Never reached by a real car. In a freak, grip and load can feed each other without end.
};

/// `weight_n` is that on the axle.
HWY_INLINE StrutStep strut_step(const Strut<Cell>& strut, Lanes inverse_mass, Lanes weight_n, float h_s) {
    constexpr float onset_per_rest_rate = 4;
    constexpr float bump_stop_per_rest_load = 4;
    const Lanes preload_n = max(strut.rest_load_n - strut.stiffness_n_per_m * strut.rest_m, 0.0f);
    const Lanes bump_stop_n =
        select(strut.bump_stop_m > 1e-5f, bump_stop_per_rest_load * strut.rest_load_n, 0.0f);
    return {.h_s = h_s,
            .per_h = 1 / h_s,
            .yield_mps_per_n = inverse_mass * h_s,
            .firmness_n_per_mps = 1.0f / (inverse_mass * h_s),
            .preload_n = preload_n,
            .onset_n_per_m = onset_per_rest_rate * strut.rest_load_n / strut.rest_m,
            .bump_stop_n_per_m2 = bump_stop_n / (square(strut.bump_stop_m) + tiny),
            .hanging_m_per_n = 1.0f / (strut.stiffness_n_per_m + strut.anti_roll_n_per_m),
            .lasting_n = weight_n + preload_n + strut.stiffness_n_per_m * strut.travel_m + bump_stop_n,
            .most_n = 1e6f * weight_n};
}

struct Stroke {
    Pair compression_m;  ///< Negative while the wheel is off the ground.
    Pair closing_mps;    ///< With `guess_n` applied to the body already.
    Pair cosine;         ///< Between strut and ground normal.
    Pair secant;         ///< Its inverse.
};

/// The load along the ground's normal for this sub-step: one Newton step from a guess.
HWY_INLINE Pair strut_load_n(const Strut<Cell>& strut, const StrutStep& step, const Stroke& stroke,
                             const Pair& guess_n) {
    // Half a step ahead is the nearest that stays stable at any stiffness, and adds the least damping.
    const Pair ahead_m = stroke.compression_m + stroke.closing_mps * (0.5f * step.h_s);
    // The bar lifts a wheel that carries nothing, until its own spring balances the bar.
    const Pair hanging_m =
        max((strut.anti_roll_n_per_m * swapped(ahead_m) - step.preload_n) * step.hanging_m_per_n, 0.0f);
    const Pair held_m = clamp(ahead_m, hanging_m, strut.travel_m);
    const Pair bump_m = max(held_m - (strut.travel_m - strut.bump_stop_m), 0.0f);
    const Pair bump_n_per_m = step.bump_stop_n_per_m2 * bump_m;

    const Pair force_n = min(step.preload_n + strut.stiffness_n_per_m * held_m, step.onset_n_per_m * held_m) +
                         strut.anti_roll_n_per_m * (held_m - swapped(held_m)) + bump_n_per_m * bump_m +
                         min(strut.damping_ns_per_m * stroke.closing_mps, strut.max_damper_n);
    const Pair slope_ns_per_m = strut.damping_ns_per_m + step.h_s * (0.5f * step.onset_n_per_m +
                                                                     strut.anti_roll_n_per_m + bump_n_per_m);
    const Pair sprung_n =
        guess_n + (force_n * stroke.secant - guess_n) /
                      (1.0f + step.yield_mps_per_n * slope_ns_per_m * square(stroke.secant));

    // The hard stop allows only the speed that uses up the travel left. It leaves an overlap to the spring
    // to push out, and so adds no energy.
    const Pair allowed_mps = max(strut.travel_m - stroke.compression_m, 0.0f) * step.per_h;
    const Pair stopped_n =
        guess_n + (stroke.closing_mps - allowed_mps) * stroke.cosine * step.firmness_n_per_mps;

    const Pair load_n = max(select(ahead_m > min(hanging_m, strut.travel_m), sprung_n, 0.0f), stopped_n);
    return clamp(load_n, 0.0f, step.most_n);
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
