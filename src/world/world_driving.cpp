// Controls, pushes, and moving a vehicle by hand.

#include <algorithm>
#include <cmath>

#include "base/message.h"
#include "math/scalar.h"
#include "models/traction.h"
#include "world/fitting.h"
#include "world/push.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// The test that `check` makes, without its wording: this call is made for every vehicle on every step.
bool is_valid(const Controls& controls) {
    const float zero_or_nan = (controls.throttle * 0 + controls.brake * 0) +
                              (controls.handbrake * 0 + controls.steer * 0) +
                              (controls.clutch * 0 + controls.drift * 0);
    return zero_or_nan == 0 && controls.gear >= reverse_gear && controls.gear <= automatic_gear;
}

bool holds(const Pedals<Lane>& pedals, const Pedals<float>& wanted) {
    return pedals.throttle == wanted.throttle && pedals.brake == wanted.brake &&
           pedals.handbrake == wanted.handbrake && pedals.steer == wanted.steer &&
           pedals.clutch == wanted.clutch && pedals.gear == wanted.gear && pedals.drift == wanted.drift;
}

HWY_INLINE void press(Roster& roster, VehicleId id, const Controls& controls) {
    const float throttle = controls.gear == reverse_gear ? -abs(controls.throttle) : controls.throttle;
    const Pedals<float> wanted{within(throttle, 1.0f),
                               clamp(controls.brake, 0.0f, 1.0f),
                               clamp(controls.handbrake, 0.0f, 1.0f),
                               within(controls.steer, 1.0f),
                               clamp(controls.clutch, 0.0f, 1.0f),
                               static_cast<float>(controls.gear),
                               clamp(controls.drift, 0.0f, 1.0f)};
    if (roster.asleep(id)) [[unlikely]] {
        if (holds(roster.common(id).pedals, wanted)) return;
        roster.wake(id);
    }
    roster.prefetch_after(id, &Common<Lane>::pedals);
    Pedals<Lane>& pedals = roster.common(id).pedals;
    pedals.throttle = wanted.throttle;
    pedals.brake = wanted.brake;
    pedals.handbrake = wanted.handbrake;
    pedals.steer = wanted.steer;
    pedals.clutch = wanted.clutch;
    pedals.gear = wanted.gear;
    pedals.drift = wanted.drift;
}

Status check_wheel(const Roster& roster, VehicleId id, int wheel) {
    const Vehicle vehicle = roster.vehicle(id);
    if (roster.rules(id).spinning_wheels(vehicle, 0) == nullptr) {
        return Error{.message = "the wheels of the " + std::string(model_name(roster.model(id))) +
                                " model have no spin of their own; use full or planar"};
    }
    return check_ranges({{"the wheel's number", static_cast<double>(wheel), 0,
                          static_cast<double>(2 * vehicle.layout.axles - 1)}});
}

WheelState<Lane>& axle_of(const Roster& roster, VehicleId id, int wheel) {
    return *roster.rules(id).spinning_wheels(roster.vehicle(id), static_cast<std::size_t>(wheel / 2));
}

template <class Push>
Status push_each(LinkedWorld& world, World::Ids ids, std::span<const Push> pushes) {
    Roster& roster = world.roster;
    return write_each(roster, ids, pushes, [&](VehicleId id, const Push& push) {
        const Edit edit(world, id);
        apply(push, roster.common(id), roster.rules(id).traits.flat);
    });
}

Status check_state(const Vehicle& vehicle, Model model, const VehicleState& state) {
    if (state.model != model || state.size != vehicle.layout.tuning_row - Layout::first_state_row) {
        return Error{ErrorCode::incompatible,
                     "the state is of another model or number of axles; change the vehicle to match first"};
    }
    if (!std::ranges::all_of(std::span(state.values).first(state.size),
                             [](float value) { return std::isfinite(value); })) {
        return Error{ErrorCode::incompatible,
                     "the state holds a value that is not finite; use one that World::state gave"};
    }
    return {};
}

}  // namespace

