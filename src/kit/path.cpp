#include "camber/path.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/message.h"
#include "camber/vehicle.h"
#include "kit/mix.h"
#include "kit/road.h"
#include "kit/samples.h"
#include "kit/spline.h"
#include "math/plane.h"

namespace camber {

struct Path::Data {
    std::vector<PathPoint> samples;
    double length_m;
    bool is_closed;

    [[nodiscard]] std::size_t steps() const { return samples.size() - 1; }
    [[nodiscard]] double spacing_m() const { return length_m / static_cast<double>(steps()); }

    [[nodiscard]] PathPoint point(std::size_t step, float share) const {
        const PathPoint& from = samples[step];
        const PathPoint& to = samples[step + 1];
        return {mix(from.position_m, to.position_m, share), unit(mix(from.direction, to.direction, share)),
                mix(from.curvature_per_m, to.curvature_per_m, share)};
    }
};

namespace {

/// Closer than this, two points give the path no direction.
constexpr double same_place_m = 1e-4;

std::vector<Point2> without_repeats(std::span<const Point2> points_m, bool is_closed) {
    std::vector<Point2> distinct;
    const auto repeats_last = [&](Point2 point_m) {
        return length(point_m - distinct.back()) < same_place_m;
    };
    for (const Point2 point_m : points_m) {
        if (distinct.empty() || !repeats_last(point_m)) distinct.push_back(point_m);
    }
    while (is_closed && distinct.size() > 1 && repeats_last(distinct.front())) distinct.pop_back();
    return distinct;
}

}  // namespace

TablePlace sample_place(const Path& path, double distance_m) {
    const double laps = distance_m / path.length_m();
    return table_place(path.is_closed() ? laps - std::floor(laps) : laps, path.samples().size());
}

Path::Path(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Result<Path> Path::open(std::span<const Point2> points_m) { return create(points_m, false); }

Result<Path> Path::closed(std::span<const Point2> points_m) { return create(points_m, true); }

Result<Path> Path::create(std::span<const Point2> points_m, bool is_closed) {
    if (points_m.size() > max_path_points) {
        return Error{ErrorCode::limit_exceeded, "the path has " + std::to_string(points_m.size()) +
                                                    " points; thin them out to at most " +
                                                    std::to_string(max_path_points)};
    }
    for (std::size_t i = 0; i < points_m.size(); ++i) {
        if (!(std::abs(points_m[i].x) <= max_coordinate_m && std::abs(points_m[i].y) <= max_coordinate_m)) {
            return Error{ErrorCode::invalid_argument, "path point " + std::to_string(i + 1) +
                                                          ": x and y must be finite and within " +
                                                          text(max_coordinate_m, "m") + " of the origin"};
        }
    }
    const std::vector<Point2> distinct = without_repeats(points_m, is_closed);
    if (const std::size_t needed = is_closed ? 3 : 2; distinct.size() < needed) {
        return Error{ErrorCode::invalid_argument, "this path needs at least " + std::to_string(needed) +
                                                      " distinct points, and has " +
                                                      std::to_string(distinct.size())};
    }
    EvenSamples samples = sample_spline(distinct, is_closed);
    return Path(std::make_shared<const Data>(Data{std::move(samples.points), samples.length_m, is_closed}));
}

Result<Path> Path::with_room(float right_m, float left_m) const {
    const Status status =
        check_ranges({{"right_m", right_m, 0, max_track_width_m}, {"left_m", left_m, 0, max_track_width_m}});
    if (!status) return status.error();
    Path path(data_);
    path.road_ = std::make_shared<const Road>(
        Road{Path(data_), std::vector(samples().size(), RoadSection{-right_m, left_m})});
    return path;
}

bool Path::is_closed() const { return data_->is_closed; }

double Path::length_m() const { return data_->length_m; }

std::span<const PathPoint> Path::samples() const { return data_->samples; }

double Path::spacing_m() const { return data_->spacing_m(); }

PathPoint Path::at(double distance_m) const {
    const auto [step, share] = sample_place(*this, distance_m);
    return data_->point(step, share);
}

PathPlace Path::find(Point2 at_m, float heading_rad) const {
    // A branch that runs across the heading counts as four times as far, and one against it as seven.
    constexpr double wrong_way_cost = 3;
    const Vec2 heading = direction_of(heading_rad);
    const double spacing_m = data_->spacing_m();
    std::size_t best = 0;
    double least_cost = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < data_->steps(); ++i) {
        const PathPoint& sample = data_->samples[i];
        const double cost = (length(at_m - sample.position_m) + spacing_m) *
                            (1 + wrong_way_cost * (1 - dot(heading, sample.direction)));
        if (cost < least_cost) std::tie(best, least_cost) = std::pair(i, cost);
    }
    return follow(at_m, static_cast<double>(best) * spacing_m);
}

PathPlace Path::follow(Point2 at_m, double from_distance_m) const {
    const Data& path = *data_;
    const std::size_t steps = path.steps();
    const auto ahead_of_m = [&](std::size_t index) {
        return dot(narrow(at_m - path.samples[index].position_m), path.samples[index].direction);
    };
    std::size_t step = sample_place(*this, from_distance_m).index;
    for (std::size_t moves = 0; moves < steps; ++moves) {
        const bool is_behind = ahead_of_m(step) < 0;
        if (!is_behind && ahead_of_m(step + 1) <= 0) break;
        const std::size_t next =
            std::min(neighbor(step, is_behind ? -1 : 1, steps, path.is_closed), steps - 1);
        if (next == step) break;
        step = next;
    }
    const float past_m = std::max(0.0f, ahead_of_m(step));
    const float short_m = std::max(0.0f, -ahead_of_m(step + 1));
    const float share = past_m > 0 ? past_m / (past_m + short_m) : 0;
    const PathPoint point = path.point(step, share);
    return {.distance_m = std::min((static_cast<double>(step) + share) * path.spacing_m(), path.length_m),
            .offset_m = cross(point.direction, narrow(at_m - point.position_m)),
            .point = point};
}

}  // namespace camber
