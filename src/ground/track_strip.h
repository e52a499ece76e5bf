#pragma once

#include <algorithm>
#include <cmath>

#include "camber/track.h"
#include "math/plane.h"

namespace camber {

/// The road from one point of a track to the next, with the wedge that fills the outside of the bend at
/// its start. A track's road is the union of its strips.
class TrackStrip {
public:
    TrackStrip(const TrackPoint& before, const TrackPoint& start, const TrackPoint& end)
        : start_(start),
          end_(end),
          length_m_(length(end.position_m - start.position_m)),
          along_(direction(end.position_m - start.position_m)),
          arriving_(direction(start.position_m - before.position_m)),
          left_slope_((double{end.left_width_m} - start.left_width_m) / length_m_),
          right_slope_((double{end.right_width_m} - start.right_width_m) / length_m_),
          wedge_radius_m_(cross(arriving_, along_) > 0 ? start.right_width_m : start.left_width_m) {}

    [[nodiscard]] double length_m() const { return length_m_; }
    [[nodiscard]] double reach_m() const {
        return std::max({start_.left_width_m, start_.right_width_m, end_.left_width_m, end_.right_width_m});
    }
    [[nodiscard]] Point2 center_line_at(double along_m) const { return start_.position_m + along_ * along_m; }

    /// Exact with no slack; otherwise true for at least every place within `slack_m` of the strip.
    [[nodiscard]] bool covers(Point2 at_m, double slack_m = 0) const {
        const Point2 offset = at_m - start_.position_m;
        const double along_m = dot(offset, along_);
        // The far end is tested with the very product that starts the next wedge, so no seam opens.
        if (along_m >= -slack_m && dot(at_m - end_.position_m, along_) <= slack_m) {
            const double left_m = cross(along_, offset);
            if (left_m <= width_m(start_.left_width_m, left_slope_, along_m, slack_m) &&
                -left_m <= width_m(start_.right_width_m, right_slope_, along_m, slack_m)) {
                return true;
            }
        }
        const double radius_m = wedge_radius_m_ + slack_m;
        return along_m <= slack_m && dot(offset, arriving_) >= -slack_m &&
               dot(offset, offset) <= radius_m * radius_m;
    }

    [[nodiscard]] double distance_to_center_line_m(Point2 at_m) const {
        const double along_m = std::clamp(dot(at_m - start_.position_m, along_), 0.0, length_m_);
        return length(at_m - center_line_at(along_m));
    }

    /// The strip's least width on whichever sides of it a disc lies.
    [[nodiscard]] double least_width_toward_m(Point2 center_m, double radius_m) const {
        const double offset_m = cross(along_, center_m - start_.position_m);
        const double left_m = std::min(start_.left_width_m, end_.left_width_m);
        const double right_m = std::min(start_.right_width_m, end_.right_width_m);
        if (std::abs(offset_m) <= radius_m) return std::min(left_m, right_m);
        return offset_m > 0 ? left_m : right_m;
    }

private:
    static Point2 direction(Point2 a) { return {a.x / length(a), a.y / length(a)}; }
    static double width_m(double start_m, double slope, double along_m, double slack_m) {
        return start_m + slope * along_m + slack_m * (1 + std::abs(slope));
    }

    TrackPoint start_;
    TrackPoint end_;
    double length_m_;
    Point2 along_;
    Point2 arriving_;
    double left_slope_;
    double right_slope_;
    double wedge_radius_m_;
};

}  // namespace camber
