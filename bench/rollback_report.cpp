#include <fmt/format.h>

#include "camber_fleet.h"
#include "peers.h"
#include "reports.h"
#include "table.h"
#include "timing.h"

namespace camber::bench {
namespace {

struct Cost {
    double save_ns = 0;
    double restore_ns = 0;
};

/// Saves again and again into the same memory, as a game does, with the cars under way.
Cost time_rollback(Fleet& fleet, int runs, const std::function<void()>& save,
                   const std::function<void()>& restore) {
    constexpr int calls_per_run = 20;
    fleet.drive(warm_up_steps);
    const auto vehicles = static_cast<double>(fleet.size());
    return {fastest_ns(calls_per_run * runs, save) / vehicles,
            fastest_ns(calls_per_run * runs, restore) / vehicles};
}

Cost time_camber(Model model, const Settings& settings) {
    CamberFleet fleet(plane_scene(model, standard_car_count, settings.options));
    Snapshot snapshot;
    return time_rollback(
        fleet, settings.runs, [&] { fleet.world().save(snapshot); },
        [&] { fleet.world().restore(snapshot).value(); });
}

Cost time_jolt(JoltRecorder recorder, const Settings& settings) {
    const auto fleet = make_jolt_fleet(JoltSetup::stock, Land(GroundKind::plane, 1, standard_car_count));
    return time_rollback(
        *fleet, settings.runs, [&] { fleet->save(recorder); }, [&] { fleet->restore(recorder); });
}

Row row_of(std::string_view name, Cost cost) {
    return {std::string(name), fmt::format("{:.1f}", cost.save_ns), fmt::format("{:.1f}", cost.restore_ns)};
}

std::string ratios(Cost peer, Cost cost) {
    return fmt::format("{:.1f}x, {:.1f}x", peer.save_ns / cost.save_ns, peer.restore_ns / cost.restore_ns);
}

}  // namespace

void report_rollback(const Settings& settings) {
    constexpr double goal = 10;
    std::vector<Row> rows{{"", "save", "restore"}};
    Cost stock;
    Cost tuned;
    if (settings.peers) {
        stock = time_jolt(JoltRecorder::stock, settings);
        tuned = time_jolt(JoltRecorder::buffer, settings);
        rows[0].insert(rows[0].end(), {"as stock Jolt", "goal", "as Jolt with a buffer"});
        rows.insert(rows.end(), {row_of("Jolt, stock", stock), row_of("Jolt, with a buffer", tuned)});
    }
    for (const Model model : settings.models) {
        const Cost cost = time_camber(model, settings);
        Row& row = rows.emplace_back(row_of(model_name(model), cost));
        if (!settings.peers) continue;
        const bool met = stock.save_ns >= goal * cost.save_ns && stock.restore_ns >= goal * cost.restore_ns;
        row.insert(row.end(),
                   {ratios(stock, cost), verdict(fmt::format("{}x", goal), met), ratios(tuned, cost)});
    }
    print_table(fmt::format("rollback: {} cars, ns a vehicle", standard_car_count), rows);
}

}  // namespace camber::bench
