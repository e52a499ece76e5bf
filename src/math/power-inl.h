// Powers from + - * / and the bits of a float, since C libraries differ in the last bit.

#if defined(CAMBER_MATH_POWER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MATH_POWER_INL_H
#undef CAMBER_MATH_POWER_INL_H
#else
#define CAMBER_MATH_POWER_INL_H
#endif

#include <numbers>

#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Of a positive, normal number.
HWY_INLINE Lanes natural_log(Lanes value) {
    // The value is 2 to a whole power, times a rest from √½ to √2.
    const hn::RebindToSigned<Tag> whole;
    constexpr int root_half_bits = 0x3f3504f3;
    const auto bits = hn::BitCast(whole, value.vector);
    const auto twos = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(whole, root_half_bits)));
    const Lanes rest(hn::BitCast(Tag{}, hn::Sub(bits, hn::ShiftLeft<23>(twos))));

    const Lanes t = (rest - 1.0f) / (rest + 1.0f);
    const Lanes t2 = t * t;
    const Lanes series = 2.0f + t2 * (2.0f / 3 + t2 * (2.0f / 5 + t2 * (2.0f / 7 + t2 * (2.0f / 9))));
    return Lanes(hn::ConvertTo(Tag{}, twos)) * std::numbers::ln2_v<float> + t * series;
}

/// e to a power, which counts as within ±80.
HWY_INLINE Lanes exponential(Lanes power) {
    const hn::RebindToSigned<Tag> whole;
    const Lanes held = within(power, 80.0f);
    const Lanes twos = nearest_whole(held * std::numbers::log2e_v<float>);
    const Lanes x = held - twos * std::numbers::ln2_v<float>;
    Lanes series = 1.0f / 720;
    for (const float term : {1.0f / 120, 1.0f / 24, 1.0f / 6, 1.0f / 2, 1.0f, 1.0f})
        series = series * x + term;
    const auto scale_bits = hn::ShiftLeft<23>(hn::ConvertTo(whole, (twos + 127.0f).vector));
    return series * Lanes(hn::BitCast(Tag{}, scale_bits));
}

/// What is left after `h_s` seconds, when each 1/60 s removes a fraction: (1 - fraction)^(60 h).
/// A fraction of 1 or more leaves nothing.
HWY_INLINE Lanes kept_after(Lanes fraction, float h_s) {
    const Lanes kept = max(1.0f - fraction, 0.0f);
    if (h_s == 1.0f / 60) return kept;
    return select(kept > 0.0f, exponential(natural_log(kept) * (60 * h_s)), 0.0f);
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
