#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "camber/ground.h"
#include "camber/vehicle.h"

// What can be added to a world, and removed, while it runs.

namespace camber {

inline constexpr std::size_t max_walls = 1'000'000;
inline constexpr std::size_t max_zones = 1'000'000;
inline constexpr std::size_t max_zone_points = 1'000'000;
inline constexpr std::size_t max_platforms = 1'000;

/// Upright, of any height, without thickness, and solid from both sides.
struct Wall {
    Point2 from_m{};
    Point2 to_m{};
    float friction = 0;     ///< 0 to 10.
    float restitution = 0;  ///< 0 to 1.
    std::uint64_t tag = 0;
};

/// A patch of ground with a surface of its own. Where zones overlap, the latest wins.
struct Zone {
    std::vector<Point2> outline_m{};  ///< A polygon, convex or not, in either winding.
    Surface surface{};
};

/// A box to drive on. It moves at its velocities whatever it meets, and carries what stands on it.
struct Platform {
    Pose pose{};                    ///< Of its center.
    Vec3 size_m{10, 10, 0.2f};      ///< 1 mm to 100 km.
    Vec3 velocity_mps{};            ///< In world axes.
    Vec3 angular_velocity_radps{};  ///< In world axes, about its center.
    Surface surface{};
    std::uint64_t tag = 0;
};

/// A region that tells, by events, when a vehicle enters and leaves it: a checkpoint, a pit, a pickup.
struct Sensor {
    std::vector<Point2> outline_m{};  ///< As for a zone, and of any height.
    std::uint64_t tag = 0;
};

/// A rectangle with frictionless edges that keeps vehicles inside.
struct Playfield {
    Point2 min_m{};
    Point2 max_m{};
    float restitution = 0.5f;  ///< 0 to 1.
    bool operator==(const Playfield&) const = default;
};

/// A pointer that holds a point of a vehicle and drags it by a spring.
struct Grab {
    Vec3 at_m{};                 ///< The point held: in body axes, from the center of mass; within 100 m.
    Point2 target_m{};           ///< Where the pointer is.
    float frequency_hz = 2;      ///< Of the vehicle's mass on the spring; 0 to 10⁶.
    float damping_ratio = 0.7f;  ///< 0 to 100; 1 arrives without overshoot.
};

using WallId = Id<struct WallKind>;
using ZoneId = Id<struct ZoneKind>;
using PlatformId = Id<struct PlatformKind>;
using SensorId = Id<struct SensorKind>;

}  // namespace camber
