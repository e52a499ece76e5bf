#include "kit/plan.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "kit/samples.h"

namespace camber {
namespace {

/// Plans stop here even if the car would not: 540 km/h.
constexpr float fastest_plan_mps = 150;

/// Works out the speeds along one path: first what each bend allows, then what the engine can reach from
/// the points before, and the brakes shed for the points after.
class Planner {
public:
    Planner(const Path& path, const Capability& car, float grip_share, float top_speed_mps)
        : path_(path),
          car_(car),
          grip_(car, grip_share, top_speed_mps),
          top_speed_mps_(top_speed_mps),
          most_scrub_mps2_(grip_.cornering_mps2(0) / 2),
          steps_(path.samples().size() - 1),
          spacing_m_(static_cast<float>(path.spacing_m())),
          points_(steps_ + 1),
          sharpest_per_m_(steps_ + 1) {}

    std::vector<PlanPoint> plan() && {
        measure_bends();
        for (std::size_t i = 0; i <= steps_; ++i)
            points_[i].speed_squared = bend_speed_squared(sharpest_per_m_[i]);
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

    /// A car spans its wheelbase, so it feels the mean curvature there, and must allow for the sharpest.
    void measure_bends() {
        constexpr float most_taps = 8;
        const float wheelbase_steps =
            std::clamp(car_.wheelbase_m / spacing_m_, 1.0f, static_cast<float>(steps_) / 8);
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
        const float linear_mps2 = car_.scrub_m2ps2 * curvature_per_m;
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
        const float by_tires = grip_.room_mps2(speed_mps, sideways_mps2).x - resistance_mps2(car_, speed_mps);
        return std::min(by_tires, engine_acceleration_mps2(car_, speed_mps));
    }

    [[nodiscard]] float loss_mps2(float speed_mps, float sideways_mps2) const {
        return grip_.room_mps2(speed_mps, sideways_mps2).y + car_.drag_per_m * speed_mps * speed_mps;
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
    const Capability& car_;
    Envelope grip_;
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

Status check(const Capability& car, const PlanOptions& options) {
    const auto fault = [](std::string message) {
        return Error{ErrorCode::invalid_argument, std::move(message)};
    };
    if (!(options.grip_share >= 0.05f && options.grip_share <= 1)) {
        return fault("grip_share is " + std::to_string(options.grip_share) + "; it must be from 0.05 to 1");
    }
    if (!(options.speed_limit_mps > 0)) {
        return fault("speed_limit_mps is " + std::to_string(options.speed_limit_mps) +
                     "; it must be above 0");
    }
    const int gears = car.propulsion.gear_count;
    if (gears < 1 || std::cmp_greater(gears, max_gears) || !(top_speed_mps(car) > 0) ||
        !(traction_mps2(car, 0) > 0)) {
        return fault("the driver cannot move this car; give it more power or more grip");
    }
    if (!(braking_mps2(car, 0) > 0)) return fault("the driver cannot stop this car; give it brakes");
    if (!(car.wheelbase_m > 0 && car.max_steer_rad > 0 && car.front.steer_share > car.rear.steer_share &&
          cornering_mps2(car, 0) > 0)) {
        return fault("the driver cannot turn this car; give it steering and grip");
    }
    return {};
}

}  // namespace

PlanPoint PlanData::at(double distance_m) const {
    const auto [i, share] = sample_place(path, distance_m);
    return {mix(points[i].speed_squared, points[i + 1].speed_squared, share),
            mix(points[i].curvature_per_m, points[i + 1].curvature_per_m, share)};
}

float PlanData::acceleration_mps2(double distance_m) const {
    const std::size_t i = sample_place(path, distance_m).index;
    return (points[i + 1].speed_squared - points[i].speed_squared) / static_cast<float>(2 * path.spacing_m());
}

Plan::Plan(std::shared_ptr<const PlanData> data) : data_(std::move(data)) {}

Result<Plan> Plan::create(const Path& path, const Car& car, const PlanOptions& options) {
    const Result<Capability> capability = capability_of(car);
    if (!capability) return capability.error();
    return create(path, *capability, options);
}

Result<Plan> Plan::create(const Path& path, const Capability& car, const PlanOptions& options) {
    if (const Status status = check(car, options); !status) return status.error();
    const float top_mps = std::min({top_speed_mps(car), options.speed_limit_mps, fastest_plan_mps});
    PlanData data{.path = path,
                  .car = car,
                  .in_reserve = Envelope(car, (options.grip_share + 1) / 2, top_mps),
                  .points = Planner(path, car, options.grip_share, top_mps).plan()};
    data.lap_time_s = time_along_s(data.points, path.spacing_m());
    return Plan(std::make_shared<const PlanData>(std::move(data)));
}

const Path& Plan::path() const { return data_->path; }

float Plan::speed_mps(double distance_m) const { return std::sqrt(data_->at(distance_m).speed_squared); }

double Plan::lap_time_s() const { return data_->lap_time_s; }

}  // namespace camber