Status World::set_controls(VehicleId id, const Controls& controls) {
    if (!impl_->roster.contains(id)) return stale(id);
    if (!is_valid(controls)) return check(controls);
    press(impl_->roster, id, controls);
    return {};
}

Status World::set_controls(Ids ids, std::span<const Controls> controls) {
    return write_each(
        impl_->roster, ids, controls,
        [](VehicleId, const Controls& each) { return is_valid(each) ? Status() : check(each); },
        [&](VehicleId id, const Controls& each) { press(impl_->roster, id, each); });
}

Status World::set_wheel_controls(VehicleId id, const WheelControls& controls) {
    return set_wheel_controls(one(id), one(controls));
}

Status World::set_wheel_controls(Ids ids, std::span<const WheelControls> controls) {
    Roster& roster = impl_->roster;
    const auto check_each = [&](VehicleId id, const WheelControls& each) {
        const Status status = check_wheel(roster, id, each.wheel);
        return status ? check(each) : status;
    };
    return write_each(roster, ids, controls, check_each, [&](VehicleId id, const WheelControls& each) {
        const auto side = static_cast<std::size_t>(each.wheel % 2);
        WheelState<Lane>& wheels = axle_of(roster, id, each.wheel);
        const bool changed = wheels.drive_nm[side] != each.drive_torque_nm ||
                             wheels.brake_nm[side] != each.brake_torque_nm ||
                             wheels.extra_grip[side] != each.grip - 1;
        wheels.drive_nm[side] = each.drive_torque_nm;
        wheels.brake_nm[side] = each.brake_torque_nm;
        wheels.extra_grip[side] = each.grip - 1;
        if (changed) roster.wake(id);
    });
}

Status World::apply_force(VehicleId id, const Force& force) { return apply_force(one(id), one(force)); }
Status World::apply_force(Ids ids, std::span<const Force> forces) { return push_each(*impl_, ids, forces); }

Status World::apply_impulse(VehicleId id, const Impulse& impulse) {
    return apply_impulse(one(id), one(impulse));
}
Status World::apply_impulse(Ids ids, std::span<const Impulse> impulses) {
    return push_each(*impl_, ids, impulses);
}

Status World::set_gravity(VehicleId id, const std::optional<Vec3>& gravity_mps2) {
    return set_gravity(one(id), one(gravity_mps2));
}

Status World::set_gravity(Ids ids, std::span<const std::optional<Vec3>> gravities_mps2) {
    Roster& roster = impl_->roster;
    return write_each(
        roster, ids, gravities_mps2,
        [](VehicleId, const std::optional<Vec3>& each) { return check_gravity(each.value_or(Vec3{})); },
        [&](VehicleId id, const std::optional<Vec3>& gravity_mps2) {
            if (roster.extras(id).gravity_mps2 == gravity_mps2) return;
            roster.wake(id);
            roster.edit_extras(id).gravity_mps2 = gravity_mps2;
            store(roster.common(id).rigid.gravity_mps2, impl_->gravity_on(id));
        });
}

Status World::teleport(VehicleId id, const Placement& placement) { return teleport(one(id), one(placement)); }

Status World::teleport(Ids ids, std::span<const Placement> placements) {
    Roster& roster = impl_->roster;
    return write_each(roster, ids, placements, [&](VehicleId id, const Placement& placement) {
        Edit edit(*impl_, id);
        const Terrain& terrain = edit.terrain_at(placement.position_m, placement.z_m);
        roster.note_placed(id);
        const Vehicle vehicle = roster.vehicle(id);
        const Rules& rules = roster.rules(id);
        const BodyState<Lane>& body = vehicle.common().body;
        const float speed_mps =
            placement.speed_mps.value_or(dot(axes_of(body.orientation).forward, body.velocity_mps));
        stand(vehicle, rules, terrain,
              {placement.position_m, placement.z_m, placement.heading_rad, {speed_mps, 0}});
        start(vehicle, rules, terrain, rules.engine(vehicle).gear);
    });
}

