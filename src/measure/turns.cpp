// The turning circle, the skid pad, the step steer and the swerve.

#include <algorithm>
#include <array>
#include <cmath>

#include "hands.h"
#include "maneuvers.h"

namespace camber::proving {
namespace {

constexpr float g = standard_gravity_mps2;

/// The diameter that the outermost wheel draws about the present center of the turn.
Figure circle_of(const Car& car, const Telemetry& now) {
    const float widest_m = 200 * *car.wheelbase_m;
    // Going forward, it must turn to the left. Backward, some models swing the other way.
    const float turning_radps = now.forward_speed_mps > 0 ? now.yaw_rate_radps : std::abs(now.yaw_rate_radps);
    if (std::abs(now.forward_speed_mps) >= widest_m * turning_radps) return std::nullopt;
    const Vec2 center_m{-now.lateral_speed_mps / now.yaw_rate_radps,
                        now.forward_speed_mps / now.yaw_rate_radps};
    float radius_m = 0;
    for (const Axle& axle : car.axles) {
        const float along_m = *axle.position_m - center_m.x;
        const float across_m = std::abs(center_m.y) + *axle.track_m / 2;
        radius_m = std::max(radius_m, std::sqrt(along_m * along_m + across_m * across_m));
    }
    return 2 * radius_m;
}

/// `way` is 1 for forward and -1 for backward.
void enter_circle(Heat& heat, const Measurement& test, float way, Figure& circle_m) {
    // About 0.03 g at an ordinary lock, whatever the car's size.
    const float crawl_mps = way * 0.75f * std::sqrt(*test.car.wheelbase_m);
    heat.enter(
        test, {.speed_mps = crawl_mps},
        [&, crawl_mps, feet = SpeedHolder(test)](const Cockpit& car) mutable -> std::optional<Controls> {
            // A car with no drive is measured before it rolls to rest.
            if (car.speed_mps() > std::abs(crawl_mps) / 4) circle_m = circle_of(test.car, car.now);
            if (car.time_s > 8) return std::nullopt;
            return Controls{.throttle = feet.throttle(car, crawl_mps), .steer = 1};
        });
}

/// The angle between the first axle's wheels and the last's, at full lock.
float lock_rad(const Measurement& test) {
    const Car& car = test.car;
    if (test.model == Model::classic) return *car.classic.max_angle_rad;
    return car.steering.max_angle_rad * (*car.axles.front().steer_share - *car.axles.back().steer_share);
}

/// The slope of the straight line that best fits the points from one x to another.
Figure slope_of(const Curve& curve, float from, float to) {
    double count = 0;
    Point2 sum{};
    double sum_xx = 0;
    double sum_xy = 0;
    for (const Vec2 point : curve) {
        if (point.x > to) break;
        if (point.x < from) continue;
        count += 1;
        sum = {sum.x + point.x, sum.y + point.y};
        sum_xx += static_cast<double>(point.x) * point.x;
        sum_xy += static_cast<double>(point.x) * point.y;
    }
    const double spread = count * sum_xx - sum.x * sum.x;
    if (count < 30 || spread <= 0) return std::nullopt;
    return static_cast<float>((count * sum_xy - sum.x * sum.y) / spread);
}

/// Holds a circle at a slowly rising speed, for as long as the car can.
class Circling {
public:
    static constexpr float first_mps2 = 0.2f;

    Circling(const Measurement& test, SkidPad& result, Point2 center_m)
        : test_(&test), result_(&result), center_m_(center_m), feet_(test), hands_(test) {}

    std::optional<Controls> operator()(const Cockpit& car) {
        const float radius_m = result_->radius_m;
        const Vec2 out_m{static_cast<float>(car.now.position_m.x - center_m_.x),
                         static_cast<float>(car.now.position_m.y - center_m_.y)};
        const float from_center_m = std::sqrt(out_m.x * out_m.x + out_m.y * out_m.y);
        const float wide_m = from_center_m - radius_m;
        if (const std::optional<Limit> limit = limit_met(car, wide_m)) {
            finish(*limit);
            return std::nullopt;
        }
        record(car);
        if (car.time_s > settling_s) asked_mps2_ += (0.06f + 0.02f * asked_mps2_) * car.dt_s;

        // A damped spring pulls the car back to the line.
        const float speed_mps = std::max(car.speed_mps(), 0.1f);
        const float spring_radps = std::min(0.8f, 0.3f * speed_mps / *test_->car.wheelbase_m);
        const float outward_mps =
            (out_m.x * car.now.velocity_mps.x + out_m.y * car.now.velocity_mps.y) / from_center_m;
        const float rejoin_mps2 = spring_radps * (spring_radps * wide_m + 2 * outward_mps);
        return Controls{.throttle = feet_.throttle(car, std::sqrt(asked_mps2_ * radius_m)),
                        .steer = hands_.steer(car, 1 / radius_m + rejoin_mps2 / (speed_mps * speed_mps))};
    }

private:
    static constexpr float settling_s = 8;

