#include "car/statics.h"

#include <algorithm>

namespace camber {
namespace {

/// Sums over the wheels, weighted by stiffness, from which the balance of a rigid body on springs follows.
struct Springs {
    float heave_n_per_m = 0;
    float center_m = 0;  ///< Ahead of the center of mass: a push here sinks the body without pitching it.
    float pitch_nm_per_rad = 0;
    float roll_nm_per_rad = 0;
};

/// In roll, the bar is twisted by both wheels.
float roll_stiffness_n_per_m(const Suspension& suspension) {
    return *suspension.stiffness_n_per_m + 2 * *suspension.anti_roll_n_per_m;
}

Springs springs_of(const Car& car) {
    Springs springs;
    float moment = 0;
    for (const Axle& axle : car.axles) {
        springs.heave_n_per_m += 2 * *axle.suspension.stiffness_n_per_m;
        moment += 2 * *axle.suspension.stiffness_n_per_m * *axle.position_m;
    }
    springs.center_m = moment / springs.heave_n_per_m;
    for (const Axle& axle : car.axles) {
        const float arm_m = *axle.position_m - springs.center_m;
        springs.pitch_nm_per_rad += 2 * *axle.suspension.stiffness_n_per_m * arm_m * arm_m;
        springs.roll_nm_per_rad +=
            roll_stiffness_n_per_m(axle.suspension) * *axle.track_m * *axle.track_m / 2;
    }
    return springs;
}

}  // namespace

float static_wheel_load_n(const Car& car, std::size_t axle) {
    // Springs are set so that the car stands level with its load spread as evenly as balance allows: in a
    // straight line along the car. With two axles that is the lever rule.
    const auto count = static_cast<float>(car.axles.size());
    float mean_m = 0;
    for (const Axle& each : car.axles) mean_m += *each.position_m / count;
    float spread_m2 = 0;
    for (const Axle& each : car.axles) spread_m2 += (*each.position_m - mean_m) * (*each.position_m - mean_m);
    const float share = 1 / count - mean_m * (*car.axles[axle].position_m - mean_m) / spread_m2;
    return share * car.mass_kg * standard_gravity_mps2 / 2;
}

float rest_compression_m(const Car& car, std::size_t axle) {
    const Suspension& suspension = car.axles[axle].suspension;
    const float free_travel_m = *suspension.travel_m - *suspension.bump_stop_m;
    return std::min(static_wheel_load_n(car, axle) / *suspension.stiffness_n_per_m, 0.7f * free_travel_m);
}

Burden burden_of(const Car& car, const MassProperties& mass, Vec3 felt_gravity_mps2) {
    const float weight_n = std::max(-felt_gravity_mps2.z, 0.0f) * mass.mass_kg;
    const float lever_kgm = mass.mass_kg * (*car.center_of_mass_height_m + mass.center_m.z);
    return {.weight_n = weight_n,
            .pitch_nm = weight_n * mass.center_m.x + lever_kgm * felt_gravity_mps2.x,
            .roll_nm = weight_n * mass.center_m.y + lever_kgm * felt_gravity_mps2.y};
}

Stance deflection(const Car& car, const Burden& change) {
    const Springs springs = springs_of(car);
    const float pitch_rad = (change.pitch_nm - change.weight_n * springs.center_m) / springs.pitch_nm_per_rad;
    return {.sink_m = change.weight_n / springs.heave_n_per_m - pitch_rad * springs.center_m,
            .pitch_rad = pitch_rad,
            .roll_rad = -change.roll_nm / springs.roll_nm_per_rad};
}

Stance stance_under(const Car& car, const Burden& burden) {
    const float change_n = burden.weight_n - car.mass_kg * standard_gravity_mps2;
    const Stance linear = deflection(car, {change_n, burden.pitch_nm, burden.roll_nm});
    // Go only as far toward it as leaves every wheel between full droop and its bump stop.
    float share = 1;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Suspension& suspension = car.axles[a].suspension;
        const float rest_m = rest_compression_m(car, a);
        for (const float side : {1.0f, -1.0f}) {
            const float added_m = added_compression_m(car.axles[a], side, linear);
            const float room_m =
                added_m > 0 ? *suspension.travel_m - *suspension.bump_stop_m - rest_m : -rest_m;
            if (added_m != 0) share = std::min(share, room_m / added_m);
        }
    }
    return {linear.sink_m * share, linear.pitch_rad * share, linear.roll_rad * share};
}

float added_compression_m(const Axle& axle, float side, const Stance& stance) {
    return stance.sink_m + stance.pitch_rad * *axle.position_m - stance.roll_rad * side * *axle.track_m / 2;
}

float added_load_n(const Axle& axle, float side, const Stance& stance) {
    return *axle.suspension.stiffness_n_per_m * (stance.sink_m + stance.pitch_rad * *axle.position_m) -
           roll_stiffness_n_per_m(axle.suspension) * stance.roll_rad * side * *axle.track_m / 2;
}

}  // namespace camber
