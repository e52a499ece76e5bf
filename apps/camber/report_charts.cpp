#include "report_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "race_results.h"

namespace camber::cli {
namespace {

struct Series {
    std::string_view name;  ///< Also its class in the style sheet.
    float LapSample::* quantity;
};

struct Chart {
    std::string_view title;
    std::string_view unit;
    double scale;      ///< From the samples' unit to the one shown.
    double least_top;  ///< Keeps a quiet trace from being blown up into noise.
    int most_ticks;
    std::array<Series, 2> series;
};

constexpr std::array charts{
    Chart{"Speed",
          "km/h",
          kmh_per_mps,
          1,
          6,
          {{{"planned", &LapSample::planned_speed_mps}, {"driven", &LapSample::speed_mps}}}},
    Chart{"Pedals", "%", 100, 100, 2, {{{"throttle", &LapSample::throttle}, {"brake", &LapSample::brake}}}},
    Chart{"Slip angle",
          "degrees",
          180 / std::numbers::pi,
          1,
          4,
          {{{"front", &LapSample::front_slip_angle_rad}, {"rear", &LapSample::rear_slip_angle_rad}}}},
    Chart{"Slip ratio",
          "%",
          100,
          1,
          4,
          {{{"front", &LapSample::front_slip_ratio}, {"rear", &LapSample::rear_slip_ratio}}}},
};

/// 1, 2 or 5 times a power of ten, that splits `span` into at most `parts`.
double round_step(double span, int parts) {
    const double least = span / parts;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * decade >= least) return factor * decade;
    }
    return 10 * decade;
}

/// A range of values, in whole ticks.
struct Axis {
    double tick;
    int first;
    int last;
};

Axis value_axis(const Chart& chart, std::span<const LapSample> lap) {
    double low = 0;
    double high = chart.least_top;
    for (const Series& series : chart.series) {
        for (const LapSample& sample : lap) {
            low = std::min(low, sample.*series.quantity * chart.scale);
            high = std::max(high, sample.*series.quantity * chart.scale);
        }
    }
    const double tick = round_step(high - low, chart.most_ticks);
    return {tick, static_cast<int>(std::floor(low / tick)), static_cast<int>(std::ceil(high / tick))};
}

// The plot stretches to any width, so its labels are HTML, which keeps its size.
std::string draw(const Chart& chart, std::span<const LapSample> lap, double lap_length_m) {
    const Axis axis = value_axis(chart, lap);
    std::string labels;
    for (int tick = axis.first; tick <= axis.last; ++tick) {
        labels += fmt::format(R"(<i style="bottom:{:.1f}%"><span>{:g}</span></i>)",
                              100.0 * (tick - axis.first) / (axis.last - axis.first), tick * axis.tick);
    }
    std::string keys;
    std::string lines;
    for (const Series& series : chart.series) {
        keys += fmt::format(R"(<span class="key {0}">{0}<output></output></span>)", series.name);
        lines += fmt::format(R"(<polyline class="{}" points=")", series.name);
        for (const LapSample& sample : lap)
            lines += fmt::format("{:.1f},{:.1f} ", sample.distance_m, sample.*series.quantity * chart.scale);
        lines += R"("/>)";
    }
    return fmt::format(
        R"svg(<figure class="chart"><figcaption><b>{0}</b> <small>{1}</small>{2}</figcaption><div class="plot">{3})svg"
        R"svg(<svg viewBox="0 {4:g} {5:.1f} {6:g}" preserveAspectRatio="none" role="img" aria-label="{0} over distance">)svg"
        R"svg(<g transform="scale(1 -1)">{7}</g></svg></div></figure>)svg"
        "\n",
        chart.title, chart.unit, keys, labels, -axis.last * axis.tick, lap_length_m,
        (axis.last - axis.first) * axis.tick, lines);
}

}  // namespace

double distance_tick_m(double lap_length_m) { return round_step(lap_length_m, 8); }

std::string lap_charts(std::span<const LapSample> lap, double lap_length_m) {
    std::string html;
    for (const Chart& chart : charts) html += draw(chart, lap, lap_length_m);

    html += R"(<div class="distance">)";
    const double tick_m = distance_tick_m(lap_length_m);
    for (int tick = 0; tick * tick_m <= lap_length_m; ++tick) {
        html += fmt::format(R"(<span style="left:{:.1f}%">{:g}{}</span>)", 100 * tick * tick_m / lap_length_m,
                            tick * tick_m / 1000, tick == 0 ? " km" : "");
    }
    return html + "</div>";
}

}  // namespace camber::cli
