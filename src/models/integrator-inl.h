// The motion of a free rigid body, for every model: velocities first, then the pose from the new ones.

#if defined(CAMBER_MODELS_INTEGRATOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_INTEGRATOR_INL_H
#undef CAMBER_MODELS_INTEGRATOR_INL_H
#else
#define CAMBER_MODELS_INTEGRATOR_INL_H
#endif

#include "camber/vehicle.h"
#include "math/vector-inl.h"
#include "models/body.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Keeps a vehicle finite, whatever is done to it.
HWY_INLINE void limit_speeds(BodyState<Cell>& body) {
    store(body.velocity_mps, within(body.velocity_mps, max_speed_mps));
    store(body.spin_radps, within(body.spin_radps, max_turn_rate_radps));
}

/// Euler's equations: (Iy - Iz) / Ix, and so on around, with a single division.
HWY_INLINE Vector3<Lanes> gyroscopic_rates(const Vector3<Cell>& inverse_inertia) {
    const auto& [x, y, z] = inverse_inertia;
    return vector3(x * x * (z - y), y * y * (x - z), z * z * (y - x)) * (1.0f / (x * y * z));
}

/// Gravity and the game's forces, over one sub-step.
template <bool flat>
HWY_INLINE void apply_outside_forces(const Rigid<Cell>& rigid, BodyState<Cell>& body, const Axes<Lanes>& axes,
                                     Lanes h_s) {
    const auto acceleration_mps2 = rigid.gravity_mps2 + body.force_n * rigid.inverse_mass;
    store(body.velocity_mps, body.velocity_mps + acceleration_mps2 * h_s);
    Vector3<Cell>& spin = body.spin_radps;
    if constexpr (flat) {
        spin.z = spin.z + body.torque_nm.z * rigid.inverse_inertia.z * h_s;
    } else {
        store(spin, spin + product(axes.to_local(body.torque_nm), rigid.inverse_inertia) * h_s);
    }
    limit_speeds(body);
    if constexpr (!flat) {
        // Each axis in turn, there and back: unlike one explicit step, this feeds a tumble no energy.
        const Vector3<Lanes> rate = gyroscopic_rates(rigid.inverse_inertia) * (0.5f * h_s);
        spin.x = spin.x + rate.x * spin.y * spin.z;
        spin.y = spin.y + rate.y * spin.z * spin.x;
        spin.z = spin.z + 2.0f * rate.z * spin.x * spin.y;
        spin.y = spin.y + rate.y * spin.z * spin.x;
        spin.x = spin.x + rate.x * spin.y * spin.z;
    }
}

template <bool flat>
HWY_INLINE void advance_pose(BodyState<Cell>& body, Lanes h_s) {
    const Vector3<Lanes> step_m = body.velocity_mps * h_s;
    accumulate(body.position_m.x, body.position_remainder_m.x, step_m.x);
    accumulate(body.position_m.y, body.position_remainder_m.y, step_m.y);
    accumulate(body.position_m.z, body.position_remainder_m.z, step_m.z);

    // The change is the orientation times (the turn - 1), with the series of the half angle's sine and
    // cosine. Its last term draws the length back to 1.
    Quaternion<Cell>& q = body.orientation;
    Quaternion<Cell>& remainder = body.orientation_remainder;
    const Vector3<Lanes> half = body.spin_radps * (0.5f * h_s);
    const Lanes half2 = flat ? square(half.z) : dot(half, half);
    const Vector3<Lanes> sine = half * (1.0f + half2 * (-1.0f / 6 + half2 * (1.0f / 120)));
    const Lanes cosine_less_1 = half2 * (-0.5f + half2 * (1.0f / 24)) + 0.5f * (1.0f - squared_norm(q));
    if constexpr (flat) {
        const Vector2<Lanes> change = turned(Vector2<Lanes>{q.w, q.z}, Vector2<Lanes>{cosine_less_1, sine.z});
        accumulate(q.w, remainder.w, change.x);
        accumulate(q.z, remainder.z, change.y);
    } else {
        const Quaternion<Lanes> change =
            as<Lanes>(q) * Quaternion<Lanes>{sine.x, sine.y, sine.z, cosine_less_1};
        accumulate(q.x, remainder.x, change.x);
        accumulate(q.y, remainder.y, change.y);
        accumulate(q.z, remainder.z, change.z);
        accumulate(q.w, remainder.w, change.w);
    }
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
