#pragma once

#include <cmath>
#include <vector>

#include "camber/world.h"

namespace camber::test {

/// The figures of the reference car, for working out what physics expects of it.
namespace ref {
inline constexpr double mass = 1200, wheelbase = 2.6, track = 1.5, height = 0.5;
inline constexpr double radius = 0.3, wheel_inertia = 1, stiffness = 30000, damping = 3000, g = 9.81;
inline constexpr double rolling_mass = mass + 4 * wheel_inertia / (radius * radius);
inline constexpr double wheel_load = mass * g / 4;
inline constexpr double motor_torque = 4000, brake_torque = 8000;
inline constexpr float max_steer = pi / 6;
}  // namespace ref

/// A car with everything switched off that would blur a formula.
inline Car reference_car() {
    return {.name = "Reference",
            .mass_kg = 1200,
            .wheelbase_m = 2.6f,
            .track_m = 1.5f,
            .front_weight_fraction = 0.5f,
            .center_of_mass_height_m = 0.5f,
            .drive = Drive::rear,
            .body = {.length_m = 4,
                     .width_m = 1.8f,
                     .height_m = 1.3f,
                     .inertia_kgm2 = Vec3{450, 2028, 2028},
                     .drag_area_m2 = 0},
            .wheels = {.radius_m = 0.3f, .inertia_kgm2 = 1},
            .suspension = {.stiffness_n_per_m = 30000,
                           .damping_ns_per_m = 3000,
                           .travel_m = 0.3f,
                           .anti_roll_n_per_m = 0},
            .tires = {.friction = 1,
                      .sliding_friction = 1,
                      .load_sensitivity = 0,
                      .cornering_stiffness_per_rad = 20,
                      .rolling_resistance = 0},
            .steering = {.max_angle_rad = ref::max_steer},
            .brakes = {.torque_nm = 8000, .front_fraction = 0.5f},
            .motor = {.torque_nm = 4000},
            .assists = {.abs = 0, .traction_control = 0, .stability_control = 0}};
}

/// The reference car with an engine of one torque at every speed, and four gears.
inline Car geared_car(float torque_nm) {
    Car car = reference_car();
    car.motor = {};
    car.engine = {.redline_rpm = 6500, .torque_curve_nm = {{0, torque_nm}, {6500, torque_nm}}};
    car.gearbox = {.ratios = {3, 2, 1.4f, 1}, .final_drive = 3.5f};
    return car;
}

inline World sloped_world(float slope_rad, float friction = 1) {
    return *World::create(
        {.ground = *Ground::plane({.slope_rad = slope_rad, .surface = {friction}}), .sleep = false});
}

inline World level_world(float friction = 1) { return sloped_world(0, friction); }

inline double distance(Point3 a, Point3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }
inline double length(Vec3 v) { return std::hypot(v.x, v.y, v.z); }

/// One vehicle in a world of its own, which by default is level and has sleep off.
struct Rig {
    explicit Rig(const Car& car = reference_car(), const Spawn& spawn = {}, World its_world = level_world())
        : world(std::move(its_world)), id(*world.spawn(car, spawn)) {}

    void step(const Controls& controls) {
        world.set_controls(id, controls).value();
        world.step(1 / rate_hz).value();
    }

    void drive(const Controls& controls, double seconds) {
        for (long steps = std::lround(seconds * rate_hz); steps > 0; --steps) step(controls);
    }

    [[nodiscard]] Telemetry now() const { return *world.telemetry(id); }
    [[nodiscard]] std::vector<Wheel> wheels() const { return *world.wheels(id); }
    [[nodiscard]] double speed() const { return length(now().velocity_mps); }

    World world;
    VehicleId id;
    float rate_hz = 60;
};

}  // namespace camber::test
