// ABS and traction control. Each works out the slip that a tire may have, and then the brake force or the
// drive force that leaves it there. Neither remembers anything, so neither cycles or depends on the rate.

#if defined(CAMBER_PARTS_SLIP_ASSISTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_SLIP_ASSISTS_INL_H
#undef CAMBER_PARTS_SLIP_ASSISTS_INL_H
#else
#define CAMBER_PARTS_SLIP_ASSISTS_INL_H
#endif

#include "parts/powertrain-inl.h"
#include "parts/tire.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The slip level that they aim at: the tire's force is as good as at its peak, and still rising.
inline constexpr float aimed_slip_level = 0.9f * peak_slip_level;

/// An axle's slip, with both its tires taken together. Each is a speed times a stiffness, as in `SlipLevel`.
struct AxleSlip {
    Lanes unit_mps;  ///< That of a slip level of 1.
    Lanes side_mps;  ///< Without its sign.
};

HWY_INLINE AxleSlip axle_slip(const Tire<Cell>& tire, const Pair& friction, const Pair& road_mps,
                              const Pair& side_mps) {
    return {0.25f * sum(friction) * max(abs(sum(road_mps)), 2 * least_level_speed_mps),
            0.5f * tire.cornering_stiffness * abs(sum(side_mps))};
}

/// Half the strength allows twice the slip.
HWY_INLINE Lanes slack_of(Lanes strength) { return 1.0f / max(strength, 1e-6f); }

/// How much slower than the road ABS lets a wheel turn. A rear tire keeps some grip in hand, and more in a
/// bend, or the car would swap ends.
HWY_INLINE Pair braking_slip_mps(const Tire<Cell>& tire, const Pair& friction, const Pair& road_mps,
                                 const Pair& side_mps, Mask is_front, Lanes slack) {
    constexpr float rear_level = 0.65f * peak_slip_level;
    constexpr float least_rear_level = 0.1f * peak_slip_level;
    const Pair unit_mps = friction * max(abs(road_mps), least_level_speed_mps);
    const Pair rear_mps =
        max(rear_level * unit_mps - tire.cornering_stiffness * abs(side_mps), least_rear_level * unit_mps);
    return select(is_front, aimed_slip_level * unit_mps, rear_mps) * (slack / tire.slip_stiffness);
}

/// The brake force that leaves a wheel at a speed, when with none it would end at `push_n` times its give.
HWY_INLINE Pair braking_to_n(const Pair& tread_mps, const Pair& push_n, const Pair& give_mps_per_n) {
    return max(push_n - tread_mps / give_mps_per_n, 0.0f);
}

/// How much faster than the road traction control lets an axle turn: what cornering leaves of the aim.
HWY_INLINE Lanes driving_slip_mps(const Tire<Cell>& tire, const AxleSlip& slip, Lanes slack) {
    const Lanes left_over = square(aimed_slip_level * slack * slip.unit_mps) - square(slip.side_mps);
    return max(sqrt(max(left_over, 0.0f)), slip.unit_mps) / tire.slip_stiffness;
}

/// How much further than that one wheel may spin before it is braked.
HWY_INLINE Lanes lone_spin_mps(const Tire<Cell>& tire, const AxleSlip& slip, Lanes slack) {
    return 0.5f * aimed_slip_level * slack * slip.unit_mps / tire.slip_stiffness;
}

/// The force that takes an axle to the slip that it may have, and holds it there.
struct AxleDrive {
    Pair grip_n;    ///< The most that each tire has, in any direction.
    Pair slip_mps;  ///< In the direction of the drive.
    Lanes allowed_mps, lone_mps;
    Lanes wheel_kg, brake_n;  ///< Each wheel's.

    [[nodiscard]] HWY_INLINE Lanes spare_mps() const { return allowed_mps - 0.5f * sum(slip_mps); }

    [[nodiscard]] HWY_INLINE Lanes force_n(const Tire<Cell>& tire, const AxleSlip& slip) const {
        constexpr float closing_per_s = 40;
        const Lanes forward_mps = allowed_mps * tire.slip_stiffness;
        const Lanes forward_share = forward_mps / (sqrt(square(forward_mps) + square(slip.side_mps)) + tiny);
        // The brake on a wheel that spins alone takes as much as its tire lacks.
        const Lanes alone = min(abs(slip_mps.left - slip_mps.right) / (lone_mps + tiny), 1.0f);
        const Lanes braked_n = min(abs(grip_n.left - grip_n.right) * forward_share, brake_n) * alone;
        return sum(grip_n) * forward_share + braked_n + 2 * closing_per_s * wheel_kg * spare_mps();
    }
};

/// What traction control allows all the driven wheels together.
struct DriveLimit {
    Mask applies;
    Lanes force_n = 0.0f;
    Lanes spare_mps = 0.0f;  ///< How much faster they may turn.
};

HWY_INLINE Lanes limited_motor_n(const DriveLimit& limit, Lanes motor_n) {
    return select(limit.applies, within(motor_n, max(limit.force_n, 0.0f)), motor_n);
}

/// For an engine it is a rev limiter that moves: to the speed that the wheels may have or, pulling away, to
/// the one at which the clutch carries just what the tires can.
HWY_INLINE Lanes limited_engine_nm(const DriveLimit& limit, const Powertrain<Cell>& power,
                                   const PowertrainState<Cell>& state, Lanes torque_nm, Lanes shaft_mps,
                                   Lanes clutch_pedal) {
    const Lanes gearing_rad_per_m = power.gearing_rad_per_m * state.ratio;
    const Lanes carried_nm = max(limit.force_n, 0.0f) / (abs(gearing_rad_per_m) + 1e-6f);
    const Lanes biting_radps =
        power.idle_radps + carried_nm / (bite_nm_per_radps(power, state) * (1.0f - clutch_pedal) + 1e-12f);
    const Lanes ceiling_radps =
        max(shaft_mps * gearing_rad_per_m + limit.spare_mps * abs(gearing_rad_per_m), biting_radps);
    const Lanes most_nm =
        max(carried_nm + torque_to_reach_nm(power, state, ceiling_radps), closed_torque_nm(power, state));
    return select(limit.applies && state.shifting_s <= 0.0f, min(torque_nm, most_nm), torque_nm);
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
