// Bodies that come, go, and are changed by hand.

#include "world/hosts/hosting.h"

#include "math/scalar.h"
#include "world/fitting.h"
#include "world/world_impl.h"

namespace camber {
namespace {

Chassis chassis_of(const Vehicle& vehicle) {
    const Rigid<Lane>& rigid = vehicle.common().rigid;
    const Vec3 center_m = vehicle.mass.center_m - vehicle.car.body.origin_m;
    return {.mass_kg = vehicle.mass.mass_kg,
            .inertia_kgm2 = vehicle.mass.inertia_kgm2,
            .center_of_mass_m = center_m,
            .hull_center_m = center_m + as<float>(rigid.hull_center_m),
            .hull_half_size_m = as<float>(rigid.hull_half_size_m),
            .friction = vehicle.car.body.friction,
            .restitution = vehicle.car.body.restitution};
}

bool is_same_pose(const Motion& a, const Motion& b) {
    return a.position_m == b.position_m && a.orientation == b.orientation;
}

bool is_same_velocity(const Motion& a, const Motion& b) {
    return a.velocity_mps == b.velocity_mps && a.angular_velocity_radps == b.angular_velocity_radps;
}

}  // namespace

Vec3 Hosting::gravity_mps2(Vec3 own_mps2) const {
    const Vec3 hosts_mps2 = host_->gravity_mps2();
    return {hosts_mps2.x, hosts_mps2.y, host_->traits.flat ? own_mps2.z : hosts_mps2.z};
}

Motion Hosting::motion_for_host(const Roster& roster, VehicleId id, Vec3 normal) const {
    Motion motion = motion_of(roster.common(id).body);
    if (!host_->traits.flat && roster.rules(id).traits.flat)
        motion.orientation = attitude_on(normal, to_angles(motion.orientation).yaw_rad);
    return motion;
}

Status Hosting::add(WorldState& world, VehicleId id, Vec3 normal) {
    const Roster& roster = world.roster;
    if (Status status = host_->add(id, chassis_of(roster.vehicle(id)), motion_for_host(roster, id, normal));
        !status)
        return status;
    hosted_.resize(std::max(hosted_.size(), roster.index_limit()));
    hosted_[id.index] = id;
    ids_are_stale_ = true;
    world.host_links.resize(roster.index_limit());
    HostLink& link = world.host_links[id.index];
    if (link.generation != id.generation) link = {id.generation};
    return {};
}

void Hosting::remove(VehicleId id) {
    if (id.index >= hosted_.size() || hosted_[id.index] != id) return;
    hosted_[id.index] = {};
    ids_are_stale_ = true;
    host_->remove(id);
}

std::optional<Motion> Hosting::fetch(WorldState& world, VehicleId id) {
    const HostBody body = read_body(id);
    if (body.fault != BodyFault::none) return {};
    BodyState<Lane>& own = world.roster.common(id).body;
    take(body.motion, own, world.roster.rules(id).traits.flat);
    return motion_of(own);
}

void Hosting::fetch_all(WorldState& world) {
    read_bodies(world.roster);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        if (bodies_[i].fault != BodyFault::none) continue;
        take(bodies_[i].motion, world.roster.common(ids_[i]).body, world.roster.rules(ids_[i]).traits.flat);
    }
}

void Hosting::move_body(VehicleId id, const Motion& from, const Motion& to) const {
    if (!is_same_pose(from, to)) host_->place(id, {to.position_m, unit(to.orientation)});
    if (!is_same_velocity(from, to)) host_->set_velocity(id, to.velocity_mps, to.angular_velocity_radps);
}

void Hosting::deliver(WorldState& world, VehicleId id, const Motion& fetched, Vec3 normal) {
    host_->refit(id, chassis_of(world.roster.vehicle(id)));
    const Motion motion = motion_of(world.roster.common(id).body);
    const Motion before = read_body(id).motion;
    move_body(id, fetched,
              is_same_pose(fetched, motion) ? motion : motion_for_host(world.roster, id, normal));

    const Motion after = read_body(id).motion;
    Rates& expected = world.host_links[id.index].expected;
    expected = {expected.linear + (after.velocity_mps - before.velocity_mps),
                expected.angular + (after.angular_velocity_radps - before.angular_velocity_radps)};
}

void Hosting::save(WorldState& snapshot) const {
    snapshot.host_motions.resize(snapshot.roster.index_limit());
    snapshot.roster.for_each([&](VehicleId id) {
        const HostBody body = read_body(id);
        snapshot.host_motions[id.index] =
            body.fault == BodyFault::none ? body.motion : motion_of(snapshot.roster.common(id).body);
    });
}

Status Hosting::restore(WorldState& world) {
    Roster& roster = world.roster;
    for (const VehicleId id : hosted_) {
        if (id != VehicleId{} && (!roster.contains(id) || read_body(id).fault != BodyFault::none)) remove(id);
    }
    world.host_links.resize(roster.index_limit());
    Status outcome;
    roster.for_each([&](VehicleId id) {
        if (id.index < hosted_.size() && hosted_[id.index] == id) {
            host_->refit(id, chassis_of(roster.vehicle(id)));
        } else if (Status status = add(world, id, {0, 0, 1}); !status) {
            outcome = std::move(status);
            roster.remove(id);
            return;
        }
        // A snapshot of a world with no host has only the vehicles' own motion.
        move_body(id, read_body(id).motion,
                  id.index < world.host_motions.size() ? world.host_motions[id.index]
                                                       : motion_of(roster.common(id).body));
    });
    world.host_motions.clear();
    return outcome;
}

}  // namespace camber
