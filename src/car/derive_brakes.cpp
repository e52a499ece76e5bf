#include <algorithm>
#include <array>

#include "car/derive.h"
#include "car/statics.h"

namespace camber {

Status derive_brakes(Car& car) {
    const std::size_t count = car.axles.size();
    const float weight_n = car.mass_kg * standard_gravity_mps2;
    const float friction = *car.axles.front().tires.friction;
    const Stance diving = deflection(car, {.pitch_nm = friction * weight_n * *car.center_of_mass_height_m});

    // What each axle's tires can hold in the hardest stop, and when parked.
    std::array<float, max_axles> stopping_nm{};
    std::array<float, max_axles> parked_nm{};
    float all_stopping_nm = 0;
    float all_parked_nm = 0;
    for (std::size_t a = 0; a < count; ++a) {
        const Axle& axle = car.axles[a];
        const float static_n = static_wheel_load_n(car, a);
        const float nm_per_n = 2 * *axle.tires.friction * *axle.wheels.radius_m;
        stopping_nm[a] = nm_per_n * std::max(static_n + added_load_n(axle, 1, diving), 0.2f * static_n);
        parked_nm[a] = *axle.position_m < 0 ? nm_per_n * static_n : 0;
        all_stopping_nm += stopping_nm[a];
        all_parked_nm += parked_nm[a];
    }

    // A car whose front wheels lock first slides straight on; if the rear do, it spins.
    Brakes& brakes = car.brakes;
    const float rear_share = 0.85f * (1 - stopping_nm[0] / all_stopping_nm);
    fill(brakes.torque_nm, 1.25f * all_stopping_nm);
    fill(brakes.handbrake_torque_nm, 1.5f * all_parked_nm);
    const bool others_given = std::all_of(car.axles.begin() + 1, car.axles.end(),
                                          [](const Axle& axle) { return axle.brake_share.has_value(); });
    if (brakes.front_fraction || !others_given) {
        fill(car.axles.front().brake_share, brakes.front_fraction.value_or(1 - rear_share));
    }
    if (Status status = derive_shares(car, &Axle::brake_share, "brake_share", stopping_nm); !status)
        return status;
    brakes.front_fraction = car.axles.front().brake_share;
    return derive_shares(car, &Axle::handbrake_share, "handbrake_share", parked_nm);
}

}  // namespace camber
