#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "camber/host.h"

// What adapters for 2D engines share.

namespace camber::flat {

/// From the cosine and sine of a heading. It is not of unit length, which `HostBody` allows.
[[nodiscard]] inline Quat orientation_of(float cosine, float sine) {
    return cosine < 0 ? Quat{0, 0, 1 - cosine, sine} : Quat{0, 0, sine, 1 + cosine};
}

struct Placing {
    Vec2 origin_m;
    float angle_rad;
};

/// Where a body's origin is, given the pose of its center of mass.
[[nodiscard]] inline Placing placing_of(const Pose& center, const Chassis& chassis) {
    const float angle_rad = to_angles(center.orientation).yaw_rad;
    const Vec3 inward_m = chassis.center_of_mass_m;
    const Point3 origin_m =
        point_on({center.position_m, to_quat({.yaw_rad = angle_rad})}, {-inward_m.x, -inward_m.y, 0});
    return {{static_cast<float>(origin_m.x), static_cast<float>(origin_m.y)}, angle_rad};
}

/// With this, the engine comes near the car's mass whenever it works that out afresh.
[[nodiscard]] inline float hull_density_kg_per_m2(const Chassis& chassis) {
    return chassis.mass_kg / (4 * chassis.hull_half_size_m.x * chassis.hull_half_size_m.y);
}

[[nodiscard]] inline bool has_mass_of(const Chassis& chassis, float mass_kg, float inertia_kgm2) {
    return mass_kg == chassis.mass_kg &&
           std::abs(inertia_kgm2 - chassis.inertia_kgm2.z) < 0.01f * inertia_kgm2;
}

[[nodiscard]] inline Vec2 place_of(const WheelQuery& query) {
    return {static_cast<float>(query.from_m.x), static_cast<float>(query.from_m.y)};
}

/// The ground under one vehicle's wheels: level road at z = 0, which the engine's sensors paint over.
class Floor {
public:
    Floor(std::span<const WheelQuery> queries, std::span<WheelGround> answers, const Surface& bare)
        : queries_(queries), answers_(answers), low_m_(place_of(queries[0])), high_m_(low_m_) {
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const Vec2 at_m = place_of(queries[i]);
            answers[i] = {.found = true, .point_m = {at_m.x, at_m.y, 0}, .surface = bare};
            low_m_ = {std::min(low_m_.x, at_m.x), std::min(low_m_.y, at_m.y)};
            high_m_ = {std::max(high_m_.x, at_m.x), std::max(high_m_.y, at_m.y)};
        }
    }

    // The corners of a box around the wheels.
    [[nodiscard]] Vec2 low_m() const { return low_m_; }
    [[nodiscard]] Vec2 high_m() const { return high_m_; }

    /// Where sensors overlap, the highest tag wins.
    template <class Contains, class VelocityAt>
    void paint(const Surface& surface, bool movable, Contains contains, VelocityAt velocity_at) {
        for (std::size_t i = 0; i < queries_.size(); ++i) {
            WheelGround& ground = answers_[i];
            const bool is_painted = ground.body != 0;
            if ((is_painted && ground.surface.tag > surface.tag) || !contains(place_of(queries_[i])))
                continue;
            const auto velocity_mps = velocity_at(place_of(queries_[i]));
            ground.movable = movable;
            ground.velocity_mps = {velocity_mps.x, velocity_mps.y, 0};
            ground.surface = surface;
            ground.body = 1;
        }
    }

private:
    std::span<const WheelQuery> queries_;
    std::span<WheelGround> answers_;
    Vec2 low_m_, high_m_;
};

}  // namespace camber::flat
