#pragma once

#include <span>
#include <string>

#include "lap_trace.h"

namespace camber::cli {

/// Speed, pedals and slip over one distance axis, as HTML with inline SVG.
[[nodiscard]] std::string lap_charts(std::span<const LapSample> lap, double lap_length_m);

/// The round distance between marks along a lap.
[[nodiscard]] double distance_tick_m(double lap_length_m);

}  // namespace camber::cli
