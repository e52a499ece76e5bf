#pragma once

#include <optional>
#include <vector>

#include "camber/vehicle.h"
#include "ground/terrain.h"
#include "models/rules.h"

// Setting up one vehicle's rows: its constants, its place on the ground, and its running state.

namespace camber {

/// Writes `Rigid` and the model's tuning.
void fit(const Vehicle& vehicle, const Rules& rules, Vec3 gravity_mps2);

[[nodiscard]] Motion motion_of(const BodyState<Lane>& body);

/// A 2D model takes the level part of the motion, and stays on the ground.
void set_motion_of(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, Motion motion);

/// How to stand a vehicle on the ground.
struct Standing {
    Point2 position_m{};
    std::optional<double> z_m{};  ///< Empty is the height at which its springs carry it.
    float heading_rad = 0;
    Vec2 velocity_mps{};  ///< Ahead and to the left, along the ground.
    float yaw_rate_radps = 0;
    std::optional<double> below_m{};  ///< Without a `z_m`, it takes the top layer below this.
};

/// The orientation of a body that lies flat on a plane, with a heading as seen from above.
[[nodiscard]] Quat attitude_on(Vec3 normal, float heading_rad);

/// Stands the body upright, leaning as its springs would.
void stand(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, const Standing& standing);

/// A vehicle as its wheels feel it. On a platform that moves, that is a copy with its speeds over the
/// platform.
class OverGround {
public:
    OverGround(const Vehicle& vehicle, const Terrain& terrain);
    OverGround(const OverGround&) = delete;
    OverGround& operator=(const OverGround&) = delete;

    [[nodiscard]] const Vehicle& vehicle() const { return vehicle_; }

private:
    std::vector<Row> rows_;
    Vehicle vehicle_;
};

/// Sets wheels, gear and springs to go with the body's present pose and motion.
void start(const Vehicle& original, const Rules& rules, const Terrain& terrain, int gear);

}  // namespace camber
