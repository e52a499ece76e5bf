#include "world/contacts/crashes.h"

#include <array>

#include "base/make_room.h"

namespace camber {
namespace {

/// A vehicle whose speed has changed by more may now run into something that it was going to miss.
constexpr float shaken_mps = 1;
/// How many vehicles on from the first a blow is followed within one step.
constexpr int longest_chain = 4;

constexpr float settled_mps = 2e-3f;
constexpr int usual_passes = 8;
/// A light body between heavy ones passes a push on only a little at a time.
constexpr int stubborn_passes = 40;

constexpr TouchMemory no_memory{};

}  // namespace

void Crashes::resolve(Roster& roster, const Obstacles& obstacles, std::vector<Encounter>& encounters,
                      float dt_s, Journal& journal) {
    reserve_for(roster, encounters);
    // A sleeper that is struck must meet its own neighbors too. Nothing is written until the end, so the
    // simplest way is to wake it and begin again.
    for (int tries_left = longest_chain; tries_left > 0; --tries_left) {
        gather(roster, encounters, dt_s);
        if (meetings_.empty()) break;
        for (Meeting& meeting : meetings_) look_for_touch(meeting, dt_s);
        solve(usual_passes, settled_mps);
        brace_the_pinned(roster, obstacles, dt_s);
        follow_blows(roster, obstacles, dt_s);
        if (rebound()) {
            solve(usual_passes, settled_mps);
            follow_blows(roster, obstacles, dt_s);
        }
        if (tries_left == 1 || !wake_the_shaken(roster)) break;
    }
    remember(roster, encounters, journal);
    write_back(roster);
    roster.tick();
}

/// Enough for the meetings of ordinary traffic. Only a larger crowd than any before allocates in a step.
void Crashes::reserve_for(const Roster& roster, std::vector<Encounter>& encounters) {
    if (roster.index_limit() <= party_by_index_.size()) return;
    make_room(party_by_index_, roster.index_limit());
    party_by_index_.resize(roster.index_limit());
    const std::size_t touches = roster.size() / 128 + 4;
    make_room(parties_, 8 * touches);

    make_room(meetings_, 8 * touches);
    make_room(touches_, touches);
    agenda_.reserve(8 * touches, touches);
    make_room(encounters, touches);
    make_room(next_, touches);
}

inline std::uint32_t Crashes::party_of(const Roster& roster, std::uint32_t index, float dt_s) {
    std::uint32_t& party = party_by_index_[index];
    if (party >= parties_.size() || parties_[party].id.index != index) {
        party = static_cast<std::uint32_t>(parties_.size());
        parties_.emplace_back(roster, roster.id_at(index), dt_s);
        agenda_.add_body();
    }
    return party;
}

void Crashes::gather(const Roster& roster, std::span<const Encounter> encounters, float dt_s) {
    parties_.clear();
    meetings_.clear();
    touches_.clear();
    agenda_.clear();
    auto before = encounters.begin();
    const std::span<const Couple> couples = neighbors_.find(roster, dt_s);

    for (const Couple couple : couples) {
        const std::uint32_t first = party_of(roster, couple.first, dt_s);
        const std::uint32_t second = party_of(roster, couple.second, dt_s);
        // `Neighbors` errs on the near side by an amount that depends on its past. This test does not.
        const Vec3 apart_m = as<float>(parties_[second].mover.position_m - parties_[first].mover.position_m);
        if (square(apart_m.x) + square(apart_m.y) >
            square(parties_[first].reach_m + parties_[second].reach_m))
            continue;

        while (before != encounters.end() && before->couple() < couple) ++before;
        const bool known = before != encounters.end() && before->first == parties_[first].id &&
                           before->second == parties_[second].id;
        meetings_.emplace_back(first, second, known ? &*before : nullptr);
        if (!known) continue;
        float force_n = 0;
        for (const TouchMemory::Press& press : before->memory.presses) force_n += press.force_n;
        parties_[first].pressed_n = parties_[first].pressed_n - before->memory.normal * force_n;
        parties_[second].pressed_n = parties_[second].pressed_n + before->memory.normal * force_n;
    }
}

void Crashes::look_for_touch(Meeting& meeting, float dt_s) {
    const Party& first = parties_[meeting.first];
    const Party& second = parties_[meeting.second];
    const float size_m = min(first.size_m(), second.size_m());
    const float slop_m = 0.005f * size_m;
    const Vec3 apart_m = as<float>(second.mover.position_m - first.mover.position_m);
    const Vec3 travel_m = (second.mover.speeds.linear() - first.mover.speeds.linear()) * dt_s;
    const float farthest_m =
        first.radius_m + second.radius_m + abs(travel_m.x) + abs(travel_m.y) + abs(travel_m.z);
    if (dot(apart_m, apart_m) > square(farthest_m)) return;

    const auto turning_m = [&](const Party& party) {
        const Vec3 spin_radps = abs(party.mover.speeds.angular());
        return min((spin_radps.x + spin_radps.y + spin_radps.z) * dt_s, 1.0f) * party.radius_m;
    };
    const Approach approach{.travel_m = travel_m,
                            .slack_m = 4 * slop_m + turning_m(first) + turning_m(second),
                            .tie_m = 2 * slop_m,
                            .first_flat = first.flat,
                            .second_flat = second.flat};
    Manifold manifold;
    if (!find_manifold(manifold, first.hull(), second.hull().moved(apart_m), approach)) return;
    const Encounter* before = meeting.before;
    const bool put_inside = (first.placed || second.placed) && manifold.gap_m < -size_m / 8;
    meeting.passing_through = before ? before->passing_through && manifold.gap_m < 0 : put_inside;
    if (manifold.size == 0 || meeting.passing_through) return;

    const Materials materials{sqrt(first.figures->friction * second.figures->friction),
                              max(first.figures->restitution, second.figures->restitution), slop_m};
    meeting.touch = static_cast<std::int32_t>(touches_.size());
    touches_.emplace_back(first.mover, second.mover, manifold, materials, before ? before->memory : no_memory,
                          dt_s);
    agenda_.add_link(meeting.first, meeting.second);
}

/// Asks the scenery what it would do to a vehicle at its new speed and under a lasting force, and holds the
/// vehicle back that way. So a truck does not drive through a car that stands against a wall.
void Crashes::brace(const Roster& roster, const Obstacles& obstacles, std::uint32_t party, Vec3 lasting_n,
                    float dt_s) {
    std::array<Row, rows_of<Common>> rows;
    const Column trial(rows.data(), 0);
    trial.copy_from(roster.vehicle(parties_[party].id).column, rows.size());
    auto& vehicle = trial.at<Common<Lane>>(0);
    const Mover mover = parties_[party].mover;
    Screw pushed = mover.speeds;
    pushed.add({product(lasting_n, mover.inverse_mass), {}}, dt_s);
    parties_[party].store_speeds(pushed, vehicle);
    const Vec3 before_mps = as<float>(vehicle.body.velocity_mps);
    obstacles.resist(vehicle, parties_[party].flat, dt_s, 0);

    const Vec3 change_mps = vehicle.body.velocity_mps - before_mps;
    if (length(change_mps) < shaken_mps / 100) return;
    const Vec3 inward = change_mps * (-1 / length(change_mps));
    Manifold manifold{};
    manifold.normal = inward;
    manifold.size = 1;
    manifold.points[0] = {{}, max(dot(inward, vehicle.body.velocity_mps), 0.0f) * dt_s};
    // The scenery has been bearing the lasting force, and gives way only once that is taken off.
    TouchMemory bearing{.normal = inward, .pressed = true};
    bearing.presses[0].force_n = max(dot(inward, lasting_n), 0.0f);
    const Party& scenery = parties_.emplace_back(mover.position_m);
    touches_.emplace_back(mover, scenery.mover, manifold, Materials{}, bearing, dt_s);
    agenda_.add_body();
    agenda_.add_link(party, static_cast<std::uint32_t>(parties_.size() - 1));
}

/// A vehicle that is pressed harder than its tires could bear must be leaning on something.
void Crashes::brace_the_pinned(const Roster& roster, const Obstacles& obstacles, float dt_s) {
    constexpr float pinned_mps2 = 12;
    bool any_pinned = false;
    for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(parties_.size()); i < count; ++i) {
        const Vec3 pressed_n = parties_[i].pressed_n;
        const Vec3 pressed_mps2 = pressed_n * parties_[i].mover.inverse_mass.x;
        if (square(pressed_mps2.x) + square(pressed_mps2.y) <= square(pinned_mps2)) continue;
        brace(roster, obstacles, i, pressed_n, dt_s);
        agenda_.stir(i);
        any_pinned = true;
    }
    if (any_pinned) solve(stubborn_passes, settled_mps / 100);
}

