#include "kit/plan.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "kit/samples.h"

namespace camber {
namespace {

/// Works out the speeds along one path: first what each bend allows, then what the engine can reach from
/// the points before, and the brakes shed for the points after.
class Planner {
public:
    Planner(const Path& path, const SkillData& skill, const Envelope& grip)
        : path_(path),
          car_(*skill.planned),
          grip_(grip),
          top_speed_mps_(skill.top_speed_mps),
          most_scrub_mps2_(grip_.cornering_mps2(0) / 2),
          steps_(path.samples().size() - 1),
          spacing_m_(static_cast<float>(path.spacing_m())),
          points_(steps_ + 1),
          sharpest_per_m_(steps_ + 1) {
        measure_bends();
    }

    /// Narrows a road to the lanes that the car can turn in, and allows for the innermost of those.
    void fit_lanes(std::span<RoadSection> limits) {
        constexpr float most_of_radius = 0.3f;
        const float least_radius_m = 1.5f * car_.build.turning_radius_m;
        for (std::size_t i = 0; i <= steps_; ++i) {
            const float radius_m = 1 / std::max(sharpest_per_m_[i], 1e-6f);
            const float most_m = std::clamp(radius_m - least_radius_m, 0.0f, most_of_radius * radius_m);
            const bool bends_left = points_[i].curvature_per_m > 0;
            float& inner_m = bends_left ? limits[i].left_edge_m : limits[i].right_edge_m;
            inner_m = std::clamp(inner_m, -most_m, most_m);
            sharpest_per_m_[i] = 1 / (radius_m - std::abs(inner_m));
        }
    }

    std::vector<PlanPoint> plan(std::span<const SpeedLimit> limits) && {
        for (std::size_t i = 0; i <= steps_; ++i)
            points_[i].speed_squared = bend_speed_squared(sharpest_per_m_[i]);
        for (const SpeedLimit& limit : limits) obey(limit);
        if (!path_.is_closed()) points_.back().speed_squared = 0;
        sweep(1,
              [this](float speed_mps, float sideways_mps2) { return gain_mps2(speed_mps, sideways_mps2); });
        sweep(-1,
              [this](float speed_mps, float sideways_mps2) { return loss_mps2(speed_mps, sideways_mps2); });
        return std::move(points_);
    }

private:
    [[nodiscard]] std::size_t beside(std::size_t index, std::ptrdiff_t offset) const {
        return neighbor(index, offset, steps_, path_.is_closed());
    }

    void obey(const SpeedLimit& limit) {
        if (limit.from_m > path_.length_m() || limit.to_m < 0) return;
        const auto step_at = [&](double distance_m) {
            return table_place(distance_m / path_.length_m(), steps_ + 1).index;
        };
        for (std::size_t i = step_at(limit.from_m); i <= step_at(limit.to_m) + 1; ++i)
            points_[i].speed_squared = std::min(points_[i].speed_squared, limit.speed_mps * limit.speed_mps);
    }

    /// A car spans its wheelbase, so it feels the mean curvature there, and must allow for the sharpest.
    void measure_bends() {
        constexpr float most_taps = 8;
        const float wheelbase_steps =
            std::clamp(car_.build.wheelbase_m / spacing_m_, 1.0f, static_cast<float>(steps_) / 8);
        const auto reach = static_cast<std::ptrdiff_t>(wheelbase_steps);
        const auto stride = static_cast<std::ptrdiff_t>(1 + wheelbase_steps / most_taps);

        std::vector<double> turned(1, 0.0);  // A running sum makes a wide mean as cheap as a narrow one.
        for (std::ptrdiff_t i = -reach; i <= static_cast<std::ptrdiff_t>(steps_) + reach; ++i) {
            turned.push_back(turned.back() + path_.samples()[beside(0, i)].curvature_per_m);
        }
        const auto width = static_cast<std::size_t>(2 * reach + 1);
        for (std::size_t i = 0; i <= steps_; ++i) {
            points_[i].curvature_per_m =
                static_cast<float>((turned[i + width] - turned[i]) / static_cast<double>(width));
        }
        for (std::size_t i = 0; i <= steps_; ++i) {
            for (std::ptrdiff_t offset = -reach; offset <= reach; offset += stride) {
                sharpest_per_m_[i] =
                    std::max(sharpest_per_m_[i], std::abs(points_[beside(i, offset)].curvature_per_m));
            }
        }
    }

