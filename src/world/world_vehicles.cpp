// Spawning, removing and changing vehicles.

#include <algorithm>
#include <array>
#include <vector>

#include "math/scalar.h"
#include "models/traction.h"
#include "world/contacts/contact_body.h"
#include "world/fitting.h"
#include "world/world_impl.h"

namespace camber {
namespace {

Status check_room(const Roster& roster, std::size_t added, std::size_t ids) {
    if (ids != added) {
        return Error{.message = "there are " + std::to_string(added) + " vehicles to add and room for " +
                                std::to_string(ids) + " ids; the two must be equal"};
    }
    if (added <= max_vehicles - roster.size()) return {};
    return Error{ErrorCode::limit_exceeded, "a world holds at most " + std::to_string(max_vehicles) +
                                                " vehicles; remove some, or use a second world"};
}

/// Of the center of mass, in body axes, from the ground under the unladen one.
Vec3 center_above_ground_m(const Vehicle& vehicle) {
    return vehicle.mass.center_m + Vec3{0, 0, *vehicle.car.center_of_mass_height_m};
}

/// Makes a change to a vehicle's car, loads or multipliers. The body stays where it is, and its center of
/// mass moves within it.
template <class Change>
void refit(LinkedWorld& world, VehicleId id, Change change) {
    Roster& roster = world.roster;
    Edit edit(world, id);
    const Vec3 old_center_m = center_above_ground_m(roster.vehicle(id));
    const float old_radius_m = hull_radius_m(roster.common(id).rigid);
    change();
    const Vehicle vehicle = roster.vehicle(id);
    fit(vehicle, roster.rules(id), world.gravity_on(id));
    if (hull_radius_m(vehicle.common().rigid) != old_radius_m) roster.note_reshaped();
    if (center_above_ground_m(vehicle) == old_center_m) return;

    Motion motion = motion_of(vehicle.common().body);
    const Vec3 shift_m = to_world(motion.orientation, center_above_ground_m(vehicle) - old_center_m);
    motion.position_m = motion.position_m + as<double>(shift_m);
    motion.velocity_mps = motion.velocity_mps + cross(motion.angular_velocity_radps, shift_m);
    set_motion_of(vehicle, roster.rules(id), edit.terrain(), motion);
}

/// What a change of model carries over, where both models' wheels have a spin of their own.
class SavedWheels {
public:
    SavedWheels(const Vehicle& vehicle, const Rules& rules) {
        for_each_row(vehicle, rules, [&](const Lane& lane) { values_[size_++] = lane; });
    }

    void restore(const Vehicle& vehicle, const Rules& rules) const {
        std::size_t next = 0;
        if (size_ > 0) for_each_row(vehicle, rules, [&](Lane& lane) { lane = values_[next++]; });
    }

private:
    template <class Visit>
    static void for_each_row(const Vehicle& vehicle, const Rules& rules, Visit visit) {
        for (std::size_t a = 0; a < vehicle.layout.axles; ++a) {
            WheelState<Lane>* wheels = rules.spinning_wheels(vehicle, a);
            if (wheels == nullptr) return;
            const Column column(reinterpret_cast<Row*>(wheels), 0);
            for (std::size_t row = 0; row < rows_of<WheelState>; ++row) visit(column.at(row));
        }
    }

