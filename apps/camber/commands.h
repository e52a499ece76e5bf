#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "camber/fit.h"
#include "camber/io/threads.h"
#include "camber/io/track_file.h"

// What each command does, given its options. A failure is thrown, and main prints it.

namespace camber::cli {

/// Choices that change how fast a world runs, and never its result.
struct Hardware {
    int threads = 0;
    std::string simd{};

    void apply_to(WorldOptions& world) const {
        world.parallel_for = thread_pool(threads);
        world.simd = simd;
    }
};

struct RunOptions {
    std::string scenario{};
    bool hash = false;
    std::string record{};
    Hardware hardware{};
};

struct RaceOptions {
    std::string track{default_track};
    std::vector<std::string> cars{};  ///< None means the bundled road cars.
    std::string model = "full";
    std::size_t count = 0;  ///< 0 means one of each car.
    int laps = 3;
    float grip_share = 0.9f;
    bool no_collisions = false;
    bool json = false;
    std::string report{};
    std::string record{};
    Hardware hardware{};
};

struct ReplayOptions {
    std::string recording{};
    bool check = false;
    std::string ground{};  ///< A scenario file.
    Hardware hardware{};
};

struct MeasureOptions {
    std::vector<std::string> cars{};
    std::vector<std::string> models{"full"};
    bool json = false;
    std::string report{};
};

struct FitOptions {
    std::string car{};
    std::string model = "full";
    Targets targets{};
    std::string output{};  ///< Empty means the car's name with "-fitted.toml", in the current folder.
    bool force = false;
};

void measure_cars(const MeasureOptions& options);
void fit_car(const FitOptions& options);
void run_scenario(const RunOptions& options);
void run_race(const RaceOptions& options);
void replay(const ReplayOptions& options);
void list_cars();

}  // namespace camber::cli
