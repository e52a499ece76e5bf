#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "camber/driver.h"
#include "camber/world.h"
#include "lap_trace.h"

namespace camber::cli {

/// A car and its plan, which any number of entrants may share.
struct Team {
    Car car;
    Plan plan;
};

struct RaceSetup {
    std::string track_name;
    Track track;
    std::vector<Team> teams;  ///< They take the places on the grid in turn.
    Model model = Model::full;
    std::size_t count = 1;
    int laps = 1;
    bool record_traces = false;
};

struct Entrant {
    std::size_t number = 0;  ///< Its place on the grid, from 1.
    std::size_t team = 0;
    Driver driver{};
    std::optional<double> finish_s{};
    float top_speed_mps = 0;
    bool left_road = false;
};

/// Cars that start from a grid and drive until all have finished, or until twice their planned time is up.
class Race {
public:
    /// The options must have a `parallel_for`, which runs the drivers too.
    Race(RaceSetup setup, WorldOptions options);

    void step();
    [[nodiscard]] bool finished() const { return running_.empty() || world_.time_s() > time_limit_s_; }

    /// How much of the race the last car has covered, from 0 to 1.
    [[nodiscard]] double share_done() const;

    [[nodiscard]] const RaceSetup& setup() const { return setup_; }
    [[nodiscard]] double lap_length_m() const { return setup_.teams.front().plan.path().length_m(); }
    /// The winner first.
    [[nodiscard]] std::vector<Entrant> standings() const;
    /// Of each team's first entrant, if the setup asks for them.
    [[nodiscard]] std::span<const LapRecorder> recorders() const { return recorders_; }

private:
    void drive(std::size_t begin, std::size_t end);
    void retire_finishers();

    RaceSetup setup_;
    ParallelFor parallel_for_;
    World world_;
    double time_limit_s_ = 0;
    std::vector<Entrant> finishers_;
    std::vector<LapRecorder> recorders_;

    // One entry for each car that is still racing.
    std::vector<Entrant> running_;
    std::vector<VehicleId> ids_;
    std::vector<Controls> controls_;
};

}  // namespace camber::cli
