#pragma once

#include <vector>

#include "camber/world.h"

namespace camber::test {

/// Does to a world all that a game can, between its steps: the same on every platform.
class BusyGame {
public:
    static constexpr int frames = 150;
    static constexpr float dt_s = 1.0f / 30;

    /// A vehicle of each model, in two ranks that charge each other, and a parked one that falls asleep.
    explicit BusyGame(const Ground& ground = {}) : world(*World::create({.ground = ground})) {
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
        if (frame % 5 == 0) meddle(frame / 5);
    }

    World world;
    std::vector<VehicleId> cars;

private:
    void meddle(int turn) {
        const VehicleId full = cars.back();
        switch (turn) {
            case 1:
                return world.apply_impulse(full, {.impulse_ns = {0, -3000, 2000}}).value();
            case 2:
                return world.apply_force(cars[6], {.force_n = {0, 9000, 0}}).value();
            case 3:
                return world.set_multipliers(full, {.power = 2, .rear_grip = 0.5f}).value();
            case 4:
                return world.add_load(full, {200, {1, 0.5f, 0}}).value();
            case 5:
                return world.set_wheel_controls(full, {.wheel = 1, .brake_torque_nm = 400}).value();
            case 6:
                return world.set_grab(cars[3], Grab{.target_m = {0, 0}}).value();
            case 7:
                return cars.push_back(
                    *world.spawn({.axles = std::vector<Axle>(3)}, {.position_m = {0, -20}}));
            case 8:
                return world.set_gravity(cars[7], Vec3{0, 0, -4}).value();
            case 9:
                return world.set_gravity({0.5f, 0, -9}).value();
            case 10:
                return world.remove(cars[0]).value();
            case 11:
                return cars.push_back(*world.clone(cars[8]));
            case 12:
                return world.set_filter(cars[2], ghost).value();
            case 13:
                return world.set_model(cars[4], Model::full).value();
            case 14:
                return world.retune(cars[6], {.mass_kg = 700}).value();
            case 15:
                return world.save(earlier_);
            case 16:
                return world.remove_wall(wall_).value();
            case 17:
                return world.remove(cars[1]).value();
            case 18:
                return world.restore(earlier_).value();
            case 19:
                return world.teleport(cars[5], {.position_m = {0.5, -40}}).value();
            case 20:
                return world.set_playfield(Playfield{{-30, -45}, {30, 80}}).value();
            case 21:
                return world.remove_platform(platform_).value();
            case 22:
                return world.remove_sensor(sensor_).value();
            case 23:
                return world.set_grab(cars[3], std::nullopt).value();
            case 24:
                return world.set_velocity(parked_, {3, 0, 0}).value();
            case 25:
                return world.step(0.1f).value();
            default:
                return;
        }
    }

    VehicleId parked_;
    WallId wall_;
    SensorId sensor_;
    PlatformId platform_;
    Snapshot earlier_;
};

}  // namespace camber::test
