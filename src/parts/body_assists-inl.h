// Air control, self-righting and sticking: the assists that push on the body itself. All is in body axes.

#if defined(CAMBER_PARTS_BODY_ASSISTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_BODY_ASSISTS_INL_H
#undef CAMBER_PARTS_BODY_ASSISTS_INL_H
#else
#define CAMBER_PARTS_BODY_ASSISTS_INL_H
#endif

#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The axis to turn a body about to bring its roof toward a unit vector. Its length is the sine of the angle,
/// and 1 beyond a right angle. A body that is upside down rolls, as that is the short way over.
HWY_INLINE Vector3<Lanes> turn_toward(const Vector3<Lanes>& up) {
    const Lanes roll =
        select(up.z < 0.0f, select(up.y > 0.0f, -1.0f, 1.0f) * sqrt(max(1.0f - square(up.x), 0.0f)), -up.y);
    return {roll, up.x, 0.0f};
}

/// The change of spin that closes a share of the gap to the wanted one, within a limit.
HWY_INLINE Vector3<Lanes> spin_change_radps(const Vector3<Lanes>& gap_radps, Lanes share, Lanes most_radps) {
    return gap_radps * min(share, most_radps / (length(gap_radps) + tiny));
}

/// Over a sub-step. `steer` turns the car, and `lift`, from -1 to 1, holds its nose down or up.
HWY_INLINE Vector3<Lanes> air_control_radps(const Vector3<Lanes>& up, const Vector3<Lanes>& spin_radps,
                                            Lanes steer, Lanes lift, Lanes strength, float h_s) {
    constexpr float leveling_per_s = 3;
    constexpr float response_per_s = 12;
    constexpr float most_radps2 = 8;
    constexpr float steering_radps = 2;
    constexpr float lifted_rad = 0.1f;
    Vector3<Lanes> turn = turn_toward(up);
    turn.y = turn.y - lift * lifted_rad * length(up);
    Vector3<Lanes> wanted_radps = turn * leveling_per_s;
    wanted_radps.z = steer * steering_radps;
    return spin_change_radps(wanted_radps - spin_radps, response_per_s * h_s, strength * (most_radps2 * h_s));
}

/// Over a sub-step. `reach_m` is from the center of mass to the farthest edge that the body must roll over.
HWY_INLINE Vector3<Lanes> self_righting_radps(const Vector3<Lanes>& up, const Vector3<Lanes>& spin_radps,
                                              Lanes gravity_mps2, Lanes reach_m, Lanes weight_radps2_per_m,
                                              Lanes strength, float h_s) {
    constexpr float most_over_weight = 2;
    constexpr float response = 20;
    const Lanes toppling_radps = sqrt(gravity_mps2 / reach_m);
    const Vector3<Lanes> wanted_radps = turn_toward(up) * (toppling_radps * lerp(0.3f, 0.7f, strength));
    return spin_change_radps(wanted_radps - spin_radps, min(toppling_radps * (response * h_s), 1.0f),
                             weight_radps2_per_m * reach_m * (most_over_weight * h_s));
}

/// Sums what the wheels feel of the surface that a car sticks to.
class Adhesion {
public:
    /// `gap` is from where the tire would be at rest to the surface, over the car's ride height.
    HWY_INLINE void add(const Vector3<Pair>& normal, const Pair& gap) {
        constexpr float free_gap = 0.04f;  // A car's springs are left to themselves within it.
        constexpr float full_gap = 0.24f;
        const Pair near = select(normal.z > 0.5f, clamp(2.0f - 2.0f * gap, 0.0f, 1.0f), 0.0f);
        normal_ = normal_ + sum(normal * near);
        near_ = near_ + sum(near);
        stretch_ = stretch_ + sum(near * clamp((gap - free_gap) * (1 / (full_gap - free_gap)), 0.0f, 1.0f));
        wheels_ += 2;
    }

    /// What to add to gravity: it is turned toward the surface, and grows as the car rises off it.
    [[nodiscard]] HWY_INLINE Vector3<Lanes> pull_mps2(const Vector3<Lanes>& gravity_mps2) const {
        constexpr float most_pull_g = 4;
        const Vector3<Lanes> down_mps2 = normal_ * (-length(gravity_mps2) / (length(normal_) + tiny));
        return (down_mps2 - gravity_mps2) * min(near_ * (2 / wheels_), 1.0f) +
               down_mps2 * (stretch_ * (most_pull_g / wheels_));
    }

private:
    Vector3<Lanes> normal_{0.0f, 0.0f, 0.0f};
    Lanes near_ = 0.0f;
    Lanes stretch_ = 0.0f;
    float wheels_ = 0;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
