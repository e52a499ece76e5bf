#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "camber/ground.h"
#include "camber/scenery.h"
#include "ground/atlas.h"
#include "ground/platforms.h"
#include "ground/polygon.h"
#include "ground/relief.h"

namespace camber {

/// A zone, ready to be asked.
struct ZoneShape {
    Polygon outline;
    Surface surface;
    std::vector<Point2> given_m;  ///< The outline, for a snapshot's bytes.

    [[nodiscard]] Area area() const { return outline.area(); }
};

using Zones = Atlas<ZoneShape, ZoneId>;

/// A triangle of the ground or of a platform, as a hull meets it.
struct Triangle {
    std::uint32_t index;  ///< It lasts from step to step.
    Corners corners_m;    ///< From the origin that was asked for; counter-clockwise around the normal.
    Point3 normal;        ///< Toward that origin; but a platform's always points out of it.
    /// Whether the edge from corner k to the next sticks out on the normal's side. If not, it is a seam or
    /// a fold, and only the normal is a true direction to push in.
    std::array<bool, 3> convex;
    std::array<bool, 3> seam;  ///< It sticks out on neither side.
    const Surface* surface;    ///< Before zones: see `Terrain::surface_at`.
    bool on_platform;
    Vec3 velocity_mps;  ///< Of the point at the origin, if it moved with the triangle.
    Vec3 angular_velocity_radps;
};

/// The ground, or a platform, at a place on the map.
struct Layer {
    double height_m;
    Vec3 normal;
    const Surface* surface;
    const Deck* deck;  ///< Null for the ground.
};

/// The ground of a world, with the zones and platforms on it. Its const calls may run on any thread.
///
/// The ground is either an endless plane or triangles. Platforms are triangles too, and stay where they were
/// at the start of a step until its end.
class Terrain {
public:
    explicit Terrain(Ground ground = {}) : ground_(std::move(ground)) {}

    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Relief* relief() const { return ground_.relief_.get(); }
    [[nodiscard]] const Zones& zones() const { return zones_; }
    [[nodiscard]] Zones& zones() { return zones_; }
    [[nodiscard]] const Platforms& platforms() const { return platforms_; }
    [[nodiscard]] Platforms& platforms() { return platforms_; }

    // ---- The plane

    [[nodiscard]] Vec3 normal() const { return ground_.normal_; }

    /// Makes the ground any plane that is not upright.
    void lay_plane(const Point3& point_m, Vec3 normal) {
        ground_ = {};
        ground_.normal_ = normal;
        ground_.plane_.height_m = point_m.z + (normal.x * point_m.x + normal.y * point_m.y) / normal.z;
    }

    /// How far a point is above the plane, along the normal. If there is none, it is out of all reach.
    [[nodiscard]] double distance_m(const Point3& point_m) const {
        const Vec3 n = ground_.normal_;
        return relief() ? 1e15
                        : n.x * point_m.x + n.y * point_m.y + n.z * (point_m.z - ground_.plane_.height_m);
    }

    // ---- Triangles

    [[nodiscard]] bool has_triangles() const { return relief() != nullptr || !platforms_.decks().empty(); }

    /// Calls `visit(triangle)` for each that may overlap a box, in a fixed order: the ground's, and then
    /// those of the platforms that could enter it within 1/20 s.
    template <class Visit>
    void for_each_triangle(const Box& box, const Point3& origin_m, Visit visit) const {
        for_each_facet({&box, 1},
                       [&](std::size_t /*box*/, const Facet& facet) { visit(triangle_of(facet, origin_m)); });
    }

    /// The same with nothing worked out, for up to a block's width of boxes: `visit(i, facet)`.
    template <class Visit>
    void for_each_facet(std::span<const Box> boxes, Visit visit) const {
        if (relief()) relief()->with_shape([&](const auto& shape) { shape.for_each_facet(boxes, visit); });
        for (const Deck& deck : platforms_.decks()) {
            for (std::size_t i = 0; i < boxes.size(); ++i) {
                if (deck.reach.overlaps(boxes[i]))
                    deck.for_each_facet([&](const Facet& facet) { visit(i, facet); });
            }
        }
    }

    // ---- Layers

    /// The highest layer at a place that something can reach from a point without rising through it. Where
    /// there is none, it is the lowest that a steep climb would reach. A plane or a heightfield is always
    /// within reach.
    [[nodiscard]] std::optional<Layer> layer_at(Point2 at_m, const Point3& from_m) const;

    [[nodiscard]] GroundSample sample(Point2 at_m, std::optional<double> below_m = {}) const;

    // ---- Surfaces

    /// The ground's surface if it is the same everywhere, which spares asking for it wheel by wheel; or null.
    [[nodiscard]] const Surface* only_surface() const {
        if (ground_.track_ || zones_.size() > 0) return nullptr;
        if (!relief()) return &ground_.plane_.surface;
        return relief()->with_shape([](const auto& shape) {
            return shape.surfaces().size() == 1 ? shape.surfaces().data() : nullptr;
        });
    }

    /// On the plane.
    [[nodiscard]] const Surface& surface_at(Point2 at_m) const;

    /// On a triangle with a surface of its own, or on the plane if that is null. Zones cover every layer of
    /// the ground, and no platform.
    [[nodiscard]] const Surface& surface_at(Point2 at_m, const Surface* own, bool on_platform) const {
        if (own == nullptr) return surface_at(at_m);
        return zones_.size() == 0 || on_platform ? *own : under_zones(at_m, *own);
    }

    /// On the layer that `layer_at` finds.
    [[nodiscard]] const Surface& surface_from(Point2 at_m, const Point3& from_m) const;

private:
    /// That of the latest zone that holds a place, or else `bare`.
    [[nodiscard]] const Surface& under_zones(Point2 at_m, const Surface& bare) const;

    [[nodiscard]] Triangle triangle_of(const Facet& facet, const Point3& origin_m) const;

    Ground ground_;
    Zones zones_;
    Platforms platforms_;
};

Status check(const Surface& surface);

}  // namespace camber
