#include "world/contacts/triangle_search.h"

#include <algorithm>

namespace camber {

TriangleSearch::TriangleSearch(const Terrain& terrain, double elapsed_s, const ContactSolver& solver,
                               Overlaps& overlaps)
    : terrain_(terrain),
      solver_(solver),
      body_(solver.body()),
      overlaps_(overlaps),
      near_(terrain, body_, elapsed_s) {
    terrain.platforms().for_each_in(Box::around(body_.position_m()), [&](const Deck& deck) {
        if (deck.holds(body_.position_m())) leave(deck);
    });
}

/// From within a platform, every face is hidden. The way out is by the nearest, but for the underside, which
/// may lie on the ground.
void TriangleSearch::leave(const Deck& deck) {
    Point3 way_out{};
    double least_m = 1e100;
    deck.for_each_facet([&](const Facet& facet) {
        const Point3 front = area_normal(facet.corners_m);
        if (!is_wall(facet.corners_m) && (body_.flat() || front.z < 0)) return;
        const Point3 normal = unit(free_part(front));
        const double depth_m = dot(front, facet.corners_m[0] - body_.position_m()) / dot(front, normal) +
                               body_.extent_m(normal) - dot(normal, body_.hull_center_m());
        if (depth_m >= least_m) return;
        way_out = normal;
        least_m = depth_m;
    });
    overlaps_.add(way_out, least_m);
}

std::optional<Contact> TriangleSearch::first_contact() {
    first_.reset();
    first_rank_ = {2, 0};
    const Sweep sweep = sweep_past(nullptr);
    const Point3& half_m = body_.box_half_m();
    const Point3 turn_rad = abs(sweep.turn_rad);
    const Point3 swing_m{turn_rad.y * half_m.z + turn_rad.z * half_m.y,
                         turn_rad.z * half_m.x + turn_rad.x * half_m.z,
                         turn_rad.x * half_m.y + turn_rad.y * half_m.x};
    const Point3 reach_m = half_m + swing_m + Point3{1, 1, 1} * body_.skin_m();
    near_.for_each_in(Box::around({}, reach_m).joined(Box::around(sweep.move_m, reach_m)),
                      [&](const NearTriangle& triangle) {
                          visit(triangle, triangle.moves() ? sweep_past(triangle.facet.deck) : sweep);
                      });
    return first_;
}

/// The part of a vector that the body is free to move along.
Point3 TriangleSearch::free_part(const Point3& v) const { return {v.x, v.y, body_.flat() ? 0 : v.z}; }

Point3 TriangleSearch::velocity_at(const Deck* deck, const Point3& arm_m) const {
    return deck ? free_part(as<double>(deck->velocity_at(body_.position_m() + arm_m))) : Point3{};
}

Sweep TriangleSearch::sweep_past(const Deck* deck) const {
    const Axes<double>& axes = body_.axes();
    const Point3 center_m = axes.to_world(body_.box_center_m());
    const Point3 velocity_mps = free_part(body_.twist().at(center_m)) - velocity_at(deck, center_m);
    const Point3 spin_radps =
        body_.twist().spin_radps - as<double>(deck ? deck->platform.angular_velocity_radps : Vec3{});
    return {axes.to_local(velocity_mps) * solver_.h_s(), axes.to_local(spin_radps) * solver_.h_s()};
}

/// Whether the hull is deep in any triangle. Only then can it come at a seam from the side.
bool TriangleSearch::is_sunk() {
    if (!sunk_) {
        sunk_ = false;
        near_.for_each_in(Box::around({}, body_.box_half_m()), [&](const NearTriangle& triangle) {
            if (sunk_ == false && triangle.pair.core_hits({}, {})) sunk_ = true;
        });
    }
    return sunk_ == true;
}

bool TriangleSearch::at_seam(const NearTriangle& triangle, const Meeting& meeting) const {
    if (meeting.on == Meeting::On::triangle_face) return false;
    const std::size_t edge = triangle.pair.edge_toward(meeting.normal);
    return is_seam(terrain_.edges_of(triangle.facet), triangle.reversed ? 2 - edge : edge);
}

void TriangleSearch::visit(const NearTriangle& triangle, const Sweep& sweep) {
    constexpr double sine_of_60_degrees = 0.866;
    const BoxAndTriangle& pair = triangle.pair;
    std::optional<Meeting> meeting =
        pair.meeting(sweep, body_.box_center_m() * -1.0, body_.flat() ? sine_of_60_degrees : 2);
    if (!meeting) return;
    if (meeting->share == 0) guard_center(triangle, sweep);
    if (at_seam(triangle, *meeting) && is_sunk()) meeting = pair.on_plane(meeting->share);

    const double freedom = length(free_part(meeting->normal));
    if (freedom < 0.1) return;
    const Point3 own_normal = free_part(meeting->normal) * (1 / freedom);
    const Point3 normal = body_.axes().to_world(own_normal);
    // What only clips the skin is let by: it may be the next piece of what the hull slides along.
    const auto digs_in = [&](const Point3& move_m) {
        return pair.core_hits(own_normal * (-probe_skins * body_.skin_m()), move_m).has_value();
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
                              .other_mps = velocity_at(triangle.facet.deck, arm_m)};
        depth_m = std::max(depth_m, -contact.gap_m);
        if (!solver_.needs(contact)) continue;
        const Rank rank = rank_of(contact, meeting->share);
        if (rank < first_rank_ && digs_in(free_part(sweep.at(at_m)))) choose(contact, rank, triangle.facet);
    }
    if (meeting->share == 0 && overlaps_.counts(depth_m) && digs_in({})) overlaps_.add(normal, depth_m);
}

