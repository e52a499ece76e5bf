#include "world/contacts/triangle_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "world/contacts/box_triangle.h"

namespace camber {
namespace {

class TriangleSearch {
public:
    TriangleSearch(const Terrain& terrain, double elapsed_s, const ContactSolver& solver, Overlaps& overlaps)
        : terrain_(terrain),
          solver_(solver),
          body_(solver.body()),
          overlaps_(overlaps),
          elapsed_s_(elapsed_s) {}

    std::optional<Contact> run() {
        for_each_near([&](const Triangle& triangle, const BoxAndTriangle& pair) { visit(triangle, pair); });
        return first_;
    }

private:
    /// The earliest is least, and among those that touch already, the fastest.
    using Rank = std::pair<double, double>;

    /// All that the hull can touch in the sub-step.
    [[nodiscard]] Box swept_box() const {
        const auto& [velocity_mps, spin_radps] = body_.twist();
        const double swing_m = norm(spin_radps) * body_.radius_m() * solver_.h_s();
        const Point3 half_move_m = velocity_mps * (solver_.h_s() / 2);
        Point3 reach_m = body_.extents_m(body_.box_half_m()) + sizes_of(half_move_m) +
                         Point3{1, 1, 1} * (swing_m + body_.skin_m());
        if (body_.flat()) reach_m.z += 2 * (reach_m.x + reach_m.y);  // It may lie along any floor.
        return Box::around(body_.position_m() + body_.axes().to_world(body_.box_center_m()) + half_move_m,
                           reach_m);
    }

    template <class Visit>
    void for_each_near(Visit visit) {
        terrain_.for_each_triangle(swept_box(), body_.position_m(), [&](const Triangle& triangle) {
            if (body_.flat() && std::abs(triangle.normal.z) >= least_floor_cosine) return;
            const BoxAndTriangle pair = pair_with(triangle);
            // The far faces of a platform are hidden by the near ones.
            if (triangle.on_platform && dot(pair.corners_m[0] + body_.box_center_m(), pair.normal) > 0)
                return;
            visit(triangle, pair);
        });
    }

    [[nodiscard]] static Point3 velocity_at(const Triangle& triangle, const Point3& arm_m) {
        return as<double>(triangle.velocity_mps) + cross(as<double>(triangle.angular_velocity_radps), arm_m);
    }

    /// The rise of the ground under a 2D body, for each meter along x and y. The body stays level, but it is
    /// the height over that ground that decides what reaches into its hull.
    [[nodiscard]] const Point3& slope() {
        if (!slope_) {
            const std::optional<Layer> layer = terrain_.layer_at(body_.place_m(), body_.position_m());
            const Point3 up = layer ? as<double>(layer->normal) : Point3{};
            slope_ = up.z >= least_floor_cosine ? Point3{-up.x / up.z, -up.y / up.z, 0} : Point3{};
        }
        return *slope_;
    }

    [[nodiscard]] BoxAndTriangle pair_with(const Triangle& triangle) {
        Corners corners_m = triangle.corners_m;
        for (Point3& corner_m : corners_m) {
            if (triangle.on_platform) corner_m = corner_m + velocity_at(triangle, corner_m) * elapsed_s_;
            if (body_.flat()) corner_m.z -= dot(corner_m, slope());
            corner_m = body_.axes().to_local(corner_m) - body_.box_center_m();
        }
        const Point3 front = area_normal(corners_m);
        return {body_.box_half_m(), body_.skin_m(), corners_m, front * (1 / norm(front))};
    }

    /// The part of a vector that the body is free to move along.
    [[nodiscard]] Point3 free_part(const Point3& v) const { return {v.x, v.y, body_.flat() ? 0 : v.z}; }

    [[nodiscard]] Sweep sweep_past(const Triangle& triangle) const {
        const Axes<double>& axes = body_.axes();
        const Point3 center_m = axes.to_world(body_.box_center_m());
        const Point3 velocity_mps = free_part(body_.twist().at(center_m) - velocity_at(triangle, center_m));
        const Point3 spin_radps = body_.twist().spin_radps - as<double>(triangle.angular_velocity_radps);
        return {axes.to_local(velocity_mps) * solver_.h_s(), axes.to_local(spin_radps) * solver_.h_s()};
    }

    /// Whether the hull is deep in any triangle. Only then can it come at a seam from the side.
    [[nodiscard]] bool is_sunk() {
        if (!sunk_) {
            sunk_ = false;
            for_each_near([&](const Triangle& /*triangle*/, const BoxAndTriangle& pair) {
                if (pair.core_hits({}, {})) sunk_ = true;
            });
        }
        return *sunk_;
    }

