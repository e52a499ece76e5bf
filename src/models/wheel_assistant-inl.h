// Fits the assists to wheels that spin: it stands between the pedals and the brakes and engine of `full`
// and `planar`.

#if defined(CAMBER_MODELS_WHEEL_ASSISTANT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_WHEEL_ASSISTANT_INL_H
#undef CAMBER_MODELS_WHEEL_ASSISTANT_INL_H
#else
#define CAMBER_MODELS_WHEEL_ASSISTANT_INL_H
#endif

#include "models/assistant-inl.h"
#include "models/axle_work-inl.h"
#include "models/traction.h"
#include "parts/slip_assists-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Its calls come in the order of a sub-step.
template <class Records>
class WheelAssistant : public Assistant<Records> {
public:
    HWY_INLINE WheelAssistant(const Batch<Records>& batch, const AxleWorks& axles)
        : Assistant<Records>(batch), batch_(batch), strengths_(batch.tuning().assists), axles_(axles) {}

    [[nodiscard]] HWY_INLINE End end(std::size_t a) const {
        const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
        const Lanes friction = 0.5f * tuning.tire.friction * sum(axles_[a].patch.friction);
        return {tuning.ahead_m, tuning.linkage.max_angle_rad,
                peak_slip_level * friction / tuning.tire.cornering_stiffness};
    }

    /// A drift needs a gear that leaves this much room for wheelspin.
    [[nodiscard]] HWY_INLINE Lanes gearing_mps() const {
        return select(drives_rear(), this->drift().gearing_mps, 0.0f);
    }

