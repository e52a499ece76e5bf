#include "world/roster.h"

#include <utility>

namespace camber {

VehicleId Roster::add(std::shared_ptr<const Car> car, Model model, std::uint64_t tag) {
    const std::uint32_t fleet = fleet_for(*car, model);
    const VehicleId id = entries_.insert({.car = std::move(car), .tag = tag, .fleet = fleet});
    Entry& entry = entries_[id.index];
    entry.seat = fleets_[fleet].add(id.index, *entry.car);
    ++turnover_;
    note_placed(id);
    return id;
}

VehicleId Roster::clone(VehicleId id) {
    const VehicleId twin = add(car(id), model(id), tag(id));
    column(twin).copy_from(column(id), fleet(id).layout().rows);
    if (extras_.contains(id.index)) edit_extras(twin) = extras(id);
    if (asleep(id)) wake_or_sleep(twin.index);
    return twin;
}

void Roster::remove(VehicleId id) {
    const Entry& entry = entries_[id.index];
    fleets_[entry.fleet].remove(entry.seat);
    note_successor(fleets_[entry.fleet], entry.seat);
    extras_.erase(id.index);
    entries_.erase(id);
    ++turnover_;
}

bool Roster::reassign(VehicleId id, std::shared_ptr<const Car> car, Model model) {
    Entry& entry = entries_[id.index];
    const std::uint32_t fleet = fleet_for(*car, model);
    entry.car = std::move(car);
    note_placed(id);
    Fleet& from = fleets_[entry.fleet];
    if (fleet == entry.fleet) {
        from.set_car(entry.seat, *entry.car);
        return false;
    }
    const Seat old_seat = std::exchange(entry.seat, fleets_[fleet].add(id.index, *entry.car));
    entry.fleet = fleet;
    column(id).copy_from(from.column(old_seat), rows_of<Common>);
    from.remove(old_seat);
    note_successor(from, old_seat);
    return true;
}

void Roster::lull() {
    for (const Fleet& fleet : fleets_) {
        // From the back, since the last vehicle takes over the seat of one that leaves.
        for (std::uint32_t index = fleet.count(false); index-- > 0;) lull(fleet, {index, false});
    }
}

void Roster::lull(const Fleet& fleet, Seat seat) {
    BodyState<Lane>& body = fleet.column(seat).at<Common<Lane>>(0).body;
    if (body.still_s < still_long_enough_s) return;
    for (Vector3<Lane>* speed : {&body.velocity_mps, &body.spin_radps}) speed->x = speed->y = speed->z = 0;
    wake_or_sleep(fleet.owner(seat));
}

Vehicle Roster::vehicle(VehicleId id) const {
    const Extras its = extras(id);
    return {column(id), fleet(id).layout(), *car(id), mass_properties(*car(id), its.cargo), its.multipliers};
}

std::uint32_t Roster::fleet_for(const Car& car, Model model) {
    const Layout layout = rules_of(model).traits.layout(car.axles.size());
    std::uint32_t index = 0;
    while (index < fleets_.size() && (fleets_[index].model() != model || fleets_[index].layout() != layout)) {
        ++index;
    }
    if (index == fleets_.size()) fleets_.emplace_back(model, layout);
    return index;
}

void Roster::wake_or_sleep(std::uint32_t index) {
    disturbed_ = true;
    Entry& entry = entries_[index];
    Fleet& fleet = fleets_[entry.fleet];
    note_successor(fleet, std::exchange(entry.seat, fleet.wake_or_sleep(entry.seat)));
}

/// Tells the vehicle that has taken over a seat, if one has.
void Roster::note_successor(const Fleet& fleet, Seat seat) {
    if (seat.index < fleet.count(seat.asleep)) entries_[fleet.owner(seat)].seat = seat;
}

}  // namespace camber
