// Fits the assists that do not depend on a model's tires to a kernel, and keeps the lights of them all.
//
// Work is skipped when no vehicle of a batch needs it. So every result is chosen by that vehicle's own mask,
// and its neighbors change no bit.

#if defined(CAMBER_MODELS_ASSISTANT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_ASSISTANT_INL_H
#undef CAMBER_MODELS_ASSISTANT_INL_H
#else
#define CAMBER_MODELS_ASSISTANT_INL_H
#endif

#include "models/frame-inl.h"
#include "parts/assists.h"
#include "parts/body_assists-inl.h"
#include "parts/slide_assists-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// What the drift assist wants of the rear wheels. All zeros while it is idle.
struct Drift {
    Lanes share = 0.0f;  ///< How far it has taken over.
    Lanes spin_mps = 0.0f;
    Lanes gearing_mps = 0.0f;
    Lanes loosen = 0.0f;
};

/// How an axle of a 3D model stands on the ground.
struct Stand {
    const Foothold<Pair>& footing;
    Lanes ahead_m;
    Pair left_m, load_n;
};

/// A velocity in body axes, less that of the ground under an axle.
HWY_INLINE Vector3<Lanes> over_ground(const Vector3<Lanes>& velocity_mps, const Substep& substep,
                                      const Foothold<Pair>& footing) {
    if (!substep.ground_may_move) return velocity_mps;
    return velocity_mps - substep.axes.to_local(sum(footing.velocity_mps) * 0.5f);
}

/// A model's `State` and `Tuning` each have a member `assists`.
template <class Records>
class Assistant {
public:
    HWY_INLINE explicit Assistant(const Batch<Records>& batch)
        : batch_(batch),
          state_(batch.state().assists),
          has_others_(any(batch.live && batch.tuning().assists.has_others > 0.0f)),
          may_steer_(has_others_ ||
                     any(batch.live &&
                         batch.pedals().drift + abs(state_.drifting) + abs(state_.added_steer) > 0.0f)) {}

    /// At the start of each sub-step.
    HWY_INLINE void clear_lights() { state_.lights = 0.0f; }
    /// At most once a sub-step for each light.
    HWY_INLINE void show(Light light, Mask on) {
        state_.lights = state_.lights + select(on, static_cast<float>(light), 0.0f);
    }

    [[nodiscard]] HWY_INLINE bool may_steer() const { return may_steer_; }
    [[nodiscard]] HWY_INLINE bool may_push() const { return has_others_; }
    [[nodiscard]] HWY_INLINE Lanes steer() const {
        return within(batch_.pedals().steer + state_.added_steer, 1.0f);
    }
    [[nodiscard]] HWY_INLINE const Drift& drift() const { return drift_; }

    /// Stability control stands aside for the handbrake and for a drift, which are slides on purpose.
    [[nodiscard]] HWY_INLINE Lanes stabilize(const Travel& travel, Lanes rear_mps, Lanes peak_slip_rad,
                                             const Pair& load_n) {
        const Lanes strength = batch_.tuning().assists.stability_control;
        const Lanes wanted = slide_correction(travel, rear_mps, peak_slip_rad, strength) *
                                 ((1.0f - batch_.pedals().handbrake) * (1.0f - drift_.share)) +
                             tipping_correction(load_n, travel.tires_mps2.y, strength);
        const Lanes correction = within(wanted, under_way(travel));
        const Mask acts = abs(correction) > 0.0f && sum(load_n) > 0.0f;
        show(Light::stability_control, acts);
        return select(acts, correction, 0.0f);
    }

    /// Counter-steer and drift. Afterward, `steer` and `drift` tell what they want.
    HWY_NOINLINE void take_the_wheel(const Travel& travel, const End& front, const End& rear) {
        const Lanes own = batch_.pedals().steer;
        const Lanes per_lock = select(abs(front.lock_rad) > 1e-3f, 1.0f / front.lock_rad, 0.0f);
        const Lanes countered = within(
            own + counter_steer_rad(travel, rear, own) * per_lock * setting(&Assists::counter_steer), 1.0f);
        const Lanes drifted = within(hold_drift(travel, front) * per_lock, 1.0f);
        const Mask counters = !equal(countered, own) && drift_.share < 1.0f;
        const Mask drifts = drift_.share > 0.0f;
        state_.added_steer = select(counters || drifts, lerp(countered, drifted, drift_.share) - own, 0.0f);
        show(Light::counter_steer, counters);
        show(Light::drift, drifts);
    }

    /// Sticking, air control and self-righting. Returns what they add to gravity, in body axes.
    template <class StandOf>
    HWY_INLINE Vector3<Lanes> push_body(const Substep& substep, StandOf stand_of) {
        const Lanes height_m = batch_.rigid().ride_height_m;
        Adhesion adhesion;
        Pair load_n = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const Stand stand = stand_of(a);
            const Vector3<Pair> normal = substep.axes.to_local(stand.footing.normal);
            const Vector3<Pair> tire_m{stand.ahead_m, stand.left_m, -height_m};
            adhesion.add(normal, (substep.distance_m(stand.footing) + dot(normal, tire_m)) / height_m);
            load_n = load_n + stand.load_n;
        }
        turn_body(substep.axes, load_n);
        return stick(substep, adhesion);
    }

