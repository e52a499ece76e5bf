#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "support/rig.h"

// Measurements of the reference car's rigid body.

namespace camber::test {

namespace ref {
inline constexpr double half_length = 2, half_width = 0.9, roof_above_center = 0.8;
inline constexpr double roll_inertia = 450, yaw_inertia = 2028;
}  // namespace ref

/// How far the hull reaches from the world's origin along a unit vector.
inline double hull_reach(const Rig& rig, Point3 direction) {
    const Motion motion = *rig.world.motion(rig.id);
    const float floor_m = *rig.world.car(rig.id)->body.ground_clearance_m - 0.5f;
    double reach = -std::numeric_limits<double>::infinity();
    for (const float x : {-2.0f, 2.0f}) {
        for (const float y : {-0.9f, 0.9f}) {
            for (const float z : {floor_m, 0.8f}) {
                const Point3 at = point_on({motion.position_m, motion.orientation}, {x, y, z});
                reach = std::max(reach, at.x * direction.x + at.y * direction.y + at.z * direction.z);
            }
        }
    }
    return reach;
}

inline double kinetic_energy(const Rig& rig) {
    const Motion motion = *rig.world.motion(rig.id);
    const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
    return (ref::mass * std::pow(length(motion.velocity_mps), 2) + ref::roll_inertia * spin.x * spin.x +
            ref::yaw_inertia * (spin.y * spin.y + spin.z * spin.z)) /
           2;
}

/// The reference car as a brick, which nothing slows but what it hits.
inline Rig sliding_brick(Point2 at_m, float heading_rad, Vec2 velocity_mps, World world = level_world()) {
    Rig rig(reference_car(), {.model = Model::brick, .position_m = at_m, .heading_rad = heading_rad},
            std::move(world));
    rig.world.set_velocity(rig.id, {velocity_mps.x, velocity_mps.y, 0}).value();
    return rig;
}

/// Runs on, and fails if the hull sinks too far below z = 0, or the body ends a step with more energy than it
/// was given.
inline void fall_on_level_ground(Rig& rig, double seconds, double deepest_m) {
    const auto energy = [&] { return kinetic_energy(rig) + ref::mass * ref::g * rig.now().position_m.z; };
    const double given = energy();
    for (long step = std::lround(seconds * rig.rate_hz); step > 0; --step) {
        rig.step({.brake = 1});
        ASSERT_LT(hull_reach(rig, {0, 0, -1}), deepest_m) << rig.world.time_s();
        ASSERT_LT(energy(), given * 1.001) << rig.world.time_s();
    }
}

}  // namespace camber::test
