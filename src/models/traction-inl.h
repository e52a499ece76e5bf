// One sub-step of tires, wheels, brakes and drivetrain, solved together.
//
// A gripping tire is folded into its wheel's inertia, so that brake, clutch and differentials are each one
// division and a clamp. Tire forces follow, and are clamped to the friction circle. The same rows then run
// again on the bare wheels, to share out what the road did not take. That is exact when all tires grip and
// when all slide; in between, last sub-step's forces are the first guess, so a steady state is exact too.

#if defined(CAMBER_MODELS_TRACTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_TRACTION_INL_H
#undef CAMBER_MODELS_TRACTION_INL_H
#else
#define CAMBER_MODELS_TRACTION_INL_H
#endif

#include "math/segment-inl.h"
#include "models/wheel_assistant-inl.h"
#include "parts/powertrain-inl.h"
#include "parts/steering-inl.h"
#include "parts/tire-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

template <class Records>
class Traction {
public:
    CAMBER_STAGE explicit Traction(const Batch<Records>& batch)
        : batch_(batch),
          power_(batch.tuning().traction.power),
          engine_(batch.state().power),
          yield_mps_per_n_(batch.tuning().traction.tire_inverse_mass * batch.h_s),
          engine_give_(select(power_.inertia_kgm2 > 0.0f, batch.h_s / power_.inertia_kgm2, 0.0f)),
          has_center_lock_(any(batch.live && !is_open(batch.tuning().traction.center_lock))),
          assistant_(batch, axles_) {
        point_wheels();
        for (std::size_t a = 0; a < batch.axles(); ++a) {
            const WheelTuning<Cell>& tuning = batch.tuning(a).wheels;
            const WheelState<Cell>& wheels = batch.state(a).wheels;
            AxleWork& axle = axles_[a];
            axle.has_lock = any(batch.live && !is_open(tuning.lock));
            axle.has_curves = any(batch.live && has_curves(tuning.tire));
            const Lanes per_radius = 1.0f / tuning.radius_m;
            axle.rad_per_mps = per_radius * batch.h_s;
            axle.mass_n_per_mps = tuning.mass_kg * (1 / batch.h_s);
            axle.bare_give_mps_per_n = 1.0f / axle.mass_n_per_mps;
            axle.own_drive_n = wheels.drive_nm * Pair(per_radius);
            axle.own_brake_n =
                wheels.brake_nm * Pair(per_radius) + tuning.handbrake_n * batch.pedals().handbrake;
        }
    }

    /// Where an axle's wheels point, in body axes.
    [[nodiscard]] HWY_INLINE const Vector2<Pair>& heading(std::size_t axle) const {
        return axles_[axle].heading;
    }
    [[nodiscard]] HWY_INLINE Patch& patch(std::size_t axle) { return axles_[axle].patch; }

    [[nodiscard]] HWY_INLINE Assistant<Records>& assistant() { return assistant_; }

    /// Starts a sub-step, given the body's motion over the ground. The assists may turn the wheels.
    HWY_INLINE void steer(const Vector2<Lanes>& velocity_mps, Lanes yaw_radps) {
        velocity_mps_ = velocity_mps;
        yaw_radps_ = yaw_radps;
        if (!assistant_.may_steer()) [[likely]]
            return;
        assistant_.take_the_wheel(assistant_.travel(velocity_mps, yaw_radps), assistant_.end(0),
                                  assistant_.end(batch_.axles() - 1));
        point_wheels();
    }

