#include "tires.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "camber/world.h"
#include "data_table.h"

namespace camber::validation {
namespace {

std::vector<DataRow> rows_of(const std::filesystem::path& data, const TireTable& table, const char* ending) {
    std::vector<DataRow> rows = read_table(data / "tyres" / (std::string(table.file) + ending));
    std::erase_if(rows, [&](const DataRow& row) { return row["fz_n"] != table.load_n; });
    return rows;
}

/// Holds a car at a slip, as a test rig's belt would.
class TireRig {
public:
    explicit TireRig(const Tires& tires)
        : id_(*world_.spawn({.body = {.drag_area_m2 = 0},
                             .wheels = {.radius_m = radius_m},
                             .tires = tires,
                             .motor = {.torque_nm = 0},
                             .assists = {.abs = 0, .traction_control = 0, .stability_control = 0}},
                            {.model = Model::planar})) {}

    /// Forward, and against the slip angle.
    Vec2 force_at(float slip_ratio, float slip_angle_rad) {
        // The steps are too short for any speed or load to change.
        for (int step = 0; step < 4; ++step) {
            world_.set_motion(id_, {.velocity_mps = {speed_mps, speed_mps * std::tan(slip_angle_rad), 0}})
                .value();
            for (int wheel = 0; wheel < 4; ++wheel) {
                world_.set_wheel_spin(id_, {wheel, speed_mps * (1 + slip_ratio) / radius_m}).value();
            }
            world_.step(1e-7f).value();
        }
        const Wheel wheel = world_.wheels(id_)->front();
        return {wheel.forward_force_n / wheel.load_n, -wheel.side_force_n / wheel.load_n};
    }

private:
    static constexpr float radius_m = 0.3f;
    static constexpr float speed_mps = 20;

    World world_;
    VehicleId id_;
};

float harmonic_mean(float a, float b) { return 2 * a * b / (a + b); }

void add(Comparison& comparison, Vec2 table, float ours, float peak) {
    comparison.table.push_back(table);
    comparison.ours.push_back({table.x, ours});
    comparison.gap_percent = std::max(comparison.gap_percent, 100.0 * std::abs(ours - table.y) / peak);
}

}  // namespace

float Sweep::peak() const { return std::ranges::max(table, {}, &Vec2::y).y; }

Sweep read_sweep(const std::filesystem::path& data, const TireTable& table, Direction direction) {
    const bool forward = direction == Direction::forward;
    std::map<double, double> forces;
    for (const DataRow& row : rows_of(data, table, "_pure.csv")) {
        if (row.cells.at("sweep") != (forward ? "fx" : "fy")) continue;
        forces[row[forward ? "slip_ratio" : "slip_angle_rad"]] = row["force_n"] / table.load_n;
    }
    Sweep sweep{direction, {}};
    for (const auto& [slip, force] : forces) {
        if (slip < 0) continue;
        sweep.table.push_back(
            {static_cast<float>(slip), static_cast<float>(std::abs(force - forces.at(-slip)) / 2)});
    }
    return sweep;
}

Tires tires_for(const Sweep& sweep) { return tires_for(sweep, sweep); }

Tires tires_for(const Sweep& forward, const Sweep& side) {
    return {.friction = harmonic_mean(forward.peak(), side.peak()),
            .sliding_friction = harmonic_mean(forward.sliding(), side.sliding()),
            .load_sensitivity = 0,
            .cornering_stiffness_per_rad = side.stiffness(),
            .slip_stiffness = forward.stiffness(),
            .rolling_resistance = 0};
}

Comparison compare(const Sweep& sweep, const Tires& tires) {
    TireRig rig(tires);
    const auto force_at = [&](float slip) {
        return sweep.direction == Direction::forward ? rig.force_at(slip, 0).x : rig.force_at(0, slip).y;
    };
    Comparison comparison;
    const float peak = sweep.peak();
    for (const Vec2 point : sweep.table) add(comparison, point, force_at(point.x), peak);

    // Braking and turning the other way count too.
    Comparison mirrored;
    for (const Vec2 point : sweep.table) add(mirrored, point, -force_at(-point.x), peak);
    comparison.gap_percent = std::max(comparison.gap_percent, mirrored.gap_percent);
    return comparison;
}

std::vector<CombinedSweep> compare_combined(const std::filesystem::path& data) {
    const Sweep forward = read_sweep(data, combined_table, Direction::forward);
    const Sweep side = read_sweep(data, combined_table, Direction::side);
    TireRig rig(tires_for(forward, side));
    std::map<double, CombinedSweep> by_angle;
    for (const DataRow& row : rows_of(data, combined_table, "_combined.csv")) {
        CombinedSweep& sweep = by_angle[row["slip_angle_rad"]];
        sweep.slip_angle_rad = static_cast<float>(row["slip_angle_rad"]);
        const auto ratio = static_cast<float>(row["slip_ratio"]);
        const Vec2 ours = rig.force_at(ratio, sweep.slip_angle_rad);
        add(sweep.forward, {ratio, static_cast<float>(row["fx_n"] / row["fz_n"])}, ours.x, forward.peak());
        add(sweep.side, {ratio, static_cast<float>(-row["fy_n"] / row["fz_n"])}, ours.y, side.peak());
    }
    std::vector<CombinedSweep> sweeps;
    for (const auto& [angle_rad, sweep] : by_angle) sweeps.push_back(sweep);
    return sweeps;
}

}  // namespace camber::validation
