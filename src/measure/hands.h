#pragma once

#include "heat.h"

// How a test driver holds a speed and a turn. They go by what the car does and not by what it should do, as
// `Driver` does, so they find its limits and do not assume them.

namespace camber::proving {

class SpeedHolder {
public:
    explicit SpeedHolder(const Measurement& test);

    /// The throttle for a speed, which is negative to go backward.
    float throttle(const Cockpit& car, float speed_mps);

private:
    const Measurement* test_;
    float trim_ = 0;
};

class TurnHolder {
public:
    /// The car must have a turning circle.
    explicit TurnHolder(const Measurement& test) : lock_radius_m_(*test.turning_circle_m / 2) {}

    /// The steering for a curvature of the car's path.
    float steer(const Cockpit& car, float curvature_per_m);

private:
    float lock_radius_m_;
    float trim_ = 0;
    float steer_ = 0;
};

}  // namespace camber::proving
