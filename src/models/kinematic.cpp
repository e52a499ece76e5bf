// The kinematic model: it goes where it points, at once. What a blow adds to that fades.

#include "models/flat_parts.h"
#include "models/imagined.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kinematic.cpp"
#include <hwy/foreach_target.h>

#include "models/flat_parts-inl.h"
#include "models/imagined-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

struct KinematicRecords : NoRecords {
    template <class T>
    struct State {
        ImaginedState<T> imagined;
        T asked_mps, asked_radps;  ///< By the controls, in the last sub-step.
    };
    template <class T>
    struct Tuning {
        Turning<T> turning;
        T max_forward_mps, max_reverse_mps;
        T recovery_per_s;
    };
};

class Kinematic : public Kernel<KinematicRecords, true> {
public:
    HWY_INLINE explicit Kinematic(const Batch<Records>& vehicles) : Kernel(vehicles) {}

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& /*axes*/) {
        const auto& tuning = batch_.tuning();
        const Pedals<Cell>& pedals = batch_.pedals();
        const Footing<Lanes> footing = ground.under_center();
        const Lanes released = 1.0f - max(pedals.brake, pedals.handbrake);
        const Lanes top_mps = select(pedals.throttle < 0.0f, tuning.max_reverse_mps, tuning.max_forward_mps);
        // With no momentum to wear down, a surface takes what it would in a second.
        asked_mps_ = pedals.throttle * top_mps * released * kept_by_drag(footing.drag_per_s, 1);
        kept_ = kept_by_drag(tuning.recovery_per_s * footing.friction + footing.drag_per_s, batch_.h_s);
        held_mps_ = (1.0f - released) * footing.friction * (standard_gravity_mps2 * batch_.h_s);
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        auto& state = batch_.state();
        const FlatVector heading = heading_of(substep.axes);
        const FlatVector before_mps = along(velocity_of(body), heading);
        const FlatVector knock_mps =
            slowed(scaled({knocked_beyond(before_mps.x, state.asked_mps), before_mps.y}, kept_), held_mps_);
        const Lanes knock_radps = knocked_beyond(body.spin_radps.z, state.asked_radps) * kept_;

        const Lanes forward_mps = asked_mps_ * share_reached(before_mps.x, state.asked_mps) + knock_mps.x;
        state.asked_mps = asked_mps_;
        state.asked_radps = wanted_yaw_radps(batch_.tuning().turning, batch_.pedals().steer, asked_mps_);
        arc_.begin(body, heading, {forward_mps, knock_mps.y}, state.asked_radps + knock_radps, batch_.h_s);
        imagine(state.imagined, batch_.pedals(), forward_mps, batch_.h_s);
    }

    HWY_INLINE void moved() { arc_.end(batch_.body()); }

private:
    /// A car that has been held back regains its speed gradually, unless it is now asked to go the other way.
    [[nodiscard]] HWY_INLINE Lanes share_reached(Lanes forward_mps, Lanes last_asked_mps) const {
        const Lanes lacking = clamp(1.0f - forward_mps / last_asked_mps, 0.0f, 1.0f);
        // At no more than 1 g, or it would push with a force that nothing could resist.
        const Lanes regained =
            min(lacking * (1.0f - kept_), standard_gravity_mps2 * batch_.h_s / abs(asked_mps_));
        return select(last_asked_mps * asked_mps_ > 0.0f, 1.0f - (lacking - regained), 1.0f);
    }

    Lanes asked_mps_;
    Lanes kept_;      ///< Of a knock, in a sub-step.
    Lanes held_mps_;  ///< What the brakes take from it besides.
    Arc arc_;
};

void step_kinematic(const StepJob& job) { step_block<Kinematic>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "math/scalar.h"

namespace camber {
namespace {

HWY_EXPORT(step_kinematic);

class KinematicRules final : public ImaginedRules {
public:
    using ImaginedRules::ImaginedRules;

    void tune(const Vehicle& vehicle) const override {
        const KinematicTuning& table = vehicle.car.kinematic;
        const float boost = vehicle.multipliers.power * vehicle.multipliers.top_speed;
        auto& tuning = vehicle.view<KinematicRecords>().tuning();
        tune_turning(tuning.turning, table, vehicle);
        tuning.max_forward_mps = min(*table.max_forward_speed_mps * boost, max_speed_mps);
        tuning.max_reverse_mps = min(*table.max_reverse_speed_mps * boost, max_speed_mps);
        tuning.recovery_per_s = table.recovery_per_s * mean_grip(vehicle.multipliers);
    }

    void start(const Vehicle& vehicle, const Start& /*start*/) const override {
        const BodyState<Lane>& body = vehicle.common().body;
        auto& state = vehicle.view<KinematicRecords>().state();
        state.asked_mps = dot(axes_of(body.orientation).forward, body.velocity_mps);
        state.asked_radps = body.spin_radps.z;
    }

protected:
    [[nodiscard]] float top_speed_mps(const Car& car) const override {
        return *car.kinematic.max_forward_speed_mps;
    }
};

}  // namespace

template <>
const Rules& rules<Model::kinematic>() {
    static constexpr KinematicRules kinematic(
        {.layout = layout_of<KinematicRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_kinematic)>});
    return kinematic;
}

}  // namespace camber
#endif