    std::array<float, max_axles * rows_of<WheelState>> values_{};
    std::size_t size_ = 0;
};

void switch_model(LinkedWorld& world, VehicleId id, Model model) {
    Roster& roster = world.roster;
    const Rules& old_rules = roster.rules(id);
    const Rules& rules = rules_of(model);
    if (&rules == &old_rules) return;
    Edit edit(world, id);
    const Terrain& terrain = edit.terrain();
    const int gear = old_rules.traits.car ? old_rules.engine(roster.vehicle(id)).gear : automatic_gear;
    const SavedWheels wheels(roster.vehicle(id), old_rules);
    Motion motion = motion_of(roster.common(id).body);

    roster.reassign(id, roster.car(id), model);
    const Vehicle vehicle = roster.vehicle(id);
    fit(vehicle, rules, world.gravity_on(id));
    if (old_rules.traits.flat && !rules.traits.flat) {
        const Vec3 local_mps = to_local(motion.orientation, motion.velocity_mps);
        stand(vehicle, rules, terrain,
              {.position_m = {motion.position_m.x, motion.position_m.y},
               .heading_rad = to_angles(motion.orientation).yaw_rad,
               .velocity_mps = {local_mps.x, local_mps.y},
               .yaw_rate_radps = motion.angular_velocity_radps.z,
               .below_m = motion.position_m.z});
        store(vehicle.common().body.velocity_mps, motion.velocity_mps);
    } else if (rules.traits.flat) {
        set_motion_of(vehicle, rules, terrain, motion);
        BodyState<Lane>& body = vehicle.common().body;
        body.airborne_s = body.force_n.z = 0;
    }
    start(vehicle, rules, terrain, gear);
    wheels.restore(vehicle, rules);
}

/// Gives new vehicles their bodies, if there is a host. If it has no room for one, they all go again.
Status add_bodies(LinkedWorld& world, World::Ids ids) {
    world.hulls.forget();
    if (!world.hosting) return {};
    for (const VehicleId id : ids) {
        const Point3 at_m = position_of(world.roster.common(id).body);
        Status status =
            world.hosting.add(world, id, world.terrain_for(id, {at_m.x, at_m.y}, at_m.z).normal());
        if (status) continue;
        for (const VehicleId added : ids) {
            world.hosting.remove(added);
            world.roster.remove(added);
        }
        return status;
    }
    return {};
}

}  // namespace

Result<VehicleId> World::spawn(const Car& car, const Spawn& spawn) {
    VehicleId id;
    return result_of(this->spawn(car, one(spawn), one(id)), id);
}

Status World::spawn(const Car& car, std::span<const Spawn> spawns, std::span<VehicleId> ids) {
    const StandardFloatMode float_mode;
    Roster& roster = impl_->roster;
    if (Status status = check_room(roster, spawns.size(), ids.size()); !status) return status;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        if (const Status status = check(spawns[i]); !status)
            return about_entry(status.error(), i, spawns.size());
    }
    const Result<std::shared_ptr<const Car>> complete_car = impl_->cars.completed(car);
    if (!complete_car) return complete_car.error();

    for (std::size_t i = 0; i < spawns.size(); ++i) {
        const Spawn& spawn = spawns[i];
        ids[i] = roster.add(*complete_car, spawn.model, spawn.tag);
        const Vehicle vehicle = roster.vehicle(ids[i]);
        const Rules& rules = rules_of(spawn.model);
        vehicle.common().pedals.gear = automatic_gear;
        if (spawn.filter != CollisionFilter{}) roster.edit_extras(ids[i]).filter = spawn.filter;
        fit(vehicle, rules, impl_->gravity_mps2);
        const Terrain& terrain = impl_->terrain_for(ids[i], spawn.position_m, spawn.z_m);
        stand(vehicle, rules, terrain,
              {spawn.position_m, spawn.z_m, spawn.heading_rad, {spawn.speed_mps, 0}});
        start(vehicle, rules, terrain, automatic_gear);
    }
    return add_bodies(*impl_, ids);
}

Result<VehicleId> World::clone(VehicleId id) {
    VehicleId twin;
    return result_of(clone(one(id), one(twin)), twin);
}

Status World::clone(Ids ids, std::span<VehicleId> clones) {
    if (Status status = check_room(impl_->roster, ids.size(), clones.size()); !status) return status;
    if (Status status = check_ids(impl_->roster, ids, ids.size()); !status) return status;
    std::ranges::transform(ids, clones.begin(), [&](VehicleId id) { return impl_->roster.clone(id); });
    return add_bodies(*impl_, clones);
}

Status World::remove(VehicleId id) { return remove(one(id)); }

