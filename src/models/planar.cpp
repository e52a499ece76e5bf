// The kernel of the planar model: the tires and drivetrain of traction-inl.h on a flat body, with loads
// that follow its acceleration.

#include "models/planar.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/planar.cpp"
#include <hwy/foreach_target.h>

#include "models/traction-inl.h"
#include "parts/aero-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

/// In body axes, about the center of mass.
struct FlatWrench {
    Lanes forward_n = 0.0f, left_n = 0.0f, yaw_nm = 0.0f;
};

class Planar : public Kernel<PlanarRecords, true> {
public:
    HWY_INLINE explicit Planar(const Batch<Records>& vehicles) : Kernel(vehicles), traction_(vehicles) {}

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& axes) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelTuning<Cell>& wheels = batch_.tuning(a).wheels;
            const Footing<Pair> footing =
                ground.under(a, turned(Vector2<Pair>{wheels.ahead_m, wheels.left_m},
                                       Vector2<Lanes>{axes.forward.x, axes.forward.y}));
            traction_.patch(a).friction = footing.friction;
            traction_.patch(a).drag_per_s = footing.drag_per_s;
        }
        const Vector3<Cell>& gravity_mps2 = batch_.rigid().gravity_mps2;
        const Lanes pressing_mps2 = max(-dot(gravity_mps2, ground.normal()), 0.0f);
        downhill_mps_ = ground.normal() * (pressing_mps2 * batch_.h_s);
        // A top-down game sets gravity to zero, or turns it into the plane, and still expects tires to grip.
        weight_n_ = batch_.tuning().mass_kg *
                    select(equal(gravity_mps2.z, 0.0f), standard_gravity_mps2, pressing_mps2);
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        const Rigid<Cell>& rigid = batch_.rigid();
        const Lanes mps_per_n = rigid.inverse_mass * batch_.h_s;
        const Lanes radps_per_nm = rigid.inverse_inertia.z * batch_.h_s;
        const Vector2<Lanes> heading{substep.axes.forward.x, substep.axes.forward.y};

        Vector3<Lanes> world_mps{body.velocity_mps.x + downhill_mps_.x, body.velocity_mps.y + downhill_mps_.y,
                                 0.0f};
        world_mps = world_mps +
                    drag_change_mps(batch_.tuning().traction.aero, world_mps, rigid.inverse_mass, batch_.h_s);
        const Vector2<Lanes> velocity_mps = along(Vector2<Lanes>{world_mps.x, world_mps.y}, heading);
        traction_.assistant().clear_lights();
        traction_.steer(velocity_mps, body.spin_radps.z);
        share_loads(velocity_mps.x);

        const FlatWrench guess = tire_wrench();
        find_patches(
            {velocity_mps.x + guess.forward_n * mps_per_n, velocity_mps.y + guess.left_n * mps_per_n},
            body.spin_radps.z + guess.yaw_nm * radps_per_nm);
        traction_.solve(-dot(substep.axes.forward, rigid.gravity_mps2 + downhill_mps_ * (1 / batch_.h_s)));

        const FlatWrench wrench = tire_wrench();
        const Vector2<Lanes> force_n = turned(Vector2<Lanes>{wrench.forward_n, wrench.left_n}, heading);
        body.velocity_mps.x = world_mps.x + force_n.x * mps_per_n;
        body.velocity_mps.y = world_mps.y + force_n.y * mps_per_n;
        body.spin_radps.z = body.spin_radps.z + wrench.yaw_nm * radps_per_nm;
        lean(wrench);
    }

    [[nodiscard]] HWY_INLINE Mask finish() { return traction_.finish(); }

private:
    HWY_INLINE void share_loads(Lanes forward_mps) {
        const Aero<Cell>& aero = batch_.tuning().traction.aero;
        const Lanes down_n = downforce_n(aero, forward_mps);
        const Lanes weight_n = weight_n_ + down_n;
        const Lanes pitch_nm = batch_.state().pitch_nm + down_n * aero.downforce_ahead_m;
        Lanes total_n = tiny;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const auto& tuning = batch_.tuning(a);
            const Pair linear_n = tuning.base_load_n + tuning.load_per_pitch * pitch_nm +
                                  Pair(tuning.load_per_weight) * weight_n +
                                  mirrored(tuning.left_load_per_roll * batch_.state().roll_nm);
            // A wheel that lifts leaves its axle's load to the other.
            const Pair load_n = clamp(linear_n, 0.0f, max(sum(linear_n), 0.0f));
            store(batch_.state(a).wheels.load_n, load_n);
            total_n = total_n + sum(load_n);
        }
        // An axle that lifts leaves its load to the others.
        const Lanes scale = weight_n / total_n;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            Sides<Cell>& load_n = batch_.state(a).wheels.load_n;
            store(load_n, Pair(load_n) * scale);
        }
    }

    [[nodiscard]] HWY_INLINE FlatWrench tire_wrench() const {
        FlatWrench wrench;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelState<Cell>& wheels = batch_.state(a).wheels;
            const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
            const Vector2<Pair> force_n =
                turned(Vector2<Pair>{wheels.forward_n, wheels.side_n}, traction_.heading(a));
            wrench = {
                wrench.forward_n + sum(force_n.x), wrench.left_n + sum(force_n.y),
                wrench.yaw_nm + (tuning.ahead_m * sum(force_n.y) - sum(Pair(tuning.left_m) * force_n.x))};
        }
        return wrench;
    }

    HWY_INLINE void find_patches(const Vector2<Lanes>& velocity_mps, Lanes yaw_radps) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
            const Vector2<Pair> hub_mps{velocity_mps.x - yaw_radps * Pair(tuning.left_m),
                                        velocity_mps.y + yaw_radps * tuning.ahead_m};
            const Vector2<Pair> patch_mps = along(hub_mps, traction_.heading(a));
            traction_.patch(a).forward_mps = patch_mps.x;
            traction_.patch(a).side_mps = patch_mps.y;
        }
    }

    HWY_INLINE void lean(const FlatWrench& wrench) {
        // Dampers pass load on at once, so the lag is only long enough to keep loads and forces from ringing.
        constexpr float lag_s = 0.02f;
        const float share = batch_.h_s / (lag_s + batch_.h_s);
        auto& state = batch_.state();
        state.pitch_nm =
            snap_to_zero(lerp(state.pitch_nm, -wrench.forward_n * batch_.tuning().height_m, share));
        state.roll_nm = snap_to_zero(lerp(state.roll_nm, -wrench.left_n * batch_.tuning().height_m, share));
    }

    Traction<Records> traction_;
    Vector3<Lanes> downhill_mps_;  ///< What the slope adds to the velocity in a sub-step.
    Lanes weight_n_;
};

void step_planar(const StepJob& job) { step_block<Planar>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace camber {

HWY_EXPORT(step_planar);

StepKernel planar_kernel(SimdTarget target) { return HWY_DISPATCH_TABLE(step_planar)[target.table_index]; }

}  // namespace camber
#endif
