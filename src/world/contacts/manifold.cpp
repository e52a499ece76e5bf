#include "world/contacts/manifold.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace camber {
namespace {

HWY_INLINE float extent_m(const Hull& box, Vec3 direction) {
    return abs(dot(box.axes[0], direction)) * box.half_size_m[0] +
           abs(dot(box.axes[1], direction)) * box.half_size_m[1] +
           abs(dot(box.axes[2], direction)) * box.half_size_m[2];
}

/// The separating axis test, swept. Of the axes that part the boxes now, the one that closes last is where
/// they meet; if none parts them, the one of least overlap is the way out.
class AxisSearch {
public:
    static constexpr std::size_t no_axis = 3;

    struct Axis {
        Vec3 normal{};
        float gap_m = -std::numeric_limits<float>::max();
        float closing_m = 0;
        float lateness = -std::numeric_limits<float>::max();
        std::size_t of_first = no_axis, of_second = no_axis;  ///< One is a face; both are crossed edges.
    };

    AxisSearch(const Hull& first, const Hull& second, const Approach& approach)
        : first_(first), second_(second), approach_(approach), apart_m_(second.center_m - first.center_m) {}

    /// Returns false if the boxes stay apart.
    bool run() {
        if (approach_.both_flat())
            return offer_faces<2>() && abs(apart_m_.z) < first_.half_size_m[2] + second_.half_size_m[2];
        if (!offer_faces<3>()) return false;
        // Between boxes that stand nearly parallel, crossed edges can add nothing to the faces.
        if (dot(first_.axes[2], second_.axes[2]) > 0.9995f) return true;

        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) {
                // Two cars on the ground have edges that cross along some face's axis, which has been tried.
                const Vec3 across = cross(first_.axes[i], second_.axes[j]);
                const float sine2 = dot(across, across);
                if (sine2 < 0.01f || is_near_a_face(across, sine2, i, j)) continue;
                const Vec3 axis = across * (1 / sqrt(sine2));
                const Gap gap = gap_along(axis, extent_m(first_, axis) + extent_m(second_, axis));
                if (spare_m(gap) > 0) return false;
                const float late = lateness(gap, 2 * approach_.tie_m);
                if (late > best_.lateness && !crushes(axis * gap.side))
                    best_ = {axis * gap.side, gap.gap_m, gap.closing_m, late, i, j};
            }
        }
        return true;
    }

    [[nodiscard]] const Axis& best() const { return best_; }

private:
    [[nodiscard]] bool is_near_a_face(Vec3 across, float sine2, std::size_t i, std::size_t j) const {
        const auto near = [&](Vec3 axis) {
            const float share = square(dot(across, axis)) / sine2;
            return share > 0.9995f || share < 0.0005f;
        };
        return near(first_.axes[(i + 1) % 3]) || near(second_.axes[(j + 1) % 3]);
    }

    struct Gap {
        float side;  ///< 1 if the axis points from the first box toward the second, and otherwise -1.
        float gap_m, closing_m;
    };

    [[nodiscard]] HWY_INLINE Gap gap_along(Vec3 axis, float extents_m) const {
        const float along_m = dot(apart_m_, axis);
        const float side = std::copysign(1.0f, along_m + 0.0f);  // The sum drops the sign of a zero.
        return {side, abs(along_m) - extents_m, max(-side * dot(approach_.travel_m, axis), 0.0f)};
    }

    [[nodiscard]] HWY_INLINE float spare_m(const Gap& gap) const {
        return gap.gap_m - (gap.closing_m + approach_.slack_m);
    }

    [[nodiscard]] HWY_INLINE float lateness(const Gap& gap, float handicap_m) const {
        const float lead_m = gap.gap_m - handicap_m;
        return min(lead_m, 0.0f) + max(lead_m, 0.0f) / (gap.closing_m + approach_.slack_m);
    }

    [[nodiscard]] bool crushes(Vec3 normal) const {
        return (approach_.second_flat && normal.z > 0.5f) || (approach_.first_flat && normal.z < -0.5f);
    }

    /// Tries the first few axes of each box all at once. In a crowd, a branch for each would be a guess.
    template <std::size_t count>
    HWY_INLINE bool offer_faces() {
        std::array<float, 2 * count> extents_m;
        std::copy_n(first_.half_size_m.begin(), count, extents_m.begin());
        std::copy_n(second_.half_size_m.begin(), count, extents_m.begin() + count);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = 0; j < count; ++j) {
                const float cosine = abs(dot(first_.axes[i], second_.axes[j]));
                extents_m[i] += cosine * second_.half_size_m[j];
                extents_m[count + j] += cosine * first_.half_size_m[i];
            }
        }
        const auto axis = [&](std::size_t k) { return (k < count ? first_ : second_).axes[k % count]; };
        std::array<Gap, 2 * count> gaps;
        float most_spare_m = 0;
        for (std::size_t k = 0; k < gaps.size(); ++k) {
            gaps[k] = gap_along(axis(k), extents_m[k]);
            most_spare_m = max(most_spare_m, spare_m(gaps[k]));
        }
        if (most_spare_m > 0) return false;

        std::size_t last = 0;
        float latest = best_.lateness;
        for (std::size_t k = 0; k < gaps.size(); ++k) {
            if (count == 3 && crushes(axis(k) * gaps[k].side)) continue;
            const float late = lateness(gaps[k], k < count ? 0 : approach_.tie_m / 10);
            last += (k - last) * static_cast<std::size_t>(late > latest);
            latest = max(latest, late);
        }
        const Gap& gap = gaps[last];
        best_ = {axis(last) * gap.side,
                 gap.gap_m,
                 gap.closing_m,
                 latest,
                 last < count ? last : no_axis,
                 last < count ? no_axis : last - count};
        return true;
    }

    const Hull& first_;
    const Hull& second_;
    const Approach& approach_;
    Vec3 apart_m_;
    Axis best_;
};