    [[nodiscard]] HWY_INLINE Travel travel(const Vector2<Lanes>& velocity_mps, Lanes yaw_radps) const {
        Vector2<Pair> force_n{0.0f, 0.0f};
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelState<Cell>& wheels = batch_.state(a).wheels;
            const Vector2<Pair> own_n =
                turned(Vector2<Pair>{wheels.forward_n, wheels.side_n}, axles_[a].heading);
            force_n = {force_n.x + own_n.x, force_n.y + own_n.y};
        }
        const Lanes inverse_mass = batch_.rigid().inverse_mass;
        return {velocity_mps, yaw_radps, {sum(force_n.x) * inverse_mass, sum(force_n.y) * inverse_mass}};
    }

    /// Stability control. Returns what is to be made of the throttle.
    [[nodiscard]] HWY_INLINE Lanes throttle(const Vector2<Lanes>& velocity_mps, Lanes yaw_radps) {
        const std::size_t last = batch_.axles() - 1;
        Pair load_n = 0.0f;
        for (std::size_t a = 0; a <= last; ++a) load_n = load_n + Pair(batch_.state(a).wheels.load_n);
        const Lanes rear_mps = 0.5f * sum(axles_[last].patch.side_mps);
        const Lanes peak_slip_rad = end(last).peak_slip_rad;
        corrects_ = any(batch_.live && strengths_.stability_control > 0.0f &&
                        may_need_correction(velocity_mps.x, rear_mps, peak_slip_rad, load_n));
        Lanes throttle = batch_.pedals().throttle;
        if (corrects_) {
            correction_ = this->stabilize(travel(velocity_mps, yaw_radps), rear_mps, peak_slip_rad, load_n);
            throttle = eased_throttle(throttle, correction_);
        }
        return this->may_steer() ? drifting_throttle(throttle) : throttle;
    }

    /// Traction control watches a car only once its driven tires slip, or its thrust nears their grip.
    [[nodiscard]] HWY_INLINE bool may_spin(Lanes thrust_n) {
        constexpr float safe_share = 0.7f;
        Lanes grip_n = 0.0f;
        Lanes level = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const Mask driven = batch_.tuning(a).wheels.drive_share > 0.0f;
            grip_n = grip_n + select(driven, sum(axles_[a].grip.limit_n), 0.0f);
            level = max(level, select(driven, axles_[a].slip_level, 0.0f));
        }
        const Mask watched =
            abs(thrust_n) > select(level > 0.5f * peak_slip_level, 0.0f, safe_share * grip_n);
        traction_strength_ = select(watched, max(strengths_.traction_control, this->drift().share), 0.0f);
        way_ = select(thrust_n < 0.0f, -1.0f, 1.0f);
        holds_spin_ = first_lanes(0);
        may_hold_spin_ = false;
        return any(batch_.live && traction_strength_ > 0.0f);
    }

    /// Traction control, if any car may spin its wheels.
    [[nodiscard]] HWY_INLINE DriveLimit limit_drive() {
        DriveLimit limit{.applies = traction_strength_ > 0.0f};
        const Lanes slack = slack_of(traction_strength_);
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
            const Mask driven = limit.applies && tuning.drive_share > 0.0f;
            Limits& limits = limits_[a];
            limits.spins = driven;
            if (!any(batch_.live && driven)) continue;
            const AxleWork& axle = axles_[a];
            const AxleSlip slip =
                axle_slip(tuning.tire, axle.friction, axle.patch.forward_mps, axle.patch.side_mps);
            const AxleDrive drive{.grip_n = axle.grip.limit_n,
                                  .slip_mps = Pair(batch_.state(a).wheels.forward_slip_mps) * way_,
                                  .allowed_mps = max(driving_slip_mps(tuning.tire, slip, slack),
                                                     select(drives_rear() && tuning.ahead_m < 0.0f,
                                                            this->drift().spin_mps, 0.0f)),
                                  .lone_mps = lone_spin_mps(tuning.tire, slip, slack),
                                  .wheel_kg = tuning.mass_kg,
                                  .brake_n = tuning.brake_n};
            limit.force_n = limit.force_n + select(driven, drive.force_n(tuning.tire, slip), 0.0f);
            limit.spare_mps =
                limit.spare_mps + select(driven, 2.0f * tuning.drive_share * drive.spare_mps(), 0.0f);
            limits.spins = driven && max(drive.slip_mps.left, drive.slip_mps.right) > drive.allowed_mps;
            limits.fastest_mps = axle.patch.forward_mps * way_ + (drive.allowed_mps + drive.lone_mps);
            may_hold_spin_ = may_hold_spin_ || any(batch_.live && limits.spins);
        }
        return limit;
    }

    /// Takes the driver's braking. `thrust_n` is the most that the drivetrain could give.
    HWY_INLINE void set_pedal(Lanes brake, Lanes thrust_n) {
        brake_ = brake;
        may_ease_ = any(batch_.live && brake * strengths_.abs > 0.0f);
        eases_ = first_lanes(0);
        if (this->may_steer()) handbrake_ = drifting_handbrake(thrust_n);
    }

    /// Before an axle's tires are folded into its wheels. `steady_n` is what slows them besides the pedal.
    HWY_INLINE void plan_brakes(std::size_t a, const Pair& steady_n) {
        const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
        const AxleWork& axle = axles_[a];
        Limits& limits = limits_[a];
        const Mask is_front = tuning.ahead_m > 0.0f;
        limits.steady_n = steady_n + handbrake_ * tuning.handbrake_n;
        limits.pedal_n = brake_ * tuning.brake_n;
        if (corrects_) {
            const Pair correcting_n =
                min(correcting_share(correction_) * axle.grip.limit_n, Pair(tuning.brake_n));
            limits.steady_n = limits.steady_n + select(is_front, correcting_n, 0.0f);
            limits.pedal_n = limits.pedal_n * braking_share(correction_);
        }
        if (!may_ease_) return;
        const Pair& road_mps = axle.patch.forward_mps;
        limits.rolling = select(road_mps < 0.0f, -1.0f, 1.0f);
        const Pair slip_mps = braking_slip_mps(tuning.tire, axle.friction, road_mps, axle.patch.side_mps,
                                               is_front, slack_of(strengths_.abs));
        limits.slowest_mps = select(strengths_.abs > 0.0f, abs(road_mps) - slip_mps, 0.0f);
    }

    /// Otherwise `brake_n` does not depend on what pushes the wheels.
    [[nodiscard]] HWY_INLINE bool works_brakes() const { return may_ease_ || may_hold_spin_; }

    /// All that brakes an axle's wheels, given what pushes them now.
    [[nodiscard]] HWY_INLINE Pair brake_n(std::size_t a) {
        const AxleWork& axle = axles_[a];
        const Limits& limits = limits_[a];
        Pair pedal_n = limits.pedal_n;
        if (may_ease_) {
            const Pair push_n = axle.push_n * limits.rolling;
            const Pair most_n =
                max(braking_to_n(limits.slowest_mps, push_n, axle.give_mps_per_n) - limits.steady_n, 0.0f);
            const PairMask eased = limits.slowest_mps > 0.0f && push_n > 0.0f && most_n < pedal_n;
            pedal_n = select(eased, most_n, pedal_n);
            eases_ = eases_ || eased.left || eased.right;
        }
        if (may_hold_spin_ && any(batch_.live && limits.spins)) {
            const Pair holding_n =
                min(braking_to_n(max(limits.fastest_mps, 0.0f), axle.push_n * way_, axle.give_mps_per_n) -
                        limits.steady_n,
                    Pair(batch_.tuning(a).wheels.brake_n));
            const PairMask held = limits.spins && holding_n > pedal_n;
            pedal_n = select(held, holding_n, pedal_n);
            holds_spin_ = holds_spin_ || held.left || held.right;
        }
        return limits.steady_n + pedal_n;
    }

    HWY_INLINE void show_lights(Mask drive_is_cut) {
        this->show(Light::abs, eases_);
        this->show(Light::traction_control, (drive_is_cut || holds_spin_) && this->drift().share <= 0.0f);
    }

