// Seen from above, a hull is a convex outline and a wall is a line. They meet in two ways: a corner of the
// hull comes to the side of the wall, or an edge of the hull comes to an end of the wall. Each is tested
// along its path through the sub-step, so that a near miss is a miss at any speed.
//
// Places here are from the center of mass, in world axes.

#include "world/contacts/wall_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace camber {
namespace {

Point3 left_of(const Point3& direction) { return {-direction.y, direction.x, 0}; }

/// A point's straight path toward a line, over a sub-step in which it crosses.
struct Path {
    double gap_m, closing_m;
    double along_m, sliding_m;

    /// The share of the sub-step after which it is some way past the line.
    [[nodiscard]] double share_at(double depth_m) const { return std::max(gap_m + depth_m, 0.0) / closing_m; }

    /// The earliest is least, and among those that touch already, the fastest.
    [[nodiscard]] std::pair<double, double> rank() const { return {share_at(0), -closing_m}; }

    /// Whether it is between two marks on the line at any time between two shares.
    [[nodiscard]] bool passes(double low_m, double high_m, double first_share, double last_share) const {
        const double first_m = along_m + sliding_m * first_share;
        const double last_m = along_m + sliding_m * last_share;
        return std::max(first_m, last_m) >= low_m && std::min(first_m, last_m) <= high_m;
    }
};

/// The edges of a hull that run along one of its axes, seen from above.
struct Edges {
    std::size_t axis;
    Point3 direction;
    double length_m;
    double extent_m;  ///< Of the hull from its center, square to these edges.
};

/// An end of a wall, and the edges of the hull that it faces.
struct Facing {
    const Edges* edges = nullptr;
    Point3 end_m{};
    Point3 normal{};
    double gap_m = -std::numeric_limits<double>::infinity();
};

struct Ranked {
    Contact contact;
    std::pair<double, double> rank;
};

class WallSearch {
public:
    WallSearch(const Walls& walls, const ContactSolver& solver, Overlaps& overlaps)
        : walls_(walls), solver_(solver), body_(solver.body()), overlaps_(overlaps), skin_m_(body_.skin_m()) {
        for (std::size_t axis = 0; axis < body_.hull_axes_m().size(); ++axis) {
            const Point3 level_m = product(body_.hull_axes_m()[axis], Point3{2, 2, 0});
            const double length_m = length(level_m);
            if (length_m <= 2 * skin_m_) continue;
            const Point3 direction = level_m * (1 / length_m);
            edges_[edge_count_++] = {axis, direction, length_m, body_.extent_m(left_of(direction))};
        }
        swing_m_ = length(body_.twist().spin_radps) * body_.radius_m() * solver.h_s();
    }

    [[nodiscard]] std::optional<Contact> first() const {
        return first_ ? std::optional(first_->contact) : std::nullopt;
    }

    /// All that the hull can touch in the sub-step.
    [[nodiscard]] Area swept_area() const {
        const Point3 half_move_m = body_.twist().velocity_mps * (solver_.h_s() / 2);
        const Point3 center_m = body_.position_m() + body_.hull_center_m() + half_move_m;
        const double x_m = body_.extent_m({1, 0, 0}) + std::abs(half_move_m.x) + swing_m_ + skin_m_;
        const double y_m = body_.extent_m({0, 1, 0}) + std::abs(half_move_m.y) + swing_m_ + skin_m_;
        return {{center_m.x - x_m, center_m.y - y_m}, {center_m.x + x_m, center_m.y + y_m}};
    }

    void visit(const WallLine& wall) {
        const std::array ends_m{relative(wall.from_m), relative(wall.to_m)};
        Point3 normal = left_of(wall.direction);
        const double offset_m = dot(body_.hull_center_m() - ends_m[0], normal);
        if (offset_m < 0) normal = normal * -1.0;
        const double across_m = body_.extent_m(normal) - std::abs(offset_m);
        if (stays_open(normal, -across_m)) return;
        const Facing way_out = widest_gap(ends_m);
        if (stays_open(way_out.normal, way_out.gap_m)) return;

        // Either the hull belongs on one side of the wall, or it is beyond an end, and on both.
        const double overlap_m = std::min(across_m, -way_out.gap_m);
        const bool one_side = across_m < skin_m_ + std::max(overlap_m, 0.0) ||
                              (overlap_m > 0 && !juts_out(way_out.end_m, way_out.normal));
        if (overlap_m > 0) overlaps_.add(one_side ? normal : way_out.normal, one_side ? across_m : overlap_m);

        // Paths say nothing of what is deep inside already. There the deepest points go no deeper.
        const bool deep = overlap_m > skin_m_;
        for (const Point3& corner_m : body_.corners_m()) {
            const double gap_m = dot(corner_m - ends_m[0], normal);
            const double side = one_side || gap_m >= 0 ? 1 : -1;
            try_corner(wall,
                       {corner_m, normal * side, gap_m * side, wall.friction, wall.restitution, false,
                        Obstacle::wall, wall.tag},
                       deep && one_side && gap_m < skin_m_ - across_m);
        }
        for (const Point3& end_m : ends_m) try_end(wall, end_m);
        if (deep && !one_side) try_edges(wall, way_out, true);
    }

private:
    [[nodiscard]] Point3 relative(Point2 at_m) const {
        return {at_m.x - body_.position_m().x, at_m.y - body_.position_m().y, 0};
    }

    [[nodiscard]] bool stays_open(const Point3& normal, double gap_m) const {
        return gap_m > swing_m_ + std::max(-dot(body_.twist().velocity_mps, normal) * solver_.h_s(), 0.0);
    }

