#include "car/mass.h"

#include "math/scalar.h"

namespace camber {

void Cargo::add(const Load& load) {
    mass_kg += load.mass_kg;
    first_moment_kgm = first_moment_kgm + load.position_m * load.mass_kg;
    second_moment_kgm2 = second_moment_kgm2 + product(load.position_m, load.position_m) * load.mass_kg;
}

MassProperties mass_properties(const Car& complete_car, const Cargo& cargo) {
    const float mass_kg = complete_car.mass_kg + cargo.mass_kg;
    const Vec3 center_m = cargo.first_moment_kgm * (1 / mass_kg);
    // The parallel axis theorem. Rounding alone could make a spread negative.
    const Vec3 spread = abs(cargo.second_moment_kgm2 - product(center_m, center_m) * mass_kg);
    const Vec3 added_kgm2{spread.y + spread.z, spread.z + spread.x, spread.x + spread.y};
    return {mass_kg, center_m, *complete_car.body.inertia_kgm2 + added_kgm2};
}

}  // namespace camber
