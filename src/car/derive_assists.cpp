#include "car/derive.h"

namespace camber {

/// A car has what a road car has, and none of what only a game would give it. Drift waits to be asked for.
Status derive_assists(Car& car) {
    Assists& assists = car.assists;
    // Whoever draws a grip curve wants the slides that it gives.
    const bool is_drawn = !car.raycast.tire_limits.value_or(car.raycast.front_grip_curve.empty() &&
                                                            car.raycast.rear_grip_curve.empty());
    fill(assists.stability_control, is_drawn ? 0 : 1);
    for (Figure* on : {&assists.abs, &assists.traction_control, &assists.drift}) fill(*on, 1);
    for (Figure* off :
         {&assists.counter_steer, &assists.air_control, &assists.sticking, &assists.self_righting})
        fill(*off, 0);
    fill(assists.drift_angle_rad, pi / 6);
    return {};
}

}  // namespace camber
