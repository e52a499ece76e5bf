#include "scene.h"

#include <array>
#include <cstddef>

#include "camber/track.h"

namespace camber::test {
namespace {

constexpr int step_count = 240;
constexpr int steps_between_controls = 20;
constexpr double lane_width_m = 256;
constexpr double far_m = 64 * lane_width_m;

/// Uneven, so that the number of sub-steps varies.
constexpr std::array step_lengths_s{1.0f / 60, 1.0f / 30, 1.0f / 144};

std::vector<Car> kinds_of_car() {
    const Differential limited_slip{.kind = DifferentialKind::limited_slip};
    return {
        {.name = "default"},
        {.name = "engine and limited slip",
         .mass_kg = 1150,
         .drive = Drive::rear,
         .body = {.downforce_area_m2 = 1},
         .tires = {.preset = TirePreset::sport},
         .engine = {.power_w = 250'000},
         .differential = limited_slip},
        {.name = "motor",
         .mass_kg = 2100,
         .drive = Drive::all,
         .motor = {.torque_nm = 6000, .power_w = 300'000},
         .center_differential = limited_slip,
         .assists = {.counter_steer = 1, .air_control = 1, .sticking = 0.5f, .self_righting = 1}},
        {.name = "three axles",
         .mass_kg = 9000,
         .drive = Drive::rear,
         .tires = {.preset = TirePreset::off_road},
         .differential = {.kind = DifferentialKind::locked},
         .assists = {.abs = 0, .traction_control = 0.25f, .stability_control = 0, .drift = 0},
         .axles = {{.position_m = 2.5f}, {.position_m = -1.0f}, {.position_m = -2.25f}}},
    };
}

/// The standard library's distributions differ between its makers, so this uses integers alone.
class ExactDice {
public:
    explicit ExactDice(std::uint32_t seed) : state_(seed) {}

    int below(std::uint32_t limit) {
        state_ = state_ * 1'664'525u + 1'013'904'223u;
        return static_cast<int>((state_ >> 16u) % limit);
    }
    bool one_in(std::uint32_t odds) { return below(odds) == 0; }

    /// From 0 to 1, in 256ths.
    float fraction() { return static_cast<float>(below(257)) / 256; }

private:
    std::uint32_t state_;
};

Controls exact_controls(ExactDice& dice) {
    Controls controls;
    controls.throttle = dice.one_in(8) ? -dice.fraction() : dice.fraction();
    controls.steer = 2 * dice.fraction() - 1;
    if (dice.one_in(5)) controls.brake = dice.fraction();
    if (dice.one_in(8)) controls.handbrake = 1;
    if (dice.one_in(8)) controls.clutch = dice.fraction();
    if (dice.one_in(6)) controls.gear = dice.below(4);
    if (dice.one_in(4)) controls.drift = 1;
    return controls;
}

void add_scenery(World& world) {
    world.add_wall({.from_m = {wall_x_m, -far_m}, .to_m = {wall_x_m, 0}, .friction = 0.25f}).value();
    world
        .add_zone({.outline_m = {{20, 0}, {28, 0}, {28, far_m}, {20, far_m}},
                   .surface = {.friction = 0.25f, .drag_per_s = 0.125f}})
        .value();
}

}  // namespace

Ground make_ground(Course course) {
    if (course == Course::slope) return Ground::plane({.slope_rad = 0.125f}).value();
    const std::array<TrackPoint, 4> corners{{{.position_m = {2, 0}},
                                             {.position_m = {2, far_m}},
                                             {.position_m = {-64, far_m}},
                                             {.position_m = {-64, 0}}}};
    return Ground::track(Track::create(corners).value()).value();
}

std::vector<Actor> cast() {
    const std::span<const Model> models = all_models();
    const std::vector<Car> cars = kinds_of_car();
    std::vector<Actor> actors;

    const auto next_lane_m = [&] { return lane_width_m * static_cast<double>(actors.size() + 1); };
    const auto add_driver = [&](const Car& car, Model model, Model later_model) {
        actors.push_back({.car = car,
                          .spawn = {.model = model, .position_m = {0, next_lane_m()}, .speed_mps = 15},
                          .later_model = later_model,
                          .seed = static_cast<std::uint32_t>(actors.size() + 1)});
    };
    for (std::size_t i = 0; i < models.size(); ++i) {
        for (const Car& car : cars) add_driver(car, models[i], models[i]);
        add_driver(cars[1], models[i], models[(i + 1) % models.size()]);
        actors.push_back({.spawn = {.model = models[i],
                                    .position_m = {0, -next_lane_m()},
                                    .heading_rad = 0.125f,
                                    .speed_mps = 8},
                          .later_model = models[i]});
    }
    return actors;
}

Outcome play(std::span<const Actor> actors, const WorldOptions& options) {
    World world = World::create(options).value();
    add_scenery(world);

    std::vector<VehicleId> ids;
    std::vector<ExactDice> dice;
    for (const Actor& actor : actors) {
        ids.push_back(world.spawn(actor.car, actor.spawn).value());
        // So that each can be compared with itself alone.
        world.set_filter(ids.back(), ghost).value();
        dice.emplace_back(actor.seed);
    }

    const auto direct = [&](std::size_t i, int step) {
        const Actor& actor = actors[i];
        if (step == step_count / 2 && actor.later_model != actor.spawn.model) {
            world.set_model(ids[i], actor.later_model).value();
        }
        world.set_controls(ids[i], actor.seed == 0 ? Controls{.throttle = 1} : exact_controls(dice[i]))
            .value();
    };
    for (int step = 0; step < step_count; ++step) {
        if (step % steps_between_controls == 0) {
            for (std::size_t i = 0; i < actors.size(); ++i) direct(i, step);
        }
        world.step(step_lengths_s[static_cast<std::size_t>(step) % step_lengths_s.size()]).value();
    }

    Outcome outcome{.world_hash = world.hash()};
    for (const VehicleId& id : ids) {
        outcome.actor_hashes.push_back(world.hash({&id, 1}).value());
        outcome.telemetries.push_back(world.telemetry(id).value());
    }
    return outcome;
}

}  // namespace camber::test
