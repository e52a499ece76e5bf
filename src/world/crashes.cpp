#include "world/crashes.h"

#include <algorithm>
#include <array>

namespace camber {
namespace {

/// A vehicle whose speed has changed by more may now run into something that it was going to miss.
constexpr float shaken_mps = 1;
/// How many vehicles on from the first a blow is followed within one step.
constexpr int longest_chain = 4;

Mover mover_of(const Common<Lane>& vehicle, const Axes<float>& axes, bool flat) {
    const Vec3 inverse = as<float>(vehicle.rigid.inverse_inertia);
    const float inverse_mass = vehicle.rigid.inverse_mass;
    const auto column = [&](Vec3 direction) {
        return axes.to_world(product(axes.to_local(direction), inverse));
    };
    return {.position_m = position_of(vehicle.body),
            .velocity_mps = as<float>(vehicle.body.velocity_mps),
            .spin_radps = axes.to_world(vehicle.body.spin_radps),
            .inverse_mass = {inverse_mass, inverse_mass, flat ? 0 : inverse_mass},
            .inverse_inertia = flat ? Axes<float>{.forward = {}, .left = {}, .up = inverse}
                                    : Axes<float>{column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1})}};
}

void store_speeds(const Mover& mover, Common<Lane>& vehicle) {
    store(vehicle.body.velocity_mps, within(mover.velocity_mps, max_speed_mps));
    store(vehicle.body.spin_radps,
          within(axes_of(vehicle.body.orientation).to_local(mover.spin_radps), max_turn_rate_radps));
}

}  // namespace

void Crashes::resolve(Roster& roster, const Obstacles& obstacles, std::vector<Encounter>& encounters,
                      float dt_s, Journal& journal) {
    // A sleeper that is struck must meet its own neighbors too. Nothing is written until the end, so the
    // simplest way is to wake it and begin again.
    for (int tries_left = longest_chain; tries_left > 0; --tries_left) {
        gather(roster, encounters, dt_s);
        if (meetings_.empty()) break;
        for (Meeting& meeting : meetings_) look_for_touch(meeting, dt_s);
        constexpr int usual_passes = 10;
        solve(usual_passes);
        follow_blows(roster, obstacles, dt_s);
        for (const Meeting& meeting : meetings_) {
            if (meeting.touch < 0) continue;
            Link& link = links_[static_cast<std::size_t>(meeting.touch)];
            Mover& first = parties_[link.first].mover;
            Mover& second = parties_[link.second].mover;
            link.blow = link.touch.rebound(first, second);
            if (link.blow.impulse_ns > 0) first.stirred_at = second.stirred_at = ++clock_;
        }
        solve(usual_passes);
        follow_blows(roster, obstacles, dt_s);
        if (tries_left == 1 || !wake_the_shaken(roster)) break;
    }
    remember(roster, encounters, journal);
    write_back(roster);
}

std::uint32_t Crashes::party_of(const Roster& roster, std::uint32_t index, float dt_s) {
    if (index >= party_by_index_.size()) party_by_index_.resize(roster.index_limit());
    std::uint32_t& party = party_by_index_[index];
    if (party < parties_.size() && parties_[party].id.index == index) return party;

    const VehicleId id = roster.id_at(index);
    const Common<Lane>& vehicle = roster.common(id);
    const bool flat = vehicle.rigid.inverse_inertia.x == 0;
    const Axes<float> axes = axes_of(vehicle.body.orientation);
    const Vec3 center_m = as<float>(vehicle.rigid.hull_center_m);
    const Vec3 half_m = as<float>(vehicle.rigid.hull_half_size_m);
    const Mover mover = mover_of(vehicle, axes, flat);
    const float radius_m = bounding_radius_m(vehicle.rigid);
    party = static_cast<std::uint32_t>(parties_.size());
    parties_.push_back({.id = id,
                        .mover = mover,
                        .hull = {axes.to_world(center_m),
                                 {axes.forward, axes.left, axes.up},
                                 {half_m.x, half_m.y, half_m.z}},
                        .figures = &roster.car(id)->body,
                        .checked_mps = mover.velocity_mps,
                        .radius_m = radius_m,
                        .reach_m = reach_m(radius_m, {mover.velocity_mps.x, mover.velocity_mps.y}, dt_s),
                        .flat = flat,
                        .asleep = roster.asleep(id)});
    return party;
}

