// The vehicles in a snapshot's bytes.

#include <unordered_map>

#include "base/sort.h"
#include "car/car_bytes.h"
#include "math/scalar.h"
#include "world/fitting.h"
#include "world/state_bytes.h"

namespace camber {
namespace {

/// With its car, all that a vehicle's constants follow from.
struct Setup {
    Model model;
    std::uint64_t tag;
    Extras extras;
};

Setup setup_of(const Roster& roster, VehicleId id) {
    return {roster.model(id), roster.tag(id), roster.extras(id)};
}

Status check(const Extras& extras, const Car& car) {
    const MassProperties mass = mass_properties(car, extras.cargo);
    const auto [roll, pitch, yaw] = mass.inertia_kgm2;
    if (!(extras.cargo.mass_kg >= 0 && roll > 0 && pitch > 0 && yaw > 0 && length(mass.center_m) < 200)) {
        return Error{.message = "no loads add up to a vehicle's"};
    }
    const Status status = check(extras.multipliers);
    return status ? check_gravity(extras.gravity_mps2.value_or(Vec3{})) : status;
}

bool is_sound(const Common<Lane>& vehicle) {
    Motion motion{drawn_in(position_of(vehicle.body)), orientation_of(vehicle.body),
                  as<float>(vehicle.body.velocity_mps) * 0.5f, as<float>(vehicle.body.spin_radps) * 0.5f};
    const Pedals<Lane>& pedals = vehicle.pedals;
    const auto& [x, y, z, w] = vehicle.body.orientation_remainder;
    const auto& [east, north, up] = vehicle.body.position_remainder_m;
    const auto all_within = [](float limit, const auto&... rows) { return ((abs(rows) <= limit) && ...); };
    return check(motion).ok() && all_within(1e-3f, x, y, z, w) && all_within(1e4f, east, north, up) &&
           all_within(1, pedals.throttle, pedals.brake, pedals.handbrake, pedals.steer, pedals.clutch,
                      pedals.drift) &&
           pedals.gear >= reverse_gear && pedals.gear <= automatic_gear;
}

// A state is written in runs of rows: a bit for each that has changed, and then those rows.
constexpr std::size_t run_rows = 32;

/// With no earlier state, the rows were zero.
std::uint32_t changed_rows(Column now, const std::optional<Column>& before, std::size_t first,
                           std::size_t end) {
    std::uint32_t bits = 0;
    for (std::size_t row = first; row < std::min(end, first + run_rows); ++row) {
        const float old = before ? before->at(row) : 0.0f;
        if (now.at(row) != old) bits |= 1U << (row - first);
    }
    return bits;
}

void write_rows(ByteWriter& out, Column now, const std::optional<Column>& before, std::size_t end) {
    for (std::size_t first = Layout::first_state_row; first < end; first += run_rows) {
        const std::uint32_t changed = changed_rows(now, before, first, end);
        out.put(changed);
        for (std::uint32_t bits = changed; bits != 0; bits &= bits - 1) {
            out.put<float>(now.at(first + static_cast<std::size_t>(std::countr_zero(bits))));
        }
    }
}

void read_rows(ByteReader& in, Column column, std::size_t end) {
    for (std::size_t first = Layout::first_state_row; first < end; first += run_rows) {
        for (auto bits = in.read<std::uint32_t>(); bits != 0; bits &= bits - 1) {
            const std::size_t row = first + static_cast<std::size_t>(std::countr_zero(bits));
            if (in.require(row < end)) column.at(row) = in.read<float>();
        }
    }
}

}  // namespace

bool StateBytes::IdTable::is_sound() const {
    std::vector<std::uint32_t> unused;
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (generations[index] % 2 == 0) unused.push_back(index);
    }
    std::vector<std::uint32_t> listed = free;
    sort_short(listed);
    return listed == unused;
}