    /// Scrub levels off as the tires that cause it start to slide.
    [[nodiscard]] float scrub_mps2(float curvature_per_m) const {
        const float linear_mps2 = car_.build.scrub_m2ps2 * curvature_per_m;
        return linear_mps2 / (1 + linear_mps2 / most_scrub_mps2_);
    }

    /// Downforce makes grip depend on speed, so this closes in on the answer.
    [[nodiscard]] float bend_speed_squared(float curvature_per_m) const {
        constexpr int halvings = 14;
        const float scrub = scrub_mps2(curvature_per_m);
        const auto holds = [&](float speed_mps) {
            return speed_mps * speed_mps * curvature_per_m + scrub <= grip_.cornering_mps2(speed_mps);
        };
        if (holds(top_speed_mps_)) return top_speed_mps_ * top_speed_mps_;
        float speed_mps = 0;
        float step_mps = top_speed_mps_;
        for (int i = 0; i < halvings; ++i) {
            step_mps /= 2;
            if (holds(speed_mps + step_mps)) speed_mps += step_mps;
        }
        return (grip_.cornering_mps2(speed_mps) - scrub) / curvature_per_m;
    }

    [[nodiscard]] float gain_mps2(float speed_mps, float sideways_mps2) const {
        const float by_tires = grip_.room_mps2(speed_mps, sideways_mps2).x - car_.resistance_mps2(speed_mps);
        return std::min(by_tires, car_.engine_acceleration_mps2(speed_mps));
    }

    [[nodiscard]] float loss_mps2(float speed_mps, float sideways_mps2) const {
        return grip_.room_mps2(speed_mps, sideways_mps2).y + car_.resistance_mps2(speed_mps) -
               car_.resistance_mps2(0);
    }

    /// Lowers each speed to what can be reached from the point before it, going one way along the path.
    /// A closed path is swept from its slowest point, which nothing else can lower.
    void sweep(std::ptrdiff_t way, const auto& acceleration_mps2) {
        const auto slowest =
            std::ranges::min_element(points_.begin(), points_.end() - 1, {}, &PlanPoint::speed_squared);
        std::size_t from = way > 0 ? 0 : steps_;
        if (path_.is_closed()) from = static_cast<std::size_t>(slowest - points_.begin());
        for (std::size_t done = 0; done < steps_; ++done) {
            const std::size_t to = beside(from, way);
            const float squared = points_[from].speed_squared;
            const float gain = acceleration_mps2(
                std::sqrt(squared), squared * sharpest_per_m_[from] + scrub_mps2(sharpest_per_m_[from]));
            points_[to].speed_squared =
                std::min(points_[to].speed_squared, squared + 2 * std::max(gain, 0.0f) * spacing_m_);
            from = to;
        }
        if (path_.is_closed()) points_.back() = points_.front();
    }