Status World::set_motion(VehicleId id, const Motion& motion) { return set_motion(one(id), one(motion)); }

Status World::set_motion(Ids ids, std::span<const Motion> motions) {
    Roster& roster = impl_->roster;
    return write_each(roster, ids, motions, [&](VehicleId id, const Motion& motion) {
        Edit edit(*impl_, id);
        const Point3& to_m = motion.position_m;
        roster.note_placed(id);
        set_motion_of(roster.vehicle(id), roster.rules(id), edit.terrain_at({to_m.x, to_m.y}, to_m.z),
                      motion);
    });
}

Status World::set_velocity(VehicleId id, const Vec3& velocity_mps) {
    return set_velocity(one(id), one(velocity_mps));
}

Status World::set_velocity(Ids ids, std::span<const Vec3> velocities_mps) {
    Roster& roster = impl_->roster;
    return write_each(
        roster, ids, velocities_mps,
        [](VehicleId, Vec3 each) { return check_vector("velocity_mps", each, max_speed_mps); },
        [&](VehicleId id, Vec3 velocity_mps) {
            const Edit edit(*impl_, id);
            Vector3<Lane>& stored_mps = roster.common(id).body.velocity_mps;
            if (roster.rules(id).traits.flat) velocity_mps.z = stored_mps.z;
            store(stored_mps, velocity_mps);
        });
}

Status World::set_wheel_spin(VehicleId id, const WheelSpin& spin) {
    return set_wheel_spin(one(id), one(spin));
}

Status World::set_wheel_spin(Ids ids, std::span<const WheelSpin> spins) {
    Roster& roster = impl_->roster;
    const auto radius_m = [&](VehicleId id, int wheel) {
        return *roster.car(id)->axles[static_cast<std::size_t>(wheel / 2)].wheels.radius_m;
    };
    const auto check_each = [&](VehicleId id, const WheelSpin& spin) {
        if (Status status = check_wheel(roster, id, spin.wheel); !status) return status;
        const double most_radps = max_speed_mps / radius_m(id, spin.wheel);
        return check_ranges({{"spin_radps", spin.spin_radps, -most_radps, most_radps}});
    };
    return write_each(roster, ids, spins, check_each, [&](VehicleId id, const WheelSpin& spin) {
        roster.wake(id);
        const auto side = static_cast<std::size_t>(spin.wheel % 2);
        WheelState<Lane>& wheels = axle_of(roster, id, spin.wheel);
        const float tread_mps = spin.spin_radps * radius_m(id, spin.wheel);
        wheels.forward_slip_mps[side] = wheels.forward_slip_mps[side] + (tread_mps - wheels.tread_mps[side]);
        wheels.tread_mps[side] = tread_mps;
    });
}

Status World::set_state(VehicleId id, const VehicleState& state) { return set_state(one(id), one(state)); }

Status World::set_state(Ids ids, std::span<const VehicleState> states) {
    Roster& roster = impl_->roster;
    return write_each(
        roster, ids, states,
        [&](VehicleId id, const VehicleState& state) {
            return check_state(roster.vehicle(id), roster.model(id), state);
        },
        [&](VehicleId id, const VehicleState& state) {
            const Edit edit(*impl_, id);
            impl_->ground_memory.forget(id);
            roster.note_placed(id);
            const Vehicle vehicle = roster.vehicle(id);
            for (std::size_t i = 0; i < state.size; ++i)
                vehicle.column.at(Layout::first_state_row + i) = state.values[i];
            vehicle.common().rigid.clearance_m = 0;
            // The state may be from another car, with other gears; and it may be a sleeper's.
            roster.rules(id).adopt(vehicle);
            if (impl_->sleep) roster.lull(id);
        });
}

}  // namespace camber
