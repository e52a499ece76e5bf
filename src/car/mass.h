#pragma once

#include "camber/car.h"
#include "camber/vehicle.h"

namespace camber {

/// Any number of loads, as their moments about the unladen center of mass.
struct Cargo {
    float mass_kg = 0;
    Vec3 first_moment_kgm{};
    Vec3 second_moment_kgm2{};  ///< Σ m x², Σ m y², Σ m z²

    void add(const Load& load);
};

struct MassProperties {
    float mass_kg = 0;
    Vec3 center_m{};      ///< From the unladen center of mass.
    Vec3 inertia_kgm2{};  ///< About body axes through `center_m`. Products of inertia are left out.
};

[[nodiscard]] MassProperties mass_properties(const Car& complete_car, const Cargo& cargo);

}  // namespace camber
