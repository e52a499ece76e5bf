// The kernel of the full model: a body on struts, with the tires and drivetrain of traction-inl.h.
//
// A sub-step works in body axes. It applies last sub-step's forces as a first guess, corrects the loads
// of all wheels at once, and then their tire forces.

#include "models/full.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/full.cpp"
#include <hwy/foreach_target.h>

#include "models/traction-inl.h"
#include "parts/aero-inl.h"
#include "parts/strut-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

/// Where an axle's wheels meet the ground, in body axes.
struct Contact {
    Vector3<Pair> point_m, normal, forward, side;
    Stroke stroke;
    Vector3<Pair> ground_mps;  ///< Set only if the ground may move.
};

/// Forces at points, summed about the center of mass.
struct Wrench {
    Vector3<Lanes> force_n{0.0f, 0.0f, 0.0f};
    Vector3<Lanes> torque_nm{0.0f, 0.0f, 0.0f};

    HWY_INLINE void add(const Vector3<Pair>& at_m, const Vector3<Pair>& push_n) {
        force_n = force_n + sum(push_n);
        torque_nm = torque_nm + sum(cross(at_m, push_n));
    }
};

/// The body's velocity while a sub-step is solved.
struct Twist {
    Vector3<Lanes> start_mps, added_mps, spin_radps;
    bool ground_may_move;

    /// Relative to the ground there.
    [[nodiscard]] HWY_INLINE Vector3<Pair> at(const Contact& contact) const {
        const Vector3<Pair> own_mps = start_mps + added_mps + cross(spin_radps, contact.point_m);
        return ground_may_move ? own_mps - contact.ground_mps : own_mps;
    }
};

/// Slides each wheel, a disc, along its strut until it touches the plane.
HWY_INLINE void find_contact(Contact& contact, const FullRecords::AxleTuning<Cell>& tuning,
                             const Vector2<Pair>& heading, const Foothold<Pair>& footing,
                             const Substep& substep) {
    const Vector3<Pair> normal = substep.axes.to_local(footing.normal);
    // The normal's part in the plane of the disc: along the strut, and along the wheel's heading.
    const Pair ahead = heading.x * normal.x + heading.y * normal.y;
    const Pair in_disc = sqrt(square(normal.z) + square(ahead));
    const Pair to_unit = 1.0f / (in_disc + 1e-9f);
    const Pair upright = normal.z * to_unit;
    const Pair leaning = ahead * to_unit;

    const Lanes radius_m = tuning.wheels.radius_m;
    const Vector3<Pair> hub_m{tuning.wheels.ahead_m, tuning.wheels.left_m, tuning.droop_z_m};
    const Pair hub_height_m = substep.distance_m(footing) + dot(normal, hub_m);

    // A strut that lies nearly along the ground could not slide clear of it. There the wheel gives way
    // along the normal instead, which stores and returns the same energy.
    constexpr float least_cosine = 0.5f;
    Stroke& stroke = contact.stroke;
    stroke.cosine = max(normal.z, least_cosine);
    stroke.secant = 1.0f / stroke.cosine;
    stroke.compression_m = (radius_m * in_disc - hub_height_m) * stroke.secant;
    const Pair slid_m =
        select(normal.z > least_cosine, clamp(stroke.compression_m, 0.0f, tuning.strut.travel_m), 0.0f);

    const Pair behind_m = radius_m * leaning;
    contact.point_m = {hub_m.x - heading.x * behind_m, hub_m.y - heading.y * behind_m,
                       hub_m.z + slid_m - radius_m * upright};
    contact.normal = normal;
    contact.forward = {heading.x * upright, heading.y * upright, -leaning};
    contact.side = cross(normal, contact.forward);
    // On the face of a curb, a tire's pull along the strut would only slide the wheel. It cannot lift the
    // body.
    constexpr float most_leaning = 0.28f;
    constexpr float least_upright = 0.96f;
    const PairMask on_curb = upright < least_upright && normal.z > least_cosine;
    if (any(on_curb.left || on_curb.right)) [[unlikely]] {
        const Pair level = select(on_curb, least_upright, upright);
        contact.forward = {heading.x * level, heading.y * level,
                           -select(on_curb, within(leaning, most_leaning), leaning)};
    }
    if (substep.ground_may_move) contact.ground_mps = substep.axes.to_local(footing.velocity_mps);
}

