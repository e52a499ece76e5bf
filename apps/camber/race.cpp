#include "race.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "grid.h"
#include "output.h"

namespace camber::cli {
namespace {

constexpr float step_s = 1.0f / 60;

/// Enough drivers to make one item of a `ParallelFor`.
constexpr std::size_t batch_size = 16;

/// What a field loses at its tightest bend, for each car in it.
constexpr double queueing_s_per_car = 3;

Vec2 largest_m(std::span<const Team> teams) {
    Vec2 size_m{};
    for (const Team& team : teams)
        size_m = {std::max(size_m.x, team.size_m.x), std::max(size_m.y, team.size_m.y)};
    return size_m;
}

}  // namespace

Race::Race(RaceSetup setup, WorldOptions options)
    : setup_(std::move(setup)),
      parallel_for_(options.parallel_for),
      pack_(lap_length_m(), largest_m(setup_.teams).x) {
    options.ground = require(Ground::track(setup_.track));
    world_ = require(World::create(options));

    const Grid grid(setup_.track, largest_m(setup_.teams));
    capacity_ = grid.capacity();
    setup_.collisions = setup_.collisions && setup_.count <= capacity_;
    if (setup_.collisions) queueing_s_ = queueing_s_per_car * static_cast<double>(setup_.count);
    for (std::size_t team = 0; team < setup_.teams.size(); ++team) {
        std::vector<Spawn> spawns;
        for (std::size_t slot = team; slot < setup_.count; slot += setup_.teams.size()) {
            Spawn& spawn = spawns.emplace_back(grid.slot(slot, setup_.count, setup_.collisions));
            spawn.model = setup_.model;
            if (!setup_.collisions) spawn.filter = ghost;
            running_.push_back({.number = slot + 1, .team = team});
        }
        ids_.resize(running_.size());
        require(world_.spawn(setup_.teams[team].car, spawns, std::span(ids_).last(spawns.size())));

        constexpr double start_allowance_s = 60;
        time_limit_s_ = std::max(
            time_limit_s_,
            start_allowance_s + setup_.laps * (2 * setup_.teams[team].plan.lap_time_s() + queueing_s_));
        if (setup_.record_traces) recorders_.emplace_back(lap_length_m());
    }
    controls_.resize(running_.size());
    if (setup_.record) recorder_ = require(Recorder::create(world_));
}

void Race::step() {
    if (setup_.collisions) survey_pack();
    parallel_for_((running_.size() + batch_size - 1) / batch_size,
                  [this](std::size_t begin, std::size_t end) {
                      for (std::size_t batch = begin; batch < end; ++batch) {
                          drive(batch * batch_size, std::min((batch + 1) * batch_size, running_.size()));
                      }
                  });
    require(world_.set_controls(ids_, controls_));
    clear_the_track();
    require(recorder_ ? recorder_->step(world_, step_s) : world_.step(step_s));
    contacts_ += static_cast<std::size_t>(
        std::ranges::count(world_.events().contacts, Obstacle::vehicle, &ContactEvent::other));
}

void Race::survey_pack() {
    telemetries_.resize(running_.size());
    require(world_.telemetry(ids_, telemetries_));
    members_.clear();
    for (std::size_t i = 0; i < running_.size(); ++i) {
        Entrant& entrant = running_[i];
        const double distance_m = entrant.driver.progress().distance_m;
        members_.push_back({footprint_of(telemetries_[i], setup_.teams[entrant.team].size_m), distance_m});
        const CollisionFilter filter = pack_.filter_at(distance_m);
        if (std::exchange(entrant.filter, filter) != filter) require(world_.set_filter(ids_[i], filter));
    }
    pack_.update(members_);
}

void Race::drive(std::size_t begin, std::size_t end) {
    std::array<Telemetry, batch_size> cars;
    if (!setup_.collisions) {
        require(world_.telemetry(std::span(ids_).subspan(begin, end - begin),
                                 std::span(cars).first(end - begin)));
    }
    for (std::size_t i = begin; i < end; ++i) {
        Entrant& entrant = running_[i];
        const Team& team = setup_.teams[entrant.team];
        const Telemetry& car = setup_.collisions ? telemetries_[i] : cars[i - begin];
        controls_[i] = setup_.collisions
                           ? entrant.driver.drive(team.plan, car, step_s, {.others = pack_.near(i)})
                           : entrant.driver.drive(team.plan, car, step_s);
        entrant.top_speed_mps = std::max(entrant.top_speed_mps, car.forward_speed_mps);
        entrant.left_road = entrant.left_road || !setup_.track.on_road({car.position_m.x, car.position_m.y});

        const Progress& progress = entrant.driver.progress();
        if (progress.laps >= setup_.laps) entrant.finish_s = progress.lap_began_s;
        if (progress.race_distance_m > entrant.furthest_m + team.size_m.x) {
            entrant.furthest_m = progress.race_distance_m;
            entrant.furthest_at_s = world_.time_s();
        }
        if (entrant.number <= recorders_.size()) {
            recorders_[entrant.team].record(progress, car, require(world_.wheels(ids_[i])));
        }
    }
}

/// A car that has yet to move may still be waiting for those ahead on the grid.
bool Race::is_stranded(const Entrant& entrant) const {
    constexpr double patience_s = 60;
    return world_.time_s() - entrant.furthest_at_s >
           patience_s + (entrant.furthest_at_s == 0 ? queueing_s_ : 0);
}

void Race::clear_the_track() {
    for (std::size_t i = running_.size(); i-- > 0;) {
        if (!running_[i].finish_s && !is_stranded(running_[i])) continue;
        done_.push_back(running_[i]);
        require(world_.remove(ids_[i]));
        running_[i] = running_.back();
        ids_[i] = ids_.back();
        running_.pop_back();
        ids_.pop_back();
        controls_.pop_back();
    }
}

double Race::share_done() const {
    const double race_m = setup_.laps * lap_length_m();
    double least_m = race_m;
    for (const Entrant& entrant : running_)
        least_m = std::min(least_m, entrant.driver.progress().race_distance_m);
    return least_m / race_m;
}

std::vector<Entrant> Race::standings() const {
    std::vector<Entrant> all = done_;
    all.insert(all.end(), running_.begin(), running_.end());
    std::ranges::sort(all, {}, [](const Entrant& entrant) {
        return std::tuple(!entrant.finish_s,
                          entrant.finish_s.value_or(-entrant.driver.progress().race_distance_m),
                          entrant.number);
    });
    return all;
}

}  // namespace camber::cli
