#pragma once

#include "camber/geometry.h"
#include "camber/result.h"
#include "camber/telemetry.h"
#include "camber/vehicle.h"

// A world as seen from above, for 2D games: x, y and one angle, counter-clockwise from +x.
// It serves every model. The conversions also serve the bulk calls of `World`.

namespace camber {

class World;

struct Pose2 {
    Point2 position_m{};
    float angle_rad = 0;
};

struct Motion2 {
    Point2 position_m{};  ///< Of the center of mass.
    float angle_rad = 0;
    Vec2 velocity_mps{};
    float spin_radps = 0;
};

/// Acts throughout the next step. Forces add up.
struct Force2 {
    Vec2 force_n{};
    Vec2 at_m{};  ///< From the center of mass.
    float torque_nm = 0;
    Frame frame = Frame::world;
};

/// Changes the velocity at once.
struct Impulse2 {
    Vec2 impulse_ns{};
    Vec2 at_m{};  ///< From the center of mass.
    float angular_nms = 0;
    Frame frame = Frame::world;
};

[[nodiscard]] Pose2 to_2d(const Pose& pose);
[[nodiscard]] Motion2 to_2d(const Motion& motion);
/// Where a wheel is, and the way it points however far it has rolled.
[[nodiscard]] Pose2 to_2d(const Wheel& wheel);

[[nodiscard]] Force to_3d(const Force2& force);
[[nodiscard]] Impulse to_3d(const Impulse2& impulse);

Result<Pose2> pose_2d(const World& world, VehicleId id);
Result<Motion2> motion_2d(const World& world, VehicleId id);

/// As `World::set_motion`. A 3D vehicle keeps its height, roll and pitch, and their rates.
Status set_motion_2d(World& world, VehicleId id, const Motion2& motion);
Status apply_force_2d(World& world, VehicleId id, const Force2& force);
Status apply_impulse_2d(World& world, VehicleId id, const Impulse2& impulse);

}  // namespace camber
