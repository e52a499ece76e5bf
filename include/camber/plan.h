#pragma once

#include <limits>
#include <memory>
#include <span>

#include "camber/capability.h"
#include "camber/car.h"
#include "camber/path.h"
#include "camber/result.h"
#include "camber/vehicle.h"

namespace camber {

struct PlanOptions {
    Model model = Model::full;              ///< The one whose grip, power and brakes are planned for.
    float grip_share = 0.9f;                ///< How much of its grip the car may use; 0.05 to 1.
    float speed_limit_mps = max_speed_mps;  ///< Above 0.
};

struct SkillData;
struct PlanData;

/// What a driver knows of one car, whatever the path. Keep one to plan new paths quickly.
/// It never changes and is cheap to copy.
class Skill {
public:
    static Result<Skill> create(const Car& car, const PlanOptions& options = {});
    /// For `full` and `planar` only.
    static Result<Skill> create(const Capability& car, const PlanOptions& options = {});

private:
    friend class Driver;
    friend class Plan;
    explicit Skill(std::shared_ptr<const SkillData> data);
    std::shared_ptr<const SkillData> data_;
};

/// A limit on a stretch of a path. Where stretches overlap, the lowest holds.
struct SpeedLimit {
    double from_m = 0;
    double to_m = std::numeric_limits<double>::infinity();
    float speed_mps = max_speed_mps;  ///< Above 0.
};

/// How fast one car can go at each point of one path. An open path ends at rest.
/// It never changes and is cheap to copy, so all the drivers of that car can share it.
class Plan {
public:
    static Result<Plan> create(const Path& path, const Skill& skill, std::span<const SpeedLimit> limits = {});
    static Result<Plan> create(const Path& path, const Car& car, const PlanOptions& options = {});
    static Result<Plan> create(const Path& path, const Capability& car, const PlanOptions& options = {});

    [[nodiscard]] const Path& path() const;
    [[nodiscard]] float speed_mps(double distance_m) const;
    /// Of a flying lap, or of an open path from end to end.
    [[nodiscard]] double lap_time_s() const;

private:
    friend class Driver;
    explicit Plan(std::shared_ptr<const PlanData> data);
    std::shared_ptr<const PlanData> data_;
};

}  // namespace camber
