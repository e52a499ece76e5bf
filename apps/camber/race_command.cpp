#include <fmt/format.h>

#include "camber/io/car_file.h"
#include "commands.h"
#include "race_results.h"
#include "report.h"

namespace camber::cli {
namespace {

std::string stem_of(const std::string& file) { return std::filesystem::path(file).stem().string(); }

Team enter_team(const std::string& file, const Path& line, const PlanOptions& options) {
    Car car = require(load_car(file));
    if (car.name.empty()) car.name = stem_of(file);
    const Result<Plan> plan = Plan::create(line, car, options);
    if (!plan) throw std::runtime_error(fmt::format("{}: {}", file, plan.error().message));
    // A race of such a car would seem to hang.
    constexpr double slowest_mps = 0.2;
    if (!(line.length_m() > slowest_mps * plan->lap_time_s())) {
        throw std::runtime_error(fmt::format(
            "{}: it would lap at less than {} m/s; give it more power and grip", file, slowest_mps));
    }
    const Vec2 size_m = require(capability_of(car)).size_m;
    return {std::move(car), *plan, size_m};
}

RaceSetup set_up(const RaceOptions& options) {
    const Model model = require(find_model(options.model));
    if (!is_car(model)) {
        throw std::runtime_error(
            fmt::format("the {} model cannot be driven; try --model full", model_name(model)));
    }
    std::vector<std::string> files = options.cars;
    // The other bundled cars are tunes of one model, and some are made to slide or to tip over.
    if (files.empty()) files = {"electric", "hatchback", "racer", "rally", "roadster", "truck"};
    const std::size_t count = options.count > 0 ? options.count : files.size();
    if (count < options.cars.size()) {
        throw std::runtime_error(
            fmt::format("--cars is {}, too few for the {} cars that are named", count, files.size()));
    }
    files.resize(std::min(files.size(), count));

    const Track track = require(load_track(options.track));
    const Path line = require(driving_line(track));
    std::vector<Team> teams;
    teams.reserve(files.size());
    for (const std::string& file : files)
        teams.push_back(enter_team(file, line, {.model = model, .grip_share = options.grip_share}));
    return {.track_name = stem_of(options.track),
            .track = track,
            .teams = std::move(teams),
            .model = model,
            .count = count,
            .laps = options.laps,
            .collisions = !options.no_collisions,
            .record_traces = !options.report.empty(),
            .record = !options.record.empty()};
}

void run_to_end(Race& race) {
    constexpr int steps_per_redraw = 30;
    ProgressBar bar;
    while (!race.finished()) {
        bar.show(race.share_done());
        for (int step = 0; step < steps_per_redraw && !race.finished(); ++step) race.step();
    }
}

}  // namespace

void run_race(const RaceOptions& options) {
    for (const std::string& output : {options.report, options.record}) {
        check_output(output, options.cars);
        check_output(output, {&options.track, 1});
    }
    if (!options.record.empty() && options.record == options.report)
        throw std::runtime_error("--report and --record name the same file; give each its own");
    WorldOptions world;
    options.hardware.apply_to(world);
    Race race(set_up(options), world);
    if (!options.no_collisions && !race.setup().collisions) {
        fmt::print(stderr,
                   "camber: this track has room for {} of these cars, so they will pass through each other, "
                   "as with --no-collisions\n",
                   race.capacity());
    }
    run_to_end(race);

    const RaceResults results(race);
    print(options.json ? results_json(race, results) : results_text(race, results));
    if (!options.report.empty()) {
        save(options.report, race_report(race, results));
        if (!options.json) print(fmt::format("Report: {}\n", options.report));
    }
    if (race.recorder()) save(options.record, *race.recorder());
}

}  // namespace camber::cli