class Full : public Kernel<FullRecords, false> {
public:
    HWY_INLINE explicit Full(const Batch<Records>& vehicles)
        : Kernel(vehicles),
          traction_(vehicles),
          mps_per_n_(batch_.rigid().inverse_mass * batch_.h_s),
          radps_per_nm_(batch_.rigid().inverse_inertia * Lanes(batch_.h_s)) {
        const Lanes weight_n =
            standard_gravity_mps2 / static_cast<float>(batch_.axles()) / batch_.rigid().inverse_mass;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            axles_[a].step =
                strut_step(batch_.tuning(a).strut, batch_.tuning().strut_inverse_mass, weight_n, batch_.h_s);
        }
    }

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& axes) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const auto& tuning = batch_.tuning(a);
            // Past the hard stop too, or a wheel that a crash has driven into the ground would lose it.
            const Pair compression_m = max(Pair(batch_.state(a).compression_m), 0.0f);
            ground.find(
                axles_[a].footing,
                {.axle = a,
                 .hub_m = {tuning.wheels.ahead_m, tuning.wheels.left_m, tuning.droop_z_m + compression_m},
                 .heading = traction_.heading(a),
                 .radius_m = ground.is_plane() ? 0.0f : cast_radius_m(a),
                 .reach_m = tuning.wheels.radius_m + compression_m},
                axes);
            traction_.patch(a).friction = axles_[a].footing.friction;
            traction_.patch(a).drag_per_s = axles_[a].footing.drag_per_s;
        }
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        Assistant<Records>& assistant = traction_.assistant();
        assistant.clear_lights();
        Lanes uphill_mps2 = -dot(substep.axes.forward, batch_.rigid().gravity_mps2);
        if (assistant.may_push()) [[unlikely]]
            uphill_mps2 = uphill_mps2 - push_body(substep).x;
        const Vector3<Lanes> velocity_mps = substep.axes.to_local(body.velocity_mps);
        const Vector3<Lanes> over_ground_mps = over_ground(velocity_mps, substep, axles_[0].footing);
        traction_.steer({over_ground_mps.x, over_ground_mps.y}, body.spin_radps.z);
        const Aero<Cell>& aero = batch_.tuning().traction.aero;
        Twist twist{velocity_mps,
                    drag_change_mps(aero, velocity_mps, batch_.rigid().inverse_mass, batch_.h_s),
                    as<Lanes>(body.spin_radps), substep.ground_may_move};

        apply(twist, first_guess(substep, downforce_n(aero, velocity_mps.x)));
        apply(twist, correct_loads(twist));
        apply(twist, correct_tire_forces(twist, uphill_mps2));

        store(body.velocity_mps, body.velocity_mps + substep.axes.to_world(twist.added_mps));
        store(body.spin_radps, twist.spin_radps);
    }

    [[nodiscard]] HWY_INLINE Mask finish() { return traction_.finish(); }