    /// From the patches and each wheel's load, finds its forces and its spin. `uphill_mps2` is what gravity
    /// takes from the forward speed.
    CAMBER_STAGE void solve(Lanes uphill_mps2) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) find_grip(a);
        const Effort effort = run_powertrain(uphill_mps2);
        Lanes center_n = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a)
            center_n = center_n + batch_.state(a).wheels.center_lock_n;

        for (std::size_t a = 0; a < batch_.axles(); ++a) fold_tires(a, effort, center_n);
        couple(effort);
        for (std::size_t a = 0; a < batch_.axles(); ++a) find_tire_forces(a);
        couple(effort);
        for (std::size_t a = 0; a < batch_.axles(); ++a) turn_wheels(a);
        assistant_.show_lights(effort.is_cut);
    }

    /// Tells which vehicles have nothing turning or about to.
    [[nodiscard]] CAMBER_STAGE Mask finish() {
        Lanes tread_mps = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            WheelState<Cell>& wheels = batch_.state(a).wheels;
            store(wheels.rolled_rad, wrapped(Pair(wheels.rolled_rad)));
            for (Sides<Cell>* value : {&wheels.tread_mps, &wheels.forward_n, &wheels.side_n}) {
                store(*value, snap_to_zero(Pair(*value)));
            }
            tread_mps = tread_mps + sum(abs(Pair(wheels.tread_mps)));
        }
        return tread_mps < still_mps &&
               equal(abs(batch_.pedals().throttle) + engine_.demand + engine_.shifting_s, 0.0f) &&
               abs(engine_.engine_radps - power_.idle_radps) < 0.1f;
    }