void Crashes::gather(const Roster& roster, std::span<const Encounter> encounters, float dt_s) {
    parties_.clear();
    meetings_.clear();
    links_.clear();
    clock_ = 0;
    auto before = encounters.begin();
    for (const Couple couple : neighbors_.find(roster, dt_s)) {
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
        meetings_.push_back({first, second, known ? &*before : nullptr});
    }
}

void Crashes::look_for_touch(Meeting& meeting, float dt_s) {
    const Party& first = parties_[meeting.first];
    const Party& second = parties_[meeting.second];
    const float size_m = std::min({first.hull.half_size_m[0], first.hull.half_size_m[1],
                                   second.hull.half_size_m[0], second.hull.half_size_m[1]});
    const float slop_m = 0.005f * size_m;
    const auto turning_m = [&](const Party& party) {
        return min(dot(abs(party.mover.spin_radps), Vec3{1, 1, 1}) * dt_s, 1.0f) * party.radius_m;
    };
    Hull other = second.hull;
    other.center_m = other.center_m + as<float>(second.mover.position_m - first.mover.position_m);
    const Manifold manifold =
        manifold_of(first.hull, other,
                    {.travel_m = (second.mover.velocity_mps - first.mover.velocity_mps) * dt_s,
                     .slack_m = 4 * slop_m + turning_m(first) + turning_m(second),
                     .tie_m = 2 * slop_m,
                     .both_flat = first.flat && second.flat});
    meeting.passing_through = meeting.before != nullptr
                                  ? meeting.before->passing_through && manifold.gap_m < 0
                                  : manifold.gap_m < -size_m / 2;
    if (manifold.size == 0 || meeting.passing_through) return;

    const Materials materials{sqrt(first.figures->friction * second.figures->friction),
                              max(first.figures->restitution, second.figures->restitution), slop_m};
    const TouchMemory none;
    meeting.touch = static_cast<std::int32_t>(links_.size());
    links_.push_back({Touch(first.mover, second.mover, manifold, materials,
                            meeting.before != nullptr ? meeting.before->memory : none, dt_s),
                      meeting.first, meeting.second});
}

/// Asks the scenery what it would do to a vehicle at its new speed, and holds the vehicle back that way. So
/// a truck does not drive through a car that stands against a wall.
void Crashes::brace(const Roster& roster, const Obstacles& obstacles, std::uint32_t party, float dt_s) {
    std::array<Row, rows_of<Common>> rows;
    const Column trial(rows.data(), 0);
    trial.copy_from(roster.vehicle(parties_[party].id).column, rows.size());
    auto& vehicle = trial.at<Common<Lane>>(0);
    const Mover mover = parties_[party].mover;
    store_speeds(mover, vehicle);
    const Vec3 before_mps = as<float>(vehicle.body.velocity_mps);
    obstacles.resist(vehicle, parties_[party].flat, dt_s);

    const Vec3 change_mps = vehicle.body.velocity_mps - before_mps;
    if (length(change_mps) < shaken_mps / 10) return;
    Manifold manifold{.normal = change_mps * (-1 / length(change_mps)), .size = 1};
    manifold.points[0] = {{}, max(dot(manifold.normal, vehicle.body.velocity_mps), 0.0f) * dt_s};
    const Mover scenery{.position_m = mover.position_m};
    links_.push_back(
        {Touch(mover, scenery, manifold, {}, {}, dt_s), party, static_cast<std::uint32_t>(parties_.size())});
    parties_.push_back({.mover = scenery});
}

void Crashes::solve(int most_passes) {
    constexpr float settled_mps = 1e-3f;
    bool stirred = true;
    for (int pass = 0; pass < most_passes && stirred; ++pass) {
        stirred = false;
        for (Link& link : links_) {
            Mover& first = parties_[link.first].mover;
            Mover& second = parties_[link.second].mover;
            if (std::max(first.stirred_at, second.stirred_at) < link.solved_at) continue;
            link.solved_at = ++clock_;
            if (link.touch.correct(first, second) < settled_mps) continue;
            first.stirred_at = second.stirred_at = clock_;
            stirred = true;
        }
    }
    // What is left unsettled stays so, unless a blow of its own stirs it again.
    ++clock_;
    for (Link& link : links_) link.solved_at = clock_;
}

