// Ray casts.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/message.h"
#include "math/scalar.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// A ray, which each hit shortens. Of two things equally far, the one offered later counts.
class RayCast {
public:
    explicit RayCast(const Ray& ray) : beam_{ray.from_m, unit(as<double>(ray.direction)), 0, ray.reach_m} {
        const Point3& along = beam_.direction;
        const Point3 across = unit(cross(along, std::abs(along.z) < 0.5 ? Point3{0, 0, 1} : Point3{1, 0, 0}));
        sight_ = {across, cross(along, across), along};
        distance_m_ = ray.reach_m;
    }

    void meet_ground(const Terrain& terrain) {
        if (terrain.relief() == nullptr) {
            const Point3 normal = as<double>(terrain.normal());
            const double distance_m = -terrain.distance_m(beam_.from_m) / dot(normal, beam_.direction);
            if (!within_reach(distance_m)) return;
            const Point3 at_m = beam_.at(distance_m);
            hit(HitKind::ground, distance_m, normal, terrain.surface_at({at_m.x, at_m.y}).tag);
            return;
        }
        terrain.relief()->with_shape([&](const auto& shape) {
            shape.for_each_facet(beam_, [&](const Facet& facet) { meet(terrain, facet); });
        });
    }

    void meet_platforms(const Terrain& terrain) {
        for (const Deck& deck : terrain.platforms().decks()) {
            if (beam_.within(deck.reach, 0).empty()) continue;
            deck.for_each_facet([&](const Facet& facet) { meet(terrain, facet); });
        }
    }

    void meet_walls(const Walls& walls) {
        const auto crossed = [&](const Area& area) {
            const Box column{{area.min_m.x, area.min_m.y, -1e9}, {area.max_m.x, area.max_m.y, 1e9}};
            return !beam_.within(column, tie_m).empty();
        };
        walls.for_each_where(crossed, [&](const WallLine& wall, std::uint64_t /*serial*/) {
            const Point3 normal{-wall.direction.y, wall.direction.x, 0};
            const Point3 start_m{wall.from_m.x - beam_.from_m.x, wall.from_m.y - beam_.from_m.y, 0};
            const double distance_m = dot(normal, start_m) / dot(normal, beam_.direction);
            const double along_m = dot(wall.direction, beam_.direction * distance_m - start_m);
            if (within_reach(distance_m) && along_m >= -tie_m && along_m <= wall.length_m + tie_m) {
                hit(HitKind::wall, distance_m, normal, wall.tag);
            }
        });
    }

    void meet_vehicle(const Roster& roster, VehicleId id) {
        const Common<Lane>& vehicle = roster.common(id);
        const Point3 center_m = as<double>(as<float>(vehicle.rigid.hull_center_m));
        const Point3 half_m = as<double>(as<float>(vehicle.rigid.hull_half_size_m));
        const Point3 from_m = beam_.from_m - position_of(vehicle.body);
        const Point3 aside_m = cross(from_m, beam_.direction);
        const Point3 corner_m = abs(center_m) + half_m;
        if (dot(aside_m, aside_m) > dot(corner_m, corner_m)) return;

        const Axes<double> axes = axes_of(as<double>(orientation_of(vehicle.body)));
        const Beam own{axes.to_local(from_m) - center_m, axes.to_local(beam_.direction), 0, beam_.far_m};
        const Beam inside = own.within(Box::around({}, half_m), 0);
        if (inside.empty() || inside.near_m <= 0) return;
        // Vehicles come in any order, so the nearest must win by however little, and then the later id.
        if (hit_.kind == HitKind::vehicle &&
            std::pair(inside.near_m, hit_.vehicle.index) > std::pair(distance_m_, id.index))
            return;
        // The face that the point lies on is the one that it is least inside of.
        const Point3 at_m = own.at(inside.near_m);
        const Point3 depth_m = half_m - abs(at_m);
        const Point3& side = depth_m.x <= depth_m.y ? axes.forward : axes.left;
        hit(HitKind::vehicle, inside.near_m, depth_m.z < std::min(depth_m.x, depth_m.y) ? axes.up : side,
            roster.tag(id));
        hit_.vehicle = id;
    }

