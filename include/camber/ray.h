#pragma once

#include <cstdint>

#include "camber/geometry.h"
#include "camber/vehicle.h"

namespace camber {

/// What a ray can hit. The rest lets it through.
struct RayTargets {
    bool ground = true;
    bool platforms = true;
    bool walls = true;
    bool vehicles = true;  ///< Their hulls. A ray that starts inside a hull passes out of it.
};

struct Ray {
    Point3 from_m{};
    Vec3 direction{0, 0, -1};  ///< Of any length but zero.
    float reach_m = 1000;      ///< 0 to 10⁸.
    RayTargets targets{};
    VehicleId ignored{};
};

enum class HitKind { nothing, ground, platform, wall, vehicle };

struct RayHit {
    HitKind kind = HitKind::nothing;
    float distance_m = 0;   ///< The ray's reach, if it hit nothing.
    Point3 point_m{};       ///< At that distance.
    Vec3 normal{};          ///< On the side that the ray came from.
    std::uint64_t tag = 0;  ///< Of the ground's surface, the platform, the wall or the vehicle.
    VehicleId vehicle{};    ///< If it was one.

    explicit operator bool() const { return kind != HitKind::nothing; }
};

}  // namespace camber
