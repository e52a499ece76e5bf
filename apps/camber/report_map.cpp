#include "report_map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "race_results.h"
#include "report_charts.h"

namespace camber::cli {
namespace {

constexpr double page_size = 1000;
constexpr double page_margin = 70;
constexpr int color_steps = 48;

/// From slow to fast. It grows lighter all the way, so it also reads without color vision.
constexpr std::array<std::array<double, 3>, 5> ramp{
    {{92, 80, 255}, {190, 70, 220}, {250, 95, 125}, {255, 165, 70}, {250, 245, 120}}};

std::string color(int step) {
    const double place = (ramp.size() - 1.0) * step / color_steps;
    const std::size_t low = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto channel = [&](std::size_t c) {
        return std::lround(std::lerp(ramp[low][c], ramp[low + 1][c], place - static_cast<double>(low)));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

std::string legend(float slowest_mps, float fastest_mps) {
    std::vector<std::string> stops;
    for (int step = 0; step <= color_steps; step += color_steps / 4) stops.push_back(color(step));
    return fmt::format(
        R"html(<div class="legend">{:.0f}<i style="background:linear-gradient(90deg,{})"></i>{:.0f} km/h</div>)html",
        slowest_mps * kmh_per_mps, fmt::join(stops, ","), fastest_mps * kmh_per_mps);
}

double angle_between(Point2 from, Point2 to) { return std::atan2(to.y - from.y, to.x - from.x); }

}  // namespace

TrackMap::TrackMap(Track track) : track_(std::move(track)) {
    const auto [west, east] =
        std::ranges::minmax(track_.points(), {}, [](const TrackPoint& p) { return p.position_m.x; });
    const auto [south, north] =
        std::ranges::minmax(track_.points(), {}, [](const TrackPoint& p) { return p.position_m.y; });
    top_left_m_ = {west.position_m.x, north.position_m.y};
    size_m_ = {east.position_m.x - west.position_m.x, north.position_m.y - south.position_m.y};
    units_per_m_ = page_size / std::max(size_m_.x, size_m_.y);
}

Point2 TrackMap::on_page(Point2 at_m) const {
    return {page_margin + (at_m.x - top_left_m_.x) * units_per_m_,
            page_margin + (top_left_m_.y - at_m.y) * units_per_m_};
}

std::string TrackMap::point(Point2 at_m) const {
    const Point2 place = on_page(at_m);
    return fmt::format("{:.1f},{:.1f} ", place.x, place.y);
}

std::string TrackMap::definitions() const {
    const std::span<const TrackPoint> points = track_.points();
    constexpr std::size_t most_points = 4000;
    std::string outline;
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / most_points)
        outline += point(points[i].position_m);

    // A road at its true width would vanish under the line.
    constexpr double least_width = 26;
    const double width =
        std::max(least_width, (points[0].left_width_m + points[0].right_width_m) * units_per_m_);
    const Point2 start = on_page(points[0].position_m);
    return fmt::format(R"svg(<svg class="definitions" aria-hidden="true"><defs>
<polygon id="road" stroke-width="{0:.1f}" points="{1}"/>
<g id="start" transform="translate({2:.1f} {3:.1f}) rotate({4:.0f})"><path d="M0,-{5:.0f}V{5:.0f}m14,8h34m-10,-8l10,8l-10,8"/></g>
</defs></svg>
)svg",
                       width, outline, start.x, start.y,
                       angle_between(start, on_page(points[1].position_m)) * 180 / std::numbers::pi,
                       width / 2 + 8);
}

double TrackMap::clearance(std::span<const LapSample> lap, Point2 place) const {
    double least = page_size;
    for (const LapSample& sample : lap) {
        const Point2 at = on_page(sample.position_m);
        least = std::min(least, std::hypot(at.x - place.x, at.y - place.y));
    }
    return least;
}

/// Labels on the roomier side of the line, at the distances that the charts mark.
std::string TrackMap::distance_marks(std::span<const LapSample> lap) const {
    constexpr double label_offset = 66;
    const double interval_m = distance_tick_m(lap.back().distance_m);
    std::string marks;
    for (std::size_t i = 1; i < lap.size(); ++i) {
        const double mark_m = std::floor(lap[i].distance_m / interval_m) * interval_m;
        if (mark_m <= lap[i - 1].distance_m || mark_m > lap.back().distance_m - interval_m / 4) continue;
        const Point2 at = on_page(lap[i].position_m);
        const double heading = angle_between(on_page(lap[i - 1].position_m), at);
        const auto beside = [&](double offset) {
            return Point2{at.x - offset * std::sin(heading), at.y + offset * std::cos(heading)};
        };
        const double offset = clearance(lap, beside(label_offset)) > clearance(lap, beside(-label_offset))
                                  ? label_offset
                                  : -label_offset;
        const Point2 tick = beside(0.45 * offset);
        const Point2 label = beside(offset);
        marks += fmt::format(
            R"(<g class="mark"><path d="M{:.0f},{:.0f}L{:.0f},{:.0f}"/><text x="{:.0f}" y="{:.0f}">{:g} km</text></g>)",
            at.x, at.y, tick.x, tick.y, label.x, label.y, mark_m / 1000);
    }
    return marks;
}

std::string TrackMap::draw(std::span<const LapSample> lap) const {
    std::string svg = fmt::format(
        R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="The track, with the car's line colored by speed">)"
        R"(<use class="road" href="#road"/><use class="start" href="#start"/>)",
        size_m_.x * units_per_m_ + 2 * page_margin, size_m_.y * units_per_m_ + 2 * page_margin);
    if (lap.size() < 2) return svg + "</svg>";

    svg += distance_marks(lap);

    const auto [slowest, fastest] = std::ranges::minmax(lap, {}, &LapSample::speed_mps);
    const float range_mps = std::max(fastest.speed_mps - slowest.speed_mps, 0.1f);
    const auto step_at = [&](std::size_t i) {
        return static_cast<int>(color_steps * (lap[i].speed_mps - slowest.speed_mps) / range_mps);
    };
    for (std::size_t i = 1; i < lap.size();) {
        const int step = step_at(i);
        std::string run = point(lap[i - 1].position_m);
        for (; i < lap.size() && step_at(i) == step; ++i) run += point(lap[i].position_m);
        svg += fmt::format(R"(<polyline class="line" stroke="{}" points="{}"/>)", color(step), run);
    }
    return svg + R"(<circle class="cursor" r="13"/></svg>)" + legend(slowest.speed_mps, fastest.speed_mps);
}

}  // namespace camber::cli