    [[nodiscard]] const Beam& beam() const { return beam_; }

    [[nodiscard]] RayHit result() const {
        RayHit result = hit_;
        result.distance_m = static_cast<float>(distance_m_);
        result.point_m = beam_.at(distance_m_);
        return result;
    }

private:
    [[nodiscard]] bool within_reach(double distance_m) const {
        return distance_m >= 0 && distance_m <= beam_.far_m;
    }

    void hit(HitKind kind, double distance_m, const Point3& normal, std::uint64_t tag) {
        hit_ = {.kind = kind,
                .normal = as<float>(dot(normal, beam_.direction) > 0 ? normal * -1 : normal),
                .tag = tag};
        distance_m_ = distance_m;
        beam_.far_m = distance_m + tie_m;
    }

    void meet(const Terrain& terrain, const Facet& facet) {
        const auto seen = [&](std::size_t corner) {
            return sight_.to_local(facet.corners_m[corner] - beam_.from_m);
        };
        const std::optional<double> distance_m = z_at_axis({seen(0), seen(1), seen(2)});
        if (!distance_m || !within_reach(*distance_m)) return;
        if (*distance_m > distance_m_ - tie_m && facet.index < triangle_) return;
        triangle_ = facet.index;
        const Point3 at_m = beam_.at(*distance_m);
        hit(facet.deck ? HitKind::platform : HitKind::ground, *distance_m, unit(area_normal(facet.corners_m)),
            facet.deck ? facet.deck->platform.tag
                       : terrain.surface_at({at_m.x, at_m.y}, facet.surface, false).tag);
    }

    Beam beam_;
    Axes<double> sight_{};  ///< With z along the ray.
    double distance_m_ = 0;
    std::uint32_t triangle_ = 0;  ///< The index of the last that was hit.
    RayHit hit_;
};

Status check(const Ray& ray) {
    const Point3 from_m = ray.from_m;
    if (Status status = check_place("the ray's from_m", {from_m.x, from_m.y}); !status) return status;
    if (Status status = check_vector("the ray's direction", ray.direction, 1e30); !status) return status;
    if (ray.direction == Vec3{}) return Error{.message = "the ray's direction is zero; point it somewhere"};
    return check_ranges({{"the ray's from_m.z", from_m.z, -max_coordinate_m, max_coordinate_m},
                         {"the ray's reach_m", ray.reach_m, 0, 1e8}});
}

RayHit first_hit(const LinkedWorld& world, const Ray& ray) {
    RayCast cast(ray);
    if (ray.targets.ground) cast.meet_ground(world.scenery.terrain());
    if (ray.targets.platforms) cast.meet_platforms(world.scenery.terrain());
    if (ray.targets.walls) cast.meet_walls(world.scenery.walls());
    if (ray.targets.vehicles) {
        world.hulls.for_each_along(world.roster, cast.beam(), [&](VehicleId id) {
            if (id != ray.ignored) cast.meet_vehicle(world.roster, id);
        });
    }
    return cast.result();
}

}  // namespace

Result<RayHit> World::cast_ray(const Ray& ray) const {
    RayHit hit;
    return result_of(cast_ray(one(ray), one(hit)), hit);
}

Status World::cast_ray(std::span<const Ray> rays, std::span<RayHit> hits) const {
    const StandardFloatMode float_mode;
    if (rays.size() != hits.size()) {
        return Error{.message = "there are " + std::to_string(rays.size()) + " rays and room for " +
                                std::to_string(hits.size()) + " hits; the two must be equal"};
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (const Status status = check(rays[i]); !status) return about_entry(status.error(), i, rays.size());
    }
    const auto seeking = std::ranges::count_if(rays, [](const Ray& ray) { return ray.targets.vehicles; });
    impl_->hulls.expect(impl_->roster, static_cast<std::size_t>(seeking));
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = first_hit(*impl_, rays[i]);
    return {};
}

}  // namespace camber
