// The slalom and the angled wall, where the library's own driver has a line to follow.

#include <algorithm>
#include <cmath>
#include <utility>

#include "camber/driver.h"
#include "hands.h"
#include "maneuvers.h"

namespace camber::proving {
namespace {

constexpr int cones = 8;
constexpr int lead_in_cones = 2;

/// 18 m for a car, doubled or halved for a truck or a toy.
float cone_spacing_m(const Car& car) {
    float spacing_m = 18;
    while (*car.body.length_m > spacing_m / 3) spacing_m *= 2;
    while (*car.body.length_m < spacing_m / 12) spacing_m /= 2;
    return spacing_m;
}

/// It passes the first cone on the left, and goes on long enough that the driver does not slow for its end.
Path weaving_line(float spacing_m, float swing_m) {
    constexpr int points_per_cone = 8;
    std::vector<Point2> points_m;
    for (int i = -lead_in_cones * points_per_cone; i <= 2 * cones * points_per_cone; ++i) {
        const float cone = static_cast<float>(i) / points_per_cone;
        points_m.push_back({cone * spacing_m, swing_m * direction_of(pi * cone).x});
    }
    return *Path::open(points_m);
}

class Weaving {
public:
    Weaving(Measurement& test, Plan plan)
        : result_(&test.slalom), half_width_m_(*test.car.body.width_m / 2), plan_(std::move(plan)) {}

    std::optional<Controls> operator()(const Cockpit& car) {
        const Vec2 at_m{static_cast<float>(car.now.position_m.x), static_cast<float>(car.now.position_m.y)};
        if (at_m.x >= static_cast<float>(passed_) * result_->spacing_m) {
            const float clearance_m = passed_ % 2 == 0 ? at_m.y : -at_m.y;
            if (clearance_m < half_width_m_) return std::nullopt;
            if (passed_++ == 0) began_s_ = car.time_s;
        }
        if (passed_ > 0) path_m_.push_back(at_m);
        if (passed_ == cones) {
            finish((at_m.x - path_m_.front().x) / (car.time_s - began_s_));
            return std::nullopt;
        }
        constexpr float longest_s = 120;
        const bool is_lost = car.has_tipped() || std::abs(car.now.angles.yaw_rad) > 1;
        if (is_lost || car.time_s > longest_s) return std::nullopt;
        return driver_.drive(plan_, car.now, car.dt_s);
    }

private:
    void finish(float speed_mps) {
        if (speed_mps <= result_->speed_mps.value_or(0)) return;
        result_->speed_mps = speed_mps;
        result_->path_m = thinned(path_m_);
    }

    Slalom* result_;
    float half_width_m_;
    Plan plan_;
    Driver driver_;
    int passed_ = 0;
    float began_s_ = 0;
    Curve path_m_;
};

/// Runs into the wall, keeps its controls as they were for a moment, and is then driven back to a lane.
class Glancing {
public:
    static constexpr float angle_rad = 20 * pi / 180;

    Glancing(Measurement& test, Point2 wall_m, float speed_mps, std::optional<Plan> lane)
        : result_(&test.wall),
          wall_m_(wall_m),
          speed_mps_(speed_mps),
          half_width_m_(*test.car.body.width_m / 2),
          lane_(std::move(lane)),
          feet_(test) {}

