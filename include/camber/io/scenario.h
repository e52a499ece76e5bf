#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "camber/world.h"

namespace camber {

class Recorder;

inline constexpr double max_scenario_duration_s = 1e7;
inline constexpr double min_scenario_rate_hz = 1.0 / max_step_s;
inline constexpr double max_scenario_rate_hz = 1e5;

/// What a group of vehicles does from the first step that starts at or after `t_s`.
struct ControlRow {
    double t_s = 0;
    Controls controls{};
    std::optional<Model> model{};  ///< Switches to this model.
};

/// Vehicles of one car in a square grid, from the spawn's position toward +x and then +y.
struct VehicleGroup {
    Car car{};
    Spawn spawn{};
    std::size_t count = 1;
    double spacing_m = 10;
    std::vector<ControlRow> rows{};
};

/// A world, and a script of what its vehicles do.
struct Scenario {
    double duration_s = 10;
    double rate_hz = 60;
    WorldOptions world{};
    std::vector<Wall> walls{};
    std::vector<Zone> zones{};
    std::optional<Playfield> playfield{};
    std::vector<VehicleGroup> groups{};
};

/// Where and how the vehicle numbered `index` in a group starts.
[[nodiscard]] Spawn grid_spawn(const VehicleGroup& group, std::size_t index);

/// Plays a scenario, a step at a time.
class ScenarioRunner {
public:
    static Result<ScenarioRunner> create(const Scenario& scenario);

    /// Applies the control rows that are due, and advances by one step, through a recorder if there is one.
    Status step(Recorder* recorder = nullptr);

    [[nodiscard]] bool finished() const { return steps_done_ >= step_count_; }
    /// Counted in steps, so it does not drift.
    [[nodiscard]] double time_s() const { return static_cast<double>(steps_done_) / rate_hz_; }

    [[nodiscard]] const World& world() const { return world_; }
    /// In the order of the scenario's groups.
    [[nodiscard]] World::Ids vehicles() const { return vehicles_; }
    /// The most wheels that any of the vehicles can have, as any model.
    [[nodiscard]] std::size_t most_wheels() const { return most_wheels_; }

private:
    /// A control row, with the step and the run of vehicles that it acts on.
    struct Cue {
        std::int64_t step;
        std::size_t first;
        std::size_t count;
        ControlRow row;
    };

    ScenarioRunner(World world, const Scenario& scenario);
    Status add_group(const VehicleGroup& group);
    Status apply(const Cue& cue);

    World world_;
    double rate_hz_;
    std::int64_t step_count_;
    std::int64_t steps_done_ = 0;
    std::vector<VehicleId> vehicles_;
    std::size_t most_wheels_ = 0;
    std::vector<Cue> cues_;
    std::size_t next_cue_ = 0;
};

}  // namespace camber