private:
    HWY_INLINE Vector3<Lanes> stick(const Substep& substep, const Adhesion& adhesion) {
        const Rigid<Cell>& rigid = batch_.rigid();
        const Vector3<Lanes> gravity_mps2 = substep.axes.to_local(rigid.gravity_mps2);
        const Lanes strength = setting(&Assists::sticking);
        const Vector3<Lanes> pull_mps2 =
            select(strength > 0.0f, adhesion.pull_mps2(gravity_mps2) * strength, {0.0f, 0.0f, 0.0f});
        Vector3<Cell>& velocity_mps = batch_.body().velocity_mps;
        store(velocity_mps,
              select(strength > 0.0f, velocity_mps + substep.axes.to_world(pull_mps2) * batch_.h_s,
                     as<Lanes>(velocity_mps)));
        show(Light::sticking, length(pull_mps2) > 0.01f * length(gravity_mps2));
        return pull_mps2;
    }

    /// Air control and self-righting. `load_n` is that on each side's wheels.
    CAMBER_STAGE void turn_body(const Axes<Lanes>& axes, const Pair& load_n) {
        constexpr float hop_s = 0.1f;      // A car that is off the ground for less is not flying.
        constexpr float lying_mps = 1;     // Nor is one that is this slow.
        constexpr float tumbling_mps = 4;  // A faster one is left to finish its crash.
        constexpr float tipped_cosine = 0.9f;
        const Rigid<Cell>& rigid = batch_.rigid();
        BodyState<Cell>& body = batch_.body();
        const Pedals<Cell>& pedals = batch_.pedals();
        const Lanes gravity_mps2 = length(rigid.gravity_mps2);
        const Vector3<Lanes> up = axes.to_local(rigid.gravity_mps2) * (-1.0f / (gravity_mps2 + tiny));
        const Vector3<Lanes> spin_radps = as<Lanes>(body.spin_radps);
        const Lanes speed_mps = length(body.velocity_mps);

        const Lanes righting = setting(&Assists::self_righting);
        const Mask rights = righting * gravity_mps2 > 0.0f && up.z < tipped_cosine &&
                            min(load_n.left, load_n.right) <= 0.0f && speed_mps < tumbling_mps;
        const Vector3<Lanes> corner_m = abs(rigid.hull_center_m) + rigid.hull_half_size_m;
        const Vector3<Lanes> righted_radps = self_righting_radps(
            up, spin_radps, gravity_mps2, sqrt(square(corner_m.y) + square(corner_m.z)),
            gravity_mps2 * rigid.inverse_inertia.x / rigid.inverse_mass, righting, batch_.h_s);

        const Lanes control = setting(&Assists::air_control);
        const Mask flies = control > 0.0f && body.airborne_s > hop_s && speed_mps > lying_mps && !rights;
        const Vector3<Lanes> flown_radps = air_control_radps(
            up, spin_radps, pedals.steer, within(pedals.throttle - pedals.brake, 1.0f), control, batch_.h_s);

        store(body.spin_radps,
              select(rights || flies, spin_radps + select(rights, righted_radps, flown_radps), spin_radps));
        show(Light::self_righting, rights);
        show(Light::air_control, flies);
    }

    [[nodiscard]] HWY_INLINE Lanes setting(Figure Assists::* figure) const {
        LaneArray values{};
        for_each_lane(batch_.live,
                      [&](std::size_t lane) { values[lane] = *(batch_.cars[lane]->assists.*figure); });
        return to_lanes(values);
    }

    /// Returns the steering angle. Once it is no longer asked for, it straightens the car and then lets go.
    HWY_INLINE Lanes hold_drift(const Travel& travel, const End& front) {
        constexpr float full_side_steer = 0.1f;
        constexpr float longest_ending_s = 2;
        constexpr float shortest_ending_s = 0.4f;
        const Pedals<Cell>& pedals = batch_.pedals();
        const Rigid<Cell>& rigid = batch_.rigid();
        const Lanes strength = setting(&Assists::drift);
        const Mask asked = pedals.drift * strength * abs(pedals.steer) > 0.0f;
        const DriftOrders orders = drift_orders(
            travel, front,
            {.side = select(asked, within(pedals.steer * (1 / full_side_steer), 1.0f), 0.0f),
             .angle_rad = pedals.drift * setting(&Assists::drift_angle_rad),
             .throttle = pedals.throttle,
             .strength = strength,
             .response_s =
                 sqrt(rigid.inverse_mass /
                      (rigid.inverse_inertia.z * abs(front.ahead_m) * standard_gravity_mps2 + tiny))});

        const Lanes fading =
            select(orders.is_straight, batch_.h_s / shortest_ending_s, batch_.h_s / longest_ending_s);
        const Lanes drifting = select(asked, 1.0f, clamp(state_.drifting - fading, 0.0f, 1.0f));
        const Lanes moving = fast_enough_to_drift(travel, front);
        state_.drifting = select(moving > 0.0f, drifting, 0.0f);
        const Lanes share = min(4.0f * state_.drifting, moving);
        const auto shared = [&](Lanes order) HWY_ATTR { return select(share > 0.0f, order * share, 0.0f); };
        drift_ = {share, shared(orders.spin_mps), shared(orders.gearing_mps), shared(orders.loosen)};
        return orders.steer_rad;
    }

    const Batch<Records>& batch_;
    AssistState<Cell>& state_;
    bool has_others_, may_steer_;
    Drift drift_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
