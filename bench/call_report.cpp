// What calls other than a step cost.

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "camber/io/car_file.h"
#include "camber/io/telemetry_csv.h"
#include "camber/io/track_file.h"
#include "camber_fleet.h"
#include "reports.h"
#include "table.h"
#include "timing.h"

namespace camber::bench {
namespace {

struct Call {
    std::string_view name;
    double ns_per_vehicle;
};

/// From each vehicle, a range sensor's ray: 50 m long, and a little off its heading.
std::vector<Ray> rays_from(const World& world, World::Ids ids) {
    std::vector<Ray> rays;
    for (const VehicleId id : ids) {
        rays.push_back({.from_m = world.pose(id).value().position_m,
                        .direction = {1, 0.2f, 0},
                        .reach_m = 50,
                        .ignored = id});
    }
    return rays;
}

std::vector<Call> time_calls(const CamberScene& scene, int runs) {
    CamberFleet fleet(scene);
    fleet.drive(warm_up_steps);
    World& world = fleet.world();
    const World::Ids ids = fleet.ids();

    std::vector<VehicleId> new_ids(ids.size());
    const std::vector<Controls> controls(ids.size(), {.throttle = 1});
    std::vector<Pose> poses(ids.size());
    std::vector<Telemetry> telemetries(ids.size());
    std::vector<Wheel> wheels(reference_car::wheels.size() * ids.size());
    const std::vector<Ray> rays = rays_from(world, ids);
    std::vector<RayHit> hits(rays.size());
    TelemetryCsv csv(reference_car::wheels.size(), [](std::string_view /*text*/) { return Status(); });
    Snapshot snapshot;
    std::vector<std::byte> bytes;

    // Reading the clock takes as long as a hundred quick calls.
    const std::size_t repeats = (standard_car_count + ids.size() - 1) / ids.size();
    const auto time = [&](std::string_view name, const std::function<void()>& work) {
        const double ns = fastest_ns(runs, [&] {
            for (std::size_t i = 0; i < repeats; ++i) work();
        });
        return Call{name, ns / static_cast<double>(repeats * ids.size())};
    };
    const auto one_by_one = [&](auto call) {
        return [&ids, call] {
            for (const VehicleId id : ids) call(id).value();
        };
    };
    // After any change, the first rays pay for sorting the vehicles.
    const auto disturb = [&] { world.apply_impulse(ids[0], {}).value(); };
    return {
        time("a world, and spawn", [&] { const CamberFleet another(scene); }),
        time("a world, and spawn in bulk",
             [&] { World::create(scene.options)->spawn(scene.cars.front(), scene.spawns, new_ids).value(); }),
        time("set_controls", one_by_one([&](VehicleId id) { return world.set_controls(id, controls[0]); })),
        time("set_controls, bulk", [&] { world.set_controls(ids, controls).value(); }),
        time("pose", one_by_one([&](VehicleId id) { return world.pose(id); })),
        time("pose, bulk", [&] { world.pose(ids, poses).value(); }),
        time("telemetry", one_by_one([&](VehicleId id) { return world.telemetry(id); })),
        time("telemetry, bulk", [&] { world.telemetry(ids, telemetries).value(); }),
        time("wheels", one_by_one([&](VehicleId id) { return world.wheels(id); })),
        time("wheels, bulk", [&] { world.wheels(ids, wheels).value(); }),
        time("a row of CSV", [&] { csv.write(1, world, ids).value(); }),
        time("cast_ray",
             [&] {
                 disturb();
                 for (const Ray& ray : rays) world.cast_ray(ray).value();
             }),
        time("cast_ray, bulk",
             [&] {
                 disturb();
                 world.cast_ray(rays, hits).value();
             }),
        time("save", [&] { world.save(snapshot); }),
        time("restore", [&] { world.restore(snapshot).value(); }),
        time("to_bytes", [&] { bytes = world.to_bytes(); }),
        time("restore from bytes", [&] { world.restore(bytes).value(); }),
    };
}

}  // namespace

void report_calls(const Settings& settings) {
    for (const Model model : settings.chosen_models()) {
        std::vector<Row> rows{headings_for(settings.car_counts)};
        for (const std::size_t car_count : settings.car_counts) {
            // The first run of a call may have to allocate.
            const std::vector<Call> calls =
                time_calls(plane_scene(model, car_count, settings.options), 1 + settings.runs_for(car_count));
            for (std::size_t i = 0; i < calls.size(); ++i) {
                if (rows.size() == i + 1) rows.push_back({std::string(calls[i].name)});
                rows[i + 1].push_back(fmt::format("{:.1f}", calls[i].ns_per_vehicle));
            }
        }
        print_table(fmt::format("calls: {}, ns a vehicle", model_name(model)), rows);
    }
}

void report_loading(const Settings& settings) {
    const Car car = bundled_car("roadster").value();
    const std::string text = to_toml(car);
    const Track track = bundled_track(default_track).value();
    const Heightfield field = heightfield_of(Land(GroundKind::heightfield, 1, standard_car_count));
    const Mesh city = mesh_of(Land(GroundKind::city, city_cell_m, standard_car_count));

    std::vector<Row> rows{{"", "ms"}};
    const auto time = [&](const std::string& name, const std::function<void()>& work) {
        rows.push_back({name, fmt::format("{:.3f}", fastest_ns(settings.runs, work) / 1e6)});
    };
    time("read a car file", [&] { parse_car(text).value(); });
    time("derive a car", [&] { complete(car).value(); });
    time("read a track file", [] { bundled_track(default_track).value(); });
    time("ground from a track", [&] { Ground::track(track).value(); });
    time(fmt::format("ground from {} heights", field.heights_m.size()),
         [&] { Ground::heightfield(field).value(); });
    time(fmt::format("ground from {} triangles", city.triangles.size()), [&] { Ground::mesh(city).value(); });
    print_table("loading", rows);
}

}  // namespace camber::bench
