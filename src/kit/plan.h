#pragma once

#include <vector>

#include "camber/driver.h"
#include "kit/envelope.h"

namespace camber {

/// What a plan holds for one sample of its path.
struct PlanPoint {
    float speed_squared = 0;    ///< In m²/s². It is linear in distance while acceleration is steady.
    float curvature_per_m = 0;  ///< The path's, less the ripples that are shorter than the car.
};

struct PlanData {
    Path path;
    Capability car;
    Envelope in_reserve;  ///< Wider than that planned for, which leaves the driver room to correct.
    std::vector<PlanPoint> points{};
    double lap_time_s = 0;

    [[nodiscard]] PlanPoint at(double distance_m) const;
    [[nodiscard]] float acceleration_mps2(double distance_m) const;
};

}  // namespace camber
