#include "camber/io/scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "camber/io/recorder.h"

namespace camber {
namespace {

/// The first step that starts at or after a time. A time that is typed as 0.0166667, or that rounds up in
/// binary, still means the step that starts at 1/60 s.
std::int64_t first_step_from(double time_s, double rate_hz) {
    constexpr double tolerance_steps = 1e-3;
    return static_cast<std::int64_t>(std::ceil(time_s * rate_hz - tolerance_steps));
}

Status check_range(std::string_view key, double value, double min, double max) {
    if (value >= min && value <= max) return {};
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{} is {}; it must be from {:g} to {:g}", key, value, min, max),
                 std::string(key)};
}

Status add_scenery(World& world, const Scenario& scenario) {
    for (const Wall& wall : scenario.walls) {
        if (const auto added = world.add_wall(wall); !added) return added.error();
    }
    for (const Zone& zone : scenario.zones) {
        if (const auto added = world.add_zone(zone); !added) return added.error();
    }
    return world.set_playfield(scenario.playfield);
}

}  // namespace

Spawn grid_spawn(const VehicleGroup& group, std::size_t index) {
    const auto columns =
        static_cast<std::size_t>(std::ceil(std::sqrt(std::max(static_cast<double>(group.count), 1.0))));
    const std::size_t row = index / columns;
    Spawn spawn = group.spawn;
    spawn.position_m.x += static_cast<double>(index % columns) * group.spacing_m;
    spawn.position_m.y += static_cast<double>(row) * group.spacing_m;
    return spawn;
}

ScenarioRunner::ScenarioRunner(World world, const Scenario& scenario)
    : world_(std::move(world)),
      rate_hz_(scenario.rate_hz),
      step_count_(first_step_from(scenario.duration_s, rate_hz_)) {}

Result<ScenarioRunner> ScenarioRunner::create(const Scenario& scenario) {
    for (const Status& status :
         {check_range("duration_s", scenario.duration_s, 0, max_scenario_duration_s),
          check_range("rate_hz", scenario.rate_hz, min_scenario_rate_hz, max_scenario_rate_hz)}) {
        if (!status) return status.error();
    }
    Result<World> world = World::create(scenario.world);
    if (!world) return world.error();
    if (const Status added = add_scenery(*world, scenario); !added) return added.error();

    ScenarioRunner runner(*std::move(world), scenario);
    for (const VehicleGroup& group : scenario.groups) {
        if (const Status added = runner.add_group(group); !added) return added.error();
    }
    std::ranges::stable_sort(runner.cues_, {}, &Cue::step);
    return runner;
}

Status ScenarioRunner::add_group(const VehicleGroup& group) {
    const std::size_t first = vehicles_.size();
    if (group.count > max_vehicles - first) {
        return Error{ErrorCode::limit_exceeded,
                     fmt::format("a scenario may have at most {} vehicles", max_vehicles)};
    }
    std::vector<Spawn> spawns(group.count);
    for (std::size_t i = 0; i < group.count; ++i) spawns[i] = grid_spawn(group, i);
    vehicles_.resize(first + group.count);
    if (Status spawned = world_.spawn(group.car, spawns, std::span(vehicles_).subspan(first)); !spawned)
        return spawned;
    most_wheels_ = std::max(most_wheels_, 2 * std::max<std::size_t>(group.car.axles.size(), 2));

    for (const ControlRow& row : group.rows) {
        if (Status timed = check_range("t_s", row.t_s, 0, max_scenario_duration_s); !timed) return timed;
        cues_.push_back({first_step_from(row.t_s, rate_hz_), first, group.count, row});
    }
    return {};
}

Status ScenarioRunner::apply(const Cue& cue) {
    for (const VehicleId id : vehicles().subspan(cue.first, cue.count)) {
        if (cue.row.model) {
            if (Status switched = world_.set_model(id, *cue.row.model); !switched) return switched;
        }
        if (Status set = world_.set_controls(id, cue.row.controls); !set) return set;
    }
    return {};
}

Status ScenarioRunner::step(Recorder* recorder) {
    for (; next_cue_ < cues_.size() && cues_[next_cue_].step <= steps_done_; ++next_cue_) {
        if (Status applied = apply(cues_[next_cue_]); !applied) return applied;
    }
    const auto dt_s = static_cast<float>(1 / rate_hz_);
    Status stepped = recorder ? recorder->step(world_, dt_s) : world_.step(dt_s);
    if (stepped) ++steps_done_;
    return stepped;
}

}  // namespace camber
