#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "camber_fleet.h"
#include "peers.h"
#include "reports.h"
#include "table.h"
#include "timing.h"

namespace camber::bench {
namespace {

constexpr std::string_view jolt_stock = "Jolt, stock";
constexpr std::string_view jolt_tuned = "Jolt, tuned";
constexpr std::string_view box2d = "Box2D, one body";

/// How many times as fast as its peer a model should be: Box2D for a 2D one, stock Jolt for a 3D one.
struct Goal {
    std::string_view model;
    std::size_t car_count;
    double ratio;
    GroundKind ground = GroundKind::plane;
};

constexpr std::array goals{
    Goal{"full", 1, 4},
    Goal{"full", standard_car_count, 25},
    Goal{"full", standard_car_count, 15, GroundKind::heightfield},
    Goal{"full", standard_car_count, 10, GroundKind::mesh},
    Goal{"full", standard_car_count, 5, GroundKind::arena},
    Goal{"classic", standard_car_count, 2, GroundKind::arena},
    Goal{"raycast", standard_car_count, 30},
    Goal{"planar", standard_car_count, 4},
    Goal{"classic", standard_car_count, 12},
    Goal{"arcade", standard_car_count, 12},
};

struct Entrant {
    std::string_view name;
    FleetMaker make;
    std::string_view peer{};  ///< Whom its goals are set against.
    Timing timing{};
};

std::vector<Entrant> entrants_for(const Settings& settings, const Land& land) {
    std::vector<Entrant> entrants;
    for (const Model model : settings.models) {
        entrants.push_back({.name = model_name(model),
                            .make = camber_maker(land_scene(model, settings.options, land)),
                            .peer = is_flat(model) ? box2d : jolt_stock});
    }
    if (!settings.peers || land.car_count() > most_peer_cars) return entrants;

    if (!std::ranges::all_of(settings.models, is_flat)) {
        entrants.push_back({jolt_stock, [=] { return make_jolt_fleet(JoltSetup::stock, land); }});
        entrants.push_back({jolt_tuned, [=] { return make_jolt_fleet(JoltSetup::tuned, land); }});
#ifdef CAMBER_BENCH_BULLET
        entrants.push_back({"Bullet", [=] { return make_bullet_fleet(land); }});
#endif
    }
#ifdef CAMBER_BENCH_BOX2D
    if (land.is_level() && std::ranges::any_of(settings.models, is_flat)) {
        entrants.push_back({box2d, [=] { return make_box2d_fleet(land); }});
    }
#endif
    return entrants;
}

void time_entrants(std::span<Entrant> entrants, int runs) {
    std::vector<FleetMaker> makers(entrants.size());
    std::ranges::transform(entrants, makers.begin(), &Entrant::make);
    const std::vector<Timing> timings = time_fleets(makers, runs);
    for (std::size_t i = 0; i < entrants.size(); ++i) entrants[i].timing = timings[i];
}

/// Empty where the peer did not run.
std::optional<double> speedup(const Entrant& entrant, std::string_view peer, std::span<const Entrant> all) {
    const auto other = std::ranges::find(all, peer, &Entrant::name);
    if (other == all.end()) return std::nullopt;
    return other->timing.ns_per_vehicle_step / entrant.timing.ns_per_vehicle_step;
}

std::string goal_cell(const Entrant& entrant, std::size_t car_count, GroundKind ground, double ratio) {
    for (const Goal& goal : goals) {
        if (goal.model == entrant.name && goal.car_count == car_count && goal.ground == ground) {
            return verdict(fmt::format("{}x", goal.ratio), ratio >= goal.ratio);
        }
    }
    return {};
}

Row row_for(const Entrant& entrant, std::size_t car_count, GroundKind ground, std::span<const Entrant> all) {
    Row row{std::string(entrant.name), fmt::format("{:.1f}", entrant.timing.ns_per_vehicle_step),
            fmt::format("{:.1f}", entrant.timing.mean_speed_mps)};
    const std::optional<double> ratio = speedup(entrant, entrant.peer, all);
    if (!ratio) return row;

    row.push_back(fmt::format("{:.1f}x {}", *ratio, entrant.peer));
    row.push_back(goal_cell(entrant, car_count, ground, *ratio));
    if (entrant.peer == jolt_stock) row.push_back(fmt::format("{:.1f}x", *speedup(entrant, jolt_tuned, all)));
    return row;
}

/// The two models with slipping tires, each beside its peers.
void add_to_chart(std::vector<BarGroup>& chart, const std::string& title, std::span<const Entrant> entrants) {
    BarGroup solid{title, {}};
    BarGroup flat{title + ", 2D", {}};
    for (const Entrant& entrant : entrants) {
        const bool ours = !entrant.peer.empty();
        if (ours && entrant.name != "full" && entrant.name != "planar") continue;
        (entrant.name == box2d || entrant.peer == box2d ? flat : solid)
            .bars.push_back({fmt::format("{}{}", ours ? "Camber, " : "", entrant.name),
                             entrant.timing.ns_per_vehicle_step, ours});
    }
    for (const BarGroup& group : {solid, flat}) {
        if (group.bars.size() > 1) chart.push_back(group);
    }
}

void report(const Settings& settings, const std::string& title, const Land& land) {
    const std::size_t car_count = land.car_count();
    std::vector<Entrant> entrants = entrants_for(settings, land);
    time_entrants(entrants, settings.runs_for(car_count));

    std::vector<Row> rows{{"", "ns a vehicle-step", "mean m/s"}};
    if (settings.peers) rows[0].insert(rows[0].end(), {"times as fast as", "goal", "as tuned Jolt"});
    for (const Entrant& entrant : entrants)
        rows.push_back(row_for(entrant, car_count, land.kind(), entrants));
    print_table(fmt::format("{}: {}", title, cars(car_count)), rows);
    if (settings.chart && car_count == standard_car_count) add_to_chart(*settings.chart, title, entrants);
}

void report_bumps(const Settings& settings, std::string_view name, GroundKind kind) {
    for (const float cell_m : {5.0f, 1.0f}) {
        report(settings, fmt::format("{}, {} m cells", name, cell_m), Land(kind, cell_m, standard_car_count));
    }
}

}  // namespace

void report_heightfield(const Settings& settings) {
    report_bumps(settings, "heightfield", GroundKind::heightfield);
}
void report_mesh(const Settings& settings) { report_bumps(settings, "mesh", GroundKind::mesh); }

void report_city(const Settings& settings) {
    report(settings, "city", Land(GroundKind::city, city_cell_m, standard_car_count));
}

void report_arena(const Settings& settings) {
    report(settings, "arena", Land(GroundKind::arena, 1, standard_car_count));
}

void report_plane(const Settings& settings) {
    for (const std::size_t car_count : settings.car_counts)
        report(settings, "plane", Land(GroundKind::plane, 1, car_count));
#ifndef CAMBER_BENCH_BOX2D
    if (settings.peers)
        fmt::print("\nThe 2D models have no ratio: Box2D 2.4 (libbox2d-dev) was not found.\n");
#endif
}

}  // namespace camber::bench
