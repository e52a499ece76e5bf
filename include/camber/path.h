#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "camber/geometry.h"
#include "camber/result.h"
#include "camber/track.h"

namespace camber {

inline constexpr std::size_t max_path_points = 1'000'000;

struct PathPoint {
    Point2 position_m{};
    Vec2 direction{1, 0};       ///< Of travel, as a unit vector.
    float curvature_per_m = 0;  ///< Positive bends left.
};

/// The point of a path that lies beside some place.
struct PathPlace {
    double distance_m = 0;  ///< Along the path, from 0 to its length.
    float offset_m = 0;     ///< Of the place from the path; positive is to the left.
    PathPoint point{};
};

struct Road;

/// A smooth curve through points on the ground. It never changes, and is cheap to copy.
class Path {
public:
    /// From the first point to the last. It needs two distinct points.
    static Result<Path> open(std::span<const Point2> points_m);
    /// Once around, and back to the first point. It needs three distinct points.
    static Result<Path> closed(std::span<const Point2> points_m);

    /// The same curve on a road whose edges lie so far to each side, up to `max_track_width_m`. A driver may
    /// use that room to pass. Without it, a driver only follows.
    [[nodiscard]] Result<Path> with_room(float right_m, float left_m) const;

    [[nodiscard]] bool is_closed() const;
    [[nodiscard]] double length_m() const;

    /// Evenly spaced points from the start to the end; on a closed path the last repeats the first.
    [[nodiscard]] std::span<const PathPoint> samples() const;
    [[nodiscard]] double spacing_m() const;

    /// A closed path wraps around, so -10 is 10 m before its start. An open one stops at its ends.
    [[nodiscard]] PathPoint at(double distance_m) const;

    /// Searches the whole path. Where it crosses itself, `heading_rad` picks the branch.
    [[nodiscard]] PathPlace find(Point2 at_m, float heading_rad) const;
    /// Slides along the path from a known distance, so it is quick and keeps to one branch.
    [[nodiscard]] PathPlace follow(Point2 at_m, double from_distance_m) const;

private:
    friend class Plan;
    friend Result<Path> driving_line(const Track& track, float road_share);
    struct Data;
    explicit Path(std::shared_ptr<const Data> data);
    static Result<Path> create(std::span<const Point2> points_m, bool is_closed);
    std::shared_ptr<const Data> data_;
    std::shared_ptr<const Road> road_;
};

/// A closed line around a track that eases its bends. It starts beside the track's first point, and
/// keeps within `road_share` of the way from the middle of the road to each edge; 0 is the middle.
/// It knows the width of the track, for a driver to pass in.
Result<Path> driving_line(const Track& track, float road_share = 0.5f);

}  // namespace camber
