#pragma once

#include <cstdint>
#include <span>

#include "camber/scenery.h"
#include "camber/vehicle.h"

// What happened during a step. Each list is in the order of the vehicles' ids, and then of time.

namespace camber {

enum class Obstacle { vehicle, wall, ground, barrier };

/// A hull struck something. Leaning or scraping along raises none, and two vehicles raise one between them.
struct ContactEvent {
    VehicleId vehicle{};
    std::uint64_t tag = 0;
    Obstacle other = Obstacle::vehicle;
    VehicleId other_vehicle{};    ///< If it was one.
    std::uint64_t other_tag = 0;  ///< Of that vehicle, wall or surface.
    Point3 point_m{};
    Vec3 normal{};         ///< The way that `vehicle` was pushed.
    float impulse_ns = 0;  ///< Along the normal, with the bounce.
};

/// A wheel touched the ground after all had been off it for at least `shortest_jump_s`.
struct LandingEvent {
    VehicleId vehicle{};
    std::uint64_t tag = 0;
    float air_time_s = 0;
    float speed_mps = 0;  ///< Toward the ground.
};

inline constexpr float shortest_jump_s = 0.1f;

/// The gearbox of a `full` or `planar` car began a shift.
struct ShiftEvent {
    VehicleId vehicle{};
    std::uint64_t tag = 0;
    int from_gear = 0;
    int to_gear = 0;
};

/// A vehicle's center of mass entered or left a sensor. Removing either one counts as leaving.
struct SensorEvent {
    VehicleId vehicle{};
    std::uint64_t tag = 0;
    SensorId sensor{};
    std::uint64_t sensor_tag = 0;
    bool entered = false;
};

/// What makes a host's body useless to its vehicle.
enum class BodyFault {
    none,
    destroyed,
    not_dynamic,   ///< It has been made static or kinematic.
    no_mass,       ///< It has no mass or no inertia, or its rotation is locked.
    out_of_range,  ///< Its motion is not finite, or it is beyond `max_coordinate_m`.
};

/// A vehicle was removed, because of what had become of its body in a host.
struct LossEvent {
    VehicleId vehicle{};
    std::uint64_t tag = 0;
    BodyFault fault = BodyFault::none;
};

/// The lists last until the next step.
struct Events {
    std::span<const ContactEvent> contacts{};
    std::span<const LandingEvent> landings{};
    std::span<const ShiftEvent> shifts{};
    std::span<const SensorEvent> sensors{};
    std::span<const LossEvent> losses{};
};

}  // namespace camber
