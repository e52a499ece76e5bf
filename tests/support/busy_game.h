#pragma once

#include <functional>
#include <vector>

#include "camber/world.h"

namespace camber::test {

/// Does to a world all that a game can, between its steps: the same on every platform.
class BusyGame {
public:
    static constexpr int frames = 150;
    static constexpr float dt_s = 1.0f / 30;

    /// A vehicle of each model, in two ranks that charge each other, and a parked one that falls asleep.
    explicit BusyGame(const Ground& ground = {}, const ParallelFor& parallel_for = {})
        : world(*World::create({.ground = ground, .parallel_for = parallel_for})) {
        for (const Model model : all_models()) {
            const int place = static_cast<int>(cars.size());
            const bool returns = place % 2 == 1;
            const int lane = place / 2;
            cars.push_back(
                *world.spawn({.mass_kg = 1000 + 100.0f * place, .drive = static_cast<Drive>(place % 3)},
                             {.model = model,
                              .position_m = {returns ? 12.0 : -12.0, 3.0 * lane},
                              .heading_rad = returns ? pi : 0,
                              .speed_mps = 8,
                              .tag = cars.size()}));
        }
        parked_ = *world.spawn({}, {.position_m = {0, -40}});
        wall_ = *world.add_wall({{20, -10}, {20, 30}, 0.3f, 0.2f, 5});
        world.add_zone({{{-5, -5}, {5, -5}, {5, 20}, {-5, 20}}, {.friction = 0.3f, .tag = 9}}).value();
        sensor_ = *world.add_sensor({{{-8, -5}, {8, -5}, {8, 20}, {-8, 20}}, 7});
        platform_ = *world.add_platform(
            {.pose = {{0, 60, 0}}, .velocity_mps = {1, 0, 0}, .angular_velocity_radps = {0, 0, 0.3f}});
        world.spawn({}, {.position_m = {1, 60}}).value();
    }

    /// All but the step.
    void act(int frame) {
        for (const VehicleId id : cars) {
            const float steer = static_cast<float>((frame / 20 + static_cast<int>(id.index)) % 3 - 1) / 8;
            if (world.contains(id)) world.set_controls(id, {.throttle = 0.5f, .steer = steer}).value();
        }
        if (frame % 5 == 0) meddle(static_cast<std::size_t>(frame / 5));
    }

    World world;
    std::vector<VehicleId> cars;

private:
    void meddle(std::size_t turn) {
        const VehicleId full = cars[static_cast<std::size_t>(Model::full)];
        const std::vector<std::function<void()>> deeds{
            [&] { world.apply_impulse(full, {.impulse_ns = {0, -3000, 2000}}).value(); },
            [&] { world.apply_force(cars[6], {.force_n = {0, 9000, 0}}).value(); },
            [&] { world.set_multipliers(full, {.power = 2, .rear_grip = 0.5f}).value(); },
            [&] { world.add_load(full, {200, {1, 0.5f, 0}}).value(); },
            [&] { world.set_wheel_controls(full, {.wheel = 1, .brake_torque_nm = 400}).value(); },
            [&] { world.set_grab(cars[3], Grab{.target_m = {0, 0}}).value(); },
            [&] { cars.push_back(*world.spawn({.axles = std::vector<Axle>(3)}, {.position_m = {0, -20}})); },
            [&] { world.set_gravity(cars[7], Vec3{0, 0, -4}).value(); },
            [&] { world.set_gravity({0.5f, 0, -9}).value(); },
            [&] { world.remove(cars[0]).value(); },
            [&] { cars.push_back(*world.clone(cars[8])); },
            [&] { world.set_filter(cars[2], ghost).value(); },
            [&] { world.set_model(cars[4], Model::full).value(); },
            [&] { world.retune(cars[6], {.mass_kg = 700}).value(); },
            [&] { world.save(earlier_); },
            [&] { world.remove_wall(wall_).value(); },
            [&] { world.remove(cars[1]).value(); },
            [&] { world.restore(earlier_).value(); },
            [&] { world.teleport(cars[5], {.position_m = {0.5, -40}}).value(); },
            [&] { world.set_playfield(Playfield{{-30, -45}, {30, 80}}).value(); },
            [&] { world.remove_platform(platform_).value(); },
            [&] { world.remove_sensor(sensor_).value(); },
            [&] { world.set_grab(cars[3], std::nullopt).value(); },
            [&] { world.set_velocity(parked_, {3, 0, 0}).value(); },
            [&] { world.step(0.1f).value(); },
        };
        if (turn >= 1 && turn <= deeds.size()) deeds[turn - 1]();
    }

    VehicleId parked_;
    WallId wall_;
    SensorId sensor_;
    PlatformId platform_;
    Snapshot earlier_;
};

}  // namespace camber::test
