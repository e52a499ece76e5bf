#include "course.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "math/plane.h"

namespace camber::python {
namespace {

using Cut = Course::Cut;

double width_m(const TrackPoint& point) { return point.left_width_m + point.right_width_m; }

/// Drops points that are much closer together than the road is wide. They would only slow the rays.
std::vector<TrackPoint> thinned(std::span<const TrackPoint> points) {
    std::vector<TrackPoint> kept{points.front()};
    for (const TrackPoint& point : points) {
        if (length(point.position_m - kept.back().position_m) > 0.1 * width_m(point)) kept.push_back(point);
    }
    if (kept.size() < 3) kept.assign(points.begin(), points.end());
    return kept;
}

/// Adds points to long straights, so that a spline through them keeps to the road.
std::vector<Point2> filled_in(std::span<const TrackPoint> points) {
    std::vector<Point2> line;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point2 step_m = points[(i + 1) % points.size()].position_m - points[i].position_m;
        const double parts = std::ceil(length(step_m) / std::max(width_m(points[i]), 2.0));
        for (double part = 0; part < parts; ++part) {
            line.push_back(points[i].position_m + step_m * (part / parts));
        }
    }
    return line;
}

/// A cut at each point, or a fan of them around a sharp corner.
std::vector<Cut> cuts_across(std::span<const TrackPoint> points) {
    constexpr float sharp_rad = 0.25f;
    std::vector<Cut> cuts;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const TrackPoint& point = points[i];
        const Point2 arriving = point.position_m - points[(i + points.size() - 1) % points.size()].position_m;
        const float turn_rad =
            angle_between(arriving, points[(i + 1) % points.size()].position_m - point.position_m);
        const auto cut_at = [&](float share) {
            const Point2 left =
                widen(direction_of(angle_between(Point2{1, 0}, arriving) + share * turn_rad + pi / 2));
            cuts.push_back({point.position_m - left * double{point.right_width_m},
                            point.position_m + left * double{point.left_width_m}});
        };
        if (const float parts = std::ceil(std::abs(turn_rad) / sharp_rad); parts > 1) {
            for (float part = 0; part <= parts; ++part) cut_at(part / parts);
        } else {
            cut_at(0.5f);
        }
    }
    return cuts;
}

std::optional<Point2> crossing(Point2 a, Point2 a_end, Point2 b, Point2 b_end) {
    const double area = cross(a_end - a, b_end - b);
    if (area == 0) return {};
    const double on_a = cross(b - a, b_end - b) / area;
    const double on_b = cross(b - a, a_end - a) / area;
    if (on_a < 0 || on_a > 1 || on_b < 0 || on_b > 1) return {};
    return a + (a_end - a) * on_a;
}

/// One edge of a road, as a ring of points.
struct Edge {
    std::span<Cut> cuts;
    Point2 Cut::* side;

    Point2& operator[](std::size_t i) const { return cuts[i % cuts.size()].*side; }

    /// Pulls the smallest loop around a segment into the point where the edge crosses itself.
    void untie(std::size_t segment) const {
        const Edge& edge = *this;
        const std::size_t longest = std::min<std::size_t>(cuts.size() / 2, 100);
        segment += cuts.size();
        for (std::size_t span = 2; span < longest; ++span) {
            for (std::size_t first = segment + 1 - span; first < segment; ++first) {
                const std::size_t last = first + span;
                const auto knot = crossing(edge[first], edge[first + 1], edge[last], edge[last + 1]);
                if (!knot) continue;
                for (std::size_t i = first + 1; i <= last; ++i) edge[i] = *knot;
                return;
            }
        }
        edge[segment + 1] = edge[segment];
    }
};

/// In a bend that is tighter than the road is wide, the inner edge runs backward and ties a loop.
std::vector<Cut> without_loops(const std::vector<Cut>& tied) {
    std::vector<Cut> cuts = tied;
    for (const Edge edge : {Edge{cuts, &Cut::right_m}, Edge{cuts, &Cut::left_m}}) {
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            const Cut& next = tied[(i + 1) % tied.size()];
            const Point2 rightward = (tied[i].right_m - tied[i].left_m) + (next.right_m - next.left_m);
            if (cross(rightward, edge[i + 1] - edge[i]) < 0) edge.untie(i);
        }
    }
    return cuts;
}

