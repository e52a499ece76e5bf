#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "camber/io/car_file.h"
#include "camber/measure.h"

// What makers and magazines have published for the five cars in tests/data/brochures/. The figures are
// second-hand: they were read in public compilations that cite the sources named here.

namespace camber::test {

struct BrochureFigure {
    std::string_view car;  ///< Its file, less ".toml".
    std::string_view what;
    std::string_view unit;  ///< "s" or "m" at the end of `run`; or "km/h" or "g", for top speed and skid pad.
    double published;
    double tolerance_percent;
    std::string_view source;
    StraightRun run{};
};

inline std::vector<BrochureFigure> brochure_figures() {
    constexpr float kmh = 1 / 3.6f;
    constexpr float mph = 0.44704f;
    constexpr StraightRun quarter_mile{.distance_m = 402.336f};
    const auto to = [](float speed_mps) { return StraightRun{.to_mps = speed_mps}; };
    const auto in_gear = [](int gear, float from_mps, float to_mps) {
        return StraightRun{{.throttle = 1, .gear = gear}, from_mps, to_mps};
    };
    const auto stop = [](float from_mps) { return StraightRun{{.brake = 1}, from_mps, 0}; };
    // American magazines start the clock after the first foot. The time for that is added back here.
    constexpr double m3_rollout_s = 0.2;
    constexpr double civic_rollout_s = 0.4;
    constexpr double usual_rollout_s = 0.3;
    constexpr std::string_view magazine = "Car and Driver";
    return {
        {"m3", "0-100 km/h", "s", 3.9, 15, "BMW", to(100 * kmh)},
        {"m3", "0-60 mph", "s", 3.5 + m3_rollout_s, 15, magazine, to(60 * mph)},
        {"m3", "0-100 mph", "s", 7.6 + m3_rollout_s, 10, magazine, to(100 * mph)},
        {"m3", "0-150 mph", "s", 18.3 + m3_rollout_s, 10, magazine, to(150 * mph)},
        {"m3", "Quarter mile", "s", 11.6 + m3_rollout_s, 10, magazine, quarter_mile},
        {"m3", "80-120 km/h in 4th", "s", 2.6, 10, "BMW", in_gear(4, 80 * kmh, 120 * kmh)},
        {"m3", "80-120 km/h in 5th", "s", 3.4, 10, "BMW", in_gear(5, 80 * kmh, 120 * kmh)},
        {"m3", "60-0 mph", "m", 31.1, 10, "MotorTrend", stop(60 * mph)},
        {"m3", "70-0 mph", "m", 45.7, 10, magazine, stop(70 * mph)},
        {"m3", "100-0 mph", "m", 90.5, 10, magazine, stop(100 * mph)},
        {"m3", "Skid pad", "g", 1.03, 10, magazine},
        {"civic", "0-60 mph", "s", 7.3 + civic_rollout_s, 15, magazine, to(60 * mph)},
        {"civic", "0-100 mph", "s", 19.0 + civic_rollout_s, 10, magazine, to(100 * mph)},
        {"civic", "Quarter mile", "s", 15.5 + civic_rollout_s, 10, magazine, quarter_mile},
        {"civic", "50-70 mph in 6th", "s", 9.4, 10, magazine, in_gear(6, 50 * mph, 70 * mph)},
        {"civic", "70-0 mph", "m", 52.7, 10, magazine, stop(70 * mph)},
        {"civic", "Skid pad", "g", 0.9, 10, magazine},
        {"mx5", "0-100 km/h", "s", 6.5, 15, "Mazda", to(100 * kmh)},
        {"mx5", "Top speed", "km/h", 219, 10, "Mazda"},
        {"911", "0-100 km/h", "s", 3.7, 15, "auto-data.net", to(100 * kmh)},
        {"911", "0-200 km/h", "s", 12.4, 10, "auto-data.net", to(200 * kmh)},
        {"911", "Top speed", "km/h", 308, 10, "auto-data.net"},
        {"evo", "0-60 mph", "s", 4.6 + usual_rollout_s, 15, magazine, to(60 * mph)},
        {"evo", "Quarter mile", "s", 13.4 + usual_rollout_s, 10, magazine, quarter_mile},
    };
}

inline Car brochure_car(std::string_view name) {
    return *load_car(std::string(name) + ".toml", CAMBER_SOURCE_DIR "/tests/data/brochures");
}

/// What the `full` model gives for a figure; not a number if the car never gets there.
inline double simulate(const BrochureFigure& figure) {
    const Car car = brochure_car(figure.car);
    if (figure.unit == "km/h") return 3.6 * measure(car)->acceleration.top_speed_mps.value_or(NAN);
    if (figure.unit == "g") return measure(car)->skid_pad.grip_g.value_or(NAN);
    const std::optional<Timing> end = time_runs(car, std::array{figure.run})->front();
    if (!end) return NAN;
    return figure.unit == "s" ? end->time_s : end->distance_m;
}

}  // namespace camber::test
