// Acceleration, top speed, braking, coasting and reversing.

#include <algorithm>
#include <cmath>
#include <utility>

#include "maneuvers.h"

namespace camber::proving {
namespace {

/// What a straight run leaves behind.
struct Log {
    std::optional<Timing> end{};
    bool leveled_off = false;  ///< Short of its end.
    float fastest_mps = 0;
    std::vector<Timing> moments{};
    float wheelspin_s = 0;
    float front_locked_s = 0;
    float rear_locked_s = 0;

    [[nodiscard]] Curve speed_over(float Timing::* axis) const {
        Curve curve;
        for (const Timing& moment : moments) curve.push_back({moment.*axis, moment.speed_mps});
        return thinned(curve);
    }
};

enum class Watch { body, wheels };

class Straight {
public:
    Straight(const StraightRun& run, Watch watch, std::function<void(const Log&)> finish)
        : run_(run),
          way_(run.to_mps > run.from_mps ? 1 : -1),
          // A stop is as good as over a little before the speed is exactly zero.
          to_mps_(std::max(run.to_mps, 0.002f * run.from_mps)),
          watch_(watch),
          finish_(std::move(finish)) {}

    std::optional<Controls> operator()(const Cockpit& car) {
        record(car);
        if (watch_ == Watch::wheels) watch_wheels(car);
        constexpr float longest_s = 600;
        if (!log_.end && !log_.leveled_off && !car.has_tipped() && car.time_s < longest_s)
            return run_.controls;
        finish_(log_);
        return std::nullopt;
    }

private:
    void record(const Cockpit& car) {
        const Point3 at_m = car.now.position_m;
        if (!log_.moments.empty()) {
            distance_m_ += std::sqrt((at_m.x - was_at_m_.x) * (at_m.x - was_at_m_.x) +
                                     (at_m.y - was_at_m_.y) * (at_m.y - was_at_m_.y));
        }
        was_at_m_ = at_m;
        // A kinematic car has no speed until it is given throttle.
        const Timing now{car.time_s, static_cast<float>(distance_m_),
                         log_.moments.empty() ? run_.from_mps : car.speed_mps()};
        if (!log_.moments.empty()) log_.end = end_between(log_.moments.back(), now);
        log_.moments.push_back(log_.end.value_or(now));
        log_.fastest_mps = std::max(log_.fastest_mps, now.speed_mps);

        constexpr float patience_s = 5;
        constexpr float least_gain = 3e-4f;
        const bool covers_ground = std::isfinite(run_.distance_m) && now.speed_mps > 0.1f;
        if (covers_ground || way_ * (now.speed_mps - mark_.speed_mps) > least_gain * now.speed_mps + 1e-3f)
            mark_ = now;
        log_.leveled_off = now.time_s - mark_.time_s > patience_s;
    }

    [[nodiscard]] std::optional<Timing> end_between(const Timing& a, const Timing& b) const {
        float share = 2;
        if (way_ * (b.speed_mps - to_mps_) >= 0 && a.speed_mps != b.speed_mps)
            share = (to_mps_ - a.speed_mps) / (b.speed_mps - a.speed_mps);
        if (b.distance_m >= run_.distance_m)
            share = std::min(share, (run_.distance_m - a.distance_m) / (b.distance_m - a.distance_m));
        if (share > 1) return std::nullopt;
        const auto between = [&](float Timing::* member) {
            return a.*member + share * (b.*member - a.*member);
        };
        return Timing{between(&Timing::time_s), between(&Timing::distance_m), between(&Timing::speed_mps)};
    }

    void watch_wheels(const Cockpit& car) {
        // At a crawl, a slip ratio means little.
        if (car.speed_mps() < 0.1f * std::max(run_.from_mps, run_.to_mps)) return;
        const std::vector<Wheel> wheels = car.wheels();
        constexpr float spinning = 0.4f;
        constexpr float locked = -0.8f;
        if (std::ranges::max(wheels, {}, &Wheel::slip_ratio).slip_ratio > spinning)
            log_.wheelspin_s += car.dt_s;
        if (wheels.front().slip_ratio < locked) log_.front_locked_s += car.dt_s;
        if (wheels.back().slip_ratio < locked) log_.rear_locked_s += car.dt_s;
    }

