#pragma once

#include "camber/ground.h"
#include "camber/scenery.h"
#include "ground/atlas.h"
#include "ground/polygon.h"

namespace camber {

/// A zone, ready to be asked.
struct ZoneShape {
    Polygon outline;
    Surface surface;

    [[nodiscard]] Area area() const { return outline.area(); }
};

using Zones = Atlas<ZoneShape, ZoneId>;

/// The ground of a world, with the zones that lie on it.
class Terrain {
public:
    explicit Terrain(Ground ground = {}) : ground_(std::move(ground)) {}

    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Zones& zones() const { return zones_; }
    [[nodiscard]] Zones& zones() { return zones_; }
    [[nodiscard]] Vec3 normal() const { return ground_.normal_; }

    /// How far a point is above the ground, along the normal.
    [[nodiscard]] double distance_m(const Point3& point_m) const {
        const Vec3 n = ground_.normal_;
        return n.x * point_m.x + n.y * point_m.y + n.z * (point_m.z - ground_.plane_.height_m);
    }

    /// The surface if it is the same everywhere, which spares asking for it wheel by wheel; or null.
    [[nodiscard]] const Surface* only_surface() const {
        return ground_.track_ || zones_.size() > 0 ? nullptr : &ground_.plane_.surface;
    }

    [[nodiscard]] GroundSample sample(Point2 at_m) const {
        GroundSample sample = ground_.sample(at_m);
        if (const Surface* surface = zone_surface_at(at_m)) sample.surface = *surface;
        return sample;
    }

    [[nodiscard]] const Surface& surface_at(Point2 at_m) const {
        const Surface* surface = zone_surface_at(at_m);
        return surface ? *surface : ground_.surface_at(at_m);
    }

private:
    /// Of the latest zone that holds a place; or null.
    [[nodiscard]] const Surface* zone_surface_at(Point2 at_m) const {
        const Surface* surface = nullptr;
        std::uint64_t latest = 0;
        zones_.for_each_in({at_m, at_m}, [&](const ZoneShape& zone, std::uint64_t serial) {
            if (serial < latest || !zone.outline.contains(at_m)) return;
            surface = &zone.surface;
            latest = serial;
        });
        return surface;
    }

    Ground ground_;
    Zones zones_;
};

Status check(const Surface& surface);

}  // namespace camber
