#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "camber/car.h"
#include "camber/vehicle.h"

// The proving ground. Every figure comes from driving the car in a `World` at 60 Hz, with its own assists and
// the controls that a player has. An empty figure is one that the car never gets to. Link `camber::measure`.
// docs/proving-ground.md describes each maneuver.

namespace camber {

inline constexpr float hundred_kmh_mps = 100 / 3.6f;

/// Steady controls on a level, dry straight, until the car passes a speed or a distance.
struct StraightRun {
    Controls controls{.throttle = 1};
    float from_mps = 0;
    float to_mps = max_speed_mps;
    float distance_m = std::numeric_limits<float>::infinity();
};

/// A moment of a straight run.
struct Timing {
    float time_s = 0;
    float distance_m = 0;
    float speed_mps = 0;
};

struct Acceleration {
    std::optional<Timing> sprint{};  ///< From rest to the test speed.
    float wheelspin_s = 0;           ///< During the sprint.
    std::optional<Timing> quarter_mile{};
    Figure top_speed_mps{};
    Curve speed_over_time{};
};

struct Braking {
    std::optional<Timing> stop{};       ///< From the test speed, at full pedal.
    std::optional<Timing> best_stop{};  ///< At whichever steady pressure is best.
    bool locks = false;                 ///< At full pedal.
    bool rear_locks_first = false;
    Curve speed_over_distance{};
};

struct Coasting {
    std::optional<Timing> to_half_speed{};
    Curve speed_over_time{};
};

/// What ends a run on the skid pad. A car goes no faster if it lacks the power, or spins it away.
enum class Limit { no_faster, runs_wide, spins, tips };

struct SkidPad {
    float radius_m = 0;
    Figure grip_g{};
    Limit limit = Limit::no_faster;
    Figure understeer_rad_per_g{};  ///< Negative oversteers.
    Curve steer_rad_over_g{};
};

struct StepSteer {
    Figure response_s{};  ///< To 90% of the steady yaw rate.
    Figure overshoot{};   ///< As a share of it.
    Curve yaw_share_over_time{};
};

struct Slalom {
    float spacing_m = 0;
    Figure speed_mps{};  ///< The mean, in the fastest run that touches no cone.
    Curve path_m{};      ///< The first cone is at the origin, and the last is level with the end.
};

struct LowGrip {
    std::optional<Timing> sprint{};  ///< To half the test speed.
    std::optional<Timing> stop{};    ///< From there.
    SkidPad skid_pad{};
};

struct WallHit {
    Figure speed_kept{};  ///< As a share, half a second after the blow.
    Figure peak_yaw_rate_radps{};
    Figure recovery_s{};  ///< From the blow until the car is back in its lane and up to speed.
    Curve path_m{};       ///< The wall is the x axis.
};

/// Empty in a 2D model.
struct Ride {
    Figure frequency_hz{};
    Figure damping_ratio{};
    Curve height_share_over_time{};
};

struct Measurement {
    Car car{};  ///< Complete.
    Model model = Model::full;
    float test_speed_mps = 0;  ///< 100 km/h or, for a car that never gets there, a round speed that it does.
    Acceleration acceleration{};
    Braking braking{};
    Coasting coasting{};
    Figure turning_circle_m{};  ///< The diameter that the outermost wheel draws.
    Figure reverse_speed_mps{};
    Figure reverse_turning_circle_m{};
    SkidPad skid_pad{};
    StepSteer step_steer{};
    Slalom slalom{};
    LowGrip on_snow{};
    WallHit wall{};
    Ride ride{};
    Figure rollover_g{};  ///< At which one side's wheels lift. Empty in a 2D model.
    bool rolls_in_a_swerve = false;
};

/// A car, and the model to run it as.
struct Subject {
    Car car{};
    Model model = Model::full;
};

Result<Measurement> measure(const Car& car, Model model = Model::full);
/// The same figures as one at a time, but sooner.
Result<std::vector<Measurement>> measure(std::span<const Subject> subjects);

/// Where each run ends, for tests of your own: a stop from 70 mph, or passing in one gear.
Result<std::vector<std::optional<Timing>>> time_runs(const Car& car, std::span<const StraightRun> runs,
                                                     Model model = Model::full);

/// One number of a measurement, in the unit that a road test would print.
struct Gauge {
    std::string_view key;  ///< With its unit as a suffix: "top_speed_kmh".
    std::string_view group;
    std::string_view label;
    std::string_view unit;
    int decimals;
    Figure (*read)(const Measurement&);
    bool for_slow_cars = false;  ///< It adds nothing where the test speed is 100 km/h.
};

[[nodiscard]] std::span<const Gauge> gauges();
/// Null for an unknown key.
[[nodiscard]] const Gauge* find_gauge(std::string_view key);

/// Something that is wrong with a set-up, in plain words.
struct Finding {
    std::string problem{};  ///< "Tips over at 0.62 g, before it slides"
    std::string cure{};     ///< It names settings as a car file does.
};

/// The gravest first.
[[nodiscard]] std::vector<Finding> findings(const Measurement& measured);

}  // namespace camber