    const Path& path_;
    const Handling& car_;
    const Envelope& grip_;
    float top_speed_mps_;
    float most_scrub_mps2_;
    std::size_t steps_;
    float spacing_m_;
    std::vector<PlanPoint> points_;
    std::vector<float> sharpest_per_m_;
};

double time_along_s(std::span<const PlanPoint> points, double spacing_m) {
    double time_s = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        time_s +=
            2 * spacing_m / (std::sqrt(points[i - 1].speed_squared) + std::sqrt(points[i].speed_squared));
    }
    return time_s;
}

/// Brings the edges in until they close no faster than a car cares to drift across.
void taper(std::span<RoadSection> limits, const Path& path) {
    constexpr float steepest = 0.03f;
    const std::size_t steps = limits.size() - 1;
    const float most_m = steepest * static_cast<float>(path.spacing_m());
    for (const std::ptrdiff_t way : {1, -1}) {
        std::size_t from = way > 0 || path.is_closed() ? 0 : steps;
        for (std::size_t done = 0; done < 2 * steps; ++done) {
            const std::size_t to = neighbor(from, way, steps, path.is_closed());
            limits[to].left_edge_m = std::min(limits[to].left_edge_m, limits[from].left_edge_m + most_m);
            limits[to].right_edge_m = std::max(limits[to].right_edge_m, limits[from].right_edge_m - most_m);
            from = to;
        }
    }
    if (path.is_closed()) limits.back() = limits.front();
}

Lanes lanes_on(const Road& road, const SkillData& skill, std::span<const SpeedLimit> speed_limits) {
    std::vector<RoadSection> limits = road.sections;
    for (RoadSection& section : limits) {
        const float margin_m =
            std::max(0.65f * skill.size_m.y, 0.15f * (section.left_edge_m - section.right_edge_m));
        section.right_edge_m = std::min(section.right_edge_m + margin_m, 0.0f);
        section.left_edge_m = std::max(section.left_edge_m - margin_m, 0.0f);
    }
    Planner planner(road.middle, skill, skill.in_lane);
    planner.fit_lanes(limits);
    taper(limits, road.middle);
    return {{road.middle, std::move(planner).plan(speed_limits)}, std::move(limits)};
}

Result<Plan> plan_with(const Path& path, const Result<Skill>& skill) {
    if (!skill) return skill.error();
    return Plan::create(path, *skill);
}

}  // namespace

PlanPoint SpeedProfile::at(double distance_m) const {
    const auto [i, share] = sample_place(path, distance_m);
    return {mix(points[i].speed_squared, points[i + 1].speed_squared, share),
            mix(points[i].curvature_per_m, points[i + 1].curvature_per_m, share)};
}

float SpeedProfile::acceleration_mps2(double distance_m) const {
    const std::size_t i = sample_place(path, distance_m).index;
    return (points[i + 1].speed_squared - points[i].speed_squared) / static_cast<float>(2 * path.spacing_m());
}

RoadSection Lanes::limits_at(double distance_m) const {
    return limits[sample_place(middle.path, distance_m).index];
}

Plan::Plan(std::shared_ptr<const PlanData> data) : data_(std::move(data)) {}

Result<Plan> Plan::create(const Path& path, const Car& car, const PlanOptions& options) {
    return plan_with(path, Skill::create(car, options));
}

Result<Plan> Plan::create(const Path& path, const Capability& car, const PlanOptions& options) {
    return plan_with(path, Skill::create(car, options));
}

Result<Plan> Plan::create(const Path& path, const Skill& skill, std::span<const SpeedLimit> limits) {
    for (std::size_t i = 0; i < limits.size(); ++i) {
        if (!(limits[i].speed_mps > 0 && limits[i].from_m <= limits[i].to_m)) {
            return Error{ErrorCode::invalid_argument,
                         "speed limit " + std::to_string(i + 1) +
                             ": speed_mps must be above 0, and from_m at most to_m"};
        }
    }
    const SkillData& car = *skill.data_;
    PlanData data{.skill = skill.data_, .line{path, Planner(path, car, car.on_line).plan(limits)}};
    data.lap_time_s = time_along_s(data.line.points, path.spacing_m());
    if (path.road_) data.lanes = lanes_on(*path.road_, car, limits);
    return Plan(std::make_shared<const PlanData>(std::move(data)));
}

const Path& Plan::path() const { return data_->line.path; }

float Plan::speed_mps(double distance_m) const { return std::sqrt(data_->line.at(distance_m).speed_squared); }

double Plan::lap_time_s() const { return data_->lap_time_s; }

}  // namespace camber
