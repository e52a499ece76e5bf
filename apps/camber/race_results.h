#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output.h"
#include "race.h"

namespace camber::cli {

inline constexpr double kmh_per_mps = 3.6;

struct RaceResults {
    explicit RaceResults(const Race& race);

    std::vector<Entrant> standings;
    std::size_t finished = 0;
    std::size_t off_track = 0;
    std::optional<double> best_lap_s{};
    float top_speed_mps = 0;
};

/// "1:23.456", or a dash for no time.
[[nodiscard]] std::string clock_time(std::optional<double> time_s);

/// "3.03 km, 6 cars, 3 laps, full model"
[[nodiscard]] std::string race_summary(const Race& race);

/// The leading cars' results, and a sentence about the rest if there are any.
[[nodiscard]] Table results_table(const Race& race, const RaceResults& results);
[[nodiscard]] std::string unlisted_note(const RaceResults& results);

[[nodiscard]] std::string results_text(const Race& race, const RaceResults& results);
[[nodiscard]] std::string results_json(const Race& race, const RaceResults& results);

}  // namespace camber::cli
