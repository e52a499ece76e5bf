#pragma once

#include <algorithm>
#include <cmath>

#include "camber/car.h"
#include "camber/fields.h"
#include "camber/vehicle.h"
#include "support/dice.h"

namespace camber::test {

/// Anything from a 1 kg toy to a 60 t truck, with some figures given and the rest derived.
inline Car random_car(Dice& dice) {
    const auto maybe = [&](float value) { return dice.chance(0.5f) ? Figure(value) : std::nullopt; };
    Car car{.mass_kg = dice.scale(1, 60'000), .drive = static_cast<Drive>(dice.below(3))};
    const float wheelbase_m = 2.6f * std::cbrt(car.mass_kg / 1300) * dice.between(0.7f, 1.3f);
    car.wheelbase_m = wheelbase_m;
    car.front_weight_fraction = maybe(dice.between(0.38f, 0.62f));
    car.center_of_mass_height_m = maybe(wheelbase_m * dice.between(0.1f, 0.3f));
    car.axles.resize(dice.chance(0.7f) ? 2 : 3 + static_cast<std::size_t>(dice.below(3)));
    if (dice.chance(0.2f)) car.axles.back().steer_share = dice.between(-1, 1);
    car.body.downforce_area_m2 = dice.chance(0.2f) ? 0.3f * wheelbase_m * wheelbase_m : 0;
    car.wheels.mass_kg = maybe(car.mass_kg * dice.scale(0.002f, 0.05f));
    car.suspension.frequency_hz = maybe(dice.scale(0.8f, 12));
    car.suspension.damping_ratio = maybe(dice.scale(0.1f, 2));
    car.tires.preset = static_cast<TirePreset>(dice.below(5));
    car.differential.kind = static_cast<DifferentialKind>(dice.below(3));
    car.center_differential.kind = static_cast<DifferentialKind>(dice.below(3));
    (dice.chance(0.3f) ? car.motor.power_w : car.engine.power_w) = car.mass_kg * dice.scale(10, 600);
    return car;
}

/// Each is off, at full strength or in between.
inline Assists random_assists(Dice& dice) {
    const auto strength = [&] { return std::clamp(dice.between(-0.5f, 1.5f), 0.0f, 1.0f); };
    return {.abs = strength(),
            .traction_control = strength(),
            .stability_control = strength(),
            .counter_steer = strength(),
            .drift = strength(),
            .drift_angle_rad = dice.between(0.1f, 1),
            .air_control = strength(),
            .sticking = strength(),
            .self_righting = strength()};
}

/// Often at an end of the setting's range, and otherwise of any magnitude within it.
inline FieldValue extreme_value(Dice& dice, const Field& field) {
    const auto number = [&] {
        if (dice.chance(0.5f)) return dice.chance(0.5f) ? field.min : field.max;
        const double end = field.min < 0 && dice.chance(0.5f) ? field.min : field.max;
        return std::clamp(end * dice.scale(dice.chance(0.1f) ? 1e-36f : 1e-8f, 1), field.min, field.max);
    };
    if (field.kind == FieldKind::flag) return dice.chance(0.5f);
    if (field.kind == FieldKind::word)
        return std::string(field.words[static_cast<std::size_t>(dice.below(std::ssize(field.words)))]);
    if (field.kind == FieldKind::triple) return std::vector{number(), number(), number()};
    if (field.kind == FieldKind::list) return std::vector{field.max, number()};
    if (field.kind != FieldKind::curve) return number();
    const double step = dice.scale(1e-6f, 5e4f);
    return std::vector<Point2>{{0, dice.chance(0.5f) ? 0 : number()}, {step, number()}, {2 * step, number()}};
}

/// A random car with as many of some extreme settings as pass the checks.
inline Car extreme_car(Dice& dice, int tries) {
    Car car = random_car(dice);
    for (; tries > 0; --tries) {
        const bool of_axle = dice.chance(0.2f);
        const std::span<const Field> fields = of_axle ? axle_fields() : car_fields();
        const Field& field = fields[static_cast<std::size_t>(dice.below(std::ssize(fields)))];
        const std::string prefix =
            of_axle ? "axle[" + std::to_string(dice.below(std::ssize(car.axles) + 1)) + "]." : "";
        Car changed = car;
        if (set_field(changed, prefix + field.key, extreme_value(dice, field)) && complete(changed))
            car = std::move(changed);
    }
    return car;
}

inline Controls random_controls(Dice& dice) {
    const auto pedal = [&](float chance) {
        return dice.chance(chance) ? std::min(dice.between(0, 1.3f), 1.0f) : 0;
    };
    return {.throttle = pedal(0.8f) * (dice.chance(0.8f) ? 1.0f : -1.0f),
            .brake = pedal(0.2f),
            .handbrake = pedal(0.1f),
            .steer = pedal(0.7f) * (dice.chance(0.5f) ? 1.0f : -1.0f),
            .clutch = pedal(0.05f),
            .gear = dice.chance(0.9f) ? automatic_gear : dice.below(8) - 1};
}

}  // namespace camber::test
