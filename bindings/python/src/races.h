#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "camber/world.h"
#include "course.h"

namespace camber::python {

struct RaceOptions {
    Car car{};
    Model model = Model::planar;
    std::vector<Track> tracks{};  ///< The races take them in turn.
    /// Settings of the car that each reset draws evenly from a range.
    std::map<std::string, std::pair<double, double>> randomize{};
    int rays = 16;
    float ray_reach_m = 100;
    float ray_spread_rad = pi;
    int stretches = 8;  ///< Of the road ahead, whose turns are observed.
    float stretch_m = 20;
    float dt_s = 1.0f / 60;
    int action_repeat = 1;
    bool random_start = true;
    float start_speed_mps = 0;
    std::optional<int> laps = 1;
    std::optional<int> max_episode_steps{};
    float crash_penalty = 10;
    int threads = 1;
};

/// Where a race stands after a step or a reset.
struct Outcome {
    float reward = 0;
    bool terminated = false;
    bool truncated = false;
    bool crashed = false;  ///< The center of mass is off the road, or the car has tipped over.
    bool finished = false;
    int steps = 0;
    float advance_m = 0;  ///< Along the center line, in this step.
    double driven_m = 0;  ///< Likewise, since the reset.
    double time_s = 0;
    double distance_m = 0;  ///< From the start line.
    double x_m = 0;
    double y_m = 0;
    float heading_rad = 0;
    float offset_m = 0;
    float heading_error_rad = 0;
    float forward_speed_mps = 0;
    float lateral_speed_mps = 0;
    float yaw_rate_radps = 0;
};

/// Many races of one car each, for reinforcement learning. They share a world so that they step in SIMD
/// lanes, but no race's results depend on another's.
class Races {
public:
    /// Of the observation's entries after the rays.
    static constexpr float observation_limit = 10;

    using Action = Vec2;  ///< Throttle and steering.
    using Indices = std::span<const std::int64_t>;

    static Result<Races> create(std::size_t count, const RaceOptions& options);

    [[nodiscard]] std::size_t count() const { return races_.size(); }
    [[nodiscard]] const RaceOptions& options() const { return options_; }
    [[nodiscard]] std::vector<std::string> observation_names() const;
    [[nodiscard]] std::size_t observation_size() const;

    Status seed(Indices races, std::span<const std::uint64_t> seeds);
    Status reset(Indices races);

    /// The two outputs have a row for each race that is listed.
    Status observe(Indices races, std::span<float> observations, std::span<Outcome> outcomes) const;

    /// The two outputs have a row for each race. One that ended in the last step is reset instead, if
    /// `autoreset` allows.
    Status step(std::span<const Action> actions, bool autoreset, std::span<float> observations,
                std::span<Outcome> outcomes);

    /// With what was drawn for it at the last reset.
    [[nodiscard]] Result<Car> car(std::int64_t race) const;

    /// The view from above the car, which points up: `side` rows of as many pixels, each red, green and blue.
    Status draw(std::int64_t race, std::size_t side, std::span<std::uint8_t> pixels) const;

    /// For races made with the same count and options.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    Status restore(std::span<const std::byte> bytes);

private:
    struct Race {
        VehicleId vehicle{};  ///< None before the first reset.
        std::uint64_t random = 0;
        std::uint32_t section = 0;
        Point2 heading{};  ///< A unit vector.
        Action action{};
        Outcome now{};

        [[nodiscard]] bool is_over() const { return now.terminated || now.truncated; }
    };

    Races(std::size_t count, RaceOptions options);

    [[nodiscard]] const Course& course_of(std::size_t race) const { return courses_[race % courses_.size()]; }
    [[nodiscard]] std::size_t ray_count() const { return static_cast<std::size_t>(options_.rays); }
    [[nodiscard]] Status check_known(Indices races) const;
    [[nodiscard]] Status check_started(Indices races) const;
    Status take_actions(std::span<const Action> actions, bool autoreset);
    Status restart(std::size_t index);
    void locate(std::size_t index, const Motion& body);
    void score(Outcome& now, const Course& course, double last_distance_m) const;
    void cast_rays(std::size_t index, std::span<float> ranges_m) const;
    void write_observation(std::size_t index, float* row) const;

    RaceOptions options_;
    ParallelFor parallel_for_;
    World world_;
    std::vector<Course> courses_;
    std::vector<float> rays_ahead_, rays_left_;  ///< For a `Course::Fan`, from right to left.
    std::vector<Race> races_;
    std::vector<VehicleId> ids_;      ///< Scratch for a step.
    std::vector<Controls> controls_;  ///< Likewise.
    std::vector<Motion> bodies_;      ///< Likewise.
};

}  // namespace camber::python
