// Motor, engine, clutch and gearbox.

#if defined(CAMBER_PARTS_POWERTRAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_POWERTRAIN_INL_H
#undef CAMBER_PARTS_POWERTRAIN_INL_H
#else
#define CAMBER_PARTS_POWERTRAIN_INL_H
#endif

#include "camber/vehicle.h"
#include "math/lanes-inl.h"
#include "parts/powertrain.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The engine's governors and the clutch close a gap in speed at this rate. It is fixed, so that they
/// feel the same at any tick rate, and the longest sub-step is just short enough not to overshoot.
inline constexpr float governor_per_s = 120;

inline constexpr auto automatic = static_cast<float>(automatic_gear);

HWY_INLINE Lanes motor_force_n(const Powertrain<Cell>& power, Lanes throttle, Lanes gear_lever,
                               Lanes shaft_mps) {
    return select(equal(gear_lever, 0.0f), 0.0f, throttle) *
           min(power.motor_n, power.motor_w / (abs(shaft_mps) + 1e-6f));
}

struct EnginePedals {
    Lanes throttle;  ///< 0 to 1.
    Lanes brake;     ///< From a throttle against the direction of the gear.
};

HWY_INLINE EnginePedals engine_pedals(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                                      Lanes throttle) {
    const Lanes with_gear = select(state.gear < 0.0f, -throttle, throttle);
    return {max(with_gear, 0.0f), select(power.top_gear > 0.0f, max(-with_gear, 0.0f), 0.0f)};
}

/// The engine speed at which an automatic shifts up.
template <class Stored, class T>
HWY_INLINE auto shift_up_radps(const Powertrain<Stored>& power, const T& demand) {
    const auto gentle_radps =
        min(max(0.45f * power.redline_radps, 2.6f * power.idle_radps), power.hard_shift_radps);
    return lerp(gentle_radps, power.hard_shift_radps, demand);
}

/// An automatic shifts down to a gear that would run below this share of the shift speed. It shifts up
/// only when the road's own speed is above the larger share, so wheelspin cannot make it hunt.
inline constexpr float shift_down_share = 0.75f;
inline constexpr float shift_up_road_share = 0.85f;

/// The gear to be in, or `automatic` for whichever forward gear suits the speed.
HWY_INLINE Lanes wanted_gear(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                             Lanes throttle, Lanes gear_lever, Lanes road_mps, Lanes shaft_mps) {
    constexpr float slow_enough_to_reverse_mps = 0.5f;
    const Lanes up_radps = shift_up_radps(power, state.demand);
    const Lanes direct_radps = max(road_mps, 0.0f) * power.gearing_rad_per_m;
    const Mask settled = state.shifting_s <= 0.0f;
    const Mask backward = state.gear < 0.0f;

    const Mask up = settled && !backward && state.gear < power.top_gear &&
                    shaft_mps * power.gearing_rad_per_m * state.ratio > up_radps &&
                    direct_radps * state.ratio > shift_up_road_share * up_radps;
    const Mask down =
        settled && state.gear > 1.0f && direct_radps * state.lower_ratio < shift_down_share * up_radps;
    const Mask into_reverse = throttle < 0.0f && road_mps < slow_enough_to_reverse_mps;
    const Mask out_of_reverse = backward && throttle > 0.0f && road_mps > -slow_enough_to_reverse_mps;

    Lanes gear = select(up, state.gear + 1.0f, state.gear);
    gear = select(down || out_of_reverse || equal(state.gear, 0.0f), automatic, gear);
    gear = select(into_reverse, -1.0f, gear);
    gear = select(equal(gear_lever, automatic), gear, min(gear_lever, power.top_gear));
    return select(power.top_gear > 0.0f, gear, state.gear);
}

HWY_INLINE Lanes next_demand(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                             Lanes throttle, Lanes brake, Lanes geared_radps, Lanes h_s) {
    constexpr float fade_per_s = 0.3f;
    const Mask braking_for_a_bend = brake > 0.1f && geared_radps > power.idle_radps;
    const Lanes faded = state.demand - select(braking_for_a_bend, 0.0f, fade_per_s * h_s);
    return select(power.top_gear > 0.0f, max(throttle, faded), 0.0f);
}

HWY_INLINE Lanes torque_to_reach_nm(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                                    Lanes radps) {
    return (radps - state.engine_radps) * power.inertia_kgm2 * governor_per_s;
}

/// With the throttle closed.
HWY_INLINE Lanes closed_torque_nm(const Powertrain<Cell>& power, const PowertrainState<Cell>& state) {
    return -power.braking_nm_per_radps * state.engine_radps;
}

/// `geared_radps` is the speed at which the wheels would turn the engine. During a shift the engine is
/// brought to it, so that the clutch closes without a jolt.
HWY_INLINE Lanes engine_torque_nm(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                                  Lanes full_nm, Lanes throttle, Lanes geared_radps) {
    const auto to_reach = [&](Lanes radps) HWY_ATTR { return torque_to_reach_nm(power, state, radps); };
    const Lanes closed_nm = closed_torque_nm(power, state);
    // At any touch of the pedal the engine gets its idling fuel back, so light throttle is not lost to
    // friction.
    const Lanes least_nm =
        closed_nm + select(throttle > 0.0f, power.braking_nm_per_radps * power.idle_radps, 0.0f);
    const Lanes governed_nm =
        clamp(lerp(least_nm, full_nm, throttle), to_reach(power.idle_radps), to_reach(power.redline_radps));
    const Lanes matching_nm = to_reach(clamp(geared_radps, power.idle_radps, power.redline_radps));
    return select(state.shifting_s > 0.0f, within(matching_nm, power.peak_nm),
                  min(max(governed_nm, closed_nm), full_nm));
}

/// How the clutch takes hold as the engine rises from idle.
HWY_INLINE Lanes bite_nm_per_radps(const Powertrain<Cell>& power, const PowertrainState<Cell>& state) {
    return select(state.gear > 1.0f, power.inertia_kgm2 * governor_per_s, power.launch_nm_per_radps);
}

/// The most that the clutch carries. It lets go toward idle, so the car neither stalls nor creeps.
HWY_INLINE Lanes clutch_capacity_nm(const Powertrain<Cell>& power, const PowertrainState<Cell>& state,
                                    Lanes pedal, Lanes geared_radps) {
    const Lanes above_idle_radps = max(state.engine_radps, geared_radps) - power.idle_radps;
    const Lanes capacity_nm =
        clamp(above_idle_radps * bite_nm_per_radps(power, state), 0.0f, power.clutch_nm) * (1.0f - pedal);
    return select(state.shifting_s > 0.0f || equal(state.gear, 0.0f), 0.0f, capacity_nm);
}

HWY_INLINE Lanes lock_limit_n(const Lock<Cell>& lock, Lanes through_n, Lanes shaft_mps) {
    return lock.preload_n +
           abs(through_n) * select(through_n * shaft_mps < 0.0f, lock.coast_share, lock.drive_share);
}

template <class Stored>
HWY_INLINE auto is_open(const Lock<Stored>& lock) {
    return lock.preload_n + lock.drive_share + lock.coast_share <= 0.0f;
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
