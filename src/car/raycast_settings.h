#pragma once

#include "car/field_table.h"

// The [raycast] table's rows of the field table.

namespace camber {

/// The ranges that derived settings are held to as well.
namespace raycast_range {
inline constexpr Range strength{0.01, 1e10, {"N/m"}};
inline constexpr Range damping{0, 1e9, {"N·s/m"}};
inline constexpr Range friction{0, 10};
inline constexpr Range force{0, 1e8, {"N"}};
inline constexpr Range speed{0.125, 1000, {"m/s"}};
}  // namespace raycast_range

void describe(RaycastTuning& tuning, const VisitTable& visit);

/// A figure of the suspension, as the mean over a complete car's axles.
[[nodiscard]] float mean_over_axles(const Car& car, Figure Suspension::* figure);

}  // namespace camber
