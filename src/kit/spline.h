#pragma once

#include <span>
#include <vector>

#include "camber/path.h"

namespace camber {

struct EvenSamples {
    std::vector<PathPoint> points;  ///< The last of a closed curve repeats the first.
    double length_m = 0;
};

/// Cuts a smooth curve through distinct points into steps of equal length.
[[nodiscard]] EvenSamples sample_spline(std::span<const Point2> points_m, bool is_closed);

}  // namespace camber
