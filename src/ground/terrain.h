#pragma once

#include "camber/ground.h"

namespace camber {

/// The ground of a world, with the zones that lie on it.
class Terrain {
public:
    explicit Terrain(Ground ground = {}) : ground_(std::move(ground)) {}

    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] Vec3 normal() const { return ground_.normal_; }

    /// How far a point is above the ground, along the normal.
    [[nodiscard]] double distance_m(const Point3& point_m) const {
        const Vec3 n = ground_.normal_;
        return n.x * point_m.x + n.y * point_m.y + n.z * (point_m.z - ground_.plane_.height_m);
    }

    /// The surface if it is the same everywhere, which spares asking for it wheel by wheel; or null.
    [[nodiscard]] const Surface* only_surface() const {
        return ground_.track_ ? nullptr : &ground_.plane_.surface;
    }

    [[nodiscard]] GroundSample sample(Point2 at_m) const { return ground_.sample(at_m); }
    [[nodiscard]] const Surface& surface_at(Point2 at_m) const { return ground_.surface_at(at_m); }

private:
    Ground ground_;
};

Status check(const Surface& surface);

}  // namespace camber
