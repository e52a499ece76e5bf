// What crashes leave for the next step, and the events that they raise.

#include "world/contacts/crashes.h"

namespace camber {

Encounter Crashes::conclude(const Roster& roster, const Meeting& meeting, Journal& journal) {
    Party& first = parties_[meeting.first];
    Party& second = parties_[meeting.second];
    if (meeting.passing_through) return {first.id, second.id, {}, true};
    const Touch& touch = touch_of(meeting);
    if (!touch.is_open()) first.touched = second.touched = true;
    if (meeting.blow.impulse_ns > 0) {
        journal.struck(first.id.index, {.other_vehicle = second.id,
                                        .other_tag = roster.tag(second.id),
                                        .point_m = first.mover.position_m + as<double>(meeting.blow.at_m),
                                        .normal = touch.normal() * -1.0f,
                                        .impulse_ns = meeting.blow.impulse_ns});
    }
    return {first.id, second.id, touch.conclude(first.mover, second.mover)};
}

/// Sleepers keep their encounters. One whose partner has left must wake, as it may have lain on it.
void Crashes::pass_over(const Roster& roster, const Encounter& old) {
    const auto sleeps = [&](VehicleId id) { return roster.contains(id) && roster.asleep(id); };
    if (sleeps(old.first) && sleeps(old.second)) {
        next_.push_back(old);
    } else if (old.memory.pressed && (sleeps(old.first) || sleeps(old.second))) {
        orphans_.push_back(sleeps(old.first) ? old.first : old.second);
    }
}

void Crashes::remember(Roster& roster, std::vector<Encounter>& encounters, Journal& journal) {
    next_.clear();
    orphans_.clear();
    auto before = encounters.begin();
    for (const Meeting& meeting : meetings_) {
        if (meeting.touch < 0 && !meeting.passing_through) continue;
        const Couple couple{parties_[meeting.first].id.index, parties_[meeting.second].id.index};
        for (; before != encounters.end() && before->couple() <= couple; ++before) {
            if (&*before != meeting.before) pass_over(roster, *before);
        }
        next_.push_back(conclude(roster, meeting, journal));
    }
    for (; before != encounters.end(); ++before) pass_over(roster, *before);
    encounters.swap(next_);
    for (const VehicleId id : orphans_) roster.wake(id);
}

}  // namespace camber
