#include "commonroad.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "camber/io/car_file.h"
#include "camber/world.h"
#include "data_table.h"

namespace camber::validation {
namespace {

double distance_m(Point2 a, Point2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

Sample sample_of(double time_s, const Telemetry& now) {
    return {time_s,
            {now.position_m.x, now.position_m.y},
            now.yaw_rate_radps,
            std::atan2(now.lateral_speed_mps, now.forward_speed_mps)};
}

/// Their steering moves smoothly and ours holds for a step, so each step takes the angle at its middle.
std::vector<Sample> drive(const Car& car, Model model, const std::vector<DataRow>& rows) {
    constexpr int steps_per_row = 2;
    World world;
    const VehicleId id =
        *world.spawn(car, {.model = model, .speed_mps = static_cast<float>(rows[0]["speed_mps"])});
    std::vector samples{sample_of(0, *world.telemetry(id))};
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const DataRow& from = rows[i - 1];
        const DataRow& to = rows[i];
        const auto pedal = static_cast<float>(from["accel_in_mps2"] / *car.bicycle.acceleration_mps2);
        for (int step = 0; step < steps_per_row; ++step) {
            const double steer_rad =
                std::lerp(from["steer_rad"], to["steer_rad"], (step + 0.5) / steps_per_row);
            world
                .set_controls(id, {.throttle = std::max(pedal, 0.0f),
                                   .brake = std::max(-pedal, 0.0f),
                                   .steer = static_cast<float>(steer_rad / car.steering.max_angle_rad)})
                .value();
            world.step(static_cast<float>((to["t_s"] - from["t_s"]) / steps_per_row)).value();
        }
        samples.push_back(sample_of(to["t_s"], *world.telemetry(id)));
    }
    return samples;
}

Gaps gaps_between(const std::vector<Sample>& ours, const std::vector<Sample>& theirs, bool steered) {
    double path_m = 0;
    double peak_radps = 0;
    double yaw_radps = 0;
    double slip_rad = 0;
    for (std::size_t i = 1; i < theirs.size(); ++i) {
        path_m += distance_m(theirs[i - 1].position_m, theirs[i].position_m);
        peak_radps = std::max(peak_radps, std::abs(theirs[i].yaw_rate_radps));
        yaw_radps = std::max(yaw_radps, std::abs(ours[i].yaw_rate_radps - theirs[i].yaw_rate_radps));
        slip_rad = std::max(slip_rad, std::abs(ours[i].side_slip_rad - theirs[i].side_slip_rad));
    }
    return {steered ? std::optional(100 * yaw_radps / peak_radps) : std::nullopt, slip_rad,
            100 * distance_m(ours.back().position_m, theirs.back().position_m) / path_m};
}

}  // namespace

Car commonroad_car(int vehicle) {
    return *load_car(CAMBER_SOURCE_DIR "/tests/data/commonroad/vehicle" + std::to_string(vehicle) + ".toml");
}

Runs run_both(const std::filesystem::path& data, const Pairing& pairing, const Maneuver& maneuver) {
    const std::vector<DataRow> rows =
        read_table(data / "commonroad" / "trajectories" / ("vehicle" + std::to_string(pairing.vehicle)) /
                   std::string(maneuver.file).append("_").append(pairing.their_file).append(".csv"));
    Runs runs{.ours = drive(commonroad_car(pairing.vehicle), pairing.ours, rows), .theirs = {}, .gaps = {}};
    for (const DataRow& row : rows) {
        runs.theirs.push_back(
            {row["t_s"], {row["x_m"], row["y_m"]}, row["yaw_rate_radps"], row["side_slip_rad"]});
    }
    const bool steered = std::ranges::any_of(rows, [](const DataRow& row) { return row["steer_rad"] != 0; });
    runs.gaps = gaps_between(runs.ours, runs.theirs, steered);
    return runs;
}

}  // namespace camber::validation
