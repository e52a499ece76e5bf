#include "camber/ground.h"

#include "base/message.h"
#include "camber/track.h"
#include "camber/vehicle.h"
#include "ground/terrain.h"
#include "math/float_mode.h"

namespace camber {

Status check(const Surface& surface) {
    return check_ranges({{"the surface's friction", surface.friction, 0, 10},
                         {"the surface's drag_per_s", surface.drag_per_s, 0, 100}});
}

Result<Ground> Ground::plane(const Plane& plane) {
    constexpr float steepest_rad = 80.001f * pi / 180;
    const Status shape =
        check_ranges({{"the plane's slope_rad", plane.slope_rad, -steepest_rad, steepest_rad},
                      {"the plane's height_m", plane.height_m, -max_coordinate_m, max_coordinate_m}});
    if (!shape) return shape.error();
    if (const Status surface = check(plane.surface); !surface) return surface.error();

    const StandardFloatMode float_mode;
    const Vec2 uphill = direction_of(plane.slope_rad);
    Ground ground;
    ground.plane_ = plane;
    ground.normal_ = {-uphill.y, 0, uphill.x};
    return ground;
}

Result<Ground> Ground::track(const Track& track, Surface road, Surface grass) {
    if (const Status surface = check(road); !surface) return surface.error();
    Result<Ground> ground = plane({.surface = grass});
    if (ground) {
        ground->track_ = std::make_shared<const Track>(track);
        ground->road_ = road;
    }
    return ground;
}

GroundSample Ground::sample(Point2 at_m, std::optional<double> below_m) const {
    const StandardFloatMode float_mode;
    return Terrain(*this).sample(at_m, below_m);
}

bool Ground::operator==(const Ground& other) const {
    if (relief_ || other.relief_) return relief_ && other.relief_ && relief_->digest == other.relief_->digest;
    const bool same_track = track_ == other.track_ || (track_ && other.track_ && *track_ == *other.track_);
    return plane_ == other.plane_ && road_ == other.road_ && same_track;
}

}  // namespace camber