/// A face, cut by up to four planes.
struct CutFace {
    std::array<Vec3, 8> corners_m;
    std::size_t size = 0;

    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_m.data(), size}; }
    void add(Vec3 corner_m) {
        if (size < corners_m.size()) corners_m[size++] = corner_m;
    }
};

/// The face of a box that looks most nearly along a direction.
CutFace face_toward(const Hull& box, Vec3 direction) {
    std::size_t k = 0;
    for (std::size_t i = 1; i < 3; ++i) {
        if (abs(dot(box.axes[i], direction)) > abs(dot(box.axes[k], direction))) k = i;
    }
    const auto half = [&](std::size_t axis) { return box.axes[axis] * box.half_size_m[axis]; };
    const Vec3 middle_m = dot(box.axes[k], direction) > 0 ? box.center_m + half(k) : box.center_m - half(k);
    CutFace outline;

    const Vec3 u_m = half((k + 1) % 3);
    const Vec3 v_m = half((k + 2) % 3);
    for (const Vec3 offset_m : {u_m + v_m, v_m - u_m, (u_m + v_m) * -1.0f, u_m - v_m})
        outline.add(middle_m + offset_m);
    return outline;
}

/// Keeps the part that is at most `limit_m` along a direction.
HWY_INLINE void clip(CutFace& outline, Vec3 direction, float limit_m) {
    const auto beyond_m = [&](Vec3 point_m) { return dot(point_m, direction) - limit_m; };
    if (std::ranges::none_of(outline.corners(), [&](Vec3 corner_m) { return beyond_m(corner_m) > 0; }))
        return;
    const CutFace whole = outline;
    outline.size = 0;
    for (std::size_t i = 0; i < whole.size; ++i) {
        const Vec3 from_m = whole.corners_m[i];
        const Vec3 to_m = whole.corners_m[i + 1 < whole.size ? i + 1 : 0];
        const float from = beyond_m(from_m);
        const float to = beyond_m(to_m);
        if (from <= 0) outline.add(from_m);
        if ((from <= 0) != (to <= 0)) outline.add(from_m + (to_m - from_m) * (from / (from - to)));
    }
}

/// The deepest point, the farthest from it, and the farthest to either side of those two.
void keep_four(Manifold& manifold, std::span<const Manifold::Point> points) {
    if (points.size() <= manifold.points.size()) {
        manifold.size = points.size();
        std::ranges::copy(points, manifold.points.begin());
        return;
    }
    using Point = Manifold::Point;
    const Point deepest = std::ranges::min(points, {}, &Point::gap_m);
    const Point farthest = std::ranges::max(points, {}, [&](const Point& point) {
        return dot(point.at_m - deepest.at_m, point.at_m - deepest.at_m);
    });
    const Vec3 sideways = cross(manifold.normal, farthest.at_m - deepest.at_m);
    const auto [left, right] =
        std::ranges::minmax(points, {}, [&](const Point& point) { return dot(point.at_m, sideways); });
    manifold.points = {deepest, farthest, left, right};
    manifold.size = 4;
}

/// One box's face, cut to the outline of the other's face. `outward` is that one's normal.
CutFace faces_in_contact(const Hull& reference, std::size_t axis, Vec3 outward, const Hull& incident) {
    CutFace outline = face_toward(incident, outward * -1.0f);
    for (std::size_t i = 0; i < 3; ++i) {
        if (i == axis) continue;
        const float middle_m = dot(reference.center_m, reference.axes[i]);
        clip(outline, reference.axes[i], reference.half_size_m[i] + middle_m);
        clip(outline, reference.axes[i] * -1.0f, reference.half_size_m[i] - middle_m);
    }
    return outline;
}