    std::optional<Controls> operator()(const Cockpit& car) {
        path_m_.push_back({static_cast<float>(car.now.position_m.x - wall_m_.x),
                           static_cast<float>(car.now.position_m.y - wall_m_.y)});
        if (!struck_s_) return approach(car);
        const float since_s = car.time_s - *struck_s_;
        constexpr float reaction_s = 0.5f;
        if (since_s < reaction_s) {
            result_->speed_kept = car.speed_mps() / entry_mps_;
            result_->peak_yaw_rate_radps =
                std::max(result_->peak_yaw_rate_radps.value_or(0), std::abs(car.now.yaw_rate_radps));
            return car.now.controls;
        }
        constexpr float longest_s = 30;
        if (lane_ && !car.has_tipped() && since_s < longest_s) {
            const Controls controls = driver_.drive(*lane_, car.now, car.dt_s);
            if (!has_recovered(car)) return controls;
            result_->recovery_s = since_s;
        }
        result_->path_m = thinned(path_m_);
        return std::nullopt;
    }

private:
    std::optional<Controls> approach(const Cockpit& car) {
        const auto is_own = [&](const ContactEvent& contact) { return contact.vehicle == car.id; };
        if (std::ranges::any_of(car.world.events().contacts, is_own)) {
            struck_s_ = car.time_s;
            result_->peak_yaw_rate_radps = std::abs(car.now.yaw_rate_radps);
            return car.now.controls;
        }
        if (car.time_s > 10) return std::nullopt;
        entry_mps_ = std::max(car.speed_mps(), 1e-3f);
        return Controls{.throttle = feet_.throttle(car, speed_mps_)};
    }

    [[nodiscard]] bool has_recovered(const Cockpit& car) const {
        return std::abs(driver_.progress().offset_m) < half_width_m_ / 2 &&
               std::abs(car.now.angles.yaw_rad) < 5 * pi / 180 &&
               car.now.forward_speed_mps > 0.9f * entry_mps_;
    }

    WallHit* result_;
    Point2 wall_m_;
    float speed_mps_;
    float half_width_m_;
    std::optional<Plan> lane_;
    SpeedHolder feet_;
    Driver driver_;
    float entry_mps_ = 0;
    Figure struck_s_;
    Curve path_m_;
};

}  // namespace

void enter_slalom(Heat& heat, Measurement& test) {
    const float spacing_m = test.slalom.spacing_m = cone_spacing_m(test.car);
    const Result<Skill> skill = Skill::create(test.car, {.model = test.model, .grip_share = 1});
    if (!skill) return;
    // A tighter line is faster, and leaves less room for error.
    for (const float widths : {0.56f, 0.65f, 0.85f}) {
        const Path line = weaving_line(spacing_m, widths * *test.car.body.width_m);
        const float planned_mps = Plan::create(line, *skill)->speed_mps(line.find({0, 0}, 0).distance_m);
        for (const float share : {1.04f, 1.0f, 0.95f, 0.9f, 0.83f, 0.75f, 0.65f, 0.5f}) {
            const SpeedLimit limit{.speed_mps = share * planned_mps};
            const Result<Plan> plan = Plan::create(line, *skill, {&limit, 1});
            if (!plan) continue;
            heat.enter(test, {.position_m = line.at(0).position_m, .speed_mps = limit.speed_mps},
                       Weaving(test, *plan));
        }
    }
}

void enter_wall(Heat& heat, Measurement& test) {
    const Point2 wall_m = heat.wall();
    const float speed_mps = 0.6f * test.test_speed_mps;
    const float width_m = *test.car.body.width_m;
    const double lane_y_m = wall_m.y + 1.5 * width_m;
    const std::vector<Point2> lane_m{{wall_m.x - 100, lane_y_m}, {wall_m.x + 1000, lane_y_m}};
    const Result<Plan> lane =
        Plan::create(*Path::open(lane_m), test.car, {.model = test.model, .speed_limit_mps = speed_mps});

    // The nearest corner starts a second from the wall.
    const Vec2 way = direction_of(Glancing::angle_rad);
    const float off_m = (footprint_size_m(test.car).x / 2 + speed_mps) * way.y + width_m / 2 * way.x;
    heat.enter(test,
               {.position_m = {wall_m.x, wall_m.y + off_m},
                .heading_rad = -Glancing::angle_rad,
                .speed_mps = speed_mps},
               Glancing(test, wall_m, speed_mps, lane ? std::optional(*lane) : std::nullopt));
}

}  // namespace camber::proving
