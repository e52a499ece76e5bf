#include "world/contacts/box_triangle.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include "math/scalar.h"

namespace camber {
namespace {

using On = Meeting::On;

double extent_m(const Point3& half_m, const Point3& axis) { return dot(abs(axis), half_m); }

double support_m(const Corners& corners_m, const Point3& axis) {
    return std::max({dot(corners_m[0], axis), dot(corners_m[1], axis), dot(corners_m[2], axis)});
}

/// Asks `test(axis, on)` of each unit vector that could part the two, until it fails.
template <class Test>
bool on_every_axis(const BoxAndTriangle& pair, Test test) {
    constexpr std::array<Point3, 3> box_axes{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}};
    if (!test(pair.normal, On::triangle_face)) return false;
    if (!std::ranges::all_of(box_axes, [&](const Point3& axis) { return test(axis, On::box_face); }))
        return false;
    for (std::size_t k = 0; k < 3; ++k) {
        const Point3 edge_m = pair.corners_m[(k + 1) % 3] - pair.corners_m[k];
        for (const Point3& axis : box_axes) {
            const Point3 across_m = cross(edge_m, axis);
            const bool parallel = dot(across_m, across_m) <= 1e-8 * dot(edge_m, edge_m);
            if (!parallel && !test(unit(across_m), On::edges)) return false;
        }
    }
    return true;
}

/// The same vector with its parts passed around: once makes z of x, and twice makes it of y.
Point3 cycled(const Point3& v, int times) {
    if (times == 1) return {v.y, v.z, v.x};
    return times == 2 ? Point3{v.z, v.x, v.y} : v;
}

/// How many of those make the largest part z.
int turns_to_largest(const Point3& v) {
    const Point3 size = abs(v);
    if (size.z >= std::max(size.x, size.y)) return 0;
    return size.x >= size.y ? 1 : 2;
}

/// Faces win ties, so that the answer does not flicker.
double handicap_skins(On on) {
    if (on == On::triangle_face) return 0;
    return on == On::box_face ? 0.1 : 0.5;
}

/// A triangle, cut by up to four planes.
struct Outline {
    std::array<Point3, 8> corners;
    std::size_t size = 0;

    void add(const Point3& corner) {
        if (size < corners.size()) corners[size++] = corner;
    }

