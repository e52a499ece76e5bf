#pragma once

#include <numbers>

#include "car/field_table.h"

// The rows of the field table for the simple 2D models. Their derivation keeps to the same ranges.

namespace camber {

namespace flat_models {
inline constexpr Range speed{0, 1000, {"m/s"}};
inline constexpr Range acceleration{0, 1e5, {"m/s²"}};
inline constexpr Range force{0, 1e10, {"N"}};
inline constexpr Range torque{0, 1e12, {"N·m"}};
inline constexpr Range damping{0, 1e12, {"N·s/m"}};
inline constexpr Range rate{0, 1e4, {"1/s"}};
inline constexpr Range turn_rate{0, 100, {"rad/s"}};
inline constexpr Range distance{1.0 / 1024, 1e5, {"m"}};
inline constexpr Range place{-100, 100, {"m"}};
inline constexpr Range angle{0, 80, {"°", std::numbers::pi / 180}};
inline constexpr Range factor{0, 1000};
}  // namespace flat_models

void visit_flat_tables(Car& car, const VisitTable& visit);

}  // namespace camber