void StateBytes::write(ByteWriter& out, const Roster& now, const Roster& before) {
    out.put_change(ids_of(now.entries_), ids_of(before.entries_));

    std::vector<bool> is_new(now.index_limit());
    std::unordered_map<const Car*, std::uint32_t> car_numbers;
    now.for_each([&](VehicleId id) {
        is_new[id.index] = !before.contains(id) || now.car(id) != before.car(id) ||
                           !out.same(setup_of(now, id), setup_of(before, id));
        const auto number = static_cast<std::uint32_t>(car_numbers.size());
        if (!is_new[id.index] || !car_numbers.try_emplace(now.car(id).get(), number).second) return;
        out.put(true);
        write_car(out, *now.car(id));
    });
    out.put(false);

    now.for_each([&](VehicleId id) {
        out.put<bool>(is_new[id.index]);
        std::optional<Column> old_rows;
        if (is_new[id.index]) {
            out.put(car_numbers[now.car(id).get()]);
            out.put(setup_of(now, id));
        } else {
            old_rows = before.column(id);
        }
        out.put(now.asleep(id));
        out.put(now.was_just_placed(id));
        write_rows(out, now.column(id), old_rows, now.fleet(id).layout().tuning_row);
    });
}

void StateBytes::read(ByteReader& in, WorldState& world, CarCache& cars) {
    Roster& roster = world.roster;
    read_ids(in, roster);

    std::vector<std::shared_ptr<const Car>> new_cars;
    while (in.read<bool>()) {
        const Result<std::shared_ptr<const Car>> car = cars.completed(read_car(in));
        if (in.require(car ? Status() : car.error())) new_cars.push_back(*car);
    }

    roster.for_each([&](VehicleId id) {
        if (in.read<bool>()) read_setup(in, world, id, new_cars);
        if (!in.require(roster.car(id) != nullptr)) return;
        read_state(in, roster, id);
        store(roster.common(id).rigid.gravity_mps2, world.gravity_on(id));
    });
    roster.note_reshaped();
    roster.disturbed_ = true;
}

void StateBytes::unseat(Roster& roster, VehicleId id) {
    Roster::Entry& entry = roster.entries_[id.index];
    if (!entry.car) return;
    Fleet& fleet = roster.fleets_[entry.fleet];
    fleet.remove(entry.seat);
    roster.note_successor(fleet, entry.seat);
    roster.extras_.erase(id.index);
    entry = {};
}

void StateBytes::read_ids(ByteReader& in, Roster& roster) {
    const std::optional<IdTable> ids = in.read_change<IdTable>();
    if (!ids || !in.require(ids->generations.size() <= max_vehicles && ids->is_sound())) return;
    roster.for_each([&](VehicleId id) {
        if (id.index >= ids->generations.size() || ids->generations[id.index] != id.generation)
            unseat(roster, id);
    });
    set_ids(roster.entries_, *ids);
}

void StateBytes::read_setup(ByteReader& in, WorldState& world, VehicleId id,
                            std::span<const std::shared_ptr<const Car>> cars) {
    const auto number = in.read<std::uint32_t>();
    const auto setup = in.read<Setup>();
    if (!in.require(number < cars.size()) || !in.require(check(setup.model)) ||
        !in.require(check(setup.extras, *cars[number]))) {
        return;
    }
    Roster& roster = world.roster;
    unseat(roster, id);
    Roster::Entry& entry = roster.entries_[id.index];
    entry = {.car = cars[number], .tag = setup.tag, .fleet = roster.fleet_for(*cars[number], setup.model)};
    entry.seat = roster.fleets_[entry.fleet].add(id.index, *entry.car);
    if (!ByteWriter().same(setup.extras, Extras{})) roster.edit_extras(id) = setup.extras;

    const Vehicle vehicle = roster.vehicle(id);
    fit(vehicle, roster.rules(id), world.gravity_on(id));
    vehicle.column.clear(Layout::first_state_row, vehicle.layout.tuning_row);
}

void StateBytes::read_state(ByteReader& in, Roster& roster, VehicleId id) {
    if (in.read<bool>() != roster.asleep(id)) roster.wake_or_sleep(id.index);
    roster.entries_[id.index].placed_at = roster.clock_ - (in.read<bool>() ? 0U : 1U);
    const Vehicle vehicle = roster.vehicle(id);
    read_rows(in, vehicle.column, vehicle.layout.tuning_row);
    vehicle.common().rigid.clearance_m = 0;
    if (in.require(is_sound(vehicle.common()))) roster.rules(id).adopt(vehicle);
}

}  // namespace camber