    [[nodiscard]] std::optional<Limit> limit_met(const Cockpit& car, float wide_m) const {
        if (car.has_tipped()) return Limit::tips;
        if (car.time_s < settling_s) return std::nullopt;
        const float tail_mps =
            car.now.lateral_speed_mps + car.now.yaw_rate_radps * *test_->car.axles.back().position_m;
        constexpr float lost_tail = 0.7f;  // 35° of slip.
        if (-tail_mps > lost_tail * car.now.forward_speed_mps) return Limit::spins;
        if (std::abs(wide_m) > 0.08f * result_->radius_m) {
            if (is_on_one_side(car)) return Limit::tips;
            return car.now.controls.steer < 0 || wide_m < 0 ? Limit::spins : Limit::runs_wide;
        }
        const float speed_mps = car.speed_mps();
        const bool lags = speed_mps * speed_mps / result_->radius_m < 0.8f * asked_mps2_ - first_mps2;
        if ((lags && car.time_s > best_at_s_ + 5) || asked_mps2_ > 20 * g) return Limit::no_faster;
        return std::nullopt;
    }

    [[nodiscard]] static bool is_on_one_side(const Cockpit& car) {
        const std::vector<Wheel> wheels = car.wheels();
        return !wheels.front().on_ground && !wheels[wheels.size() - 2].on_ground;
    }

    /// The sideways acceleration is that of the path, as a mean over the last second.
    void record(const Cockpit& car) {
        const Vec3 now_mps = car.now.velocity_mps;
        const float turned_mps =
            (was_mps_.x * now_mps.y - was_mps_.y * now_mps.x) / std::max(car.speed_mps(), 0.1f);
        was_mps_ = now_mps;
        recent_[steps_++ % recent_.size()] = {turned_mps / (car.dt_s * g), car.now.controls.steer};
        if (car.time_s < settling_s) return;
        Vec2 mean{};
        for (const Vec2 each : recent_)
            mean = {mean.x + each.x / recent_.size(), mean.y + each.y / recent_.size()};
        if (!result_->steer_rad_over_g.empty() && mean.x <= result_->steer_rad_over_g.back().x) return;
        result_->steer_rad_over_g.push_back({mean.x, mean.y * lock_rad(*test_)});
        best_at_s_ = car.time_s;
    }

    void finish(Limit limit) {
        result_->limit = limit;
        Curve& curve = result_->steer_rad_over_g;
        if (curve.empty() || curve.back().x < 1.5f * first_mps2 / g) {
            curve.clear();
            return;
        }
        const float grip_g = curve.back().x;
        result_->grip_g = grip_g;
        constexpr float least_for_a_slope_g = 0.15f;
        const float span_g = std::min(grip_g, 1.0f);
        if (span_g > least_for_a_slope_g)
            result_->understeer_rad_per_g = slope_of(curve, 0.1f * span_g, 0.4f * span_g);
        curve = thinned(curve);
    }

    const Measurement* test_;
    SkidPad* result_;
    Point2 center_m_;
    SpeedHolder feet_;
    TurnHolder hands_;
    float asked_mps2_ = first_mps2;
    float best_at_s_ = 0;
    Vec3 was_mps_{};
    std::array<Vec2, 60> recent_{};  ///< Acceleration in g, and steering.
    std::size_t steps_ = 0;
};

void enter_pad(Heat& heat, const Measurement& test, SkidPad& result, Point2 from_m) {
    if (!test.turning_circle_m) return;
    // A slower car gets a smaller circle, so that its grip runs out before its speed does.
    const float pace = test.test_speed_mps / hundred_kmh_mps;
    result.radius_m = std::max(50 * pace * pace, *test.turning_circle_m);
    heat.enter(test, {.position_m = from_m, .speed_mps = std::sqrt(Circling::first_mps2 * result.radius_m)},
               Circling(test, result, {from_m.x, from_m.y + result.radius_m}));
}

/// 80 km/h, or less for a slow car. To a model car that would be as 300 km/h is to a real one.
float handling_speed_mps(const Measurement& test) {
    return 0.8f * test.test_speed_mps * std::sqrt(std::min(*test.car.wheelbase_m, 1.0f));
}

/// Finds the steering for a bend of 0.4 g, straightens up, and then snaps the wheel to it.
class Stepping {
public:
    explicit Stepping(Measurement& test)
        : result_(&test.step_steer), speed_mps_(handling_speed_mps(test)), feet_(test), hands_(test) {
        curvature_per_m_ = std::min(0.4f * g / (speed_mps_ * speed_mps_), 1 / *test.turning_circle_m);
    }

