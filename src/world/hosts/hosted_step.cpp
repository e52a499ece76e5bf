// What happens before and after the kernels, in a step of a world with a host.

#include "math/scalar.h"
#include "world/fitting.h"
#include "world/hosts/hosting.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// Nearly every lasting pull is weaker. Of a crash, no more than this is expected again.
constexpr float most_lasting_mps2 = 3 * standard_gravity_mps2;

void vet(HostBody& body) {
    const Motion& motion = body.motion;
    const Point3& at_m = motion.position_m;
    const float size = squared_norm(motion.orientation);
    const float zero_or_nan = (dot(motion.velocity_mps, motion.velocity_mps) + size +
                               dot(motion.angular_velocity_radps, motion.angular_velocity_radps)) *
                              0;
    const bool fits = zero_or_nan == 0 && size > 1e-6f && dot(at_m, at_m) <= 3 * square(max_coordinate_m);
    if (!fits && body.fault == BodyFault::none) body.fault = BodyFault::out_of_range;
}

/// The turn about z that has the same heading.
Quat level(Quat q) {
    if (q.x == 0 && q.y == 0) return unit(q);
    const Vec3 forward = axes_of(unit(q)).forward;
    const float size = sqrt(square(forward.x) + square(forward.y)) + 1e-9f;
    return unit(forward.x < 0 ? Quat{0, 0, size - forward.x, forward.y}
                              : Quat{0, 0, forward.y, size + forward.x});
}

/// A host rounds away the last of a parked car's settling. If the vehicle did so too, it would lean forever,
/// and creep as a body does that pivots on its tires.
bool is_settling(const BodyState<Lane>& body, Quat hosts, Vec3 spin_radps) {
    const Quat gap = Quat{-hosts.x, -hosts.y, -hosts.z, hosts.w} * orientation_of(body);
    return dot(spin_radps, spin_radps) < square(1e-3f) &&
           square(gap.x) + square(gap.y) + square(gap.z) < square(5e-5f);
}

Vec3 in_plane(Vec3 v) { return {v.x, v.y, 0}; }

/// The torque, in world axes, that gives a body an angular acceleration.
Vec3 torque_for(Vec3 radps2, Quat orientation, Vec3 inertia_kgm2) {
    const Axes<float> axes = axes_of(unit(orientation));
    return axes.to_world(product(axes.to_local(radps2), inertia_kgm2));
}

Vec3 inertia_kgm2(const Rigid<Lane>& rigid) {
    return {1 / rigid.inverse_inertia.x, 1 / rigid.inverse_inertia.y, 1 / rigid.inverse_inertia.z};
}

/// Adds the velocities that draw a 2D model's body, in a 3D host, to its height and flat onto the ground.
void hold_to_ground(Rates& wanted, const Motion& start, double end_z_m, Vec3 normal, float dt_s) {
    const float gain_per_s = 0.5f / dt_s;
    const auto rise_m = static_cast<float>(end_z_m - start.position_m.z);
    wanted.linear.z += (rise_m - wanted.linear.z * dt_s) * gain_per_s;
    const Vec3 tilt_rad = cross(axes_of(unit(start.orientation)).up, normal);
    wanted.angular =
        wanted.angular + in_plane(normal * (wanted.angular.z / normal.z) + tilt_rad * gain_per_s);
}

}  // namespace

HostBody Hosting::read_body(VehicleId id) const {
    HostBody body;
    host_->read({&id, 1}, {&body, 1});
    vet(body);
    return body;
}

void Hosting::read_bodies(const Roster& roster) {
    if (std::exchange(ids_are_stale_, false)) {
        ids_.clear();
        roster.for_each([&](VehicleId id) { ids_.push_back(id); });
    }
    bodies_.assign(ids_.size(), {});
    host_->read(ids_, bodies_);
    for (HostBody& body : bodies_) vet(body);
}

void Hosting::take(const Motion& motion, BodyState<Lane>& body, bool flat) const {
    Point3 position_m = motion.position_m;
    Vec3 velocity_mps = motion.velocity_mps;
    if (host_->traits.flat) {
        position_m.z = position_of(body).z;
        velocity_mps.z = body.velocity_mps.z;
    }
    Quat orientation = flat || host_->traits.flat ? level(motion.orientation) : unit(motion.orientation);
    Vec3 spin_radps{0, 0, motion.angular_velocity_radps.z};
    if (!flat) {
        Vec3 turn_radps = motion.angular_velocity_radps;
        if (host_->traits.flat) {
            const Quat own = orientation_of(body);
            const Quat heading = level(own);
            orientation = unit(orientation * Quat{0, 0, -heading.z, heading.w} * own);
            turn_radps = spin_radps + in_plane(axes_of(orientation).to_world(body.spin_radps));
        }
        spin_radps = axes_of(orientation).to_local(turn_radps);
    }
    set_position(body, position_m);
    if (flat || !is_settling(body, orientation, spin_radps)) {
        store(body.orientation, orientation);
        store(body.orientation_remainder, Quat{});
    }
    store(body.velocity_mps, within(velocity_mps, max_speed_mps));
    store(body.spin_radps, within(spin_radps, max_turn_rate_radps));
}

