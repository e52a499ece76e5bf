#include "lap_trace.h"

namespace camber::cli {
namespace {

constexpr double samples_per_lap = 1200;

float mean(std::span<const Wheel> axle, float Wheel::* quantity) {
    return (axle[0].*quantity + axle[1].*quantity) / 2;
}

}  // namespace

void LapRecorder::record(const Progress& progress, const Telemetry& car, std::span<const Wheel> wheels) {
    if (progress.laps == current_.lap) {
        current_.time_s = progress.last_lap_s;
        if (!best_.time_s || current_.time_s < best_.time_s) best_ = current_;
        current_ = {.lap = progress.laps + 1};
    }
    const double next_m =
        current_.samples.empty() ? 0 : current_.samples.back().distance_m + lap_length_m_ / samples_per_lap;
    if (progress.race_distance_m < 0 || progress.distance_m < next_m) return;

    current_.samples.push_back({
        .distance_m = progress.distance_m,
        .position_m = {car.position_m.x, car.position_m.y},
        .speed_mps = car.forward_speed_mps,
        .planned_speed_mps = progress.planned_speed_mps,
        .throttle = car.controls.throttle,
        .brake = car.controls.brake,
        .front_slip_angle_rad = mean(wheels.first(2), &Wheel::slip_angle_rad),
        .rear_slip_angle_rad = mean(wheels.last(2), &Wheel::slip_angle_rad),
        .front_slip_ratio = mean(wheels.first(2), &Wheel::slip_ratio),
        .rear_slip_ratio = mean(wheels.last(2), &Wheel::slip_ratio),
    });
}

}  // namespace camber::cli
