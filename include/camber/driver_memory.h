#pragma once

#include "camber/geometry.h"

namespace camber {

/// What a `Driver` carries from step to step. It is here only so that a driver can be copied.
struct DriverMemory {
    struct Feel {
        float last_dt_s = 0;
        Vec2 last_velocity_mps{};
        float last_asked_mps2 = 0;  ///< Sideways.
        float trim_mps2 = 0;        ///< How much less the car has been turning than it was asked to.
        float push_mps2 = 0;        ///< The forward force that the pedals are set for.
    };
    struct Lane {
        double distance_m = 0;  ///< Along the middle of the road.
        float left_m = 0;       ///< Of the lane, from that middle.
        float hold = 0;         ///< 0 drives the path, and 1 the lane.
        float company_s = 0;    ///< How much longer to keep to a lane.
        float passing_s = 0;    ///< How much longer to count as passing.
    };
    struct Recovery {
        float stalled_s = 0;
        float to_back_m = 0;  ///< Above 0 while the car backs up.
        bool is_turning_around = false;
    };

    Feel feel{};
    Lane lane{};
    Recovery recovery{};
};

}  // namespace camber
