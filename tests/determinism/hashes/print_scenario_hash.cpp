// As `camber run --hash`, without the libraries that the whole program needs.

#include <cinttypes>
#include <cstdio>

#include "camber/io/scenario_file.h"

int main(int argc, char** argv) {
    if (argc != 2) return 1;
    auto runner = camber::ScenarioRunner::create(camber::load_scenario(argv[1]).value()).value();
    while (!runner.finished()) runner.step().value();
    std::printf("%016" PRIx64 "\n", runner.world().hash());
}
