#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "camber/plan.h"
#include "kit/road.h"
#include "kit/skill.h"

namespace camber {

/// What a plan holds for one sample of a path.
struct PlanPoint {
    float speed_squared = 0;    ///< In m²/s². It is linear in distance while acceleration is steady.
    float curvature_per_m = 0;  ///< The path's, less the ripples that are shorter than the car.
};

/// A path, and the speeds along it.
struct SpeedProfile {
    Path path;
    std::vector<PlanPoint> points{};

    [[nodiscard]] PlanPoint at(double distance_m) const;
    [[nodiscard]] float acceleration_mps2(double distance_m) const;
};

/// How a car gets along a road in company.
struct Lanes {
    SpeedProfile middle;              ///< With speeds that hold in any lane.
    std::vector<RoadSection> limits;  ///< The edges are those that the center of mass keeps within.

    [[nodiscard]] RoadSection limits_at(double distance_m) const;
};

struct PlanData {
    std::shared_ptr<const SkillData> skill;
    SpeedProfile line;
    std::optional<Lanes> lanes{};  ///< If the path has a road around it.
    double lap_time_s = 0;
};

}  // namespace camber
