#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "camber/geometry.h"
#include "camber/vehicle.h"

// What a vehicle tells the game. The channel tables give each number's unit and meaning.

namespace camber {

/// Which assists stepped in during the last step: for the lights on a dashboard.
struct AssistLights {
    bool abs = false;
    bool traction_control = false;
    bool stability_control = false;
    bool counter_steer = false;
    bool drift = false;
    bool air_control = false;
    bool sticking = false;
    bool self_righting = false;
    bool operator==(const AssistLights&) const = default;
};

struct Telemetry {
    Model model = Model::full;
    std::uint64_t tag = 0;
    Point3 position_m{};  ///< Of the center of mass.
    Angles angles{};
    Vec3 velocity_mps{};  ///< In world axes.
    float forward_speed_mps = 0;
    float lateral_speed_mps = 0;
    float yaw_rate_radps = 0;
    Controls controls{};  ///< As last set, after clamping.
    int gear = 0;         ///< -1 is reverse and 0 neutral. A motor has 1 and -1.
    float engine_rpm = 0;
    float engine_load = 0;  ///< The share of its full torque that the engine gives, 0 to 1.
    float air_time_s = 0;   ///< Since a wheel last touched the ground.
    float mass_kg = 0;      ///< With its loads.
    int wheel_count = 0;
    bool asleep = false;
    AssistLights assists{};
};

/// Wheels are numbered front left, front right, the next axle's left, and so on.
struct Wheel {
    Pose pose{};   ///< Of the hub, in the world, steered and rolled. The wheel turns about its y axis.
    Vec3 hub_m{};  ///< The hub in the axes of `World::pose`, for a wheel drawn as a child of the body.
    float radius_m = 0;
    float steer_rad = 0;
    float rolled_rad = 0;  ///< From -π to π; it rises as the wheel rolls forward.
    float spin_radps = 0;
    float compression_m = 0;  ///< Of the suspension, from full droop.

    bool on_ground = false;
    Point3 contact_m{};  ///< Where the tire meets the ground, or on the ground below it.
    Vec3 normal{0, 0, 1};
    std::uint64_t surface_tag = 0;

    float load_n = 0;
    float forward_force_n = 0;
    float side_force_n = 0;    ///< Positive to the left.
    float slip_ratio = 0;      ///< Positive when it drives; -1 is locked.
    float slip_angle_rad = 0;  ///< Positive when the tire slides to its left.
    float skid = 0;            ///< 0 grips, 1 slides outright: for marks, smoke and squeal.
};

/// A number that can be read from a `Telemetry` or a `Wheel`, for logs and plots.
template <class Source>
struct Channel {
    std::string_view name;  ///< With its unit as a suffix: "yaw_rate_radps".
    std::string_view meaning;
    double (*read)(const Source&);
    bool is_double = false;  ///< Otherwise the value is exactly a float.
};

[[nodiscard]] std::span<const Channel<Telemetry>> vehicle_channels();
[[nodiscard]] std::span<const Channel<Wheel>> wheel_channels();

}  // namespace camber
