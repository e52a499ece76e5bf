// The bicycle model: steering geometry about a rear axle that slips only after a blow.

#include "models/flat_parts.h"
#include "models/imagined.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/bicycle.cpp"
#include <hwy/foreach_target.h>

#include "models/flat_parts-inl.h"
#include "models/imagined-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

struct BicycleRecords : NoRecords {
    template <class T>
    struct State {
        ImaginedState<T> imagined;
        T steered_radps;  ///< The yaw rate that the geometry gave in the last sub-step.
    };
    template <class T>
    struct Tuning {
        PaceTuning<T> pace;
        T max_angle_rad, per_wheelbase_m;
        Vector2<T> rear_axle_m;  ///< Its middle, from the center of mass.
        T slide_mps2, spin_out_radps2;
    };
};

class Bicycle : public Kernel<BicycleRecords, true> {
public:
    HWY_INLINE explicit Bicycle(const Batch<Records>& vehicles) : Kernel(vehicles) {
        const FlatVector wheel = cos_sin(batch_.pedals().steer * batch_.tuning().max_angle_rad);
        curvature_per_m_ = wheel.y / wheel.x * batch_.tuning().per_wheelbase_m;
    }

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& /*axes*/) {
        const Footing<Lanes> footing = ground.under_center();
        friction_ = footing.friction;
        kept_ = kept_by_drag(batch_.tuning().pace.drag_per_s + footing.drag_per_s, batch_.h_s);
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        auto& state = batch_.state();
        const auto& tuning = batch_.tuning();
        const Vector2<Cell>& axle_m = tuning.rear_axle_m;
        const Lanes grip_s = friction_ * batch_.h_s;
        const FlatVector heading = heading_of(substep.axes);
        const FlatVector center_mps = along(velocity_of(body), heading);

        const Lanes forward_mps = paced(center_mps.x - body.spin_radps.z * axle_m.y);
        const Lanes slide_mps =
            slowed((center_mps.y + body.spin_radps.z * axle_m.x) * kept_, tuning.slide_mps2 * grip_s);
        const Lanes knock_radps =
            slowed(knocked_beyond(body.spin_radps.z, state.steered_radps), tuning.spin_out_radps2 * grip_s);
        state.steered_radps = within(forward_mps * curvature_per_m_, max_turn_rate_radps);
        const Lanes yaw_radps = state.steered_radps + knock_radps;

        arc_.begin(body, heading, {forward_mps + yaw_radps * axle_m.y, slide_mps - yaw_radps * axle_m.x},
                   state.steered_radps, batch_.h_s);
        // A knock turns the body and not its course, so the car slides and is not steered by it.
        body.spin_radps.z = yaw_radps;
        imagine(state.imagined, batch_.pedals(), forward_mps, batch_.h_s);
    }

    HWY_INLINE void moved() { arc_.end(batch_.body()); }

private:
    [[nodiscard]] HWY_INLINE Lanes paced(Lanes before_mps) const {
        const PaceTuning<Cell>& pace = batch_.tuning().pace;
        const Pedals<Cell>& pedals = batch_.pedals();
        const Lanes driven_mps =
            (before_mps + drive_mps2(pace, pedals.throttle, before_mps) * batch_.h_s) * kept_;
        return capped(pace, slowed(driven_mps, stopping_mps2(pace.brakes, pedals) * batch_.h_s), before_mps,
                      batch_.h_s);
    }

    Lanes curvature_per_m_;
    Lanes friction_;
    Lanes kept_;  ///< By drag, in a sub-step.
    Arc arc_;
};

void step_bicycle(const StepJob& job) { step_block<Bicycle>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "math/scalar.h"

namespace camber {
namespace {

HWY_EXPORT(step_bicycle);

class BicycleRules final : public ImaginedRules {
public:
    using ImaginedRules::ImaginedRules;

    void tune(const Vehicle& vehicle) const override {
        const Car& car = vehicle.car;
        auto& tuning = vehicle.view<BicycleRecords>().tuning();
        tune_pace(tuning.pace, car.bicycle, vehicle);
        tuning.max_angle_rad = car.steering.max_angle_rad;
        tuning.per_wheelbase_m = min(vehicle.multipliers.front_grip, 1.0f) / *car.bicycle.wheelbase_m;
        tuning.rear_axle_m.x = -*car.bicycle.rear_axle_m - vehicle.mass.center_m.x;
        tuning.rear_axle_m.y = -vehicle.mass.center_m.y;
        tuning.slide_mps2 = *car.bicycle.slide_deceleration_mps2 * mean_grip(vehicle.multipliers);
        tuning.spin_out_radps2 = tuning.slide_mps2 / (*car.wheelbase_m / 2);
    }

    void start(const Vehicle& vehicle, const Start& /*start*/) const override {
        vehicle.view<BicycleRecords>().state().steered_radps = vehicle.common().body.spin_radps.z;
    }

protected:
    [[nodiscard]] float top_speed_mps(const Car& car) const override {
        return *car.bicycle.max_forward_speed_mps;
    }
};

}  // namespace

template <>
const Rules& rules<Model::bicycle>() {
    static constexpr BicycleRules bicycle(
        {.layout = layout_of<BicycleRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_bicycle)>});
    return bicycle;
}

}  // namespace camber
#endif
