#include "race.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "output.h"

namespace camber::cli {
namespace {

constexpr float step_s = 1.0f / 60;

/// Enough drivers to make one item of a `ParallelFor`.
constexpr std::size_t batch_size = 16;

/// Two staggered files behind the line. Cars do not collide, so a field too long for the grid is squeezed in.
Spawn grid_slot(const RaceSetup& setup, const Path& middle, std::size_t slot) {
    constexpr double usual_gap_m = 8;
    constexpr double longest_grid_m = 200;
    const double grid_m = std::min(longest_grid_m, middle.length_m() / 8);
    const double gap_m = std::min(usual_gap_m, grid_m / static_cast<double>(setup.count));
    const PathPoint point = middle.at(-1 - gap_m * static_cast<double>(slot));
    const auto beside = [&](double left_m) {
        return Point2{point.position_m.x - left_m * point.direction.y,
                      point.position_m.y + left_m * point.direction.x};
    };
    const double left_m = slot % 2 == 0 ? 1.5 : -1.5;
    const bool has_room = setup.track.on_road(beside(2 * left_m));
    return {.model = setup.model,
            .position_m = beside(has_room ? left_m : 0),
            .heading_rad = angle_of(point.direction)};
}

}  // namespace

Race::Race(RaceSetup setup, WorldOptions options)
    : setup_(std::move(setup)), parallel_for_(options.parallel_for) {
    options.ground = require(Ground::track(setup_.track));
    world_ = require(World::create(options));

    const Path middle = require(driving_line(setup_.track, 0));
    for (std::size_t team = 0; team < setup_.teams.size(); ++team) {
        std::vector<Spawn> spawns;
        for (std::size_t slot = team; slot < setup_.count; slot += setup_.teams.size()) {
            spawns.push_back(grid_slot(setup_, middle, slot));
            spawns.back().filter = ghost;
            running_.push_back({.number = slot + 1, .team = team});
        }
        ids_.resize(running_.size());
        require(world_.spawn(setup_.teams[team].car, spawns, std::span(ids_).last(spawns.size())));

        constexpr double start_allowance_s = 60;
        time_limit_s_ = std::max(time_limit_s_,
                                 start_allowance_s + 2 * setup_.laps * setup_.teams[team].plan.lap_time_s());
        if (setup_.record_traces) recorders_.emplace_back(lap_length_m());
    }
    controls_.resize(running_.size());
}

void Race::step() {
    parallel_for_((running_.size() + batch_size - 1) / batch_size,
                  [this](std::size_t begin, std::size_t end) {
                      for (std::size_t batch = begin; batch < end; ++batch) {
                          drive(batch * batch_size, std::min((batch + 1) * batch_size, running_.size()));
                      }
                  });
    require(world_.set_controls(ids_, controls_));
    retire_finishers();
    require(world_.step(step_s));
}

void Race::drive(std::size_t begin, std::size_t end) {
    std::array<Telemetry, batch_size> cars;
    require(
        world_.telemetry(std::span(ids_).subspan(begin, end - begin), std::span(cars).first(end - begin)));
    for (std::size_t i = begin; i < end; ++i) {
        Entrant& entrant = running_[i];
        const Telemetry& car = cars[i - begin];
        controls_[i] = entrant.driver.drive(setup_.teams[entrant.team].plan, car, step_s);
        entrant.top_speed_mps = std::max(entrant.top_speed_mps, car.forward_speed_mps);
        entrant.left_road = entrant.left_road || !setup_.track.on_road({car.position_m.x, car.position_m.y});

        const Progress& progress = entrant.driver.progress();
        if (progress.laps >= setup_.laps) entrant.finish_s = progress.lap_began_s;
        if (entrant.number <= recorders_.size()) {
            recorders_[entrant.team].record(progress, car, require(world_.wheels(ids_[i])));
        }
    }
}

void Race::retire_finishers() {
    for (std::size_t i = running_.size(); i-- > 0;) {
        if (!running_[i].finish_s) continue;
        finishers_.push_back(running_[i]);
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
    std::vector<Entrant> all = finishers_;
    all.insert(all.end(), running_.begin(), running_.end());
    std::ranges::sort(all, {}, [](const Entrant& entrant) {
        return std::tuple(!entrant.finish_s,
                          entrant.finish_s.value_or(-entrant.driver.progress().race_distance_m),
                          entrant.number);
    });
    return all;
}

}  // namespace camber::cli
