#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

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
    try {
        return camber::cli::run_program(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "camber: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
