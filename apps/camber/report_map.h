#pragma once

#include <span>
#include <string>

#include "camber/track.h"
#include "lap_trace.h"

namespace camber::cli {

/// Draws laps on one track as SVG, with north up.
class TrackMap {
public:
    explicit TrackMap(Track track);

    /// The road, which a page holds once for all of its maps.
    [[nodiscard]] std::string definitions() const;

    /// The map with the lap's line colored by speed, and the legend of the colors.
    [[nodiscard]] std::string draw(std::span<const LapSample> lap) const;

private:
    [[nodiscard]] Point2 on_page(Point2 at_m) const;
    [[nodiscard]] std::string point(Point2 at_m) const;
    /// How far a place on the page is from the lap's line.
    [[nodiscard]] double clearance(std::span<const LapSample> lap, Point2 place) const;
    [[nodiscard]] std::string distance_marks(std::span<const LapSample> lap) const;

    Track track_;
    Point2 top_left_m_{};
    Point2 size_m_{};
    double units_per_m_ = 1;
};

}  // namespace camber::cli