Status World::remove(Ids ids) {
    Roster& roster = impl_->roster;
    if (Status status = check_ids(roster, ids, ids.size()); !status) return status;
    for (const VehicleId id : ids) {
        if (!roster.contains(id)) continue;  // It may be listed twice.
        impl_->hosting.remove(id);
        roster.remove(id);
    }
    impl_->hulls.forget();
    return {};
}

bool World::contains(VehicleId id) const { return impl_->roster.contains(id); }
std::size_t World::vehicle_count() const { return impl_->roster.size(); }

std::vector<VehicleId> World::vehicles() const {
    std::vector<VehicleId> ids;
    ids.reserve(vehicle_count());
    impl_->roster.for_each([&](VehicleId id) { ids.push_back(id); });
    return ids;
}

Status World::retune(VehicleId id, const Car& car) { return retune(one(id), car); }

Status World::retune(Ids ids, const Car& car) {
    const StandardFloatMode float_mode;
    Roster& roster = impl_->roster;
    if (Status status = check_ids(roster, ids, ids.size()); !status) return status;
    const Result<std::shared_ptr<const Car>> complete_car = impl_->cars.completed(car);
    if (!complete_car) return complete_car.error();
    for (const VehicleId id : ids) {
        if (*roster.car(id) == **complete_car) continue;
        // The forces that a heavier car left in the state would throw a light one into the air.
        bool restart = roster.car(id)->mass_kg != car.mass_kg;
        const int gear = roster.rules(id).engine(roster.vehicle(id)).gear;
        refit(*impl_, id, [&] { restart |= roster.reassign(id, *complete_car, roster.model(id)); });
        if (!restart) continue;
        Edit edit(*impl_, id);
        start(roster.vehicle(id), roster.rules(id), edit.terrain(), gear);
    }
    return {};
}

Status World::set_model(VehicleId id, Model model) { return set_model(one(id), one(std::as_const(model))); }

Status World::set_model(Ids ids, std::span<const Model> models) {
    return write_each(impl_->roster, ids, models,
                      [&](VehicleId id, Model model) { switch_model(*impl_, id, model); });
}

Status World::set_multipliers(VehicleId id, const Multipliers& multipliers) {
    return set_multipliers(one(id), one(multipliers));
}

Status World::set_multipliers(Ids ids, std::span<const Multipliers> multipliers) {
    Roster& roster = impl_->roster;
    return write_each(roster, ids, multipliers, [&](VehicleId id, const Multipliers& factors) {
        if (roster.extras(id).multipliers == factors) return;
        refit(*impl_, id, [&] { roster.edit_extras(id).multipliers = factors; });
    });
}

Status World::set_filter(VehicleId id, const CollisionFilter& filter) {
    return set_filter(one(id), one(filter));
}

Status World::set_filter(Ids ids, std::span<const CollisionFilter> filters) {
    Roster& roster = impl_->roster;
    if (Status status = check_ids(roster, ids, filters.size()); !status) return status;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (roster.extras(ids[i]).filter == filters[i]) continue;
        roster.wake(ids[i]);
        roster.edit_extras(ids[i]).filter = filters[i];
        roster.note_placed(ids[i]);
        roster.note_reshaped();
    }
    return {};
}

Status World::add_load(VehicleId id, const Load& load) { return add_load(one(id), one(load)); }

Status World::add_load(Ids ids, std::span<const Load> loads) {
    return write_each(impl_->roster, ids, loads, [&](VehicleId id, const Load& load) {
        refit(*impl_, id, [&] { impl_->roster.edit_extras(id).cargo.add(load); });
    });
}

Status World::clear_loads(VehicleId id) { return clear_loads(one(id)); }

Status World::clear_loads(Ids ids) {
    const StandardFloatMode float_mode;
    if (Status status = check_ids(impl_->roster, ids, ids.size()); !status) return status;
    for (const VehicleId id : ids) refit(*impl_, id, [&] { impl_->roster.edit_extras(id).cargo = {}; });
    return {};
}

}  // namespace camber
