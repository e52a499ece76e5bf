#include <fmt/format.h>

#include "camber/io/scenario_file.h"
#include "camber/io/telemetry_csv.h"
#include "commands.h"
#include "output.h"

namespace camber::cli {
namespace {

void print_hash(ScenarioRunner& runner, Recorder* recorder) {
    while (!runner.finished()) require(runner.step(recorder));
    print(fmt::format("{:016x}\n", runner.world().hash()));
}

void print_telemetry(ScenarioRunner& runner, Recorder* recorder) {
    TelemetryCsv csv(runner.most_wheels(), [](std::string_view text) {
        print(text);
        return Status{};
    });
    require(csv.write(runner.time_s(), runner.world(), runner.vehicles()));
    while (!runner.finished()) {
        require(runner.step(recorder));
        require(csv.write(runner.time_s(), runner.world(), runner.vehicles()));
    }
    require(csv.flush());
}

}  // namespace

void run_scenario(const RunOptions& options) {
    check_output(options.record, {&options.scenario, 1});
    Scenario scenario = require(load_scenario(options.scenario));
    options.hardware.apply_to(scenario.world);
    ScenarioRunner runner = require(ScenarioRunner::create(scenario));
    const auto play = options.hash ? print_hash : print_telemetry;
    if (options.record.empty()) {
        play(runner, nullptr);
    } else {
        Recorder recorder = require(Recorder::create(runner.world()));
        play(runner, &recorder);
        save(options.record, recorder);
    }
}

}  // namespace camber::cli
