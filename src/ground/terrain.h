#pragma once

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

/// The ground, or a platform, at a place on the map.
struct Layer {
    double height_m;
    Vec3 normal;
    const Surface* surface;
    const Deck* deck;  ///< Null for the ground.
};

/// The plane that a 2D vehicle follows through a step.
struct Course {
    Layer layer;
    float distance_m;  ///< Of the center of mass from it.
    /// The ground ahead steps up or down. Whether the vehicle gets there is known only after the step.
    bool breaks;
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

    /// Calls `visit(i, facet)` for each that may overlap box i, of up to a block's width of boxes. The order
    /// is fixed: the ground's, and then those of the platforms that could enter the box within 1/20 s.
    template <class Visit>
    void for_each_facet(std::span<const Box> boxes, Visit visit) const {
        if (relief()) relief()->with_shape([&](const auto& shape) { shape.for_each_facet(boxes, visit); });
        if (platforms_.decks().empty()) return;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            platforms_.for_each_in(boxes[i], [&](const Deck& deck) {
                deck.for_each_facet([&](const Facet& facet) { visit(i, facet); });
            });
        }
    }

    /// Calls `visit(facet)` for those in a box that a hull can run into. For a 2D one, they are the walls.
    template <class Visit>
    void for_each_obstacle(const Box& box, bool flat, Visit visit) const {
        if (!flat) {
            for_each_facet({&box, 1}, [&](std::size_t /*box*/, const Facet& facet) { visit(facet); });
            return;
        }
        if (relief()) relief()->with_shape([&](const auto& shape) { shape.for_each_wall(box, visit); });
        platforms_.for_each_in(box, [&](const Deck& deck) {
            deck.for_each_facet([&](const Facet& facet) {
                if (is_wall(facet.corners_m)) visit(facet);
            });
        });
    }

    [[nodiscard]] EdgeFlags edges_of(const Facet& facet) const;

    // ---- Layers

    /// The highest layer at a place that something can reach from a point without rising through it. Where
    /// there is none, it is the lowest that a steep climb would reach. A plane or a heightfield is always
    /// within reach.
    [[nodiscard]] std::optional<Layer> layer_at(Point2 at_m, const Point3& from_m) const;

    /// The layer that it is bound for, if that runs on from where it stands. Or else the one that it stands
    /// on, and with none, a level one.
    [[nodiscard]] Course course_from(const Point3& center_m, Vec2 travel_m, float ride_height_m) const;

    /// The course along the layer at a place, if that is a floor and passes under the vehicle's wheels.
    [[nodiscard]] std::optional<Course> course_over(Point2 at_m, const Point3& center_m,
                                                    float ride_height_m) const;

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

    Ground ground_;
    Zones zones_;
    Platforms platforms_;
};

Status check(const Surface& surface);

}  // namespace camber
