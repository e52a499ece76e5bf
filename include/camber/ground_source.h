#pragma once

#include <cstdint>
#include <span>

#include "camber/ground.h"
#include "camber/vehicle.h"

// Ground that the game keeps itself: voxels, water, or the shapes of a physics engine.

namespace camber {

/// Where one wheel feels for the ground, in world axes.
struct WheelQuery {
    VehicleId vehicle{};
    int wheel = 0;
    Point3 from_m{};  ///< Where the ray, or the middle of the wheel, starts.
    Vec3 down{0, 0, -1};
    Vec3 axle{0, 1, 0};  ///< To the wheel's left.
    float radius_m = 0;  ///< Zero asks for a ray. A ray will do for a round wheel too.
    float reach_m = 0;   ///< To the farthest ground that counts. A round wheel moves its radius less.
};

/// The first ground that a query meets. It serves as a plane for the whole step.
struct WheelGround {
    bool found = false;
    bool movable = false;  ///< It may start to move, so what stands on it keeps asking even at rest.
    Point3 point_m{};
    Vec3 normal{0, 0, 1};
    Vec3 velocity_mps{};  ///< Of the ground at the point.
    /// In 1/kg: the speed along the normal that a unit impulse there gives the point. Zero for ground that
    /// nothing can push.
    float inverse_mass = 0;
    Surface surface{};
    std::uint64_t body = 0;  ///< Yours; a `Reaction` returns it.
};

/// The cosine of the steepest ground, against `WheelQuery::down`. Anything steeper is a wall.
inline constexpr float least_ground_cosine = 0.5f;

class GroundSource {
public:
    /// Answers for all wheels that are awake, on the caller's thread, once for each 1/30 s of a step; and for
    /// one vehicle when it is placed or changed. A vehicle's queries lie together, and the answers start as
    /// not found. One that is not finite, or is a wall, counts as that. It must not call the world.
    virtual void find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) = 0;

protected:
    ~GroundSource() = default;
};

}  // namespace camber
