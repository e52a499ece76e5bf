#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "camber/io/car_file.h"
#include "commands.h"
#include "output.h"

namespace camber::cli {
namespace {

constexpr int max_threads = 4096;
constexpr int max_laps = 10'000;

void add_hardware_options(CLI::App& command, Hardware& hardware) {
    const std::vector<std::string_view> available = available_simd();
    command
        .add_option("--threads", hardware.threads,
                    "Most threads to use; 0, the default, is one for each core")
        ->check(CLI::Range(0, max_threads));
    command.add_option("--simd", hardware.simd, "Instruction set; the default is the fastest")
        ->transform(
            CLI::IsMember(std::vector<std::string>(available.begin(), available.end()), CLI::ignore_case));
}

void add_run(CLI::App& app, RunOptions& options) {
    CLI::App& run = *app.add_subcommand("run", "Play a scenario, and write its telemetry as CSV");
    run.add_option("scenario", options.scenario, "A scenario file")->required();
    run.add_flag("--hash", options.hash, "Print only a hash of the final state");
    run.add_option("--record", options.record, "Save a recording, for 'replay'")->type_name("FILE");
    add_hardware_options(run, options.hardware);
    run.callback([&] { run_scenario(options); });
}

void add_race(CLI::App& app, RaceOptions& options) {
    CLI::App& race = *app.add_subcommand("race", "Race cars around a circuit");
    race.add_option("track", options.track, "A center-line CSV file, or a bundled track")
        ->capture_default_str();
    race.add_option("--car", options.cars,
                    "A car file or a bundled car; repeat it for a mixed field. The default is the road cars")
        ->allow_extra_args(false);
    race.add_option("--model", options.model, "The model that the cars run as")->capture_default_str();
    race.add_option("--cars", options.count, "How many start; the default is one of each car")
        ->check(CLI::Range(std::size_t{1}, max_vehicles));
    race.add_option("--laps", options.laps, "Laps to race")
        ->check(CLI::Range(1, max_laps))
        ->capture_default_str();
    race.add_option("--grip", options.grip_share, "The share of their tires' grip that drivers plan to use")
        ->check(CLI::Range(0.05f, 1.0f))
        ->capture_default_str();
    race.add_flag("--no-collisions", options.no_collisions, "Let the cars pass through each other, unseen");
    race.add_flag("--json", options.json, "Print the results as JSON");
    race.add_option("--report", options.report, "Write an HTML page with a map and traces")
        ->type_name("FILE");
    race.add_option("--record", options.record, "Save a recording, for 'replay'")->type_name("FILE");
    add_hardware_options(race, options.hardware);
    race.callback([&] { run_race(options); });
}

void add_replay(CLI::App& app, ReplayOptions& options) {
    CLI::App& command =
        *app.add_subcommand("replay", "Write a recording's poses as CSV, or simulate it again");
    command.add_option("recording", options.recording, "A file from --record")->required();
    CLI::Option* check = command.add_flag("--check", options.check, "Re-run it, and compare every step");
    command
        .add_option("--ground", options.ground, "For a heightfield or a mesh: a scenario with that ground")
        ->type_name("SCENARIO")
        ->needs(check);
    add_hardware_options(command, options.hardware);
    command.callback([&] { replay(options); });
}

void add_measure(CLI::App& app, MeasureOptions& options) {
    CLI::App& measure =
        *app.add_subcommand("measure", "Drive cars on the proving ground, and say what is wrong");
    measure.add_option("car", options.cars, "A car file or a bundled car; name several to compare them")
        ->required();
    measure.add_option("--model", options.models, "The model to run as; repeat it to compare models")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->default_str("full");
    measure.add_flag("--json", options.json, "Print the figures as JSON");
    measure.add_option("--report", options.report, "Write an HTML page with plots")->type_name("FILE");
    measure.callback([&] { measure_cars(options); });
}

void add_fit(CLI::App& app, FitOptions& options) {
    CLI::App& fit = *app.add_subcommand("fit", "Tune a car to targets, and write it as a new car file");
    fit.add_option("car", options.car, "A car file or a bundled car")->required();
    Targets& targets = options.targets;
    fit.add_option("--zero-to-100", targets.zero_to_100_s, "Seconds from rest to 100 km/h");
    fit.add_option("--top-speed", targets.top_speed_kmh, "In km/h");
    fit.add_option("--braking", targets.braking_100_to_0_m, "Meters to stop from 100 km/h");
    fit.add_option("--skidpad", targets.skidpad_g, "Steady cornering grip, in g");
    fit.add_option("--balance", targets.understeer_deg_per_g,
                   "Understeer in degrees per g: 0 is neutral, and road cars have 1 to 4");
    fit.add_option("--model", options.model, "The model to tune it for")->capture_default_str();
    fit.add_option("-o,--output", options.output, "The file to write; the default is NAME-fitted.toml")
        ->type_name("FILE");
    fit.add_flag("--force", options.force, "Replace that file if it exists");
    fit.callback([&] { fit_car(options); });
}

void add_show(CLI::App& app, std::string& car) {
    CLI::App& show =
        *app.add_subcommand("show", "Print every setting of a car, and mark those that are derived");
    show.add_option("car", car, "A car file or a bundled car")->required();
    show.callback([&] { print(require(to_complete_toml(require(load_car(car))))); });
}

int run_program(int argc, char** argv) {
    CLI::App app("Camber: vehicle physics for games", "camber");
    app.set_version_flag("--version", CAMBER_VERSION);
    app.require_subcommand(0, 1);

    RunOptions run;
    RaceOptions race;
    ReplayOptions replay;
    add_run(app, run);
    add_race(app, race);
    add_replay(app, replay);
    MeasureOptions measure;
    add_measure(app, measure);
    FitOptions fit;
    add_fit(app, fit);
    std::string shown_car;
    add_show(app, shown_car);
    app.add_subcommand("cars", "List the bundled cars")->callback(list_cars);
    app.add_subcommand("reference", "Print every setting of a car file, as Markdown")->callback([] {
        print(car_reference());
    });

    CLI11_PARSE(app, argc, argv);
    if (!app.get_subcommands().empty()) return EXIT_SUCCESS;
    std::fputs(app.help().c_str(), stderr);
    return EXIT_FAILURE;
}

}  // namespace
}  // namespace camber::cli

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A write past the limit on file sizes then fails as on a full disk, and is cleared away.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        return camber::cli::run_program(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("camber: out of memory; use fewer vehicles, a smaller level or a shorter recording\n",
                   stderr);
        return EXIT_FAILURE;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "camber: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