private:
    struct Limits {
        Pair steady_n, pedal_n;
        Pair rolling;      ///< 1 forward, -1 backward.
        Pair slowest_mps;  ///< That ABS lets each wheel roll; it is idle where this is not above zero.
        Pair fastest_mps;  ///< That traction control lets each spin.
        Mask spins;
    };

    /// Whether so little of the drive goes to the front that the throttle can swing the tail.
    [[nodiscard]] HWY_INLINE Mask drives_rear() const {
        constexpr float most_front_share = 0.35f;
        return 2.0f * batch_.tuning(0).wheels.drive_share < most_front_share;
    }

    /// With rear drive the pedal sets the wheelspin, which takes whatever the engine has. All-wheel drive
    /// must not fight the handbrake.
    [[nodiscard]] HWY_INLINE Lanes drifting_throttle(Lanes throttle) const {
        constexpr float wide_open = 0.25f;
        const Drift& drift = this->drift();
        const Mask drives_last = batch_.tuning(batch_.axles() - 1).wheels.drive_share > 0.0f;
        const Lanes wanted =
            select(drives_rear(), lerp(throttle, min(throttle * (1 / wide_open), 1.0f), drift.share),
                   throttle * (1.0f - select(drives_last, drift.loosen, 0.0f)));
        return select(drift.share > 0.0f && throttle > 0.0f, wanted, throttle);
    }

    /// For a car whose drive cannot break the rear tires loose.
    [[nodiscard]] HWY_INLINE Lanes drifting_handbrake(Lanes thrust_n) const {
        constexpr float enough_share = 0.6f;
        Lanes spare_n = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
            const Lanes axle_n =
                2.0f * tuning.drive_share * thrust_n - enough_share * sum(axles_[a].grip.limit_n);
            spare_n = spare_n + select(tuning.ahead_m < 0.0f, axle_n, 0.0f);
        }
        return select(spare_n < 0.0f || !drives_rear(),
                      min(this->drift().loosen, 1.0f - batch_.pedals().handbrake), 0.0f);
    }

    const Batch<Records>& batch_;
    const AssistTuning<Cell>& strengths_;
    const AxleWorks& axles_;
    Lanes correction_ = 0.0f;
    Lanes traction_strength_, brake_;
    Lanes way_;  ///< 1 for a drive forward, and -1 backward.
    Lanes handbrake_ = 0.0f;
    Mask eases_, holds_spin_;
    bool may_ease_ = false, may_hold_spin_ = false, corrects_ = false;
    std::array<Limits, max_axles> limits_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
