#include "plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace camber::validation {
namespace {

constexpr int columns = 4;
constexpr int cell_width = 220, cell_height = 185, legend_height = 34;
constexpr int plot_width = 164, plot_height = 118, plot_left = 46, plot_top = 24;
constexpr std::array colors{"#0969da", "#d1490b", "#1a7f37"};

/// A range of values, in a few whole ticks.
class Axis {
public:
    Axis(const Panel& panel, float Vec2::* part) {
        float low = 0;
        float high = 0;
        for (const CurvePair& pair : panel.pairs) {
            for (const Curve& curve : {pair.ours, pair.theirs}) {
                low = std::min(low, std::ranges::min(curve, {}, part).*part);
                high = std::max(high, std::ranges::max(curve, {}, part).*part);
            }
        }
        const double least = std::max(high - low, 1e-3f) / 5.01;
        const double decade = std::pow(10, std::floor(std::log10(least)));
        tick_ = decade * *std::ranges::lower_bound(round_factors, least / decade);
        constexpr double overhang = 0.05;  // Of a tick: not worth another.
        first_ = static_cast<int>(std::floor(low / tick_ + overhang));
        last_ = std::max(static_cast<int>(std::ceil(high / tick_ - overhang)), first_ + 1);
    }

    [[nodiscard]] double share_at(double value) const { return (value / tick_ - first_) / (last_ - first_); }

    [[nodiscard]] std::vector<double> ticks() const {
        std::vector<double> values;
        for (int tick = first_; tick <= last_; ++tick) values.push_back(tick * tick_);
        return values;
    }

private:
    static constexpr std::array<double, 4> round_factors{1, 2, 5, 10};
    double tick_;
    int first_, last_;
};

/// Leaves out the points that lie on the line between their neighbors, as far as the eye can tell.
std::string path_of(const Curve& curve, const Axis& across, const Axis& up) {
    std::vector<Point2> points;
    for (const Vec2 point : curve) {
        points.push_back({plot_width * across.share_at(point.x), plot_height * (1 - up.share_at(point.y))});
    }
    std::string path;
    auto kept = points.begin();
    for (auto point = points.begin(); point != points.end(); ++point) {
        const auto strays = [&](Point2 skipped) {
            const Point2 line{point[1].x - kept->x, point[1].y - kept->y};
            return std::abs(line.x * (skipped.y - kept->y) - line.y * (skipped.x - kept->x)) >
                   0.15 * std::hypot(line.x, line.y);
        };
        if (point != points.begin() && point + 1 != points.end() && std::none_of(kept, point + 1, strays))
            continue;
        path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : ' ', point->x, point->y);
        kept = point;
    }
    return path;
}

std::string draw(const Panel& panel) {
    const Axis across(panel, &Vec2::x);
    const Axis up(panel, &Vec2::y);
    std::string grid;
    std::string svg =
        fmt::format(R"(<text class="b" x="{0}" y="-9">{1}</text><text x="{0}" y="{2}">{3}</text>)",
                    plot_width / 2, panel.title, plot_height + 29, panel.x_label);
    for (const double tick : across.ticks()) {
        const double x = plot_width * across.share_at(tick);
        grid += fmt::format("M{:.0f} 0v{}", x, plot_height);
        svg += fmt::format(R"(<text x="{:.0f}" y="{}">{:g}</text>)", x, plot_height + 15, tick);
    }
    for (const double tick : up.ticks()) {
        const double y = plot_height * (1 - up.share_at(tick));
        grid += fmt::format("M0 {:.0f}h{}", y, plot_width);
        svg += fmt::format(R"(<text class="e" x="-6" y="{:.0f}">{:g}</text>)", y + 4, tick);
    }
    svg += fmt::format(R"(<path class="g" d="{}"/>)", grid);
    for (const CurvePair& pair : panel.pairs) {
        svg += fmt::format(R"(<path class="t" d="{}"/>)", path_of(pair.theirs, across, up));
    }
    for (std::size_t i = 0; i < panel.pairs.size(); ++i) {
        svg += fmt::format(R"(<path stroke="{}" d="{}"/>)", colors.at(i),
                           path_of(panel.pairs[i].ours, across, up));
    }
    return svg;
}

std::string draw(const Legend& legend) {
    std::string svg = fmt::format(R"(<text class="b s" x="12" y="21">{}</text>)", legend.quantity);
    int x = 300;
    const auto key = [&](const std::string& style, const std::string& label) {
        svg += fmt::format(R"(<path {} d="M{} 17h22"/><text class="s" x="{}" y="21">{}</text>)", style, x,
                           x + 28, label);
        x += 50 + 6 * static_cast<int>(label.size());
    };
    key(R"(class="t")", legend.theirs);
    for (std::size_t i = 0; i < legend.ours.size(); ++i)
        key(fmt::format(R"(stroke="{}")", colors.at(i)), legend.ours[i]);
    return svg;
}

}  // namespace

std::string plot(const Legend& legend, std::span<const Panel> panels) {
    const std::size_t rows = (panels.size() + columns - 1) / columns;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}"><style>)"
        "text{{font:11px sans-serif;fill:#333;text-anchor:middle}}.b{{font-weight:bold}}.e{{text-anchor:end}}"
        ".s{{text-anchor:start}}path{{fill:none;stroke-width:1.5;stroke-linejoin:round}}"
        ".g{{stroke:#e6e6e6;stroke-width:1}}.t{{stroke:#b8b8b8;stroke-width:4.5}}"
        R"(</style><rect width="100%" height="100%" fill="#fff"/>{2})"
        "\n",
        columns * cell_width, legend_height + rows * cell_height, draw(legend));
    for (std::size_t i = 0; i < panels.size(); ++i) {
        svg += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", i % columns * cell_width + plot_left,
                           legend_height + i / columns * cell_height + plot_top, draw(panels[i]));
    }
    return svg + "</svg>\n";
}

}  // namespace camber::validation
