#include "race_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace camber::cli {
namespace {

constexpr std::size_t most_listed = 30;

std::optional<double> best_lap_of(const Entrant& entrant) {
    const Progress& progress = entrant.driver.progress();
    return progress.laps > 0 ? std::optional(progress.best_lap_s) : std::nullopt;
}

std::string counted(auto count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// To a thousandth, or null.
nlohmann::ordered_json number_or_null(std::optional<double> value) {
    if (!value) return nullptr;
    return std::round(*value * 1000) / 1000;
}

}  // namespace

RaceResults::RaceResults(const Race& race) : standings(race.standings()) {
    for (const Entrant& entrant : standings) {
        finished += entrant.finish_s ? 1 : 0;
        off_track += entrant.left_road ? 1 : 0;
        top_speed_mps = std::max(top_speed_mps, entrant.top_speed_mps);
        const std::optional<double> lap_s = best_lap_of(entrant);
        if (lap_s && (!best_lap_s || lap_s < best_lap_s)) best_lap_s = lap_s;
    }
}

std::string clock_time(std::optional<double> time_s) {
    if (!time_s) return "-";
    const long long ms = std::llround(*time_s * 1000);
    return fmt::format("{}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

std::string race_summary(const Race& race) {
    const RaceSetup& setup = race.setup();
    return fmt::format("{:.2f} km, {}, {}, {} model", race.lap_length_m() / 1000, counted(setup.count, "car"),
                       counted(setup.laps, "lap"), model_name(setup.model));
}

Table results_table(const Race& race, const RaceResults& results) {
    Table table{{"Pos", "Car", "Grid", "Laps", "Best lap", "Total", "Planned lap", "Top speed", "Off track"}};
    for (std::size_t i = 0; i < std::min(results.standings.size(), most_listed); ++i) {
        const Entrant& entrant = results.standings[i];
        const Team& team = race.setup().teams[entrant.team];
        table.push_back({fmt::to_string(i + 1), team.car.name, fmt::to_string(entrant.number),
                         fmt::to_string(entrant.driver.progress().laps), clock_time(best_lap_of(entrant)),
                         entrant.finish_s ? clock_time(entrant.finish_s) : "DNF",
                         clock_time(team.plan.lap_time_s()),
                         fmt::format("{:.0f} km/h", entrant.top_speed_mps * kmh_per_mps),
                         entrant.left_road ? "yes" : "no"});
    }
    return table;
}

std::string unlisted_note(const RaceResults& results) {
    if (results.standings.size() <= most_listed) return {};
    return fmt::format("And {} more; --json lists them all.\n", results.standings.size() - most_listed);
}

std::string results_text(const Race& race, const RaceResults& results) {
    return fmt::format("{}: {}\n\n{}{}\n{} of {} finished, {} left the road, {}. Best lap: {}\n",
                       printable(race.setup().track_name), race_summary(race),
                       aligned(results_table(race, results), "><>>>>>>>"), unlisted_note(results),
                       results.finished, results.standings.size(), results.off_track,
                       race.setup().collisions ? counted(race.contacts(), "contact") : "no collisions",
                       clock_time(results.best_lap_s));
}

std::string results_json(const Race& race, const RaceResults& results) {
    using Json = nlohmann::ordered_json;
    const RaceSetup& setup = race.setup();
    Json json{{"track", setup.track_name},
              {"lap_length_m", number_or_null(race.lap_length_m())},
              {"model", model_name(setup.model)},
              {"cars", setup.count},
              {"laps", setup.laps},
              {"collisions", setup.collisions},
              {"finished", results.finished},
              {"off_track", results.off_track},
              {"contacts", race.contacts()},
              {"best_lap_s", number_or_null(results.best_lap_s)}};
    Json& list = json["results"];
    for (const Entrant& entrant : results.standings) {
        const Team& team = setup.teams[entrant.team];
        list.push_back({{"position", list.size() + 1},
                        {"car", team.car.name},
                        {"grid", entrant.number},
                        {"laps", entrant.driver.progress().laps},
                        {"best_lap_s", number_or_null(best_lap_of(entrant))},
                        {"total_s", number_or_null(entrant.finish_s)},
                        {"planned_lap_s", number_or_null(team.plan.lap_time_s())},
                        {"top_speed_kmh", number_or_null(entrant.top_speed_mps * kmh_per_mps)},
                        {"off_track", entrant.left_road}});
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace camber::cli
