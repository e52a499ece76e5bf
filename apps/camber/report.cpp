#include "report.h"

#include <fmt/format.h>

#include <algorithm>

#include "page.h"
#include "report_charts.h"
#include "report_map.h"

namespace camber::cli {
namespace {

/// "heron-park" as "heron park", which the style sheet capitalizes.
std::string title_of(std::string file_stem) {
    std::ranges::replace_if(file_stem, [](char c) { return c == '-' || c == '_'; }, ' ');
    return escaped(file_stem);
}

std::string speed(double speed_mps) {
    return fmt::format("{:.0f} <small>km/h</small>", speed_mps * kmh_per_mps);
}

std::string lap_figures(const LapTrace& lap, const Team& team) {
    if (!lap.time_s) return figure("Best lap", "No lap was completed");
    return figure(fmt::format("Lap {}", lap.lap), clock_time(lap.time_s)) +
           figure("Planned", clock_time(team.plan.lap_time_s())) +
           figure("Average", speed(team.plan.path().length_m() / *lap.time_s)) +
           figure("Mass", fmt::format("{:.0f} <small>kg</small>", team.car.mass_kg));
}

std::string headline_figures(const RaceResults& results) {
    return figure("Best lap", clock_time(results.best_lap_s)) +
           figure("Top speed", speed(results.top_speed_mps)) +
           figure("Finished",
                  fmt::format("{} <small>of {}</small>", results.finished, results.standings.size())) +
           figure("Off track", fmt::to_string(results.off_track));
}

std::string table_rows(const Table& table) {
    std::string html;
    for (const auto& row : table) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == &table.front() ? "th" : "td", escaped(cell));
        html += "</tr>\n";
    }
    return html;
}

/// A tab and its panel for each team, in the order of their best results.
std::string lap_panels(const Race& race, const RaceResults& results) {
    const TrackMap map(race.setup().track);
    std::string html;
    std::vector<bool> shown(race.setup().teams.size());
    for (const Entrant& entrant : results.standings) {
        if (shown[entrant.team]) continue;
        shown[entrant.team] = true;
        const LapTrace& lap = race.recorders()[entrant.team].trace();
        const Team& team = race.setup().teams[entrant.team];
        html += fmt::format(
            R"(<input type="radio" name="team" id="team{0}"{1}><label for="team{0}">{2}</label>
<div class="lap"><figure class="card map"><figcaption><dl>{3}</dl></figcaption>{4}</figure>
<div class="card charts">{5}</div></div>
)",
            entrant.team, html.empty() ? " checked" : "", escaped(team.car.name), lap_figures(lap, team),
            map.draw(lap.samples), lap_charts(lap.samples, race.lap_length_m()));
    }
    return map.definitions() + html;
}

}  // namespace

std::string race_report(const Race& race, const RaceResults& results) {
    return page({.kind = "race report",
                 .title = title_of(race.setup().track_name),
                 .summary = race_summary(race),
                 .figures = headline_figures(results),
                 .main = fmt::format(R"(<section class="laps" aria-label="Each car's best lap">{}</section>
<section class="card results"><h2>Results</h2><div><table>{}</table></div><p>{}</p></section>)",
                                     lap_panels(race, results), table_rows(results_table(race, results)),
                                     unlisted_note(results))});
}

}  // namespace camber::cli
