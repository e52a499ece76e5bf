#include <algorithm>
#include <vector>

#include "base/message.h"
#include "camber/path.h"
#include "kit/mix.h"
#include "kit/road.h"
#include "math/plane.h"

namespace camber {
namespace {

/// A disc that the line must pass through. Unlike a line across the road, a disc cannot cross its neighbor
/// in a bend that is tighter than the road is wide.
struct Gate {
    Point2 center_m;
    double radius_m;
};

/// Points at equal steps along the center line, a quarter of the road's mean width apart.
std::vector<TrackPoint> even_points(std::span<const TrackPoint> points) {
    const auto next = [&](std::size_t i) -> const TrackPoint& { return points[(i + 1) % points.size()]; };
    const auto stretch_m = [&](std::size_t i) { return length(next(i).position_m - points[i].position_m); };
    double length_m = 0;
    double area_m2 = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        length_m += stretch_m(i);
        area_m2 += stretch_m(i) * (points[i].left_width_m + points[i].right_width_m);
    }
    const auto count =
        static_cast<std::size_t>(std::clamp(4 * length_m * length_m / area_m2, 32.0, 100'000.0));

    std::vector<TrackPoint> even(count);
    std::size_t from = 0;
    double from_m = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double distance_m = length_m * static_cast<double>(i) / static_cast<double>(count);
        while (from_m + stretch_m(from) < distance_m) from_m += stretch_m(from++);
        const auto share = static_cast<float>((distance_m - from_m) / stretch_m(from));
        even[i] = {mix(points[from].position_m, next(from).position_m, share),
                   mix(points[from].right_width_m, next(from).right_width_m, share),
                   mix(points[from].left_width_m, next(from).left_width_m, share)};
    }
    return even;
}

std::vector<Gate> gates_along(const Track& track, double road_share) {
    const std::vector<TrackPoint> points = even_points(track.points());
    const std::size_t count = points.size();
    std::vector<Gate> gates(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Point2 ahead =
            unit(points[(i + 1) % count].position_m - points[(i + count - 1) % count].position_m);
        const double left_m = points[i].left_width_m;
        const double right_m = points[i].right_width_m;
        gates[i] = {points[i].position_m + Point2{-ahead.y, ahead.x} * ((left_m - right_m) / 2),
                    road_share * (left_m + right_m) / 2};
    }
    return gates;
}

void second_differences(std::span<const Point2> loop, std::span<Point2> differences) {
    Point2 before = loop.back();
    for (std::size_t i = 0; i < loop.size(); ++i) {
        differences[i] = before + loop[i + 1 < loop.size() ? i + 1 : 0] - loop[i] * 2.0;
        before = loop[i];
    }
}

/// Lowers the sum of squared second differences, as a springy rod threaded through the gates would, by
/// projected gradient descent with Nesterov's momentum.
std::vector<Point2> least_bent_loop(std::span<const Gate> gates, int passes) {
    constexpr double stable_step = 1.0 / 16;
    std::vector<Point2> loop(gates.size());
    std::ranges::transform(gates, loop.begin(), &Gate::center_m);
    std::vector<Point2> guess = loop;
    std::vector<Point2> bend(gates.size());
    std::vector<Point2> gradient(gates.size());
    for (int pass = 0; pass < passes; ++pass) {
        second_differences(guess, bend);
        second_differences(bend, gradient);
        const double momentum = pass / (pass + 3.0);
        for (std::size_t i = 0; i < gates.size(); ++i) {
            const Point2 moved_m =
                within_disc(guess[i] - gradient[i] * stable_step, gates[i].center_m, gates[i].radius_m);
            guess[i] = moved_m + (moved_m - loop[i]) * momentum;
            loop[i] = moved_m;
        }
    }
    return loop;
}

/// How far the road surely reaches from a point, one way, given how far it should.
float reach_m(const Track& track, Point2 from_m, Point2 way, double expected_m) {
    constexpr int tries = 12;
    for (int i = 0; i < tries && !track.on_road(from_m + way * (0.98 * expected_m)); ++i) expected_m *= 0.85;
    return static_cast<float>(std::max(expected_m, 0.0));
}

std::vector<RoadSection> sections_along(const Path& middle, const Track& track, const Path& line) {
    const std::vector<Gate> gates = gates_along(track, 1);
    std::vector<RoadSection> sections;
    std::size_t gate = 0;
    double line_m = 0;
    for (const PathPoint& point : middle.samples()) {
        const auto to_gate_m = [&](std::size_t i) {
            return gates[i % gates.size()].center_m - point.position_m;
        };
        while (length(to_gate_m(gate + 1)) < length(to_gate_m(gate))) ++gate;
        const Point2 left{-point.direction.y, point.direction.x};
        const double center_m = dot(left, to_gate_m(gate));
        const double half_width_m = gates[gate % gates.size()].radius_m;
        const PathPlace beside = line.follow(point.position_m, line_m);
        line_m = beside.distance_m;
        sections.push_back(
            {.right_edge_m = -reach_m(track, point.position_m, left * -1.0, half_width_m - center_m),
             .left_edge_m = reach_m(track, point.position_m, left, half_width_m + center_m),
             .path_m = -beside.offset_m});
    }
    return sections;
}

}  // namespace

Result<Path> driving_line(const Track& track, float road_share) {
    if (const Status status = check_ranges({{"road_share", road_share, 0, 1}}); !status)
        return status.error();
    constexpr int line_passes = 1000;
    Result<Path> line = Path::closed(least_bent_loop(gates_along(track, road_share), line_passes));
    if (!line) return line;

    // The middle of the road has only enough play to lose its kinks, and so settles sooner.
    constexpr double middle_share = 0.12;
    const Result<Path> middle =
        Path::closed(least_bent_loop(gates_along(track, middle_share), line_passes / 4));
    if (!middle) return middle.error();
    line->road_ = std::make_shared<const Road>(Road{*middle, sections_along(*middle, track, *line)});
    return line;
}

}  // namespace camber
