#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "ground/facet.h"

// Where a box meets a triangle. All is in the box's axes, from its center, and normals point toward it.

namespace camber {

/// How a box moves past a triangle in a sub-step.
struct Sweep {
    Point3 move_m, turn_rad;

    [[nodiscard]] Point3 at(const Point3& point_m) const;
};

/// The way in which they meet.
struct Meeting {
    enum class On { triangle_face, box_face, edges };

    On on;
    Point3 normal;
    double gap_m;  ///< Now; negative in an overlap.
    double share;  ///< They are apart for at least this much of the sub-step.
};

/// Points of a box, each with its gap along a meeting's normal.
struct Patch {
    struct Point {
        Point3 at_m;
        double gap_m;
    };

    std::array<Point, 8> storage;
    std::size_t size = 0;

    [[nodiscard]] std::span<const Point> points() const { return {storage.data(), size}; }
};

struct BoxAndTriangle {
    Point3 half_m;
    double skin_m;  ///< Depths this alike count as equal.
    Corners corners_m;
    Point3 normal;

    /// Nothing if they stay apart. The way out of an overlap keeps `inside_m` on its side of the triangle.
    /// No normal is chosen whose z is larger in size than `most_z`, unless it is the triangle's.
    [[nodiscard]] std::optional<Meeting> meeting(const Sweep& sweep, const Point3& inside_m,
                                                 double most_z) const;

    /// The meeting if the triangle went on without end.
    [[nodiscard]] Meeting on_plane(double share) const;

    /// The outline of the part of the box that has the triangle in its way.
    [[nodiscard]] Patch patch(const Meeting& meeting, const Sweep& sweep) const;

    /// The share of a straight path after which more than the box's skin touches the triangle, if it ever
    /// does.
    [[nodiscard]] std::optional<double> core_hits(const Point3& start_m, const Point3& move_m) const;

    /// The edge, from corner k to the next, that lies farthest in a direction.
    [[nodiscard]] std::size_t edge_toward(const Point3& direction) const;
};

}  // namespace camber
