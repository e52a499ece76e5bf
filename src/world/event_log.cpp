#include "world/event_log.h"

#include <algorithm>
#include <tuple>

#include "base/make_room.h"
#include "base/sort.h"

namespace camber {
namespace {

/// A stable sort that needs no buffer. `add_for` has numbered the events in place of their tags.
template <class Event>
void put_in_order(std::vector<Event>& list, const Roster& roster) {
    sort_short(list, [](const Event& event) { return std::tuple(event.vehicle.index, event.tag); });
    for (Event& event : list) event.tag = roster.tag(event.vehicle);
}

}  // namespace

void EventLog::begin(const Roster& roster) {
    roster_ = &roster;
    contacts_.clear();
    landings_.clear();
    shifts_.clear();
    sensors_.clear();
    losses_.clear();
}

void EventLog::finish() {
    put_in_order(contacts_, *roster_);
    put_in_order(landings_, *roster_);
    put_in_order(shifts_, *roster_);
}

void EventLog::make_room_for(std::size_t vehicles) {
    make_room(shifts_, vehicles);
    make_room(contacts_, vehicles / 128 + 4);
    make_room(landings_, vehicles / 128 + 4);
}

template <class Event>
void EventLog::add_for(std::uint32_t vehicle, Event event, std::vector<Event>& list) {
    const std::scoped_lock lock(mutex_);
    event.vehicle = roster_->id_at(vehicle);
    event.tag = list.size();
    list.push_back(event);
}

void EventLog::shifted(std::uint32_t vehicle, int from_gear, int to_gear) {
    add_for(vehicle, {.from_gear = from_gear, .to_gear = to_gear}, shifts_);
}

void EventLog::landed(std::uint32_t vehicle, float air_time_s, float speed_mps) {
    add_for(vehicle, {.air_time_s = air_time_s, .speed_mps = speed_mps}, landings_);
}

void EventLog::struck(std::uint32_t vehicle, ContactEvent event) { add_for(vehicle, event, contacts_); }

}  // namespace camber