private:
    struct StrutWork {
        StrutStep step;
        Foothold<Pair> footing;
        Contact contact;
        Pair guess_load_n, guess_forward_n, guess_side_n;
    };

    /// It stays with the car, as only uneven ground needs it.
    [[nodiscard]] HWY_INLINE Lanes cast_radius_m(std::size_t a) const {
        LaneArray radius_m{};
        for_each_lane(batch_.live, [&](std::size_t lane) {
            radius_m[lane] = round_radius_m(batch_.cars[lane]->axles[a].wheels);
        });
        return to_lanes(radius_m);
    }

    HWY_NOINLINE Vector3<Lanes> push_body(const Substep& substep) {
        return traction_.assistant().push_body(substep, [&](std::size_t a) HWY_ATTR {
            const WheelTuning<Cell>& tuning = batch_.tuning(a).wheels;
            return Stand{axles_[a].footing, tuning.ahead_m, tuning.left_m, batch_.state(a).wheels.load_n};
        });
    }

    HWY_INLINE void apply(Twist& twist, const Wrench& wrench) const {
        twist.added_mps = twist.added_mps + wrench.force_n * mps_per_n_;
        twist.spin_radps = twist.spin_radps + product(wrench.torque_nm, radps_per_nm_);
    }

    HWY_INLINE Wrench first_guess(const Substep& substep, Lanes down_n) {
        Wrench wrench;
        wrench.force_n.z = -down_n;
        wrench.torque_nm.y = down_n * batch_.tuning().traction.aero.downforce_ahead_m;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelState<Cell>& wheels = batch_.state(a).wheels;
            StrutWork& axle = axles_[a];
            Contact& contact = axle.contact;
            find_contact(contact, batch_.tuning(a), traction_.heading(a), axle.footing, substep);
            // A blow on the hard stop is over, and repeating it would bounce the car.
            axle.guess_load_n = min(wheels.load_n, Pair(axle.step.lasting_n));
            axle.guess_forward_n = wheels.forward_n;
            axle.guess_side_n = wheels.side_n;
            wrench.add(contact.point_m, contact.normal * axle.guess_load_n +
                                            contact.forward * axle.guess_forward_n +
                                            contact.side * axle.guess_side_n);
        }
        return wrench;
    }

    HWY_INLINE Wrench correct_loads(const Twist& twist) {
        Wrench wrench;
        Lanes total_n = 0.0f;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            StrutWork& axle = axles_[a];
            Contact& contact = axle.contact;
            Stroke& stroke = contact.stroke;
            stroke.closing_mps = -dot(contact.normal, twist.at(contact)) * stroke.secant;
            const Pair load_n = strut_load_n(batch_.tuning(a).strut, axle.step, stroke, axle.guess_load_n);
            store(batch_.state(a).wheels.load_n, load_n);
            store(batch_.state(a).compression_m, stroke.compression_m + stroke.closing_mps * batch_.h_s);
            wrench.add(contact.point_m, contact.normal * (load_n - axle.guess_load_n));
            total_n = total_n + sum(load_n);
        }
        batch_.body().airborne_s = select(total_n > 0.0f, 0.0f, batch_.body().airborne_s + batch_.h_s);
        return wrench;
    }

    HWY_INLINE Wrench correct_tire_forces(const Twist& twist, Lanes uphill_mps2) {
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const Contact& contact = axles_[a].contact;
            const Vector3<Pair> velocity_mps = twist.at(contact);
            traction_.patch(a).forward_mps = dot(contact.forward, velocity_mps);
            traction_.patch(a).side_mps = dot(contact.side, velocity_mps);
        }
        traction_.solve(uphill_mps2);

        Wrench wrench;
        for (std::size_t a = 0; a < batch_.axles(); ++a) {
            const WheelState<Cell>& wheels = batch_.state(a).wheels;
            const StrutWork& axle = axles_[a];
            wrench.add(axle.contact.point_m,
                       axle.contact.forward * (Pair(wheels.forward_n) - axle.guess_forward_n) +
                           axle.contact.side * (Pair(wheels.side_n) - axle.guess_side_n));
        }
        return wrench;
    }

    Traction<Records> traction_;
    Lanes mps_per_n_;
    Vector3<Lanes> radps_per_nm_;
    std::array<StrutWork, max_axles> axles_;
};

void step_full(const StepJob& job) { step_block<Full>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace camber {

HWY_EXPORT(step_full);

StepKernel full_kernel(SimdTarget target) { return HWY_DISPATCH_TABLE(step_full)[target.table_index]; }

}  // namespace camber
#endif
