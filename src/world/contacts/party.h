#pragma once

#include <array>

#include "world/contacts/touch.h"
#include "world/roster.h"

namespace camber {

/// A copy of all that a crash needs of a vehicle. It lasts for one slice of a step.
struct Party {
    Party(const Roster& roster, VehicleId vehicle_id, float dt_s);
    /// Scenery, which cannot move.
    explicit Party(const Point3& position_m) : mover{.position_m = position_m} {}

    Mover mover;
    VehicleId id{};
    Vec3 hull_center_m{};  ///< From the center of mass.
    std::array<Vec3, 3> axes{};
    std::array<float, 3> half_size_m{};
    const Body* figures = nullptr;
    Vec3 checked_mps{};  ///< Its velocity when its surroundings were last looked at.
    Vec3 pressed_n{};    ///< What lasted of its contacts in the last step.
    float radius_m = 0, reach_m = 0;
    bool flat = false, moving = false, asleep = false, placed = false, shaken = false, touched = false;

    /// Gives its vehicle, or a copy of it, a velocity and a spin in world axes.
    void store_speeds(const Screw& speeds, Common<Lane>& vehicle) const;

    [[nodiscard]] Hull hull() const { return {hull_center_m, axes, half_size_m}; }
    /// Half its width, or its length if that is less.
    [[nodiscard]] float size_m() const { return min(half_size_m[0], half_size_m[1]); }
};

}  // namespace camber
