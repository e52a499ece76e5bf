// The reference car through the same trials in each library. Physics says what each should give.

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "camber_fleet.h"
#include "peers.h"
#include "reports.h"
#include "table.h"

namespace camber::bench {
namespace {

using Library = std::function<std::unique_ptr<Fleet>(const Land&)>;

constexpr Input full_brake{.throttle = 0, .steer_rad = 0, .brake = 1};

void hold(Fleet& fleet, Input input, int time_s) {
    for (int step = 0; step < 60 * time_s; ++step) fleet.drive(input, step_s);
}

/// In a minute, braked on 15°, at some quarter turns from uphill.
double creep_mm(const Library& library, float quarter_turns) {
    const float heading_rad = quarter_turns * std::numbers::pi_v<float> / 2;
    constexpr float slope_rad = std::numbers::pi_v<float> / 12;
    const auto fleet =
        library(Land(GroundKind::plane, {.heading_rad = heading_rad, .speed_mps = 0}, slope_rad));
    hold(*fleet, full_brake, 5);
    const Triple settled_m = fleet->position_m(0);
    hold(*fleet, full_brake, 60);
    return 1000 * length(fleet->position_m(0) - settled_m);
}

/// Ten seconds at half throttle from rest, into a gentle bend.
Triple end_of_bend_m(const Library& library, int rate_hz) {
    const auto fleet = library(Land(GroundKind::plane, {.speed_mps = 0}));
    const float dt_s = 1.0f / static_cast<float>(rate_hz);
    for (int step = 0; step < 10 * rate_hz; ++step) {
        const float time_s = (static_cast<float>(step) + 0.5f) * dt_s;
        fleet->drive({0.5f, 0.03f * std::clamp(time_s / 2 - 1, 0.0f, 1.0f)}, dt_s);
    }
    return fleet->position_m(0);
}

double rate_error_percent(const Library& library, int rate_hz) {
    const Triple fine_m = end_of_bend_m(library, 1920);
    return 100 * length(end_of_bend_m(library, rate_hz) - fine_m) / length(fine_m);
}

double stop_from_100_kmh_m(const Library& library) {
    const auto fleet = library(Land(GroundKind::plane, {.speed_mps = 100 / 3.6f}));
    hold(*fleet, full_brake, 6);
    return fleet->position_m(0).forward;
}

/// The most over any half second of braking in a turn, at three strengths.
double combined_grip_g(const Library& library) {
    constexpr std::size_t window_steps = 30;
    double most_mps2 = 0;
    for (const float brake : {0.3f, 0.6f, 1.0f}) {
        const auto fleet = library(Land(GroundKind::plane, {.speed_mps = 25}));
        std::vector<Triple> velocities_mps;
        for (std::size_t step = 0; step < 5 * window_steps; ++step) {
            fleet->drive({0, 0.1f, step < window_steps ? 0 : brake}, step_s);
            velocities_mps.push_back(fleet->velocity_mps(0));
            if (step < window_steps) continue;
            const Triple change_mps = velocities_mps[step] - velocities_mps[step - window_steps];
            most_mps2 = std::max(most_mps2, 2 * std::hypot(change_mps.forward, change_mps.left));
        }
    }
    return most_mps2 / gravity_mps2;
}

/// The worst vertical jolt at 10 m/s, wherever in a step the wheels arrive.
double curb_jolt_g(const Library& library) {
    constexpr int phases = 8;
    double most_mps2 = 0;
    for (int phase = 0; phase < phases; ++phase) {
        const float start_m = -10 * step_s * static_cast<float>(phase) / phases;
        const auto fleet = library(Land(GroundKind::curb, {.place = {.forward_m = start_m}}));
        for (int step = 0; step < 120; ++step) {
            const double before_mps = fleet->velocity_mps(0).up;
            fleet->drive({0, 0}, step_s);
            most_mps2 = std::max(most_mps2, std::abs(fleet->velocity_mps(0).up - before_mps) / step_s);
        }
    }
    return most_mps2 / gravity_mps2;
}

}  // namespace

void report_accuracy(const Settings& settings) {
    std::vector<Row> rows{{""},
                          {"creep on 15 degrees, mm a minute: facing up"},
                          {"across"},
                          {"down"},
                          {"end of a bend against 1920 Hz, %: 30 Hz"},
                          {"60 Hz"},
                          {"240 Hz"},
                          {"stop from 100 km/h, m (at least 39.3 without drag)"},
                          {"braking in a turn, g (at most 1 without drag)"},
                          {"jolt from a 10 cm curb, g"}};
    const auto add = [&](std::string_view name, const Library& library) {
        rows[0].emplace_back(name);
        auto row = rows.begin();
        for (const double figure : {creep_mm(library, 0), creep_mm(library, 1), creep_mm(library, 2),
                                    rate_error_percent(library, 30), rate_error_percent(library, 60),
                                    rate_error_percent(library, 240), stop_from_100_kmh_m(library),
                                    combined_grip_g(library), curb_jolt_g(library)}) {
            (++row)->push_back(fmt::format("{:.2f}", figure));
        }
    };
    WorldOptions sleepless = settings.options;
    sleepless.sleep = false;
    for (const Model model : settings.chosen_models()) {
        for (const WheelShape shape : {WheelShape::round, WheelShape::ray}) {
            add(fmt::format("{}{}", model_name(model), shape == WheelShape::ray ? ", rays" : ""),
                [&](const Land& land) {
                    CamberScene scene = land_scene(model, sleepless, land);
                    scene.cars[0].wheels.shape = shape;
                    return std::make_unique<CamberFleet>(scene);
                });
        }
    }
    if (settings.peers) {
        add("Jolt, stock", [](const Land& land) { return make_jolt_fleet(JoltSetup::stock, land); });
        add("Jolt, flat", [](const Land& land) { return make_jolt_fleet(JoltSetup::flat, land); });
        add("Jolt, tuned", [](const Land& land) { return make_jolt_fleet(JoltSetup::tuned, land); });
#ifdef CAMBER_BENCH_BULLET
        add("Bullet", make_bullet_fleet);
#endif
    }
    print_table("accuracy: one car, with sleep off", rows);
}

}  // namespace camber::bench
