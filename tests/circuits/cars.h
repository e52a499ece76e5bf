#pragma once

#include <vector>

#include "camber/car.h"

namespace camber::test {

/// Five production cars, from their brochures: front, rear and all-wheel drive, and one with its engine
/// behind.
inline std::vector<Car> production_cars() {
    const auto car = [](const char* name, Drive drive, float mass_kg, float wheelbase_m, float front,
                        const char* tire, const Engine& engine, const Gearbox& gearbox) {
        return Car{.name = name,
                   .mass_kg = mass_kg,
                   .wheelbase_m = wheelbase_m,
                   .front_weight_fraction = front,
                   .drive = drive,
                   .tires{.size = tire},
                   .engine = engine,
                   .gearbox = gearbox};
    };
    // Power and its rpm, torque and its rpm, and the red line; then the gears, reverse and the final drive.
    return {
        car("BMW M3", Drive::rear, 1805, 2.857f, 0.53f, "285/30 R20", {375e3, 6250, 650, 2750, 7200},
            {{5, 3.2f, 2.143f, 1.72f, 1.313f, 1, 0.823f, 0.64f}, 3.478f, 3.154f}),
        car("Honda Civic", Drive::front, 1452, 2.735f, 0.591f, "235/40 R18", {134e3, 6000, 240, 1700, 6600},
            {{3.643f, 2.08f, 1.361f, 1.024f, 0.83f, 0.686f}, 3.673f, 4.1f}),
        car("Mazda MX-5", Drive::rear, 1136, 2.31f, 0.5f, "205/45 R17", {135e3, 7000, 205, 4000, 7500},
            {{5.087f, 2.991f, 2.035f, 1.594f, 1.286f, 1}, 4.696f, 2.866f}),
        car("Porsche 911", Drive::rear, 1590, 2.45f, 0.36f, "305/30 R21", {331e3, 6500, 530, 2300, 7500},
            {{4.89f, 3.17f, 2.15f, 1.56f, 1.18f, 0.94f, 0.76f, 0.61f}, {}, 3.39f}),
        // NOLINTBEGIN(modernize-use-std-numbers): its top gear only looks like ln 2
        car("Mitsubishi Lancer", Drive::all, 1565, 2.625f, 0.6f, "235/45 R17", {213e3, 6500, 392, 3500, 7000},
            {{2.909f, 1.944f, 1.434f, 1.1f, 0.868f, 0.693f}, {}, 4.583f}),
        // NOLINTEND(modernize-use-std-numbers)
    };
}

/// A car of 1 kg, a tenth of full size.
inline Car toy_car() {
    return {.name = "toy",
            .mass_kg = 1,
            .wheelbase_m = 0.26f,
            .track_m = 0.17f,
            .center_of_mass_height_m = 0.04f,
            .drive = Drive::rear,
            .wheels{.radius_m = 0.033f},
            .motor{.torque_nm = 0.3f, .power_w = 40}};
}

}  // namespace camber::test