    [[nodiscard]] Facing facing_of(const Edges& edges, const Point3& end_m, double side) const {
        const Point3 normal = left_of(edges.direction) * side;
        return {&edges, end_m, normal, dot(body_.hull_center_m() - end_m, normal) - edges.extent_m};
    }

    /// The side of the hull that a whole wall is farthest outside of, or least inside.
    [[nodiscard]] Facing widest_gap(const std::array<Point3, 2>& ends_m) const {
        Facing widest;
        for (const Edges& edges : std::span(edges_).first(edge_count_)) {
            for (const double side : {1.0, -1.0}) {
                const Facing from = facing_of(edges, ends_m[0], side);
                const Facing to = facing_of(edges, ends_m[1], side);
                const Facing& nearer = from.gap_m < to.gap_m ? from : to;
                if (nearer.gap_m > widest.gap_m) widest = nearer;
            }
        }
        return widest;
    }

    /// False for an end from which some wall leads on toward the hull, as at a joint in a chain.
    [[nodiscard]] bool juts_out(const Point3& end_m, const Point3& normal) const {
        constexpr double sine_of_30_degrees = 0.5;
        const Point2 at_m{body_.position_m().x + end_m.x, body_.position_m().y + end_m.y};
        bool sheltered = false;
        walls_.for_each_in(Area::around(at_m, skin_m_), [&](const WallLine& wall, std::uint64_t /*serial*/) {
            const double toward = dot(wall.direction, normal);
            const Point3 leading_m = relative(toward > 0 ? wall.to_m : wall.from_m) - end_m;
            sheltered =
                sheltered || (std::abs(toward) > sine_of_30_degrees && dot(leading_m, normal) > skin_m_ &&
                              wall.squared_distance_m2(at_m) < square(skin_m_));
        });
        return !sheltered;
    }

    [[nodiscard]] Path path_of(const Contact& contact, double along_m, const Point3& onward) const {
        const Point3 move_m = body_.twist().at(contact.arm_m) * solver_.h_s();
        return {contact.gap_m, -dot(move_m, contact.normal), along_m, dot(move_m, onward)};
    }

    /// Whether a path crosses within the length of a line. The skin leaves no crack at a joint.
    [[nodiscard]] bool strikes(const Path& path, double length_m) const {
        return path.passes(0, length_m, path.share_at(0), std::min(path.share_at(2 * skin_m_), 1.0));
    }

    void try_corner(const WallLine& wall, const Contact& contact, bool certain) {
        if (!solver_.needs(contact)) return;
        const Path path =
            path_of(contact, dot(contact.arm_m - relative(wall.from_m), wall.direction), wall.direction);
        if (is_first(path) && (certain || strikes(path, wall.length_m))) first_ = {contact, path.rank()};
    }

    void try_end(const WallLine& wall, const Point3& end_m) {
        for (const Edges& edges : std::span(edges_).first(edge_count_)) {
            const double side = dot(body_.hull_center_m() - end_m, left_of(edges.direction)) < 0 ? -1 : 1;
            const Facing facing = facing_of(edges, end_m, side);
            if (facing.gap_m > -2 * skin_m_) try_edges(wall, facing, false);
        }
    }

    void try_edges(const WallLine& wall, const Facing& facing, bool certain) {
        const Edges& edges = *facing.edges;
        if (stays_open(facing.normal, facing.gap_m)) return;
        for (std::size_t corner = 0; corner < body_.corners_m().size(); ++corner) {
            const Point3& start_m = body_.corners_m()[corner];
            const double gap_m = dot(start_m - facing.end_m, facing.normal);
            const bool starts_an_edge = (corner >> edges.axis & 1U) == 0;
            if (!starts_an_edge || gap_m > facing.gap_m + edges.extent_m) continue;

            const double along_m = dot(facing.end_m - start_m, edges.direction);
            const double share = std::clamp(along_m / edges.length_m, 0.0, 1.0);
            const Point3 arm_m = start_m + body_.hull_axes_m()[edges.axis] * (2 * share);
            const Contact contact{arm_m, facing.normal,  gap_m,   wall.friction, wall.restitution,
                                  true,  Obstacle::wall, wall.tag};
            if (!solver_.needs(contact)) continue;
            const Path path = path_of(contact, along_m, edges.direction * -1.0);
            if (!is_first(path)) continue;
            // An end that would only clip the skin of a corner is let by: it may be the next piece of a
            // wall that the corner slides along.
            const bool digs_in = path.passes(skin_m_, edges.length_m - skin_m_, path.share_at(skin_m_),
                                             path.share_at(2 * skin_m_));
            if (certain ||
                (strikes(path, edges.length_m) && digs_in && juts_out(facing.end_m, facing.normal))) {
                first_ = {contact, path.rank()};
            }
        }
    }

    [[nodiscard]] bool is_first(const Path& path) const { return !first_ || path.rank() < first_->rank; }

    const Walls& walls_;
    const ContactSolver& solver_;
    const ContactBody& body_;
    Overlaps& overlaps_;
    double skin_m_;
    double swing_m_;  ///< The farthest that spin moves a point of the hull.
    std::array<Edges, 3> edges_;
    std::size_t edge_count_ = 0;
    std::optional<Ranked> first_;
};

}  // namespace

std::optional<Contact> first_wall_contact(const Walls& walls, double reach_m, const ContactSolver& solver,
                                          Overlaps& overlaps) {
    const Point2 center_m = solver.body().place_m();
    WallSearch search(walls, solver, overlaps);
    walls.for_each_in(search.swept_area(), [&](const WallLine& wall, std::uint64_t /*serial*/) {
        if (wall.squared_distance_m2(center_m) <= square(reach_m)) search.visit(wall);
    });
    return search.first();
}

}  // namespace camber