void Crashes::solve(int passes, float tolerance_mps) {
    agenda_.run(passes, [&](std::size_t touch, std::uint32_t first, std::uint32_t second) {
        return touches_[touch].correct(parties_[first].mover, parties_[second].mover) >= tolerance_mps;
    });
}

void Crashes::follow_blows(const Roster& roster, const Obstacles& obstacles, float dt_s) {
    for (int round = 0; round < longest_chain; ++round) {
        bool any_shaken = false;
        for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(parties_.size()); i < count; ++i) {
            Party& party = parties_[i];
            const Vec3 change_mps = party.mover.speeds.linear() - party.checked_mps;
            party.shaken = dot(change_mps, change_mps) > square(shaken_mps);
            if (!party.shaken) continue;
            any_shaken = true;
            party.checked_mps = party.mover.speeds.linear();
            agenda_.stir(i);
            brace(roster, obstacles, i, {}, dt_s);
        }
        if (!any_shaken) return;
        for (Meeting& meeting : meetings_) {
            const bool may_differ = parties_[meeting.first].shaken || parties_[meeting.second].shaken;
            if (may_differ && meeting.touch < 0 && !meeting.passing_through) look_for_touch(meeting, dt_s);
        }
        solve(stubborn_passes, settled_mps);
    }
}

