// The kernel of the raycast model: a spring, a grip and a drive at each tire.
//
// Each of the three is a damper (dampers-inl.h). To remove a fraction f of the speed of a mass m takes a
// firmness of m f / (1 - f), and a limit on a force is a limit on that fraction. It all works in body axes.

#include "models/raycast.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/raycast.cpp"
#include <hwy/foreach_target.h>

#include "math/power-inl.h"
#include "math/segment-inl.h"
#include "models/assistant-inl.h"
#include "models/dampers-inl.h"
#include "models/imagined-inl.h"
#include "parts/steering-inl.h"
#include "parts/tire.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

/// As good as no limit, yet safe to multiply.
constexpr float unlimited = 1e9f;

class Raycast : public Kernel<RaycastRecords, false> {
public:
    HWY_INLINE explicit Raycast(const Batch<Records>& vehicles)
        : Kernel(vehicles),
          h_s_(vehicles.h_s),
          mass_kg_(1.0f / vehicles.rigid().inverse_mass),
          assistant_(vehicles) {
        const Vector3<Cell>& inverse_inertia = batch_.rigid().inverse_inertia;
        masses_ = {mass_kg_,
                   mass_kg_,
                   mass_kg_,
                   1.0f / inverse_inertia.x,
                   1.0f / inverse_inertia.y,
                   1.0f / inverse_inertia.z};
        point_wheels();
    }

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& axes) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const auto& tuning = batch_.tuning(a);
            // Rays start level with the center of mass.
            ground.find(axles_[a].footing,
                        {.axle = a,
                         .hub_m = {tuning.ahead_m, tuning.left_m, 0.0f},
                         .heading = axles_[a].heading,
                         .radius_m = 0.0f,
                         .reach_m = batch_.tuning().reach_m - tuning.rest_z_m},
                        axes);
        }
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& state = batch_.body();
        assistant_.clear_lights();
        Vector3<Lanes> gravity_mps2 = substep.axes.to_local(batch_.rigid().gravity_mps2);
        if (assistant_.may_push()) [[unlikely]]
            gravity_mps2 = gravity_mps2 + push_body(substep);
        Motion motion = motion_at(substep, gravity_mps2);
        assist(substep, motion);
        const Vector3<Lanes> push_mps = motion.fall_mps - vector3<Lanes>(0.0f, 0.0f, motion.downforce_mps);
        DampedBody body(masses_, six<Lanes>(push_mps * mass_kg_, {0.0f, 0.0f, 0.0f}));

        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            cast_rays(a, substep);
            measure_speeds(a, substep, motion);
            set_springs(a, motion);
            set_grip(a, motion);
        }
        set_drive(motion);
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            body.add(axles_[a].spring);
            body.add(axles_[a].grip);
            body.add(axles_[a].drive);
        }
        const Six<Lanes> change = solve_with_shared_grip(body, motion);
        report_forces(change);

        const Vector3<Lanes> added_mps = vector3(change[0], change[1], change[2]) - motion.fall_mps;
        store(state.velocity_mps, state.velocity_mps + substep.axes.to_world(added_mps));
        store(state.spin_radps, state.spin_radps + vector3(change[3], change[4], change[5]));
        imagine(batch_.state().imagined, batch_.pedals(), motion.forward_mps, batch_.h_s);
    }