    /// The part that is at most `limit` along a direction.
    [[nodiscard]] Outline clipped(const Point3& direction, double limit) const {
        Outline part;
        for (std::size_t i = 0; i < size; ++i) {
            const Point3& from = corners[i];
            const Point3& to = corners[(i + 1) % size];
            const double from_beyond = dot(from, direction) - limit;
            const double to_beyond = dot(to, direction) - limit;
            if (from_beyond <= 0) part.add(from);
            if ((from_beyond <= 0) != (to_beyond <= 0))
                part.add(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
        }
        return part;
    }
};

}  // namespace

Point3 Sweep::at(const Point3& point_m) const { return move_m + cross(turn_rad, point_m); }

// Of the axes that part them now, the one that closes last is where they meet. If none does, the one of
// least overlap is the way out.
std::optional<Meeting> BoxAndTriangle::meeting(const Sweep& sweep, const Point3& inside_m,
                                               double most_z) const {
    const double radius_m = length(half_m);
    Meeting best = on_plane(0);
    double best_lateness = -std::numeric_limits<double>::infinity();
    double share = 0;
    const auto closes = [&](const Point3& axis, On on, double swing_m) {
        const double top_m = support_m(corners_m, axis);
        const double gap_m = -extent_m(half_m, axis) - top_m;
        const double closing_m = swing_m - dot(sweep.move_m, axis);
        if (gap_m > std::max(closing_m, 0.0)) return false;
        if (gap_m > 0) share = std::max(share, gap_m / closing_m);
        const bool allowed = std::abs(axis.z) <= most_z && (gap_m >= 0 || dot(inside_m, axis) >= top_m);
        if (!allowed && on != On::triangle_face) return true;
        const double lead_m = gap_m - skin_m * handicap_skins(on);
        const double lateness = lead_m > 0 ? lead_m / closing_m : lead_m;
        if (lateness > best_lateness) best = {on, axis, gap_m, 0};
        best_lateness = std::max(best_lateness, lateness);
        return true;
    };
    const bool meet = on_every_axis(*this, [&](const Point3& axis, On on) {
        const double swing_m = length(cross(sweep.turn_rad, axis)) * radius_m;
        return closes(axis, on, swing_m) && (on == On::triangle_face || closes(axis * -1.0, on, swing_m));
    });
    if (!meet) return {};

    // A box that is still on one side of the plane slides onto the triangle, and does not strike its rim.
    const Point3 normal_then = normal - cross(sweep.turn_rad, normal) * share;
    const double gap_then_m =
        dot(sweep.move_m * share - corners_m[0], normal) - extent_m(half_m, normal_then);
    if (gap_then_m > -skin_m) return on_plane(share);
    best.share = share;
    return best;
}

Meeting BoxAndTriangle::on_plane(double share) const {
    return {On::triangle_face, normal, -extent_m(half_m, normal) - dot(corners_m[0], normal), share};
}

// The triangle's shadow along the normal, on the face that looks most nearly at it, when they meet.
Patch BoxAndTriangle::patch(const Meeting& meeting, const Sweep& sweep) const {
    const int turns = turns_to_largest(meeting.normal);
    const Point3 light = cycled(meeting.normal, turns);
    const Point3 own_half_m = cycled(half_m, turns);
    const double face_m = light.z > 0 ? -own_half_m.z : own_half_m.z;

    Outline shadow;  // Its z is how far along the normal the triangle is there.
    for (const Point3& corner_m : corners_m) {
        const Point3 from_m = cycled(corner_m - sweep.move_m * meeting.share, turns);
        const Point3 on_face_m = from_m + light * ((face_m - from_m.z) / light.z);
        shadow.add({on_face_m.x, on_face_m.y, dot(corner_m, meeting.normal)});
    }
    // They may meet at the very rim of the face, which has also turned by then.
    const double rim_m = 2 * skin_m + length(sweep.turn_rad) * length(half_m) * meeting.share;
    for (const Point3& side : {Point3{1, 0, 0}, Point3{-1, 0, 0}, Point3{0, 1, 0}, Point3{0, -1, 0}})
        shadow = shadow.clipped(side, extent_m(own_half_m, side) + rim_m);

    Patch patch;
    for (const Point3& corner : std::span(shadow.corners).first(shadow.size)) {
        const Point3 at_m{std::clamp(corner.x, -own_half_m.x, own_half_m.x),
                          std::clamp(corner.y, -own_half_m.y, own_half_m.y), face_m};
        patch.storage[patch.size++] = {cycled(at_m, 3 - turns), dot(at_m, light) - corner.z};
    }
    return patch;
}

std::optional<double> BoxAndTriangle::core_hits(const Point3& start_m, const Point3& move_m) const {
    const Point3 core_m = half_m - Point3{1, 1, 1} * (skin_m / 2);
    double first_share = 0;
    double last_share = 1;
    const auto crosses = [&](const Point3& axis) {
        const double gap_m = dot(start_m, axis) - extent_m(core_m, axis) - support_m(corners_m, axis);
        const double closing_m = -dot(move_m, axis);
        if (gap_m > std::max(closing_m, 0.0)) return false;
        if (gap_m > 0) first_share = std::max(first_share, gap_m / closing_m);
        if (closing_m < gap_m && closing_m < 0) last_share = std::min(last_share, gap_m / closing_m);
        return first_share <= last_share;
    };
    const bool hits = on_every_axis(
        *this, [&](const Point3& axis, On /*on*/) { return crosses(axis) && crosses(axis * -1.0); });
    return hits ? std::optional(first_share) : std::nullopt;
}

std::size_t BoxAndTriangle::edge_toward(const Point3& direction) const {
    const std::ptrdiff_t hindmost =
        std::ranges::min_element(corners_m, {}, [&](const Point3& at_m) { return dot(at_m, direction); }) -
        corners_m.begin();
    return static_cast<std::size_t>(hindmost + 1) % 3;
}

}  // namespace camber
