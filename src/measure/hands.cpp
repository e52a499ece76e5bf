#include "hands.h"

#include <algorithm>
#include <cmath>

namespace camber::proving {

SpeedHolder::SpeedHolder(const Measurement& test) : test_(&test) {}

float SpeedHolder::throttle(const Cockpit& car, float speed_mps) {
    const bool backward = speed_mps < 0;
    if (test_->model == Model::kinematic) {
        // Its throttle sets the speed itself.
        const KinematicTuning& tuning = test_->car.kinematic;
        const float top_mps = backward ? *tuning.max_reverse_speed_mps : *tuning.max_forward_speed_mps;
        return std::clamp(speed_mps / std::max(top_mps, 1e-3f), -1.0f, 1.0f);
    }
    constexpr float per_mps = 0.4f;
    constexpr float trim_per_s = 0.5f;
    const float asked = per_mps * (std::abs(speed_mps) - car.speed_mps());
    trim_ = std::clamp(trim_ + asked * trim_per_s * car.dt_s, 0.0f, 1.0f);
    // Never quite shut, since some models brake as soon as it is.
    const float opening = std::clamp(trim_ + asked, 1e-4f, 1.0f);
    return backward ? -opening : opening;
}

float TurnHolder::steer(const Cockpit& car, float curvature_per_m) {
    constexpr float gain = 2;
    constexpr float trim_per_s = 4;
    constexpr float hands_per_s = 15;
    const float turning_per_m = car.now.yaw_rate_radps / std::max(car.speed_mps(), 1e-3f);
    const float lacking = (curvature_per_m - turning_per_m) * lock_radius_m_;
    trim_ = std::clamp(trim_ + lacking * trim_per_s * car.dt_s, -1.0f, 1.0f);
    const float wanted = std::clamp(curvature_per_m * lock_radius_m_ + trim_ + gain * lacking, -1.0f, 1.0f);
    steer_ += (wanted - steer_) * hands_per_s * car.dt_s;
    return steer_;
}

}  // namespace camber::proving
