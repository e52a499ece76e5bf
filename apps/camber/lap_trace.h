#pragma once

#include <optional>
#include <span>
#include <vector>

#include "camber/driver.h"

namespace camber::cli {

struct LapSample {
    double distance_m = 0;
    Point2 position_m{};
    float speed_mps = 0;
    float planned_speed_mps = 0;
    float throttle = 0;
    float brake = 0;
    float front_slip_angle_rad = 0;
    float rear_slip_angle_rad = 0;
    float front_slip_ratio = 0;
    float rear_slip_ratio = 0;
};

struct LapTrace {
    int lap = 1;
    std::optional<double> time_s{};  ///< Empty for a lap that was never completed.
    std::vector<LapSample> samples{};
};

/// Keeps one car's best lap, thinned to about as many samples as a screen can show.
class LapRecorder {
public:
    explicit LapRecorder(double lap_length_m) : lap_length_m_(lap_length_m) {}

    void record(const Progress& progress, const Telemetry& car, std::span<const Wheel> wheels);

    /// The best lap or, before there is one, the lap so far.
    [[nodiscard]] const LapTrace& trace() const { return best_.time_s ? best_ : current_; }

private:
    double lap_length_m_;
    LapTrace current_;
    LapTrace best_;
};

}  // namespace camber::cli
