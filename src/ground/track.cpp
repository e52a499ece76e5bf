#include "camber/track.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/message.h"
#include "camber/vehicle.h"
#include "ground/track_grid.h"

namespace camber {

struct Track::Data {
    std::vector<TrackPoint> points;
    TrackGrid grid;
};

namespace {

/// Closer than this, two points give the road no direction.
constexpr double same_place_m = 1e-4;

Status check(const TrackPoint& point, std::size_t index) {
    const auto fault = [index](const std::string& rule) {
        return Error{ErrorCode::invalid_argument, "track point " + std::to_string(index + 1) + ": " + rule};
    };
    if (!(std::abs(point.position_m.x) <= max_coordinate_m &&
          std::abs(point.position_m.y) <= max_coordinate_m)) {
        return fault("it is at (" + text(point.position_m.x) + ", " + text(point.position_m.y) +
                     "); x and y must be finite and within " + text(max_coordinate_m) + " m of the origin");
    }
    for (const auto& [side, width_m] :
         {std::pair("right", point.right_width_m), {"left", point.left_width_m}}) {
        if (!(width_m > 0 && width_m <= max_track_width_m)) {
            return fault(std::string("its ") + side + " width is " + text(width_m) +
                         " m; it must be above 0 and at most " + text(max_track_width_m) + " m");
        }
    }
    return {};
}

bool is_same_place(const TrackPoint& a, const TrackPoint& b) {
    return std::abs(a.position_m.x - b.position_m.x) < same_place_m &&
           std::abs(a.position_m.y - b.position_m.y) < same_place_m;
}

std::vector<TrackPoint> without_repeats(std::span<const TrackPoint> points) {
    std::vector<TrackPoint> distinct;
    for (const TrackPoint& point : points) {
        if (distinct.empty() || !is_same_place(point, distinct.back())) distinct.push_back(point);
    }
    while (distinct.size() > 1 && is_same_place(distinct.back(), distinct.front())) distinct.pop_back();
    return distinct;
}

}  // namespace

Track::Track(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Result<Track> Track::create(std::span<const TrackPoint> points) {
    if (points.size() > max_track_points) {
        return Error{ErrorCode::limit_exceeded, "the track has " + std::to_string(points.size()) +
                                                    " points; thin them out to at most " +
                                                    std::to_string(max_track_points)};
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const Status status = check(points[i], i); !status) return status.error();
    }
    std::vector<TrackPoint> distinct = without_repeats(points);
    const std::size_t count = distinct.size();
    if (count < 3) {
        return Error{
            ErrorCode::invalid_argument,
            "a track needs at least 3 distinct points to go around; this one has " + std::to_string(count)};
    }

    std::vector<TrackStrip> strips;
    strips.reserve(count);
    double length_m = 0;
    for (std::size_t i = 0; i < count; ++i) {
        strips.emplace_back(distinct[(i + count - 1) % count], distinct[i], distinct[(i + 1) % count]);
        length_m += strips.back().length_m();
    }
    if (length_m > max_track_length_m) {
        return Error{ErrorCode::limit_exceeded, "the track is " + text(length_m) +
                                                    " m long, and the limit is " + text(max_track_length_m) +
                                                    " m; check that its points are in meters and in order"};
    }
    if (const float width_m = distinct[0].right_width_m + distinct[0].left_width_m; length_m < width_m) {
        return Error{.message = "the track is " + text(length_m) + " m long and " + text(width_m) +
                                " m wide; give its points in meters, not in degrees or kilometers"};
    }
    return Track(std::make_shared<const Data>(Data{std::move(distinct), TrackGrid(std::move(strips))}));
}

std::span<const TrackPoint> Track::points() const { return data_->points; }

bool Track::on_road(Point2 at_m) const { return data_->grid.on_road(at_m); }

bool Track::operator==(const Track& other) const {
    return data_ == other.data_ || data_->points == other.data_->points;
}

}  // namespace camber
