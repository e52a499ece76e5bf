#include "camber/measure.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "maneuvers.h"

namespace camber {
namespace proving {
namespace {

Result<Measurement> blank_for(const Car& car, Model model) {
    if (!is_car(model)) {
        return Error{.message =
                         fmt::format("the {} model cannot be driven; choose one that drives like a car, "
                                     "such as full",
                                     model_name(model))};
    }
    Result<Car> whole = complete(car);
    if (!whole) return whole.error();
    return Measurement{.car = *std::move(whole), .model = model};
}

Status run_heat(std::span<Measurement> tests, std::span<const Maneuver> maneuvers,
                float step_s = game_step_s) {
    Heat heat(step_s);
    for (Measurement& test : tests) {
        for (const Maneuver enter : maneuvers) enter(heat, test);
    }
    return heat.run();
}

}  // namespace

Result<std::vector<Measurement>> measure_only(std::span<const Subject> subjects,
                                              std::span<const Maneuver> maneuvers) {
    std::vector<Measurement> tests;
    for (const Subject& subject : subjects) {
        Result<Measurement> blank = blank_for(subject.car, subject.model);
        if (!blank) return blank.error();
        tests.push_back(*std::move(blank));
    }
    if (Status status = run_heat(tests, std::array{enter_sprint_to_100, enter_turning_circle}); !status)
        return status.error();
    if (Status status = run_heat(tests, maneuvers); !status) return status.error();
    return tests;
}

Curve thinned(const Curve& curve) {
    constexpr std::size_t most_points = 400;
    const std::size_t stride = curve.size() / most_points + 1;
    Curve kept;
    for (std::size_t i = 0; i + 1 < curve.size(); i += stride) kept.push_back(curve[i]);
    if (!curve.empty()) kept.push_back(curve.back());
    return kept;
}

}  // namespace proving

Result<std::vector<Measurement>> measure(std::span<const Subject> subjects) {
    using namespace proving;  // NOLINT(google-build-using-namespace): for the list below
    constexpr std::array maneuvers{
        enter_slow_sprint,     enter_top_speed,  enter_quarter_mile, enter_braking,
        enter_gentler_braking, enter_coasting,   enter_reversing,    enter_reverse_circle,
        enter_skid_pad,        enter_step_steer, enter_slalom,       enter_snow_straights,
        enter_snow_skid_pad,   enter_wall,       enter_rollover,     enter_swerves};
    Result<std::vector<Measurement>> tests = measure_only(subjects, maneuvers);
    if (!tests) return tests;
    if (Status status = run_heat(*tests, std::array{enter_ride}, ride_step_s); !status) return status.error();
    return tests;
}

Result<Measurement> measure(const Car& car, Model model) {
    Result<std::vector<Measurement>> tests = measure(std::array{Subject{car, model}});
    if (!tests) return tests.error();
    return std::move(tests->front());
}

Result<std::vector<std::optional<Timing>>> time_runs(const Car& car, std::span<const StraightRun> runs,
                                                     Model model) {
    const Result<Measurement> test = proving::blank_for(car, model);
    if (!test) return test.error();
    std::vector<std::optional<Timing>> ends(runs.size());
    proving::Heat heat;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const StraightRun& run = runs[i];
        if (!(run.from_mps >= 0 && run.to_mps >= 0 && run.to_mps != run.from_mps && run.distance_m > 0)) {
            return Error{
                .message = fmt::format(
                    "run {}: from_mps and to_mps must differ and be at least 0, and distance_m above 0",
                    i + 1)};
        }
        proving::enter_run(heat, *test, run, ends[i]);
    }
    if (Status status = heat.run(); !status) return status.error();
    return ends;
}

}  // namespace camber
