#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "camber/car.h"
#include "camber/model.h"

// Our models beside those of CommonRoad, with the same cars and inputs.

namespace camber::validation {

struct Maneuver {
    std::string_view file;
    std::string_view title;
};

inline constexpr std::array maneuvers{Maneuver{"step_5ms_0.08rad", "Step of 0.08 rad at 5 m/s"},
                                      Maneuver{"step_15ms_0.02rad", "Step of 0.02 rad at 15 m/s"},
                                      Maneuver{"step_15ms_0.05rad", "Step of 0.05 rad at 15 m/s"},
                                      Maneuver{"step_25ms_0.02rad", "Step of 0.02 rad at 25 m/s"},
                                      Maneuver{"sine_15ms_0.03rad", "Sine of 0.03 rad at 15 m/s"},
                                      Maneuver{"accel_in_turn_10ms", "Accelerating in a turn"},
                                      Maneuver{"brake_in_turn_20ms", "Braking in a turn"},
                                      Maneuver{"brake_straight_25ms", "Braking straight"}};

/// How far two runs are apart, or may be. What is empty is not compared.
struct Gaps {
    std::optional<double> yaw_rate_percent;  ///< The largest, of their peak; empty in a straight line.
    std::optional<double> side_slip_rad;     ///< The largest.
    double end_point_percent;                ///< Of the length of their path.
};

struct Pairing {
    int vehicle;
    Model ours;
    std::string_view theirs;
    std::string_view their_file;
    Gaps limits;
};

inline constexpr std::array pairings{Pairing{1, Model::bicycle, "kinematic", "ks", {{}, {}, 0.5}},
                                     Pairing{2, Model::bicycle, "kinematic", "ks", {{}, {}, 0.5}},
                                     Pairing{1, Model::planar, "drift", "std", {7, 0.003, 2}},
                                     Pairing{2, Model::planar, "drift", "std", {7, 0.003, 2}},
                                     Pairing{1, Model::full, "multi-body", "mb", {22, 0.02, 4.5}},
                                     Pairing{2, Model::full, "multi-body", "mb", {8, 0.02, 1.5}}};

/// Of the center of mass.
struct Sample {
    double time_s;
    Point2 position_m;
    double yaw_rate_radps;
    double side_slip_rad;
};

struct Runs {
    std::vector<Sample> ours, theirs;
    Gaps gaps;
};

[[nodiscard]] Car commonroad_car(int vehicle);

[[nodiscard]] Runs run_both(const std::filesystem::path& data, const Pairing& pairing,
                            const Maneuver& maneuver);

}  // namespace camber::validation
