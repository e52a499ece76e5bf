#pragma once

#include <string>

#include "race_results.h"

namespace camber::cli {

/// One HTML page that needs no other file: the results, and a map and traces of each team's best lap.
[[nodiscard]] std::string race_report(const Race& race, const RaceResults& results);

}  // namespace camber::cli