/// A triangle that is deep in the hull may be pushed out along its plane. Meanwhile the center of mass must
/// not change sides.
void TriangleSearch::guard_center(const NearTriangle& triangle, const Sweep& sweep) {
    const BoxAndTriangle& pair = triangle.pair;
    const Point3 center_m = body_.box_center_m() * -1.0;
    const double gap_m = dot(center_m - pair.corners_m[0], pair.normal) - 2 * body_.skin_m();
    const double freedom = length(free_part(pair.normal));
    const Contact contact{.arm_m = {},
                          .normal = body_.axes().to_world(free_part(pair.normal)) * (1 / freedom),
                          .gap_m = gap_m / freedom,
                          .friction = 0,
                          .restitution = 0,
                          .other = Obstacle::ground,
                          .other_mps = velocity_at(triangle.facet.deck, {})};
    if (!solver_.needs(contact) || !pair.core_hits({}, {})) return;
    const Rank rank = rank_of(contact, 0);
    if (rank < first_rank_ && center_hits(pair, free_part(sweep.at(center_m))))
        choose(contact, rank, triangle.facet);
}

bool TriangleSearch::center_hits(const BoxAndTriangle& pair, const Point3& move_m) const {
    BoxAndTriangle heart = pair;
    heart.half_m = Point3{3, 3, 3} * body_.skin_m();
    return heart.core_hits(body_.box_center_m() * -1.0, move_m).has_value();
}

// It slides along what is in its way, and stays put if that only leads into something else.
Point3 TriangleSearch::safe_part(const Point3& shift_m) {
    if (shift_m == Point3{}) return {};
    const Point3 center_m = body_.box_center_m() * -1.0;
    const Point3 move_m = free_part(sweep_past(nullptr).at(center_m));
    Point3 own_m = body_.axes().to_local(shift_m);
    const Box region =
        Box::around(center_m, Point3{1, 1, 1} * (length(own_m) + length(move_m) + 3 * body_.skin_m()));
    for (const bool may_slide : {true, false}) {
        near_.for_each_in(region, [&](const NearTriangle& triangle) {
            const BoxAndTriangle& pair = triangle.pair;
            const double room_m =
                dot(center_m + move_m - pair.corners_m[0], pair.normal) - 2 * body_.skin_m();
            const double excess_m = -dot(own_m, pair.normal) - std::max(room_m, 0.0);
            if (excess_m <= 1e-6 * body_.skin_m() || !center_hits(pair, own_m + move_m)) return;
            const Point3 away = free_part(pair.normal);
            own_m = may_slide ? own_m + away * (excess_m / dot(away, away)) : Point3{};
        });
    }
    return body_.axes().to_world(own_m);
}

TriangleSearch::Rank TriangleSearch::rank_of(const Contact& contact, double least_share) const {
    const double closing_m = -dot(contact.velocity_mps(body_.twist()), contact.normal) * solver_.h_s();
    return {std::max(contact.gap_m / closing_m, least_share), -closing_m};
}

void TriangleSearch::choose(Contact contact, const Rank& rank, const Facet& facet) {
    const Point3 at_m = body_.position_m() + contact.arm_m;
    const Surface& surface = terrain_.surface_at({at_m.x, at_m.y}, facet.surface, facet.deck != nullptr);
    contact.friction = hull_friction * surface.friction;
    contact.tag = surface.tag;
    first_ = contact;
    first_rank_ = rank;
}

}  // namespace camber
