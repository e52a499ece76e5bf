#include <fmt/format.h>

#include "camber/io/scenario_file.h"
#include "camber/io/telemetry_csv.h"
#include "commands.h"
#include "output.h"

namespace camber::cli {

void run_scenario(const RunOptions& options) {
    Scenario scenario = require(load_scenario(options.scenario));
    options.hardware.apply_to(scenario.world);
    ScenarioRunner runner = require(ScenarioRunner::create(scenario));

    if (options.hash) {
        while (!runner.finished()) require(runner.step());
        print(fmt::format("{:016x}\n", runner.world().hash()));
        return;
    }

    TelemetryCsv csv(runner.most_wheels(), [](std::string_view text) {
        print(text);
        return Status{};
    });
    require(csv.write(runner.time_s(), runner.world(), runner.vehicles()));
    while (!runner.finished()) {
        require(runner.step());
        require(csv.write(runner.time_s(), runner.world(), runner.vehicles()));
    }
    require(csv.flush());
}

}  // namespace camber::cli