/// Returns whether any blow landed.
bool Crashes::rebound() {
    bool landed = false;
    for (Meeting& meeting : meetings_) {
        if (meeting.touch < 0) continue;
        meeting.blow =
            touch_of(meeting).rebound(parties_[meeting.first].mover, parties_[meeting.second].mover);
        if (meeting.blow.impulse_ns == 0) continue;
        agenda_.stir(meeting.first);
        agenda_.stir(meeting.second);
        landed = true;
    }
    return landed;
}

bool Crashes::wake_the_shaken(Roster& roster) const {
    bool woke = false;
    for (const Party& party : parties_) {
        if (!party.asleep || length(party.mover.speeds.linear()) < shaken_mps) continue;
        roster.wake(party.id);
        woke = true;
    }
    return woke;
}

void Crashes::write_back(Roster& roster) {
    for (const Party& party : parties_) {
        if (!party.touched) continue;
        if (party.asleep) roster.wake(party.id);
        Common<Lane>& vehicle = roster.common(party.id);
        party.store_speeds(party.mover.speeds, vehicle);
        store(vehicle.body.force_n, vehicle.body.force_n + party.mover.lasting.linear());
        store(vehicle.body.torque_nm, vehicle.body.torque_nm + party.mover.lasting.angular());
    }
    // Vehicles that lean on each other fall asleep together.
    for (const Meeting& meeting : meetings_) {
        if (parties_[meeting.first].moving && parties_[meeting.second].moving) continue;
        if (meeting.touch < 0 || touch_of(meeting).is_open()) continue;
        Lane& first_s = roster.common(parties_[meeting.first].id).body.still_s;
        Lane& second_s = roster.common(parties_[meeting.second].id).body.still_s;
        first_s = second_s = min(first_s, second_s);
    }
}

void Crashes::withdraw_forces(Roster& roster) const {
    for (const Party& party : parties_) {
        if (!party.touched) continue;
        BodyState<Lane>& body = roster.common(party.id).body;
        store(body.force_n, body.force_n - party.mover.lasting.linear());
        store(body.torque_nm, body.torque_nm - party.mover.lasting.angular());
    }
}

}  // namespace camber