/// The same for flat bodies, whose faces are lines at half their height.
CutFace sides_in_contact(const Hull& reference, std::size_t axis, Vec3 outward, const Hull& incident) {
    const std::array facing{dot(incident.axes[0], outward), dot(incident.axes[1], outward)};
    const auto k = static_cast<std::size_t>(abs(facing[1]) > abs(facing[0]));
    const Vec3 middle_m =
        incident.center_m - incident.axes[k] * std::copysign(incident.half_size_m[k], facing[k]);
    const Vec3 half_m = incident.axes[1 - k] * incident.half_size_m[1 - k];

    // In halves of the incident side, from its middle. It is within 45° of the other.
    const float per_m = 1 / dot(half_m, reference.axes[1 - axis]);
    const float center = dot(reference.center_m - middle_m, reference.axes[1 - axis]) * per_m;
    const float reach = reference.half_size_m[1 - axis] * abs(per_m);
    const float from = max(center - reach, -1.0f);
    const float to = min(center + reach, 1.0f);
    CutFace outline;
    outline.corners_m[0] = middle_m + half_m * to;
    outline.corners_m[1] = middle_m + half_m * from;
    outline.size = from <= to ? 2 : 0;
    return outline;
}

/// The middle of the edge along an axis that lies furthest in a direction.
Vec3 edge_toward(const Hull& box, std::size_t axis, Vec3 direction) {
    Vec3 middle_m = box.center_m;
    for (const std::size_t i : {(axis + 1) % 3, (axis + 2) % 3}) {
        middle_m = middle_m +
                   box.axes[i] * (dot(box.axes[i], direction) > 0 ? box.half_size_m[i] : -box.half_size_m[i]);
    }
    return middle_m;
}

Vec3 edges_cross_at(const Hull& first, const Hull& second, const AxisSearch::Axis& axis) {
    const Vec3 first_m = edge_toward(first, axis.of_first, axis.normal);
    const Vec3 second_m = edge_toward(second, axis.of_second, axis.normal * -1.0f);
    const Vec3 along = first.axes[axis.of_first];
    const Vec3 square_to_second = cross(second.axes[axis.of_second], axis.normal);
    const float distance_m = dot(second_m - first_m, square_to_second) / dot(along, square_to_second);
    return first_m + along * within(distance_m, first.half_size_m[axis.of_first]);
}

}  // namespace

bool find_manifold(Manifold& manifold, const Hull& first, const Hull& second, const Approach& approach) {
    AxisSearch search(first, second, approach);
    if (!search.run()) return false;
    const AxisSearch::Axis& axis = search.best();
    const float when = axis.closing_m > 0 ? clamp(axis.gap_m / axis.closing_m, 0.0f, 1.0f) : 0;
    manifold.normal = axis.normal;
    manifold.moved_m = approach.travel_m * when;
    manifold.gap_m = axis.gap_m;
    const Hull arrived = second.moved(manifold.moved_m);

    if (axis.of_first != AxisSearch::no_axis && axis.of_second != AxisSearch::no_axis) {
        manifold.points[0] = {edges_cross_at(first, arrived, axis), axis.gap_m};
        manifold.size = 1;
        return true;
    }

    const bool on_first = axis.of_first != AxisSearch::no_axis;
    const Hull& reference = on_first ? first : arrived;
    const std::size_t face = on_first ? axis.of_first : axis.of_second;
    const Vec3 outward = on_first ? axis.normal : axis.normal * -1.0f;
    const Hull& incident = on_first ? arrived : first;
    const CutFace outline = approach.both_flat() ? sides_in_contact(reference, face, outward, incident)
                                                 : faces_in_contact(reference, face, outward, incident);
    const float face_m =
        dot(reference.center_m, outward) + reference.half_size_m[face] + dot(manifold.moved_m, axis.normal);

    std::array<Manifold::Point, 8> many;
    const bool fits = outline.size <= manifold.points.size();
    Manifold::Point* const points = fits ? manifold.points.data() : many.data();
    manifold.size = 0;
    for (const Vec3& corner_m : outline.corners()) {
        const float gap_m = dot(corner_m, outward) - face_m;
        points[manifold.size] = {{corner_m.x, corner_m.y, corner_m.z}, gap_m};
        manifold.size += static_cast<std::size_t>(gap_m <= axis.closing_m + approach.slack_m);
    }
    if (!fits) keep_four(manifold, {points, manifold.size});
    return true;
}

}  // namespace camber
