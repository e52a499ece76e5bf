// Camber's vehicles inside a peer, beside the peer's own. Each time is that of the peer's whole step too.

#include <fmt/format.h>

#include "camber_fleet.h"
#include "heap.h"
#include "peers.h"
#include "reports.h"
#include "table.h"
#include "timing.h"

namespace camber::bench {
namespace {

struct Guest {
    std::string name;
    FleetMaker make;
    double most_cost = 0;  ///< Its goal, as a multiple of the first guest's time; or none.
};

/// In ten steps. The peers' own allocators are not counted.
std::size_t steady_allocations(Fleet& fleet) {
    fleet.drive(10);
    const std::size_t before = heap_use().allocations;
    fleet.drive(10);
    return heap_use().allocations - before;
}

void report_guests(const std::string& title, const std::vector<Guest>& guests, std::size_t car_count,
                   int runs) {
    std::vector<FleetMaker> makers;
    for (const Guest& guest : guests) makers.push_back(guest.make);
    const std::vector<Timing> timings = time_fleets(makers, runs);

    std::vector<Row> rows{{"", "ns a vehicle-step", "mean m/s", "allocations", "times the cost", "goal"}};
    for (std::size_t i = 0; i < guests.size(); ++i) {
        const double cost = timings[i].ns_per_vehicle_step / timings[0].ns_per_vehicle_step;
        const double goal = car_count == standard_car_count ? guests[i].most_cost : 0;
        rows.push_back({guests[i].name, fmt::format("{:.1f}", timings[i].ns_per_vehicle_step),
                        fmt::format("{:.1f}", timings[i].mean_speed_mps),
                        fmt::format("{}", steady_allocations(*makers[i]())), fmt::format("{:.2f}", cost),
                        goal > 0 ? verdict(fmt::format("{}", goal), cost <= goal) : ""});
    }
    print_table(fmt::format("{}: {}", title, cars(car_count)), rows);
}

void report_jolt(const Settings& settings, const std::string& title, const Land& land, double most_cost) {
    const auto hosted = [&](Model model, WheelShape shape) -> FleetMaker {
        CamberScene scene = plane_scene(model, land.car_count(), settings.options);
        scene.cars[0].wheels.shape = shape;
        return [=] { return std::make_unique<CamberFleet>(scene, make_jolt_venue(land)); };
    };
    report_guests(title,
                  {{"Jolt's vehicle, rays", [=] { return make_jolt_fleet(JoltSetup::stock, land); }},
                   {"full, rays", hosted(Model::full, WheelShape::ray), most_cost},
                   {"full, round wheels", hosted(Model::full, WheelShape::round)},
                   {"raycast", hosted(Model::raycast, WheelShape::ray)}},
                  land.car_count(), settings.runs_for(land.car_count()));
}

#ifdef CAMBER_BENCH_BOX2D
void report_box2d(const Settings& settings, const Land& land) {
    const auto hosted = [&](Model model) -> FleetMaker {
        return [scene = land_scene(model, settings.options, land)] {
            return std::make_unique<CamberFleet>(scene, make_box2d_venue());
        };
    };
    report_guests("in Box2D, plane",
                  {{"one body, four tire points", [=] { return make_box2d_fleet(land); }},
                   {"planar", hosted(Model::planar), 1.3},
                   {"arcade", hosted(Model::arcade)}},
                  land.car_count(), 3 * settings.runs_for(land.car_count()));
}
#endif

}  // namespace

void report_hosts(const Settings& settings) {
    if (!settings.peers) return;
    for (const std::size_t car_count : settings.car_counts) {
        if (car_count > most_peer_cars) continue;
        const Land plane(GroundKind::plane, 1, car_count);
        report_jolt(settings, "in Jolt, plane", plane, 0.5);
        report_jolt(settings, "in Jolt, mesh, 5 m cells", Land(GroundKind::mesh, 5, car_count), 0);
#ifdef CAMBER_BENCH_BOX2D
        report_box2d(settings, plane);
#endif
    }
}

}  // namespace camber::bench
