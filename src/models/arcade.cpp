// The arcade model: momentum, with a rule that bleeds off the sideways speed.

#include "models/flat_parts.h"
#include "models/imagined.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/arcade.cpp"
#include <hwy/foreach_target.h>

#include "math/power-inl.h"
#include "models/flat_parts-inl.h"
#include "models/imagined-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

struct ArcadeRecords : NoRecords {
    /// A scrape along a wall is a run of small bounces, so each counts for a while.
    static constexpr float touch_lasts_s = 0.1f;

    template <class T>
    struct State {
        ImaginedState<T> imagined;
        T on_wall_s;  ///< How much longer it counts as touching a wall.
    };
    template <class T>
    struct Tuning {
        PaceTuning<T> pace;
        Turning<T> turning;
        T response_per_s, angular_damping_per_s, max_yaw_radps;
        T grip_per_s, max_grip_mps2;
        T handbrake_grip, wall_grip;
        T brake_slows_slide, handbrake_slows_slide;  ///< 1 or 0.
    };
};

class Arcade : public Kernel<ArcadeRecords, true> {
public:
    HWY_INLINE explicit Arcade(const Batch<Records>& vehicles) : Kernel(vehicles) {}

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& /*axes*/) {
        const Footing<Lanes> footing = ground.under_center();
        friction_ = footing.friction;
        kept_ = kept_by_drag(batch_.tuning().pace.drag_per_s + footing.drag_per_s, batch_.h_s);
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        const PaceTuning<Cell>& pace = batch_.tuning().pace;
        const FlatVector heading = heading_of(substep.axes);
        const FlatVector before_mps = along(velocity_of(body), heading);

        const Lanes driven_mps =
            before_mps.x + drive_mps2(pace, batch_.pedals().throttle, before_mps.x) * batch_.h_s;
        FlatVector local_mps = braked(scaled({driven_mps, gripped(before_mps.y)}, kept_));
        local_mps.x = capped(pace, local_mps.x, before_mps.x, batch_.h_s);
        steer(local_mps.x);

        free_mps_ = turned(local_mps, heading);
        set_velocity(body, free_mps_);
        imagine(batch_.state().imagined, batch_.pedals(), local_mps.x, batch_.h_s);
    }

    /// Only a wall changes the velocity while the body moves.
    HWY_INLINE void moved() {
        const FlatVector now_mps = velocity_of(batch_.body());
        constexpr float rounding_mps = 1e-3f;  // On a platform, the velocity is converted there and back.
        const Mask touched = abs(now_mps.x - free_mps_.x) + abs(now_mps.y - free_mps_.y) > rounding_mps;
        Cell& on_wall_s = batch_.state().on_wall_s;
        on_wall_s = select(touched, Records::touch_lasts_s, max(on_wall_s - batch_.h_s, 0.0f));
    }

private:
    [[nodiscard]] HWY_INLINE Lanes gripped(Lanes side_mps) const {
        const auto& tuning = batch_.tuning();
        const Lanes factor = friction_ * lerp(Lanes(1.0f), tuning.handbrake_grip, batch_.pedals().handbrake) *
                             select(batch_.state().on_wall_s > 0.0f, tuning.wall_grip, 1.0f);
        const Lanes removed = 1.0f - kept_after(tuning.grip_per_s * factor * (1.0f / 60), batch_.h_s);
        return side_mps - within(side_mps * removed, tuning.max_grip_mps2 * factor * batch_.h_s);
    }

    [[nodiscard]] HWY_INLINE FlatVector braked(const FlatVector& local_mps) const {
        const auto& tuning = batch_.tuning();
        const Pedals<Cell>& pedals = batch_.pedals();
        const Brakework<Cell>& brakes = tuning.pace.brakes;
        const Lanes whole_mps2 = pedals.brake * brakes.brake_mps2 * tuning.brake_slows_slide +
                                 pedals.handbrake * brakes.handbrake_mps2 * tuning.handbrake_slows_slide;
        const Lanes forward_mps2 = max(stopping_mps2(brakes, pedals) - whole_mps2, 0.0f);
        const FlatVector rolling_mps{slowed(local_mps.x, forward_mps2 * batch_.h_s), local_mps.y};
        return any(whole_mps2 > 0.0f) ? slowed(rolling_mps, whole_mps2 * batch_.h_s) : rolling_mps;
    }

    HWY_INLINE void steer(Lanes forward_mps) {
        const auto& tuning = batch_.tuning();
        Cell& yaw_radps = batch_.body().spin_radps.z;
        const Lanes wanted_radps = wanted_yaw_radps(tuning.turning, batch_.pedals().steer, forward_mps);
        const Lanes followed_radps =
            lerp(wanted_radps, yaw_radps, kept_after(tuning.response_per_s * (1.0f / 60), batch_.h_s));
        yaw_radps = within(followed_radps * kept_by_drag(tuning.angular_damping_per_s, batch_.h_s),
                           tuning.max_yaw_radps);
    }

    Lanes friction_;
    Lanes kept_;           ///< By drag, in a sub-step.
    FlatVector free_mps_;  ///< The velocity before any wall is met.
};

void step_arcade(const StepJob& job) { step_block<Arcade>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "math/scalar.h"

namespace camber {
namespace {

HWY_EXPORT(step_arcade);

class ArcadeRules final : public ImaginedRules {
public:
    using ImaginedRules::ImaginedRules;

    void tune(const Vehicle& vehicle) const override {
        const ArcadeTuning& table = vehicle.car.arcade;
        const float mass_kg = vehicle.mass.mass_kg;
        const float grip = mean_grip(vehicle.multipliers);
        auto& tuning = vehicle.view<ArcadeRecords>().tuning();
        tune_pace(tuning.pace, table, vehicle);
        tune_turning(tuning.turning, table, vehicle);
        tuning.response_per_s = table.turn_response_per_s;
        tuning.angular_damping_per_s = table.angular_damping_per_s;
        tuning.max_yaw_radps = table.max_yaw_rate_radps.value_or(no_limit);
        tuning.grip_per_s = grip * (table.lateral_grip_ns_per_m ? *table.lateral_grip_ns_per_m / mass_kg
                                                                : *table.lateral_grip_per_s);
        tuning.max_grip_mps2 = grip * table.max_grip_force_n.value_or(no_limit) / mass_kg;
        tuning.handbrake_grip = table.handbrake_grip_factor;
        tuning.wall_grip = table.wall_grip_factor;
        tuning.brake_slows_slide = table.brake_slows_slide ? 1.0f : 0.0f;
        tuning.handbrake_slows_slide = table.handbrake_slows_slide ? 1.0f : 0.0f;
    }

    void touch_wall(const Vehicle& vehicle) const override {
        vehicle.view<ArcadeRecords>().state().on_wall_s = ArcadeRecords::touch_lasts_s;
    }

protected:
    [[nodiscard]] float top_speed_mps(const Car& car) const override {
        return *car.arcade.max_forward_speed_mps;
    }
};

}  // namespace

template <>
const Rules& rules<Model::arcade>() {
    static constexpr ArcadeRules arcade(
        {.layout = layout_of<ArcadeRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_arcade)>});
    return arcade;
}

}  // namespace camber
#endif