void Hosting::expect_lasting(WorldState& world, VehicleId id, const HostBody& body) const {
    Common<Lane>& vehicle = world.roster.common(id);
    const Rules& rules = world.roster.rules(id);
    take(body.motion, vehicle.body, rules.traits.flat);
    if (body.on_wall) rules.touch_wall(world.roster.vehicle(id));

    HostLink& link = world.host_links[id.index];
    Rates& lasting = link.lasting;
    if (link.dt_s > 0 && !body.asleep) {
        const float per_s = 1 / link.dt_s;
        lasting = {
            within(lasting.linear + (body.motion.velocity_mps - link.expected.linear) * per_s,
                   most_lasting_mps2),
            within(lasting.angular + (body.motion.angular_velocity_radps - link.expected.angular) * per_s,
                   2 * most_lasting_mps2 / vehicle.rigid.hull_half_size_m.x)};
    }
    if (rules.traits.flat || host_->traits.flat) {
        lasting = {in_plane(lasting.linear), {0, 0, lasting.angular.z}};
        vehicle.body.torque_nm.z =
            vehicle.body.torque_nm.z + lasting.angular.z / vehicle.rigid.inverse_inertia.z;
    } else {
        store(vehicle.body.torque_nm,
              vehicle.body.torque_nm +
                  torque_for(lasting.angular, body.motion.orientation, inertia_kgm2(vehicle.rigid)));
    }
    store(vehicle.body.force_n, vehicle.body.force_n + lasting.linear * (1 / vehicle.rigid.inverse_mass));
}

void Hosting::begin_step(WorldState& world, EventLog& events) {
    Roster& roster = world.roster;
    host_gravity_mps2_ = host_->gravity_mps2();
    reactions_.clear();
    read_bodies(roster);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        const VehicleId id = ids_[i];
        const HostBody& body = bodies_[i];
        if (body.fault != BodyFault::none) [[unlikely]] {
            events.add(LossEvent{id, roster.tag(id), body.fault});
            remove(id);
            roster.remove(id);
            continue;
        }
        if (roster.asleep(id) && !body.asleep) roster.wake(id);
        if (!roster.asleep(id)) expect_lasting(world, id, body);
        if (kept != i) {
            ids_[kept] = id;
            bodies_[kept] = body;
        }
        ++kept;
    }
    ids_.resize(kept);
}

HostPush Hosting::push_for(WorldState& world, VehicleId id, const Motion& start, const GivenGround* ground,
                           float dt_s) const {
    const Common<Lane>& vehicle = world.roster.common(id);
    const BodyState<Lane>& body = vehicle.body;
    const bool flat = world.roster.rules(id).traits.flat;
    HostLink& link = world.host_links[id.index];
    link.dt_s = dt_s;
    link.expected = {as<float>(body.velocity_mps), flat
                                                       ? Vec3{0, 0, body.spin_radps.z}
                                                       : axes_of(body.orientation).to_world(body.spin_radps)};
    if (flat && !host_->traits.flat) {
        hold_to_ground(link.expected, start, position_of(body).z,
                       ground ? ground->layers[id.index].plane.normal : Vec3{0, 0, 1}, dt_s);
    }

    const float per_s = 1 / dt_s;
    const Vec3 mps2 =
        (link.expected.linear - start.velocity_mps) * per_s - host_gravity_mps2_ - link.lasting.linear;
    const Vec3 radps2 = (link.expected.angular - start.angular_velocity_radps) * per_s - link.lasting.angular;
    const Vec3 force_n = mps2 * (1 / vehicle.rigid.inverse_mass);
    const bool restless = body.still_s < still_long_enough_s;
    if (host_->traits.flat)
        return {in_plane(force_n), {0, 0, radps2.z / vehicle.rigid.inverse_inertia.z}, restless};
    const Vec3 inertia = flat ? world.roster.vehicle(id).mass.inertia_kgm2 : inertia_kgm2(vehicle.rigid);
    return {force_n, torque_for(radps2, start.orientation, inertia), restless};
}

void Hosting::end_step(WorldState& world, const GivenGround* ground, float dt_s, bool may_sleep) {
    Roster& roster = world.roster;
    pushes_.assign(ids_.size(), {});
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        const VehicleId id = ids_[i];
        if (roster.asleep(id)) continue;
        pushes_[i] = push_for(world, id, bodies_[i].motion, ground, dt_s);
        pushes_[i].keep_awake |= !may_sleep;
        // A sleeper would not notice that its ground had started to move.
        if (bodies_[i].asleep && !pushes_[i].keep_awake &&
            !is_on_movable_ground(world.ground_memory.recall(id)))
            roster.lull(id);
    }
    for (Reaction& reaction : reactions_)
        reaction.wake = roster.common(reaction.vehicle).body.still_s < still_long_enough_s;
    host_->push(ids_, pushes_, reactions_);
}

}  // namespace camber