private:
    /// The body as a sub-step finds it. Gravity is taken back out of its velocity and solved with the rest,
    /// so that for a car at rest all unknowns are zero, and rounding cannot stir it.
    struct Motion {
        Six<Lanes> velocity;
        Vector3<Lanes> fall_mps;  ///< What gravity adds over the sub-step.
        Lanes downforce_mps;      ///< Likewise.
        Lanes pressed_mps;        ///< What counts of both toward the tires' limits.
        Lanes forward_mps;        ///< Relative to the ground.
    };

    struct AxleWork {
        Vector2<Pair> heading;
        Foothold<Pair> footing;
        Pair rising_mps, sliding_mps;  ///< Relative to the ground, as is `rolling_mps`.
        Pair offset_m, secant;
        Pair hits;  ///< 1 or 0.
        Damper<Pair> spring, grip, drive;
        Pair rolling_mps, ground_side_mps;
        Pair shared_kg, shared_ns;  ///< Its part in its end's `MeanDamper`.
        Pair brake_ns;              ///< At most.
        Pair surface_kg;            ///< The firmness of the surface's drag.
    };

    [[nodiscard]] HWY_INLINE Vector3<Pair> rest_point_m(std::size_t a) const {
        const auto& tuning = batch_.tuning(a);
        return {tuning.ahead_m, tuning.left_m, tuning.rest_z_m};
    }

    [[nodiscard]] HWY_INLINE Motion motion_at(const Substep& substep,
                                              const Vector3<Lanes>& gravity_mps2) const {
        constexpr float downforce_to_grip = 0.8f;  // A tire's friction falls as its load rises.
        const Vector3<Lanes> fall_mps = gravity_mps2 * h_s_;
        const Vector3<Lanes> velocity_mps = substep.axes.to_local(batch_.body().velocity_mps) - fall_mps;
        const Lanes downforce_mps =
            batch_.tuning().downforce_kg_per_m * square(velocity_mps.x) * batch_.rigid().inverse_mass * h_s_;
        return {six(velocity_mps, as<Lanes>(batch_.body().spin_radps)), fall_mps, downforce_mps,
                max(length(fall_mps) + downforce_to_grip * downforce_mps, 0.0f), velocity_mps.x};
    }

    CAMBER_STAGE void point_wheels() {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const Linkage<Cell>& linkage = batch_.tuning(a).linkage;
            axles_[a].heading = {1.0f, 0.0f};
            if (any(batch_.live && !equal(linkage.max_angle_rad, 0.0f))) {
                axles_[a].heading = wheel_heading(linkage, assistant_.steer(), mirrored(1.0f));
            }
        }
    }

    HWY_NOINLINE Vector3<Lanes> push_body(const Substep& substep) {
        return assistant_.push_body(substep, [&](std::size_t a) HWY_ATTR {
            const auto& tuning = batch_.tuning(a);
            return Stand{axles_[a].footing, tuning.ahead_m, tuning.left_m, batch_.state(a).spring_n};
        });
    }

    /// The assists take the tires for real ones, whatever their curves.
    [[nodiscard]] HWY_INLINE End end(std::size_t a) const {
        const auto& tuning = batch_.tuning(a);
        const Lanes friction = 0.5f * tuning.friction * tuning.grip * sum(axles_[a].footing.friction);
        return {tuning.ahead_m, tuning.linkage.max_angle_rad,
                peak_slip_level * friction / tuning.cornering_stiffness_per_rad};
    }

    /// Counter-steer, drift and stability control.
    HWY_INLINE void assist(const Substep& substep, const Motion& motion) {
        const std::size_t last = batch_.axles() - 1;
        Vector2<Pair> force_n{0.0f, 0.0f};
        Pair load_n = 0.0f;
        for (std::size_t a = 0; a <= last; ++a) {
            const auto& state = batch_.state(a);
            const Vector2<Pair> own_n = turned(Vector2<Pair>{state.drive_n, state.grip_n}, axles_[a].heading);
            force_n = {force_n.x + own_n.x, force_n.y + own_n.y};
            load_n = load_n + max(Pair(state.spring_n), 0.0f);
        }
        const Vector3<Lanes> velocity_mps =
            over_ground({motion.velocity[0], motion.velocity[1], 0.0f}, substep, axles_[0].footing);
        const Lanes inverse_mass = batch_.rigid().inverse_mass;
        const Travel travel{{velocity_mps.x, velocity_mps.y},
                            motion.velocity[5],
                            {sum(force_n.x) * inverse_mass, sum(force_n.y) * inverse_mass}};
        const End rear = end(last);
        if (assistant_.may_steer()) [[unlikely]] {
            assistant_.take_the_wheel(travel, end(0), rear);
            point_wheels();
        }
        const Vector2<Lanes> rear_mps{velocity_mps.x, velocity_mps.y + travel.yaw_radps * rear.ahead_m};
        correction_ = assistant_.stabilize(travel, 0.5f * sum(along(rear_mps, axles_[last].heading).y),
                                           rear.peak_slip_rad, load_n);
    }

    /// Finds where the rays meet the ground, and the lines of the three forces there.
    HWY_INLINE void cast_rays(std::size_t a, const Substep& substep) {
        AxleWork& axle = axles_[a];
        const Vector3<Pair> normal = substep.axes.to_local(axle.footing.normal);
        Vector3<Pair> point_m = rest_point_m(a);
        const Pair height_m = substep.distance_m(axle.footing) + dot(normal, point_m);

        // A ray that lies nearly along the ground would meet it far away. There the tire gives way along
        // the normal instead, which stores and returns the same energy.
        constexpr float least_cosine = 0.5f;
        const PairMask upright = normal.z > least_cosine;
        axle.secant = 1.0f / max(normal.z, least_cosine);
        axle.offset_m = -height_m * axle.secant;
        const Lanes reach_m = batch_.tuning().reach_m;
        const PairMask hits = axle.offset_m > select(upright, -reach_m, 0.0f);
        axle.hits = select(hits, 1.0f, 0.0f);
        store(batch_.state(a).offset_m, select(hits, axle.offset_m, -reach_m));
        point_m.z = point_m.z + select(upright && hits, axle.offset_m, 0.0f);

        const Pair climb = axle.heading.x * normal.x + axle.heading.y * normal.y;
        const Vector3<Pair> forward = (vector3<Pair>(axle.heading.x, axle.heading.y, 0.0f) - normal * climb) *
                                      (1.0f / sqrt(max(1.0f - square(climb), 1e-4f)));
        axle.spring.line = line_through(point_m, normal);
        axle.grip.line = line_through(point_m, cross(normal, forward));
        axle.drive.line = line_through(point_m, forward);
    }

    HWY_INLINE void measure_speeds(std::size_t a, const Substep& substep, Motion& motion) {
        AxleWork& axle = axles_[a];
        axle.rising_mps = speed_along(axle.spring.line, motion.velocity);
        axle.sliding_mps = speed_along(axle.grip.line, motion.velocity);
        axle.rolling_mps = speed_along(axle.drive.line, motion.velocity);
        axle.ground_side_mps = 0.0f;
        if (!substep.ground_may_move) return;
        const Vector3<Pair> ground_mps = substep.axes.to_local(axle.footing.velocity_mps);
        axle.rising_mps = axle.rising_mps - part_along(axle.spring, ground_mps);
        axle.ground_side_mps = part_along(axle.grip, ground_mps);
        axle.sliding_mps = axle.sliding_mps - axle.ground_side_mps;
        axle.rolling_mps = axle.rolling_mps - part_along(axle.drive, ground_mps);
        motion.forward_mps = motion.forward_mps - sum(ground_mps.x) * batch_.tuning(a).weight_share;
    }

    /// The ground pushes along its normal, or else a car that leans would drive itself along.
    HWY_INLINE void set_springs(std::size_t a, const Motion& motion) {
        const auto& tuning = batch_.tuning(a);
        AxleWork& axle = axles_[a];
        // With this much damping a spring pushes as it will at the end of the sub-step, so that one too
        // stiff for the rate cannot throw the car higher than it fell from.
        const Lanes damping_ns_per_m = max(tuning.damping_ns_per_m, tuning.strength_n_per_m * h_s_);
        const Pair rising_mps = axle.rising_mps * axle.secant;
        const Pair force_n = axle.offset_m * tuning.strength_n_per_m - rising_mps * damping_ns_per_m;
        // One that is carrying the car also counts on gravity to keep it there, or a stiff one would chatter.
        const Pair settling_m = select(Pair(batch_.state(a).spring_n) > 0.0f,
                                       part_along(axle.spring, motion.fall_mps) * -h_s_, 0.0f);
        const PairMask pushes = force_n + settling_m * tuning.strength_n_per_m >= 0.0f;
        const Pair meets_ground = select(axle.offset_m > rising_mps * h_s_, 1.0f, axle.hits);
        const Pair scale_s =
            select(pushes, meets_ground, axle.hits * batch_.tuning().pull) * axle.secant * h_s_;
        axle.spring.start_ns = force_n * scale_s;
        axle.spring.firmness_kg = damping_ns_per_m * axle.secant * scale_s;
    }

    /// `slip` is sideways speed over total speed.
    HWY_INLINE Pair grip_fraction(std::size_t a, const Pair& slip) {
        auto& tuning = batch_.tuning(a);
        const auto curve_of = [&](std::size_t lane) -> const Curve& {
            const Car& car = *batch_.cars[lane];
            return *car.axles[a].position_m > 0 ? car.raycast.front_grip_curve : car.raycast.rear_grip_curve;
        };
        return {follow_curve(tuning.grip_curve[0], slip.left, batch_.live, curve_of),
                follow_curve(tuning.grip_curve[1], slip.right, batch_.live, curve_of)};
    }

    HWY_INLINE void set_grip(std::size_t a, const Motion& motion) {
        constexpr float resting_mps = 0.1f;
        const auto& tuning = batch_.tuning(a);
        AxleWork& axle = axles_[a];
        const Pair sliding_mps = axle.sliding_mps;
        const Pair total_mps = sqrt(square(sliding_mps) + square(axle.rolling_mps));

        // The handbrake leaves a parked car its grip.
        const Pair loosened = max(batch_.pedals().handbrake, assistant_.drift().loosen) *
                              clamp(total_mps - 2 * resting_mps, 0.0f, 1.0f);
        const Pair grip = axle.footing.friction * tuning.grip * lerp(1.0f, tuning.handbrake_grip, loosened);
        const Mask limited = batch_.tuning().tire_limits > 0.0f;
        const Pair drawn = max(grip_fraction(a, abs(sliding_mps) / max(total_mps, resting_mps)), 0.0f);
        const Pair fraction = drawn * select(limited, 1.0f, grip);
        const Pair kept{kept_after(fraction.left, batch_.h_s), kept_after(fraction.right, batch_.h_s)};

        const Pair most_mps = grip * (tuning.friction * motion.pressed_mps);
        const Pair as_a_tire =
            min(firmness_for(most_mps, sliding_mps + part_along(axle.grip, motion.fall_mps), most_mps),
                tuning.cornering_stiffness_per_rad * motion.pressed_mps / (abs(axle.rolling_mps) + 1e-9f));
        const Pair carried_kg = axle.hits * (tuning.weight_share * mass_kg_);
        const Pair firmness_kg =
            min(carried_kg * min((1.0f - kept) / (kept + 1e-9f), select(limited, as_a_tire, unlimited)),
                tuning.weight_share * batch_.tuning().firmest_kg);

        constexpr float firmest_alone_per_s = 60;
        const Pair own_kg = min(firmness_kg, carried_kg * (firmest_alone_per_s * h_s_));
        axle.shared_kg = firmness_kg - own_kg;
        axle.surface_kg = carried_kg * axle.footing.drag_per_s * h_s_;
        axle.grip.firmness_kg = own_kg + axle.surface_kg;
        axle.grip.start_ns = -axle.grip.firmness_kg * sliding_mps;
    }

    template <class T>
    static HWY_INLINE Pair part_along(const Damper<Pair>& damper, const Vector3<T>& vector) {
        return dot(vector3(damper.line[0], damper.line[1], damper.line[2]), vector);
    }

    /// Against the car's motion the engine is as strong as at rest.
    HWY_INLINE Lanes engine_impulse_ns(Lanes forward_mps) {
        auto& tuning = batch_.tuning();
        const Lanes throttle = eased_throttle(batch_.pedals().throttle, correction_);
        const Mask backward = throttle < 0.0f;
        const Lanes top_mps = select(backward, tuning.reverse_speed_mps, tuning.top_speed_mps);
        const Lanes speed_mps = clamp(select(backward, -forward_mps, forward_mps), 0.0f, top_mps);
        const Lanes share = follow_curve(
            tuning.drive_curve, speed_mps / top_mps, batch_.live,
            [&](std::size_t lane) -> const Curve& { return batch_.cars[lane]->raycast.drive_curve; });
        return within(tuning.engine_n * throttle * share * h_s_, (top_mps - speed_mps) * mass_kg_);
    }

    [[nodiscard]] HWY_INLINE Pair most_braking_ns(std::size_t a, const Motion& motion) const {
        const auto& car = batch_.tuning();
        const auto& tuning = batch_.tuning(a);
        const Pedals<Cell>& pedals = batch_.pedals();
        const Pair all_wheels_n = car.brake_n * pedals.brake * braking_share(correction_) +
                                  select(equal(pedals.throttle, 0.0f), car.rolling_friction_n, 0.0f);
        const Pair grip = axles_[a].footing.friction * tuning.grip;
        const Lanes tire_ns = tuning.friction * motion.pressed_mps * tuning.weight_share * mass_kg_;
        const Pair wanted_ns =
            (all_wheels_n * tuning.weight_share + tuning.handbrake_n * pedals.handbrake) * h_s_ +
            correcting_share(correction_) * (tuning.is_front * tire_ns);
        return axles_[a].hits *
               min(wanted_ns, grip * select(car.tire_limits > 0.0f, Pair(tire_ns), wanted_ns));
    }

    HWY_INLINE void set_drive(const Motion& motion) {
        const Lanes engine_ns = engine_impulse_ns(motion.forward_mps);
        Lanes driving_ns = 0.0f;
        Lanes braking_ns = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            AxleWork& axle = axles_[a];
            axle.drive.start_ns = axle.hits * (engine_ns * batch_.tuning(a).drive_share);
            axle.brake_ns = most_braking_ns(a, motion);
            driving_ns = driving_ns + sum(axle.drive.start_ns);
            braking_ns = braking_ns + sum(axle.brake_ns);
        }
        const Lanes inverse_mass = batch_.rigid().inverse_mass;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            AxleWork& axle = axles_[a];
            const Pair unbraked_mps =
                axle.rolling_mps + part_along(axle.drive, motion.fall_mps) + driving_ns * inverse_mass;
            axle.drive.firmness_kg = min(firmness_for(axle.brake_ns, unbraked_mps, braking_ns * inverse_mass),
                                         batch_.tuning(a).weight_share * batch_.tuning().firmest_kg) +
                                     axle.surface_kg;
            axle.drive.start_ns = axle.drive.start_ns - axle.drive.firmness_kg * axle.rolling_mps;
        }
    }

    /// Grip beyond what a tire has alone acts on the mean line of its end of the car. Firm tires that point a
    /// little apart would otherwise fight, and stop the car dead.
    HWY_INLINE Six<Lanes> solve_with_shared_grip(DampedBody& body, const Motion& motion) {
        Lanes shared_kg = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            shared_kg = shared_kg + sum(axles_[a].shared_kg);
            axles_[a].shared_ns = 0.0f;
        }
        if (!any(batch_.live && shared_kg > 0.0f)) return body.solve();

        MeanDamper front;
        MeanDamper rear;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const AxleWork& axle = axles_[a];
            const Pair front_kg = axle.shared_kg * batch_.tuning(a).is_front;
            front.add(axle.grip.line, front_kg, axle.ground_side_mps);
            rear.add(axle.grip.line, axle.shared_kg - front_kg, axle.ground_side_mps);
        }
        front.hold(body, motion.velocity);
        rear.hold(body, motion.velocity);
        const Six<Lanes> change = body.solve();
        const Lanes front_mps = front.impulse_mps(change);
        const Lanes rear_mps = rear.impulse_mps(change);
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            axles_[a].shared_ns =
                axles_[a].shared_kg * select(batch_.tuning(a).is_front > 0.0f, front_mps, rear_mps);
        }
        return change;
    }

    HWY_INLINE void report_forces(const Six<Lanes>& change) {
        const float per_s = 1 / batch_.h_s;
        Lanes hits = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const AxleWork& axle = axles_[a];
            auto& state = batch_.state(a);
            store(state.spring_n, snap_to_zero(axle.spring.impulse_ns(change) * per_s));
            store(state.grip_n, snap_to_zero((axle.grip.impulse_ns(change) + axle.shared_ns) * per_s));
            store(state.drive_n, snap_to_zero(axle.drive.impulse_ns(change) * per_s));
            hits = hits + sum(axle.hits);
        }
        batch_.body().airborne_s = select(hits > 0.0f, 0.0f, batch_.body().airborne_s + h_s_);
    }

    Lanes h_s_;
    Lanes mass_kg_;
    Six<Lanes> masses_;
    Assistant<Records> assistant_;
    Lanes correction_;  ///< By stability control.
    std::array<AxleWork, max_axles> axles_;
};

void step_raycast(const StepJob& job) { step_block<Raycast>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace camber {

HWY_EXPORT(step_raycast);

StepKernel raycast_kernel(SimdTarget target) { return HWY_DISPATCH_TABLE(step_raycast)[target.table_index]; }

}  // namespace camber
#endif