void Crashes::follow_blows(const Roster& roster, const Obstacles& obstacles, float dt_s) {
    for (int round = 0; round < longest_chain; ++round) {
        bool any_shaken = false;
        for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(parties_.size()); i < count; ++i) {
            Party& party = parties_[i];
            const Vec3 change_mps = party.mover.velocity_mps - party.checked_mps;
            party.shaken = dot(change_mps, change_mps) > square(shaken_mps);
            if (!party.shaken) continue;
            any_shaken = true;
            party.checked_mps = party.mover.velocity_mps;
            party.mover.stirred_at = clock_;
            brace(roster, obstacles, i, dt_s);
        }
        if (!any_shaken) return;
        for (Meeting& meeting : meetings_) {
            const bool may_differ = parties_[meeting.first].shaken || parties_[meeting.second].shaken;
            if (may_differ && meeting.touch < 0 && !meeting.passing_through) look_for_touch(meeting, dt_s);
        }
        // A light body between heavy ones passes a blow on only a little at a time.
        constexpr int passes_after_a_blow = 40;
        solve(passes_after_a_blow);
    }
}

bool Crashes::wake_the_shaken(Roster& roster) const {
    bool woke = false;
    for (const Party& party : parties_) {
        if (!party.asleep || length(party.mover.velocity_mps) < shaken_mps) continue;
        roster.wake(party.id);
        woke = true;
    }
    return woke;
}

void Crashes::remember(Roster& roster, std::vector<Encounter>& encounters, Journal& journal) {
    next_.clear();
    auto before = encounters.begin();
    // Sleepers keep their encounters. One whose partner has left must wake, as it may have lain on it.
    const auto pass_over = [&](const Encounter& old) {
        const auto sleeps = [&](VehicleId id) { return roster.contains(id) && roster.asleep(id); };
        if (sleeps(old.first) && sleeps(old.second)) return next_.push_back(old);
        for (const VehicleId id : {old.first, old.second}) {
            if (old.memory.pressed && sleeps(id)) orphans_.push_back(id);
        }
    };
    orphans_.clear();
    for (const Meeting& meeting : meetings_) {
        if (meeting.touch < 0 && !meeting.passing_through) continue;
        Party& first = parties_[meeting.first];
        Party& second = parties_[meeting.second];
        Encounter encounter{first.id, second.id, {}, meeting.passing_through};
        for (; before != encounters.end() && before->couple() <= encounter.couple(); ++before) {
            if (&*before != meeting.before) pass_over(*before);
        }
        if (meeting.touch >= 0) {
            const Link& link = links_[static_cast<std::size_t>(meeting.touch)];
            encounter.memory = link.touch.conclude(first.mover, second.mover);
            if (!link.touch.is_open()) first.touched = second.touched = true;
            if (link.blow.impulse_ns > 0) {
                journal.struck(first.id.index,
                               {.other_vehicle = second.id,
                                .other_tag = roster.tag(second.id),
                                .point_m = first.mover.position_m + as<double>(link.blow.at_m),
                                .normal = link.touch.normal() * -1.0f,
                                .impulse_ns = link.blow.impulse_ns});
            }
        }
        next_.push_back(encounter);
    }
    std::for_each(before, encounters.end(), pass_over);
    encounters.swap(next_);
    for (const VehicleId id : orphans_) roster.wake(id);
}

void Crashes::write_back(Roster& roster) const {
    for (const Party& party : parties_) {
        if (!party.touched) continue;
        if (roster.asleep(party.id)) roster.wake(party.id);
        Common<Lane>& vehicle = roster.common(party.id);
        store_speeds(party.mover, vehicle);
        store(vehicle.body.force_n, vehicle.body.force_n + party.mover.force_n);
        store(vehicle.body.torque_nm, vehicle.body.torque_nm + party.mover.torque_nm);
    }
    // Vehicles that lean on each other fall asleep together.
    for (const Meeting& meeting : meetings_) {
        if (meeting.touch < 0 || links_[static_cast<std::size_t>(meeting.touch)].touch.is_open()) continue;
        Lane& first_s = roster.common(parties_[meeting.first].id).body.still_s;
        Lane& second_s = roster.common(parties_[meeting.second].id).body.still_s;
        first_s = second_s = min(first_s, second_s);
    }
}

void Crashes::withdraw_forces(Roster& roster) const {
    for (const Party& party : parties_) {
        if (!party.touched) continue;
        BodyState<Lane>& body = roster.common(party.id).body;
        store(body.force_n, body.force_n - party.mover.force_n);
        store(body.torque_nm, body.torque_nm - party.mover.torque_nm);
    }
}

}  // namespace camber