std::vector<float> turns_along(const Path& line, double stretch_m) {
    const std::span<const PathPoint> samples = line.samples();
    const std::size_t steps = samples.size() - 1;
    std::vector<double> turned_rad(samples.size());
    for (std::size_t i = 0; i < steps; ++i) {
        turned_rad[i + 1] =
            turned_rad[i] + angle_between(widen(samples[i].direction), widen(samples[i + 1].direction));
    }
    const auto stretch = static_cast<std::size_t>(std::ceil(stretch_m / line.spacing_m()));
    std::vector<float> turns_rad(steps);
    for (std::size_t i = 0; i < steps; ++i) {
        const std::size_t laps = (i + stretch) / steps;
        turns_rad[i] = static_cast<float>(static_cast<double>(laps) * turned_rad.back() +
                                          turned_rad[(i + stretch) % steps] - turned_rad[i]);
    }
    return turns_rad;
}

bool is_past(const Cut& cut, Point2 at_m) { return cross(cut.right_m - cut.left_m, at_m - cut.left_m) > 0; }

/// Drops the cuts of a straight but for its ends, so that a ray crosses it in one move.
std::vector<Cut> with_straights_joined(const std::vector<Cut>& cuts) {
    constexpr std::size_t most_joined = 32;
    const auto is_needless = [&](std::size_t from, std::size_t cut, std::size_t to) {
        const double tolerance_m = 1e-3 * length(cuts[cut].left_m - cuts[cut].right_m);
        return std::ranges::all_of(std::array{&Cut::right_m, &Cut::left_m}, [&](const auto side) {
            const Point2 chord_m = cuts[to].*side - cuts[from].*side;
            return std::abs(cross(chord_m, cuts[cut].*side - cuts[from].*side)) <
                   tolerance_m * length(chord_m);
        });
    };
    std::vector<Cut> kept{cuts.front()};
    for (std::size_t from = 0, to = 2; to < cuts.size(); ++to) {
        bool is_straight = to - from <= most_joined;
        for (std::size_t cut = from + 1; is_straight && cut < to; ++cut)
            is_straight = is_needless(from, cut, to);
        if (is_straight) continue;
        from = to - 1;
        kept.push_back(cuts[from]);
    }
    kept.push_back(cuts.back());
    return kept;
}

}  // namespace

Course::Course(Track track, Path center_line)
    : track_(std::move(track)),
      center_line_(std::move(center_line)),
      samples_per_m_(1 / center_line_.spacing_m()) {}

Result<Course> Course::create(const Track& track, double stretch_m) {
    const std::vector<TrackPoint> points = thinned(track.points());
    const Result<Path> line = Path::closed(filled_in(points));
    if (!line) return line.error();

    Course course(track, *line);
    course.cuts_ = with_straights_joined(without_loops(cuts_across(points)));
    for (const Cut& cut : course.cuts_) {
        course.longest_cut_m_ =
            std::max(course.longest_cut_m_, static_cast<float>(length(cut.left_m - cut.right_m)));
    }
    course.turns_rad_ = turns_along(*line, stretch_m);
    double widths_m = 0;
    for (const TrackPoint& point : points) widths_m += width_m(point);
    course.mean_half_width_m_ = static_cast<float>(widths_m / static_cast<double>(2 * points.size()));
    std::uint32_t section = 0;
    for (const PathPoint& sample : line->samples()) {
        section = course.sections_.emplace_back(course.follow(sample.position_m, section));
    }
    return course;
}

std::uint32_t Course::section_at(double distance_m) const {
    return follow(center_line_.at(distance_m).position_m,
                  sections_[static_cast<std::size_t>(distance_m * samples_per_m_)]);
}

std::uint32_t Course::follow(Point2 at_m, std::uint32_t section) const {
    for (std::size_t moves = 0; moves < cuts_.size(); ++moves) {
        if (is_past(cuts_[after(section)], at_m)) {
            section = after(section);
        } else if (!is_past(cuts_[section], at_m)) {
            section = before(section);
        } else {
            break;
        }
    }
    return section;
}

bool Course::on_road(Point2 at_m, std::uint32_t section) const {
    const Cut& from = cuts_[section];
    const Cut& to = cuts_[after(section)];
    return cross(to.right_m - from.right_m, at_m - from.right_m) >= 0 &&
           cross(to.left_m - from.left_m, at_m - from.left_m) <= 0;
}

float Course::turn_rad(double distance_m) const {
    const auto sample = static_cast<std::size_t>(distance_m * samples_per_m_);
    return turns_rad_[sample < turns_rad_.size() ? sample : sample % turns_rad_.size()];
}

}  // namespace camber::python
