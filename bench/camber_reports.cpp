#include <fmt/format.h>

#include <array>
#include <utility>

#include "camber/io/threads.h"
#include "camber_fleet.h"
#include "heap.h"
#include "reports.h"
#include "table.h"
#include "timing.h"

// The scenes in which Camber is measured against itself.

namespace camber::bench {
namespace {

Row row_for(Model model) { return {std::string(model_name(model))}; }

std::string time_and_speed(const Timing& timing) {
    return fmt::format("{:.1f} ({:.1f})", timing.ns_per_vehicle_step, timing.mean_speed_mps);
}

struct Footprint {
    std::size_t bytes_per_vehicle = 0;
    std::size_t steady_allocations = 0;
};

Footprint measure_footprint(const CamberScene& scene, std::size_t steady_steps) {
    const HeapUse empty = heap_use();
    CamberFleet fleet(scene);
    fleet.drive(warm_up_steps);
    const HeapUse warm = heap_use();
    fleet.drive(steady_steps);
    const std::size_t world_bytes = warm.live_bytes - empty.live_bytes - fleet.ids().size_bytes();
    return {.bytes_per_vehicle = world_bytes / fleet.size(),
            .steady_allocations = heap_use().allocations - warm.allocations};
}

}  // namespace

void report_variety(const Settings& settings) {
    constexpr std::array<std::pair<std::string_view, SceneMaker>, 8> scenes{{
        {"alike", plane_scene},
        {"all different", different_cars_scene},
        {"every assist on", assisted_scene},
        {"1 in 1,000 respawned a step", respawning_scene},
        {"19 in 20 parked", parked_scene},
        {"on a track", track_scene},
        {"in a city", city_scene},
        {"every model and bundled car", mixed_scene},
    }};
    for (const Model model : settings.chosen_models()) {
        std::vector<Row> rows{headings_for(settings.car_counts)};
        for (const auto& [name, make_scene] : scenes) {
            Row& row = rows.emplace_back(Row{std::string(name)});
            for (const std::size_t car_count : settings.car_counts) {
                const std::array makers{camber_maker(make_scene(model, car_count, settings.options))};
                row.push_back(time_and_speed(time_fleets(makers, settings.runs_for(car_count))[0]));
            }
        }
        print_table(fmt::format("variety: {}, ns a vehicle-step (mean m/s)", model_name(model)), rows);
    }
}

void report_threads(const Settings& settings) {
    constexpr std::size_t car_count = 16'384;
    constexpr double goal = 1.7;
    WorldOptions two_threads = settings.options;
    two_threads.parallel_for = thread_pool(2);

    std::vector<Row> rows{{"", "one thread", "two threads", "gain", "goal"}};
    for (const Model model : settings.models) {
        const std::array makers{camber_maker(plane_scene(model, car_count, settings.options)),
                                camber_maker(plane_scene(model, car_count, two_threads))};
        const std::vector<Timing> timings = time_fleets(makers, settings.runs, Clock::wall);
        const double gain = timings[0].ns_per_vehicle_step / timings[1].ns_per_vehicle_step;

        Row& row = rows.emplace_back(row_for(model));
        row.insert(row.end(),
                   {time_and_speed(timings[0]), time_and_speed(timings[1]), fmt::format("{:.2f}x", gain)});
        if (model == Model::full) row.push_back(verdict(fmt::format("{}x", goal), gain >= goal));
    }
    print_table(fmt::format("threads: {} cars, ns of wall time a vehicle-step (mean m/s)", car_count), rows);
}

void report_memory(const Settings& settings) {
    constexpr std::size_t steady_steps = 120;
    constexpr std::size_t goal_bytes = 1024;

    std::vector<Row> rows{{"", "heap bytes a vehicle", "goal", "all different",
                           fmt::format("allocations in {} steps", steady_steps), "goal"}};
    for (const Model model : settings.models) {
        const Footprint alike =
            measure_footprint(plane_scene(model, standard_car_count, settings.options), steady_steps);
        const Footprint different = measure_footprint(
            different_cars_scene(model, standard_car_count, settings.options), steady_steps);
        const std::size_t allocations = alike.steady_allocations + different.steady_allocations;

        Row& row = rows.emplace_back(row_for(model));
        row.insert(row.end(), {fmt::to_string(alike.bytes_per_vehicle),
                               verdict(fmt::to_string(goal_bytes), alike.bytes_per_vehicle <= goal_bytes),
                               fmt::to_string(different.bytes_per_vehicle), fmt::to_string(allocations),
                               verdict("0", allocations == 0)});
    }
    print_table(fmt::format("memory: {} cars", standard_car_count), rows);
}

}  // namespace camber::bench
