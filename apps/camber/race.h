#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "camber/driver.h"
#include "camber/io/recorder.h"
#include "camber/world.h"
#include "lap_trace.h"
#include "pack.h"

namespace camber::cli {

/// A car and its plan, which any number of entrants may share.
struct Team {
    Car car;
    Plan plan;
    Vec2 size_m;
};

struct RaceSetup {
    std::string track_name;
    Track track;
    std::vector<Team> teams;  ///< They take the places on the grid in turn.
    Model model = Model::full;
    std::size_t count = 1;
    int laps = 1;
    bool collisions = true;  ///< A race turns this off if the field is too large for the track.
    bool record_traces = false;
    bool record = false;
};

struct Entrant {
    std::size_t number = 0;  ///< Its place on the grid, from 1.
    std::size_t team = 0;
    Driver driver{};
    std::optional<double> finish_s{};
    float top_speed_mps = 0;
    bool left_road = false;
    double furthest_m = -max_track_length_m;  ///< Of its race distance, give or take its length.
    double furthest_at_s = 0;
    CollisionFilter filter{};
};

/// Cars that start from a grid and drive until all have finished or retired, or until their time is up.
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
    /// The most cars that can race on this track with collisions.
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    /// How many times one car has struck another.
    [[nodiscard]] std::size_t contacts() const { return contacts_; }
    /// The winner first.
    [[nodiscard]] std::vector<Entrant> standings() const;
    /// Of each team's first entrant, if the setup asks for them.
    [[nodiscard]] std::span<const LapRecorder> recorders() const { return recorders_; }
    /// Of the whole race, if the setup asks for it.
    [[nodiscard]] const std::optional<Recorder>& recorder() const { return recorder_; }

private:
    void survey_pack();
    void drive(std::size_t begin, std::size_t end);
    [[nodiscard]] bool is_stranded(const Entrant& entrant) const;
    void clear_the_track();

    RaceSetup setup_;
    ParallelFor parallel_for_;
    World world_;
    Pack pack_;
    std::size_t capacity_ = 0;
    std::size_t contacts_ = 0;
    double queueing_s_ = 0;  ///< The most time that a car should lose to the rest, on one lap.
    double time_limit_s_ = 0;
    std::vector<Entrant> done_;
    std::vector<LapRecorder> recorders_;
    std::optional<Recorder> recorder_;

    // One entry for each car that is still racing.
    std::vector<Entrant> running_;
    std::vector<VehicleId> ids_;
    std::vector<Controls> controls_;
    std::vector<Telemetry> telemetries_;  ///< With collisions only, as is the next.
    std::vector<Pack::Member> members_;
};

}  // namespace camber::cli
