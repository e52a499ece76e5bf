#include <fmt/format.h>

#include <array>
#include <functional>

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

struct Call {
    std::string_view name;
    double ns_per_vehicle;
};

std::vector<Call> time_calls(const CamberScene& scene, int runs) {
    CamberFleet fleet(scene);
    fleet.drive(warm_up_steps);
    World& world = fleet.world();
    const World::Ids ids = fleet.ids();

    std::vector<VehicleId> new_ids(ids.size());
    std::vector<Pose> poses(ids.size());
    std::vector<Telemetry> telemetries(ids.size());
    std::vector<Wheel> wheels(reference_car::wheels.size() * ids.size());
    Snapshot snapshot;

    const auto time = [&](std::string_view name, const std::function<void()>& work) {
        return Call{name, fastest_ns(runs, work) / static_cast<double>(ids.size())};
    };
    const auto one_by_one = [&](auto call) {
        return [&ids, call] {
            for (const VehicleId id : ids) call(id).value();
        };
    };
    return {
        time("spawn", [&] { const CamberFleet another(scene); }),
        time("spawn, bulk",
             [&] { World::create(scene.options)->spawn(scene.cars.front(), scene.spawns, new_ids).value(); }),
        time("set_controls",
             one_by_one([&](VehicleId id) { return world.set_controls(id, {.throttle = 1}); })),
        time("pose", one_by_one([&](VehicleId id) { return world.pose(id); })),
        time("pose, bulk", [&] { world.pose(ids, poses).value(); }),
        time("telemetry", one_by_one([&](VehicleId id) { return world.telemetry(id); })),
        time("telemetry, bulk", [&] { world.telemetry(ids, telemetries).value(); }),
        time("wheels", one_by_one([&](VehicleId id) { return world.wheels(id); })),
        time("wheels, bulk", [&] { world.wheels(ids, wheels).value(); }),
        time("save", [&] { world.save(snapshot); }),
        time("restore", [&] { world.restore(snapshot).value(); }),
    };
}

}  // namespace

void report_variety(const Settings& settings) {
    std::vector<Row> rows{{"", "alike", "all different", "on a track", "bulk controls"}};
    for (const Model model : settings.models) {
        const CamberScene alike = plane_scene(model, standard_car_count, settings.options);
        CamberScene bulk = alike;
        bulk.bulk_controls = true;
        const std::array makers{
            camber_maker(alike),
            camber_maker(different_cars_scene(model, standard_car_count, settings.options)),
            camber_maker(track_scene(model, standard_car_count, settings.options)),
            camber_maker(bulk),
        };
        Row& row = rows.emplace_back(row_for(model));
        for (const Timing& timing : time_fleets(makers, settings.runs)) row.push_back(time_and_speed(timing));
    }
    print_table(fmt::format("variety: {} cars, ns a vehicle-step (mean m/s)", standard_car_count), rows);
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

void report_calls(const Settings& settings) {
    std::vector<Row> rows{{""}};
    for (const Model model : settings.models) {
        rows[0].emplace_back(model_name(model));
        const std::vector<Call> calls =
            time_calls(plane_scene(model, standard_car_count, settings.options), 5 * settings.runs);
        for (std::size_t i = 0; i < calls.size(); ++i) {
            if (rows.size() == i + 1) rows.push_back({std::string(calls[i].name)});
            rows[i + 1].push_back(fmt::format("{:.1f}", calls[i].ns_per_vehicle));
        }
    }
    print_table(fmt::format("calls: {} cars, ns a vehicle", standard_car_count), rows);
}

}  // namespace camber::bench
