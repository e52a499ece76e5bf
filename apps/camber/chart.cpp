#include "chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camber::cli {
namespace {

/// A range of values, in whole ticks.
struct Axis {
    double tick;
    int first;
    int last;
};

Axis value_axis(const Chart& chart) {
    double low = 0;
    double high = chart.least_top;
    for (const Series& series : chart.series) {
        for (const Point2 point : series.points) {
            low = std::min(low, point.y);
            high = std::max(high, point.y);
        }
    }
    const double tick = round_step(high - low, chart.most_ticks);
    constexpr double overhang = 0.05;  // Of a tick: not worth another.
    return {tick, static_cast<int>(std::floor(low / tick + overhang)),
            static_cast<int>(std::ceil(high / tick - overhang))};
}

}  // namespace

double round_step(double span, int parts) {
    const double least = span / parts;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * decade >= least) return factor * decade;
    }
    return 10 * decade;
}

// The plot stretches to any width, so its labels are HTML, which keeps its size.
std::string draw(const Chart& chart) {
    const Axis axis = value_axis(chart);
    std::string labels;
    for (int tick = axis.first; tick <= axis.last; ++tick) {
        labels += fmt::format(R"(<i style="bottom:{:.1f}%"><span>{:g}</span></i>)",
                              100.0 * (tick - axis.first) / (axis.last - axis.first), tick * axis.tick);
    }
    std::string keys;
    std::string lines;
    for (const Series& series : chart.series) {
        keys += fmt::format(R"(<span class="key {}">{}<output></output></span>)", series.style, series.name);
        lines += fmt::format(R"(<polyline class="{}" points=")", series.style);
        for (const Point2 point : series.points) lines += fmt::format("{:.5g},{:.4g} ", point.x, point.y);
        lines += R"("/>)";
    }
    for (const Point2 dot : chart.dots)
        lines += fmt::format(R"(<path class="dot" d="M{:g},{:g}h0"/>)", dot.x, dot.y);
    return fmt::format(
        R"svg(<figure class="chart"><figcaption><b>{0}</b> <small>{1}</small>{2}</figcaption><div class="plot">{3})svg"
        R"svg(<svg viewBox="0 {4:g} {5:g} {6:g}" preserveAspectRatio="none" role="img" aria-label="{0}">)svg"
        R"svg(<g transform="scale(1 -1)">{7}</g></svg></div></figure>)svg"
        "\n",
        chart.title, chart.unit, keys, labels, -axis.last * axis.tick, chart.x_end,
        (axis.last - axis.first) * axis.tick, lines);
}

std::string x_axis(double x_end, double tick, std::string_view unit, double scale) {
    std::string html = R"(<div class="ticks">)";
    for (int i = 0; i * tick <= x_end; ++i) {
        html += fmt::format(R"(<span style="left:{:.1f}%">{:g}{}{}</span>)", 100 * i * tick / x_end,
                            i * tick * scale, i == 0 ? " " : "", i == 0 ? unit : "");
    }
    return html + "</div>";
}

}  // namespace camber::cli