    [[nodiscard]] float speed_mps() const { return speed_mps_; }

    std::optional<Controls> operator()(const Cockpit& car) {
        if (car.has_tipped()) return std::nullopt;
        Controls controls{.throttle = feet_.throttle(car, speed_mps_)};
        if (car.time_s < found_s) {
            controls.steer = steer_ = hands_.steer(car, curvature_per_m_ * std::min(car.time_s / 2, 1.0f));
        } else if (car.time_s >= step_s) {
            controls.steer = steer_;
            yaw_.push_back({static_cast<float>(yaw_.size()) * car.dt_s, car.now.yaw_rate_radps});
        }
        if (car.time_s < end_s) return controls;
        finish();
        return std::nullopt;
    }

private:
    static constexpr float found_s = 8;
    static constexpr float step_s = 12;
    static constexpr float end_s = 16;

    void finish() {
        const float steady_radps = yaw_.back().y;
        const float earlier_radps = curve_at(yaw_, yaw_.back().x - 0.5f);
        const float wanted_radps = curvature_per_m_ * speed_mps_;
        const bool has_settled = std::abs(steady_radps - earlier_radps) < 0.05f * steady_radps &&
                                 std::abs(steady_radps / wanted_radps - 1) < 0.5f &&
                                 std::abs(yaw_.front().y) < 0.1f * steady_radps;
        if (!has_settled) return;
        for (Vec2& point : yaw_) point.y /= steady_radps;
        const auto there = std::ranges::find_if(yaw_, [](Vec2 point) { return point.y >= 0.9f; });
        const Vec2 before = there[-1];
        result_->response_s = before.x + (there->x - before.x) * (0.9f - before.y) / (there->y - before.y);
        result_->overshoot = std::ranges::max(yaw_, {}, &Vec2::y).y - 1;
        yaw_.resize(yaw_.size() / 2);
        result_->yaw_share_over_time = yaw_;
    }

    StepSteer* result_;
    float speed_mps_;
    float curvature_per_m_ = 0;
    SpeedHolder feet_;
    TurnHolder hands_;
    float steer_ = 0;
    Curve yaw_;
};

}  // namespace

void enter_turning_circle(Heat& heat, Measurement& test) {
    enter_circle(heat, test, 1, test.turning_circle_m);
}

void enter_reverse_circle(Heat& heat, Measurement& test) {
    enter_circle(heat, test, -1, test.reverse_turning_circle_m);
}

void enter_skid_pad(Heat& heat, Measurement& test) { enter_pad(heat, test, test.skid_pad, {}); }

void enter_snow_skid_pad(Heat& heat, Measurement& test) {
    enter_pad(heat, test, test.on_snow.skid_pad, heat.snowfield());
}

void enter_swerves(Heat& heat, Measurement& test) {
    if (is_flat(test.model)) return;
    // Too much lock only scrubs, so the worst is somewhere short of full.
    for (const float steer : {0.15f, 0.3f, 0.6f, 1.0f}) {
        heat.enter(test, {.speed_mps = handling_speed_mps(test)},
                   [&test, steer](const Cockpit& car) -> std::optional<Controls> {
                       if (car.has_tipped()) test.rolls_in_a_swerve = true;
                       if (car.has_tipped() || car.time_s > 5) return std::nullopt;
                       // Left for half a second, and then across to the right.
                       const float swing = std::min(4 * car.time_s, 4 - 4 * car.time_s);
                       return Controls{.steer = steer * std::clamp(swing, -1.0f, 1.0f)};
                   });
    }
}

void enter_step_steer(Heat& heat, Measurement& test) {
    if (!test.turning_circle_m) return;
    const Stepping pilot(test);
    heat.enter(test, {.speed_mps = pilot.speed_mps()}, pilot);
}

}  // namespace camber::proving
