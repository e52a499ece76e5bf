#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "chart.h"
#include "measure_results.h"
#include "page.h"

namespace camber::cli {
namespace {

struct Plot {
    std::string_view title;
    std::string_view unit;
    std::string_view x_unit;
    double scale;  ///< From the curve's y to `unit`.
    const Curve& (*curve)(const Measurement&);
    bool has_cones = false;
};

// clang-format off
constexpr std::array plots{
    Plot{"Acceleration", "km/h over time", "s", 3.6, [](const Measurement& m) -> const Curve& { return m.acceleration.speed_over_time; }},
    Plot{"Braking", "km/h over distance", "m", 3.6, [](const Measurement& m) -> const Curve& { return m.braking.speed_over_distance; }},
    Plot{"Skid pad", "degrees of steering over grip", "g", 180 / std::numbers::pi, [](const Measurement& m) -> const Curve& { return m.skid_pad.steer_rad_over_g; }},
    Plot{"Step steer", "% of the steady yaw rate", "s", 100, [](const Measurement& m) -> const Curve& { return m.step_steer.yaw_share_over_time; }},
    Plot{"Slalom", "meters left of the cones", "m", 1, [](const Measurement& m) -> const Curve& { return m.slalom.path_m; }, true},
    Plot{"Wall at 20°", "meters from the wall", "m", 1, [](const Measurement& m) -> const Curve& { return m.wall.path_m; }},
    Plot{"Coasting", "km/h over time", "s", 3.6, [](const Measurement& m) -> const Curve& { return m.coasting.speed_over_time; }},
    Plot{"Ride", "% of the height dropped from", "s", 100, [](const Measurement& m) -> const Curve& { return m.ride.height_share_over_time; }},
};
// clang-format on

std::string style_of(const Column& column, Columns columns) {
    return fmt::format("car{}", &column - columns.data());
}

std::string trial(const Plot& plot, Columns columns) {
    Chart chart{.title = plot.title, .unit = plot.unit, .least_top = 0.01, .x_end = 0};
    for (const Column& column : columns) {
        const Curve& curve = plot.curve(column.measured);
        if (curve.size() < 2) continue;
        chart.series.push_back({"", style_of(column, columns)});
        for (const Vec2 point : curve) {
            chart.series.back().points.push_back({std::max(point.x, 0.0f), point.y * plot.scale});
            chart.x_end = std::max<double>(chart.x_end, point.x);
        }
        for (double x = 0; plot.has_cones && x <= curve.back().x; x += column.measured.slalom.spacing_m)
            chart.dots.push_back({x, 0});
    }
    if (!(chart.x_end > 0)) return {};
    return fmt::format("<div class=\"card trial\">{}{}</div>\n", draw(chart),
                       x_axis(chart.x_end, round_step(chart.x_end, 6), plot.x_unit));
}

std::string gauge_table(Columns columns) {
    std::string html;
    if (columns.size() > 1) {
        html += "<thead><tr><th></th>";
        for (const Column& column : columns)
            html +=
                fmt::format(R"(<th class="{}">{}</th>)", style_of(column, columns), escaped(column.heading));
        html += "<th></th></tr></thead>";
    }
    for (const Row& row : rows_for(columns)) {
        if (!row.heading.empty())
            html +=
                fmt::format(R"(<tbody><tr><th colspan="{}">{}</th></tr>)", columns.size() + 2, row.heading);
        html += fmt::format("<tr><td>{}</td>", row.label);
        for (const std::string& cell : row.cells) html += fmt::format(R"(<td class="reading">{}</td>)", cell);
        html += fmt::format("<td>{}</td></tr>\n", row.unit);
    }
    return html;
}

std::string headline_measures(Columns columns) {
    std::string html;
    for (const char* key : {"zero_to_100_s", "top_speed_kmh", "braking_100_to_0_m", "skidpad_g"}) {
        const Gauge& gauge = *find_gauge(key);
        std::string values;
        // Any more would crowd the title, and the table has them all.
        for (const Column& column : columns.first(std::min<std::size_t>(columns.size(), 3))) {
            const Figure value = gauge.read(column.measured);
            values += fmt::format(R"(<span class="{}">{} <small>{}</small></span>)",
                                  columns.size() > 1 ? style_of(column, columns) : "", reading(gauge, value),
                                  value ? gauge.unit : "");
        }
        html += figure(gauge.label, values);
    }
    return html;
}

std::string findings_card(Columns columns) {
    std::string items;
    for (const Column& column : columns) {
        const std::string whose = columns.size() > 1 ? "<small>" + escaped(column.heading) + "</small>" : "";
        for (const Finding& finding : column.findings) {
            items += fmt::format("<li class=\"{}\">{}<b>{}</b><p>To cure it, {}.</p></li>\n",
                                 style_of(column, columns), whose, escaped(finding.problem),
                                 escaped(finding.cure));
        }
    }
    if (items.empty()) return {};
    return fmt::format(R"(<section class="card findings"><h2>What to change</h2><ul>{}</ul></section>)",
                       items);
}

/// Each different text once, in order.
std::vector<std::string> distinct(Columns columns, std::string (*text_of)(const Measurement&)) {
    std::vector<std::string> texts;
    for (const Column& column : columns) {
        std::string text = escaped(text_of(column.measured));
        if (std::ranges::count(texts, text) == 0) texts.push_back(std::move(text));
    }
    return texts;
}

}  // namespace

std::string measure_report(Columns columns) {
    const auto names = distinct(columns, [](const Measurement& m) { return m.car.name; });
    const auto models =
        distinct(columns, [](const Measurement& m) { return std::string(model_name(m.model)); });
    const bool is_sound =
        std::ranges::all_of(columns, [](const Column& column) { return column.findings.empty(); });
    std::string trials;
    for (const Plot& plot : plots) trials += trial(plot, columns);
    return page(
        {.kind = "proving ground",
         .title = names.size() > 2 ? fmt::format("{} cars", names.size())
                                   : fmt::to_string(fmt::join(names, " &amp; ")),
         .summary = fmt::format("Driven as {}.{}", fmt::join(models, ", "),
                                is_sound ? " Nothing is wrong with the set-up." : ""),
         .figures = headline_measures(columns),
         .main = fmt::format(
             R"({}<div class="proving{}"><section class="card gauges"><table>{}</table></section>
<section class="trials" aria-label="Plots">{}</section></div>)",
             findings_card(columns), columns.size() > 3 ? " wide" : "", gauge_table(columns), trials)});
}

}  // namespace camber::cli