    StraightRun run_;
    float way_;
    float to_mps_;
    Watch watch_;
    std::function<void(const Log&)> finish_;
    Log log_;
    Timing mark_{.speed_mps = run_.from_mps};  ///< When the car last got nearer to the end.
    Point3 was_at_m_{};
    double distance_m_ = 0;
};

void enter(Heat& heat, const Measurement& test, const StraightRun& run, Watch watch,
           std::function<void(const Log&)> finish) {
    heat.enter(test, {.speed_mps = run.from_mps}, Straight(run, watch, std::move(finish)));
}

/// A round speed that a car which is too slow for 100 km/h gets to with some in hand. A car that cannot drive
/// itself is tested with a push.
float slow_test_speed_mps(float top_mps) {
    for (const float kmh : {80.0f, 60.0f, 50.0f, 40.0f, 30.0f, 20.0f, 10.0f, 5.0f, 2.0f, 1.0f}) {
        if (kmh / 3.6f < 0.9f * top_mps) return kmh / 3.6f;
    }
    return 30 / 3.6f;
}

void note_sprint(Measurement& test, const Log& log) {
    test.acceleration.sprint = log.end;
    test.acceleration.wheelspin_s = log.wheelspin_s;
}

StraightRun stop_from(float speed_mps, float pedal = 1) {
    return {.controls = {.brake = pedal}, .from_mps = speed_mps, .to_mps = 0};
}

void note_stop(Braking& braking, const Log& log) {
    if (!log.end) return;
    if (!braking.best_stop || log.end->distance_m < braking.best_stop->distance_m)
        braking.best_stop = log.end;
    if (log.rear_locked_s > log.front_locked_s + 0.3f * log.end->time_s) braking.rear_locks_first = true;
}

/// A car that nothing holds back has no top speed. The world's own limit is not one.
StraightRun flat_out(float throttle) {
    return {.controls = {.throttle = throttle}, .to_mps = max_speed_mps / 2};
}

Figure top_speed_of(const Log& log) {
    if (!log.leveled_off) return std::nullopt;
    return log.fastest_mps;
}

}  // namespace

void enter_run(Heat& heat, const Measurement& test, const StraightRun& run, std::optional<Timing>& result,
               Point2 from_m) {
    heat.enter(test, {.position_m = from_m, .speed_mps = run.from_mps},
               Straight(run, Watch::body, [&result](const Log& log) { result = log.end; }));
}

void enter_sprint_to_100(Heat& heat, Measurement& test) {
    enter(heat, test, {.to_mps = hundred_kmh_mps}, Watch::wheels, [&test](const Log& log) {
        note_sprint(test, log);
        test.test_speed_mps = log.end ? hundred_kmh_mps : slow_test_speed_mps(log.fastest_mps);
    });
}

void enter_slow_sprint(Heat& heat, Measurement& test) {
    if (test.test_speed_mps == hundred_kmh_mps) return;
    enter(heat, test, {.to_mps = test.test_speed_mps}, Watch::wheels,
          [&test](const Log& log) { note_sprint(test, log); });
}

void enter_top_speed(Heat& heat, Measurement& test) {
    enter(heat, test, flat_out(1), Watch::body, [&test](Log log) {
        test.acceleration.top_speed_mps = top_speed_of(log);
        // The last few percent take most of the time, and show nothing.
        const float worth_showing_mps = std::min(0.97f * log.fastest_mps, 5 * hundred_kmh_mps);
        const auto last = std::ranges::find_if(log.moments, [&](const Timing& moment) {
            return moment.speed_mps > worth_showing_mps && moment.time_s > 3;
        });
        log.moments.erase(last, log.moments.end());
        test.acceleration.speed_over_time = log.speed_over(&Timing::time_s);
    });
}

void enter_quarter_mile(Heat& heat, Measurement& test) {
    enter_run(heat, test, {.distance_m = 402.336f}, test.acceleration.quarter_mile);
}

void enter_braking(Heat& heat, Measurement& test) {
    enter(heat, test, stop_from(test.test_speed_mps), Watch::wheels,
          [&braking = test.braking](const Log& log) {
              note_stop(braking, log);
              braking.stop = log.end;
              braking.locks =
                  log.end && std::max(log.front_locked_s, log.rear_locked_s) > 0.4f * log.end->time_s;
              braking.speed_over_distance = log.speed_over(&Timing::distance_m);
          });
}

void enter_gentler_braking(Heat& heat, Measurement& test) {
    for (float pedal = 0.95f; pedal > 0.25f; pedal *= 0.95f) {
        enter(heat, test, stop_from(test.test_speed_mps, pedal), Watch::wheels,
              [&braking = test.braking](const Log& log) { note_stop(braking, log); });
    }
}

void enter_coasting(Heat& heat, Measurement& test) {
    enter(heat, test, {.controls = {}, .from_mps = test.test_speed_mps, .to_mps = test.test_speed_mps / 2},
          Watch::body,
          [&test](const Log& log) { test.coasting = {log.end, log.speed_over(&Timing::time_s)}; });
}

void enter_reversing(Heat& heat, Measurement& test) {
    enter(heat, test, flat_out(-1), Watch::body,
          [&test](const Log& log) { test.reverse_speed_mps = top_speed_of(log); });
}

void enter_snow_straights(Heat& heat, Measurement& test) {
    enter_run(heat, test, {.to_mps = test.test_speed_mps / 2}, test.on_snow.sprint, heat.snowfield());
    enter_run(heat, test, stop_from(test.test_speed_mps / 2), test.on_snow.stop, heat.snowfield());
}

}  // namespace camber::proving
