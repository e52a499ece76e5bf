// The ship: a rigid body with a thruster, after Pat Kerr's 1996 prototype.

#include "models/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/ship.cpp"
#include <hwy/foreach_target.h>

#include "models/flat_parts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

struct ShipRecords : NoRecords {
    template <class T>
    struct Tuning {
        T thrust_n, reverse_thrust_n, brake_n;
        Vector2<T> thruster_m;  ///< From the center of mass.
        T gimbal_rad;
        T turn_torque_nm;
        T angular_damping_per_s, drag_per_s;
    };
};

class Ship : public Kernel<ShipRecords, true> {
public:
    HWY_INLINE explicit Ship(const Batch<Records>& vehicles) : Kernel(vehicles) {
        const auto& tuning = batch_.tuning();
        const Pedals<Cell>& pedals = batch_.pedals();
        const Lanes thrust_n =
            pedals.throttle * select(pedals.throttle < 0.0f, tuning.reverse_thrust_n, tuning.thrust_n);
        // Pushing the tail to the right turns the nose to the left.
        const FlatVector force_n = scaled(cos_sin(-pedals.steer * tuning.gimbal_rad), thrust_n);
        const Lanes torque_nm = pedals.steer * tuning.turn_torque_nm +
                                (tuning.thruster_m.x * force_n.y - tuning.thruster_m.y * force_n.x);

        const Lanes mps_per_n = batch_.rigid().inverse_mass * batch_.h_s;
        added_mps_ = scaled(force_n, mps_per_n);
        braked_mps_ = max(pedals.brake, pedals.handbrake) * tuning.brake_n * mps_per_n;
        added_radps_ = torque_nm * batch_.rigid().inverse_inertia.z * batch_.h_s;
    }

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& /*axes*/) {
        const Lanes surface_per_s = ground.under_center().drag_per_s;
        kept_ = kept_by_drag(batch_.tuning().drag_per_s + surface_per_s, batch_.h_s);
        spin_kept_ = kept_by_drag(batch_.tuning().angular_damping_per_s + surface_per_s, batch_.h_s);
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        const FlatVector added_mps = turned(added_mps_, heading_of(substep.axes));
        const FlatVector pushed_mps{body.velocity_mps.x + added_mps.x, body.velocity_mps.y + added_mps.y};
        set_velocity(body, slowed(scaled(pushed_mps, kept_), braked_mps_));
        body.spin_radps.z = (body.spin_radps.z + added_radps_) * spin_kept_;
    }

private:
    // In a sub-step.
    FlatVector added_mps_;  ///< In body axes.
    Lanes braked_mps_, added_radps_;
    Lanes kept_, spin_kept_;
};

void step_ship(const StepJob& job) { step_block<Ship>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "math/scalar.h"

namespace camber {
namespace {

HWY_EXPORT(step_ship);

class ShipRules final : public Rules {
public:
    using Rules::Rules;

    void tune(const Vehicle& vehicle) const override {
        const ShipTuning& table = vehicle.car.ship;
        auto& tuning = vehicle.view<ShipRecords>().tuning();
        tuning.thrust_n = *table.thrust_n * vehicle.multipliers.power;
        tuning.reverse_thrust_n = *table.reverse_thrust_n * vehicle.multipliers.power;
        tuning.brake_n = *table.brake_force_n;
        tuning.thruster_m.x = -*table.thruster_m - vehicle.mass.center_m.x;
        tuning.thruster_m.y = -vehicle.mass.center_m.y;
        tuning.gimbal_rad = table.gimbal_rad;
        tuning.turn_torque_nm = *table.turn_torque_nm;
        tuning.angular_damping_per_s = table.angular_damping_per_s;
        tuning.drag_per_s = table.drag_per_s / vehicle.multipliers.top_speed;
    }

    [[nodiscard]] EngineReport engine(const Vehicle& vehicle) const override {
        return {.load = abs(vehicle.common().pedals.throttle)};
    }
};

}  // namespace

template <>
const Rules& rules<Model::ship>() {
    static constexpr ShipRules ship(
        {.layout = layout_of<ShipRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_ship)>, .car = false});
    return ship;
}

}  // namespace camber
#endif
