#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "camber/geometry.h"
#include "camber/result.h"

namespace camber {

inline constexpr std::size_t max_track_points = 1'000'000;
inline constexpr double max_track_length_m = 1e6;
inline constexpr float max_track_width_m = 1000;  ///< On each side.

/// A point of a center line, with the road's width on each side of it.
struct TrackPoint {
    Point2 position_m{};
    float right_width_m = 5;
    float left_width_m = 5;
    bool operator==(const TrackPoint&) const = default;
};

/// A closed, level circuit. It never changes, and is cheap to copy.
class Track {
public:
    /// The points go once around, in the direction of travel. A point that repeats the one before it is
    /// dropped, as is a last point that repeats the first; three must be left.
    static Result<Track> create(std::span<const TrackPoint> points);

    [[nodiscard]] std::span<const TrackPoint> points() const;

    /// The road runs straight from point to point, with round corners on the outside of each bend.
    [[nodiscard]] bool on_road(Point2 at_m) const;

    bool operator==(const Track& other) const;

private:
    struct Data;
    explicit Track(std::shared_ptr<const Data> data);
    std::shared_ptr<const Data> data_;
};

}  // namespace camber