    void visit(const Triangle& triangle, const BoxAndTriangle& pair) {
        constexpr double sine_of_60_degrees = 0.866;
        const Sweep sweep = sweep_past(triangle);
        std::optional<Meeting> meeting =
            pair.meeting(sweep, body_.box_center_m() * -1.0, body_.flat() ? sine_of_60_degrees : 2);
        if (!meeting) return;
        if (meeting->share == 0) guard_center(triangle, pair, sweep);
        const bool at_seam =
            meeting->on != Meeting::On::triangle_face && triangle.seam[pair.edge_toward(meeting->normal)];
        if (at_seam && is_sunk()) meeting = pair.on_plane(meeting->share);

        const double freedom = norm(free_part(meeting->normal));
        if (freedom < 0.1) return;
        const Point3 own_normal = free_part(meeting->normal) * (1 / freedom);
        const Point3 normal = body_.axes().to_world(own_normal);
        // What only clips the skin is let by: it may be the next piece of what the hull slides along.
        const auto digs_in = [&](const Point3& move_m) {
            return pair.core_hits(own_normal * (-probe_skins * body_.skin_m()), move_m);
        };

        double depth_m = 0;
        const Patch patch = pair.patch(*meeting, sweep);
        for (const auto& [at_m, gap_m] : patch.points()) {
            const Point3 arm_m = free_part(body_.axes().to_world(at_m + body_.box_center_m()));
            const Contact contact{.arm_m = arm_m,
                                  .normal = normal,
                                  .gap_m = gap_m / freedom,
                                  .friction = 0,
                                  .restitution = 0,
                                  .on_face = meeting->on == Meeting::On::box_face,
                                  .other = Obstacle::ground,
                                  .other_mps = free_part(velocity_at(triangle, arm_m))};
            depth_m = std::max(depth_m, -contact.gap_m);
            if (!solver_.needs(contact)) continue;
            const Rank rank = rank_of(contact, meeting->share);
            if (rank < first_rank_ && digs_in(free_part(sweep.at(at_m)))) choose(contact, rank, triangle);
        }
        if (meeting->share == 0 && overlaps_.counts(depth_m) && digs_in({})) overlaps_.add(normal, depth_m);
    }

    /// A triangle that is deep in the hull may be pushed out along its plane. Meanwhile the center of mass
    /// must not change sides.
    void guard_center(const Triangle& triangle, const BoxAndTriangle& pair, const Sweep& sweep) {
        const Point3 center_m = body_.box_center_m() * -1.0;
        const double gap_m = dot(center_m - pair.corners_m[0], pair.normal) - 2 * body_.skin_m();
        const double freedom = norm(free_part(pair.normal));
        const Contact contact{.arm_m = {},
                              .normal = body_.axes().to_world(free_part(pair.normal)) * (1 / freedom),
                              .gap_m = gap_m / freedom,
                              .friction = 0,
                              .restitution = 0,
                              .other = Obstacle::ground,
                              .other_mps = free_part(velocity_at(triangle, {}))};
        if (!solver_.needs(contact) || !pair.core_hits({}, {})) return;
        BoxAndTriangle heart = pair;
        heart.half_m = Point3{3, 3, 3} * body_.skin_m();
        const Rank rank = rank_of(contact, 0);
        if (rank < first_rank_ && heart.core_hits(center_m, free_part(sweep.at(center_m))))
            choose(contact, rank, triangle);
    }

    [[nodiscard]] Rank rank_of(const Contact& contact, double least_share) const {
        const double closing_m = -dot(contact.velocity_mps(body_.twist()), contact.normal) * solver_.h_s();
        return {std::max(contact.gap_m / closing_m, least_share), -closing_m};
    }

    void choose(Contact contact, const Rank& rank, const Triangle& triangle) {
        const Point3 at_m = body_.position_m() + contact.arm_m;
        const Surface& surface =
            terrain_.surface_at({at_m.x, at_m.y}, triangle.surface, triangle.on_platform);
        contact.friction = hull_friction * surface.friction;
        contact.tag = surface.tag;
        first_ = contact;
        first_rank_ = rank;
    }

    const Terrain& terrain_;
    const ContactSolver& solver_;
    const ContactBody& body_;
    Overlaps& overlaps_;
    double elapsed_s_;
    std::optional<Point3> slope_;
    std::optional<bool> sunk_;
    std::optional<Contact> first_;
    Rank first_rank_{2, 0};
};

}  // namespace

std::optional<Contact> first_triangle_contact(const Terrain& terrain, double elapsed_s,
                                              const ContactSolver& solver, Overlaps& overlaps) {
    return TriangleSearch(terrain, elapsed_s, solver, overlaps).run();
}

}  // namespace camber
