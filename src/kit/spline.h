#pragma once

#include <cstddef>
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

/// The index of the sample `steps` away from another, along a curve of `count` steps.
[[nodiscard]] inline std::size_t neighbor(std::size_t index, std::ptrdiff_t steps, std::size_t count,
                                          bool is_closed) {
    const auto end = static_cast<std::ptrdiff_t>(count);
    const std::ptrdiff_t moved = static_cast<std::ptrdiff_t>(index) + steps;
    if (moved >= 0 && moved < end) return static_cast<std::size_t>(moved);
    if (is_closed) return static_cast<std::size_t>((moved % end + end) % end);
    return moved < 0 ? 0 : count;
}

}  // namespace camber