private:
    struct Effort {
        Lanes shaft_mps;
        Lanes shaft_n;  ///< The motor's force, or the first guess at the clutch's.
        Lanes gearing_rad_per_m;
        Lanes clutch_limit_nm;
        Mask is_cut;  ///< By traction control.
    };

    CAMBER_STAGE void point_wheels() {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const Linkage<Cell>& linkage = batch_.tuning(a).wheels.linkage;
            axles_[a].heading = {1.0f, 0.0f};
            if (any(batch_.live && !equal(linkage.max_angle_rad, 0.0f))) {
                axles_[a].heading = wheel_heading(linkage, assistant_.steer(), mirrored(1.0f));
            }
        }
    }

    /// Per unit of load.
    [[nodiscard]] HWY_INLINE Pair rolling_resistance(std::size_t a) const {
        return batch_.tuning(a).wheels.tire.rolling_resistance +
               axles_[a].patch.drag_per_s * (1 / standard_gravity_mps2) *
                   abs(Pair(batch_.state(a).wheels.tread_mps));
    }

    [[nodiscard]] HWY_NOINLINE bool holds_gear(std::size_t lane, float road_mps, Lanes uphill_mps2) const {
        Lanes rolling_n = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a)
            rolling_n = rolling_n + sum(rolling_resistance(a) * Pair(batch_.state(a).wheels.load_n));
        const float mass_kg = 1 / one_lane(batch_.rigid(), lane).inverse_mass;
        return would_hunt(*batch_.cars[lane], one_lane(batch_.tuning().traction, lane),
                          one_lane(engine_, lane), road_mps, mass_kg,
                          {mass_kg * to_array(uphill_mps2)[lane], to_array(rolling_n)[lane]});
    }

    HWY_INLINE void shift_gears(Lanes shaft_mps, Lanes uphill_mps2) {
        const Lanes road_mps =
            assistant_.may_steer() ? velocity_mps_.x + assistant_.gearing_mps() : velocity_mps_.x;
        const Pedals<Cell>& pedals = batch_.pedals();
        const Lanes wanted = wanted_gear(power_, engine_, pedals.throttle, pedals.gear, road_mps, shaft_mps);
        for_each_lane(batch_.live && !equal(wanted, engine_.gear), [&](std::size_t lane) HWY_ATTR {
            const Car& car = *batch_.cars[lane];
            const Powertrain<Lane>& power = one_lane(power_, lane);
            PowertrainState<Lane>& state = one_lane(engine_, lane);
            int gear = static_cast<int>(to_array(wanted)[lane]);
            if (gear == automatic_gear) {
                gear = lowest_gear_under(ratios_of(car), to_array(road_mps)[lane] * power.gearing_rad_per_m,
                                         shift_down_share * shift_up_radps(power, state.demand));
            } else if (gear > 1 && to_array(pedals.gear)[lane] == automatic &&
                       holds_gear(lane, to_array(road_mps)[lane], uphill_mps2)) {
                return;
            }
            batch_.journal->shifted(batch_.owners[lane], static_cast<int>(state.gear), gear);
            select_gear(state, ratios_of(car), gear);
            state.shifting_s = *car.gearbox.shift_time_s;
            state.clutch_nm = 0;
        });
    }

    /// Leaves the engine at the speed that it would reach if the clutch carried what it did last time.
    HWY_INLINE Effort run_powertrain(Lanes uphill_mps2) {
        const Pedals<Cell>& pedals = batch_.pedals();
        const Lanes h_s = batch_.h_s;
        Lanes shaft_mps = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            shaft_mps =
                shaft_mps + batch_.tuning(a).wheels.drive_share * sum(Pair(batch_.state(a).wheels.tread_mps));
        }
        shift_gears(shaft_mps, uphill_mps2);
        const Lanes throttle = assistant_.throttle(velocity_mps_, yaw_radps_);

        const Lanes gearing_rad_per_m = power_.gearing_rad_per_m * engine_.ratio;
        const Lanes geared_radps = shaft_mps * gearing_rad_per_m;
        const EnginePedals pressed = engine_pedals(power_, engine_, pedals.throttle);
        const Lanes brake = max(pedals.brake, pressed.brake);
        const auto curve_of = [&](std::size_t lane) -> const Curve& {
            return batch_.cars[lane]->engine.torque_curve_nm;
        };
        const Lanes full_nm = power_.torque_scale * follow_curve(engine_.torque_curve,
                                                                 engine_.engine_radps * (1 / radps_per_rpm),
                                                                 batch_.live, curve_of);
        const Lanes asked_nm = engine_torque_nm(
            power_, engine_, full_nm, engine_pedals(power_, engine_, throttle).throttle, geared_radps);
        const Lanes clutch_limit_nm = clutch_capacity_nm(power_, engine_, pedals.clutch, geared_radps);
        const Lanes asked_n = motor_force_n(power_, throttle, pedals.gear, shaft_mps);
        const Lanes thrust_n = asked_n + pressed.throttle * full_nm * gearing_rad_per_m;
        Lanes torque_nm = asked_nm;
        Lanes motor_n = asked_n;
        if (assistant_.may_spin(thrust_n)) {
            const DriveLimit limit = assistant_.limit_drive();
            torque_nm = limited_engine_nm(limit, power_, engine_, asked_nm, shaft_mps, pedals.clutch);
            motor_n = limited_motor_n(limit, asked_n);
        }
        assistant_.set_pedal(brake, asked_n + select(throttle > 0.0f && engine_.shifting_s <= 0.0f,
                                                     full_nm * gearing_rad_per_m, 0.0f));

        engine_.load = (max(torque_nm, 0.0f) + abs(motor_n)) / (full_nm + power_.motor_n + tiny);
        engine_.demand = next_demand(power_, engine_, pressed.throttle, brake, geared_radps, h_s);
        engine_.shifting_s = max(engine_.shifting_s - h_s, 0.0f);
        engine_.clutch_nm = within(engine_.clutch_nm, clutch_limit_nm);
        engine_.engine_radps = engine_.engine_radps + (torque_nm - engine_.clutch_nm) * engine_give_;
        return {shaft_mps, motor_n + engine_.clutch_nm * gearing_rad_per_m, gearing_rad_per_m,
                clutch_limit_nm, torque_nm < asked_nm || abs(motor_n) < abs(asked_n)};
    }

    /// Looks up the curves of the vehicles that have their own, one at a time.
    HWY_NOINLINE TireShape shape_with_curves(std::size_t a, const TireShape& standard, const Slip<Pair>& slip,
                                             const SlipLevel<Pair>& at, const Pair& friction) const {
        const Mask custom = batch_.live && has_curves(batch_.tuning(a).wheels.tire);
        const Pair level = max(at.level, 1e-3f);  // Just off zero, for the first secant.
        const auto shares = [&](Lanes side_level) HWY_ATTR {
            const LaneArray levels = to_array(side_level);
            LaneArray forward{};
            LaneArray side{};
            for_each_lane(custom, [&](std::size_t lane) {
                const Vec2 share = shares_on_curves(batch_.cars[lane]->axles[a].tires, levels[lane]);
                forward[lane] = share.x;
                side[lane] = share.y;
            });
            return Vector2<Lanes>{to_lanes(forward), to_lanes(side)};
        };
        const Vector2<Lanes> left = shares(level.left);
        const Vector2<Lanes> right = shares(level.right);
        const TireShape shape = custom_shape(slip, at, friction, level, {left.x, right.x}, {left.y, right.y});
        return {select(custom, shape.forward_softness_mps, standard.forward_softness_mps),
                select(custom, shape.side_softness_mps, standard.side_softness_mps),
                select(custom, shape.limit_share, standard.limit_share)};
    }

    HWY_INLINE void find_grip(std::size_t a) {
        const Tire<Cell>& tire = batch_.tuning(a).wheels.tire;
        const WheelState<Cell>& wheels = batch_.state(a).wheels;
        AxleWork& axle = axles_[a];
        const Pair friction = tire.friction * axle.patch.friction * (1.0f + Pair(wheels.extra_grip));
        const Slip<Pair> slip =
            slip_of<Pair>(wheels.tread_mps, wheels.forward_slip_mps, wheels.side_slip_mps);
        const SlipLevel<Pair> at = slip_level(tire, slip, friction);
        TireShape shape = standard_shape(tire, slip, at, friction);
        if (axle.has_curves) shape = shape_with_curves(a, shape, slip, at, friction);
        axle.friction = friction;
        axle.slip_level = max(at.level.left, at.level.right);
        axle.grip = grip_of(tire, shape, wheels.load_n, friction, yield_mps_per_n_);
    }

    HWY_INLINE void fold_tires(std::size_t a, const Effort& effort, Lanes center_n) {
        const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
        const WheelState<Cell>& wheels = batch_.state(a).wheels;
        AxleWork& axle = axles_[a];
        Patch& patch = axle.patch;
        assistant_.plan_brakes(a, axle.own_brake_n + Pair(wheels.load_n) * rolling_resistance(a));

        // From here on, the speeds that the patch would have without this tire's force.
        patch.forward_mps = patch.forward_mps - yield_mps_per_n_ * Pair(wheels.forward_n);
        patch.side_mps = patch.side_mps - yield_mps_per_n_ * Pair(wheels.side_n);

        const Lanes driven_n = tuning.drive_share * (effort.shaft_n - center_n) + 0.5f * wheels.center_lock_n;
        axle.push_n = axle.mass_n_per_mps * Pair(wheels.tread_mps) + axle.own_drive_n + driven_n +
                      mirrored(wheels.lock_n) + axle.grip.forward_n_per_mps * patch.forward_mps;
        axle.give_mps_per_n = 1.0f / (axle.mass_n_per_mps + axle.grip.forward_n_per_mps);
        axle.brake_n = assistant_.brake_n(a);
    }

    /// Moves a row's force toward closing a gap in speed, within its limit, and returns the change.
    static HWY_INLINE Lanes close_gap(Cell& force, Lanes gap, Lanes give, Lanes limit) {
        const Lanes before = force;
        force = within(before + gap / (give + tiny), limit);
        return force - before;
    }

    /// Ties each driven axle to the shaft. The last one follows from the others.
    HWY_INLINE void lock_center(const Effort& effort) {
        const Lanes limit_n =
            lock_limit_n(batch_.tuning().traction.center_lock, effort.shaft_n, effort.shaft_mps);
        for (std::size_t row = 0; row + 1 < batch_.axles(); ++row) {
            const auto weight = [&](std::size_t a) HWY_ATTR {
                return (a == row ? 0.5f : 0.0f) - batch_.tuning(a).wheels.drive_share;
            };
            Lanes gap_mps = 0.0f;
            Lanes give = 0.0f;
            for (std::size_t a = 0; a < batch_.axles(); ++a) {
                gap_mps = gap_mps - weight(a) * sum(axles_[a].tread_mps());
                give = give + square(weight(a)) * sum(axles_[a].give_mps_per_n);
            }
            const Lanes change_n =
                close_gap(batch_.state(row).wheels.center_lock_n, gap_mps, give,
                          select(batch_.tuning(row).wheels.drive_share > 0.0f, limit_n, 0.0f));
            for (std::size_t a = 0; a < batch_.axles(); ++a)
                axles_[a].push_n = axles_[a].push_n + weight(a) * change_n;
        }
    }

    HWY_INLINE void lock_axle(std::size_t a, const Effort& effort) {
        const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
        AxleWork& axle = axles_[a];
        const Pair tread_mps = axle.tread_mps();
        const Lanes limit_n =
            0.5f * lock_limit_n(tuning.lock, 2.0f * tuning.drive_share * effort.shaft_n, effort.shaft_mps);
        axle.push_n =
            axle.push_n + mirrored(close_gap(batch_.state(a).wheels.lock_n, tread_mps.right - tread_mps.left,
                                             sum(axle.give_mps_per_n), limit_n));
    }

    /// The differentials, then the clutch.
    CAMBER_STAGE void couple(const Effort& effort) {
        if (has_center_lock_) lock_center(effort);
        Lanes shaft_mps = 0.0f;
        Lanes shaft_give = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            if (axles_[a].has_lock) lock_axle(a, effort);
            const Lanes share = batch_.tuning(a).wheels.drive_share;
            shaft_mps = shaft_mps + share * sum(axles_[a].tread_mps());
            shaft_give = shaft_give + square(share) * sum(axles_[a].give_mps_per_n);
        }
        const Lanes change_nm =
            close_gap(engine_.clutch_nm, engine_.engine_radps - effort.gearing_rad_per_m * shaft_mps,
                      engine_give_ + square(effort.gearing_rad_per_m) * shaft_give, effort.clutch_limit_nm);
        engine_.engine_radps = engine_.engine_radps - change_nm * engine_give_;
        const Lanes change_n = change_nm * effort.gearing_rad_per_m;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            axles_[a].push_n = axles_[a].push_n + batch_.tuning(a).wheels.drive_share * change_n;
        }
    }

    /// Takes the tires out of the wheels again, now as known forces.
    HWY_INLINE void find_tire_forces(std::size_t a) {
        WheelState<Cell>& wheels = batch_.state(a).wheels;
        AxleWork& axle = axles_[a];
        const Pair forward_n = axle.grip.forward_n_per_mps * (axle.tread_mps() - axle.patch.forward_mps);
        const Pair side_n = -axle.grip.side_n_per_mps * axle.patch.side_mps;
        const Pair kept = min(axle.grip.limit_n / (sqrt(square(forward_n) + square(side_n)) + tiny), 1.0f);
        store(wheels.forward_n, forward_n * kept);
        store(wheels.side_n, side_n * kept);
        axle.push_n =
            axle.push_n - axle.grip.forward_n_per_mps * axle.patch.forward_mps - Pair(wheels.forward_n);
        axle.give_mps_per_n = axle.bare_give_mps_per_n;
        if (assistant_.works_brakes()) axle.brake_n = assistant_.brake_n(a);
    }

    HWY_INLINE void turn_wheels(std::size_t a) {
        WheelState<Cell>& wheels = batch_.state(a).wheels;
        const AxleWork& axle = axles_[a];
        const Pair tread_mps = within(axle.tread_mps(), max_speed_mps);
        const Pair road_mps = axle.patch.forward_mps + yield_mps_per_n_ * Pair(wheels.forward_n);
        store(wheels.tread_mps, tread_mps);
        store(wheels.rolled_rad, Pair(wheels.rolled_rad) + tread_mps * axle.rad_per_mps);
        store(wheels.forward_slip_mps, tread_mps - road_mps);
        store(wheels.side_slip_mps, axle.patch.side_mps + yield_mps_per_n_ * Pair(wheels.side_n));
    }

    const Batch<Records>& batch_;
    Powertrain<Cell>& power_;
    PowertrainState<Cell>& engine_;
    Lanes yield_mps_per_n_;
    Lanes engine_give_;  ///< In rad/s for each N·m, over a sub-step.
    bool has_center_lock_;
    Vector2<Lanes> velocity_mps_;  ///< Over the ground.
    Lanes yaw_radps_;
    AxleWorks axles_;
    WheelAssistant<Records> assistant_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
