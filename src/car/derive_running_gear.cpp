// Each axle's wheels, tires and suspension, from its own settings, then the car's, then rules of thumb.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/message.h"
#include "car/derive.h"
#include "car/field_table.h"
#include "parts/tire.h"

namespace camber {
namespace {

struct PresetFigures {
    float friction, sliding_share, cornering_stiffness_per_rad, slip_stiffness, rolling_resistance;
};

/// In the order of `TirePreset`.
constexpr std::array<PresetFigures, 5> presets{{{0.88f, 0.85f, 13, 17, 0.009f},
                                                {1.0f, 0.85f, 16, 20, 0.012f},
                                                {1.25f, 0.85f, 20, 33, 0.013f},
                                                {1.55f, 0.8f, 30, 42, 0.018f},
                                                {0.8f, 0.92f, 10, 13, 0.025f}}};

/// The rolling radius of a size such as "205/45 R17", "P205/45ZR17 88W" or "315/80 R22.5".
std::optional<float> radius_of_size_m(std::string_view size) {
    std::vector<float> numbers;
    float place = 0;  // Of the next digit: 0 outside a number, 1 in its whole part, less in its fraction.
    for (const char c : size) {
        if (c >= '0' && c <= '9') {
            if (place == 0) numbers.push_back(0);
            const auto digit = static_cast<float>(c - '0');
            const bool whole = place == 0 || place == 1;
            numbers.back() = whole ? numbers.back() * 10 + digit : numbers.back() + digit * place;
            place = whole ? 1 : place / 10;
        } else {
            place = (c == '.' || c == ',') && place == 1 ? 0.1f : 0;
        }
    }
    if (numbers.size() < 3) return std::nullopt;
    const float width_mm = numbers[0];
    const float aspect_percent = numbers[1];
    const float rim_in = numbers[2];
    if (width_mm < 50 || width_mm > 1500 || aspect_percent < 15 || aspect_percent > 110 || rim_in < 4 ||
        rim_in > 65) {
        return std::nullopt;
    }
    constexpr float rolling_share = 0.97f;  // A loaded tire covers a little less than its circumference.
    return rolling_share * (rim_in * 0.0254f / 2 + width_mm * aspect_percent * 1e-5f);
}

Status check_curve(const Curve& curve, const std::string& key) {
    if (curve.empty()) return car_error(key, "is missing; give both of a tire's curves, or neither");
    const Vec2 peak = std::ranges::max(curve, {}, &Vec2::y);
    if (curve.front() != Vec2{0, 0} || curve.size() < 2 || curve[1].y <= 0 || peak.x < 1e-3f) {
        return car_error(key, "must start at [0, 0] and rise from there");
    }
    return {};
}

/// Checks the settings given in one place, the car or an axle, and turns a tire size into a radius.
Status check_level(Wheels& wheels, const Suspension& suspension, Tires& tires, const std::string& prefix) {
    if (wheels.inertia_kgm2 && wheels.mass_kg)
        return given_twice(prefix + "wheels.mass_kg", "wheels.inertia_kgm2");
    if (suspension.stiffness_n_per_m && suspension.frequency_hz) {
        return given_twice(prefix + "suspension.frequency_hz", "suspension.stiffness_n_per_m");
    }
    if (suspension.damping_ns_per_m && suspension.damping_ratio) {
        return given_twice(prefix + "suspension.damping_ratio", "suspension.damping_ns_per_m");
    }
    if (!tires.forward_curve.empty() || !tires.side_curve_rad.empty()) {
        if (Status status = check_curve(tires.forward_curve, prefix + "tires.forward_curve"); !status)
            return status;
        if (Status status = check_curve(tires.side_curve_rad, prefix + "tires.side_curve_deg"); !status)
            return status;
    }
    if (tires.size.empty()) return {};
    if (wheels.radius_m) return given_twice(prefix + "tires.size", "wheels.radius_m");
    wheels.radius_m = radius_of_size_m(tires.size);
    if (!wheels.radius_m) {
        return car_error(prefix + "tires.size",
                         "is \"" + tires.size +
                             R"("; it must be a size such as "205/45 R17", or give wheels.radius_m instead)");
    }
    tires.size.clear();
    return {};
}

void inherit(Figure& figure, const Figure& cars) {
    if (!figure) figure = cars;
}

/// For two ways to say one thing: an axle that uses either takes neither from the car.
void inherit_either(Figure& first, Figure& second, const Figure& cars_first, const Figure& cars_second) {
    if (first || second) return;
    first = cars_first;
    second = cars_second;
}

void derive_wheels(Wheels& wheels, const Car& car, float load_n) {
    constexpr float wheel_share_of_load = 0.06f;
    const float wheelbase_m = *car.wheelbase_m;
    const float usual_radius_m = std::min(0.12f * wheelbase_m, 0.16f + 0.058f * wheelbase_m);
    const float radius_m = fill(wheels.radius_m, car.wheels.radius_m.value_or(usual_radius_m));
    inherit_either(wheels.inertia_kgm2, wheels.mass_kg, car.wheels.inertia_kgm2, car.wheels.mass_kg);
    const float mass_kg = wheels.mass_kg.value_or(wheel_share_of_load * load_n / standard_gravity_mps2);
    fill(wheels.inertia_kgm2, mass_kg * radius_m * radius_m / 2);
    wheels.mass_kg.reset();
    if (!wheels.shape) wheels.shape = car.wheels.shape.value_or(WheelShape::round);
}

void derive_tires(Tires& tires, const Tires& cars, bool front) {
    // An axle that names a preset of its own wants that tire, not the car's figures.
    const bool inherits = !tires.preset;
    const auto settle = [&](Figure Tires::* figure, float otherwise) {
        fill(tires.*figure, inherits ? (cars.*figure).value_or(otherwise) : otherwise);
    };
    if (inherits) {
        tires.preset = cars.preset;
        inherit_either(tires.friction, tires.sliding_friction, cars.friction, cars.sliding_friction);
        inherit(tires.friction, cars.friction);
        if (tires.forward_curve.empty()) {
            tires.forward_curve = cars.forward_curve;
            tires.side_curve_rad = cars.side_curve_rad;
        }
    }
    const PresetFigures& preset =
        presets[static_cast<std::size_t>(tires.preset.value_or(TirePreset::touring))];
    tires.preset.reset();
    const float friction =
        fill(tires.friction, std::max(preset.friction, tires.sliding_friction.value_or(0)));
    const float cars_share = cars.friction && cars.sliding_friction ? *cars.sliding_friction / *cars.friction
                                                                    : preset.sliding_share;
    fill(tires.sliding_friction, friction * cars_share);
    settle(&Tires::load_sensitivity, 0.12f);
    // Steering and bushings give way in a real car, so its front axle is the softer.
    settle(&Tires::cornering_stiffness_per_rad, preset.cornering_stiffness_per_rad * (front ? 0.85f : 1.25f));
    settle(&Tires::slip_stiffness, preset.slip_stiffness);
    settle(&Tires::rolling_resistance, preset.rolling_resistance);
    if (tires.forward_curve.empty()) return;

    // Slips combine by their shares of each curve's peak.
    const Vec2 side_peak =
        direction_of(std::min(std::ranges::max(tires.side_curve_rad, {}, &Vec2::y).x, 1.4f));
    tires.slip_stiffness = peak_slip_level * friction / std::ranges::max(tires.forward_curve, {}, &Vec2::y).x;
    tires.cornering_stiffness_per_rad = peak_slip_level * friction * side_peak.x / side_peak.y;
}

/// A spring that sags by about a third of the wheel's radius, and less where downforce will add to it.
float usual_stiffness_n_per_m(const Car& car, const Axle& axle, float load_n) {
    const float radius_m = *axle.wheels.radius_m;
    const float fast_mps2 = 11000 * radius_m;  // The square of 58 m/s, for a road car's wheel.
    const float downforce_n =
        air_density_kg_per_m3 / 2 * std::max(car.body.downforce_area_m2, 0.0f) * fast_mps2;
    const float firmness = 1 + 2 * downforce_n / (car.mass_kg * standard_gravity_mps2);
    // A quicker rear catches up with the front after a bump.
    float sag_m = std::min(0.36f * radius_m, 0.16f) * (*axle.position_m > 0 ? 1.0f : 0.85f) / firmness;
    if (axle.suspension.travel_m) sag_m = std::min(sag_m, *axle.suspension.travel_m / 2);
    // A tall car needs firmer springs, or it would lean over on them.
    return load_n / std::min(sag_m, 0.04f * *axle.track_m * *axle.track_m / *car.center_of_mass_height_m);
}

void derive_suspension(Axle& axle, const Car& car, float load_n) {
    Suspension& own = axle.suspension;
    const Suspension& cars = car.suspension;
    inherit_either(own.stiffness_n_per_m, own.frequency_hz, cars.stiffness_n_per_m, cars.frequency_hz);
    inherit_either(own.damping_ns_per_m, own.damping_ratio, cars.damping_ns_per_m, cars.damping_ratio);
    for (const auto figure : {&Suspension::travel_m, &Suspension::bump_stop_m, &Suspension::anti_roll_n_per_m,
                              &Suspension::max_damper_force_n}) {
        inherit(own.*figure, cars.*figure);
    }

    const float mass_kg = load_n / standard_gravity_mps2;
    const float radps = 2 * pi * own.frequency_hz.value_or(0);
    const float stiffness =
        fill(own.stiffness_n_per_m,
             own.frequency_hz ? mass_kg * radps * radps : usual_stiffness_n_per_m(car, axle, load_n));
    const float damping =
        fill(own.damping_ns_per_m, 2 * own.damping_ratio.value_or(0.4f) * std::sqrt(stiffness * mass_kg));
    own.frequency_hz.reset();
    own.damping_ratio.reset();

    const float radius_m = *axle.wheels.radius_m;
    const float usual_travel_m = std::clamp(2.3f * load_n / stiffness, 0.35f * radius_m, 1.5f * radius_m);
    fill(own.travel_m, std::max(usual_travel_m, 2 * own.bump_stop_m.value_or(0)));
    fill(own.bump_stop_m, *own.travel_m / 5);
    fill(own.anti_roll_n_per_m, stiffness * (*axle.position_m > 0 ? 0.5f : 0.15f));
    fill(own.max_damper_force_n, 0.85f * damping);
}

/// A slip of the decimal point or the unit, which would otherwise give a car that drives strangely.
/// `radius_key` and `mass_key` are the settings as the user wrote them.
Status check_wheels(const Car& car, const Axle& axle, const std::string& radius_key,
                    const std::string& mass_key) {
    const float radius_m = *axle.wheels.radius_m;
    const float least_m = std::min(*axle.track_m, *car.wheelbase_m) / 25;
    const float most_m = 0.6f * *car.wheelbase_m;
    if (radius_m < least_m || radius_m > most_m) {
        return car_error(radius_key, "gives wheels of " + text(radius_m, "m") +
                                         " radius, on a wheelbase of " + text(*car.wheelbase_m, "m") +
                                         "; it must give from " + text(least_m) + " to " + text(most_m, "m") +
                                         ", or change wheelbase_m");
    }
    const float wheel_kg = 2 * *axle.wheels.inertia_kgm2 / (radius_m * radius_m);
    const float carried_kg = car.mass_kg / static_cast<float>(2 * car.axles.size());
    if (wheel_kg > carried_kg || wheel_kg < 2e-4f * carried_kg) {
        return car_error(mass_key,
                         "gives each wheel a mass of " + text(wheel_kg, "kg") + ", where it carries " +
                             text(carried_kg, "kg") +
                             "; a real wheel has about 6% of that, so check the units or leave it out");
    }
    return {};
}

/// `key_of` gives a setting's key in the place where the user wrote it.
template <class KeyOf>
Status check_axle(const Axle& axle, float wheelbase_m, float load_n, KeyOf key_of) {
    if (*axle.tires.sliding_friction > *axle.tires.friction) {
        return car_error(key_of(&Axle::tires, &Tires::sliding_friction, "tires.sliding_friction"),
                         "is " + text(*axle.tires.sliding_friction) +
                             "; it must be at most tires.friction, which is " + text(*axle.tires.friction));
    }
    const Suspension& suspension = axle.suspension;
    if (*suspension.bump_stop_m > 0.8f * *suspension.travel_m) {
        return car_error(key_of(&Axle::suspension, &Suspension::bump_stop_m, "suspension.bump_stop_m"),
                         "is " + text(*suspension.bump_stop_m, "m") +
                             "; it must be at most 80% of suspension.travel_m, which is " +
                             text(*suspension.travel_m, "m"));
    }
    if (*suspension.travel_m > wheelbase_m) {
        return car_error(key_of(&Axle::suspension, &Suspension::travel_m, "suspension.travel_m"),
                         "is " + text(*suspension.travel_m, "m") + ", more than the wheelbase of " +
                             text(wheelbase_m, "m") + "; check the units");
    }
    const float frequency_hz =
        std::sqrt(*suspension.stiffness_n_per_m * standard_gravity_mps2 / load_n) / (2 * pi);
    if (frequency_hz < 0.29f || frequency_hz > 100) {
        return car_error(
            key_of(&Axle::suspension, &Suspension::stiffness_n_per_m, "suspension.stiffness_n_per_m"),
            "is " + text(*suspension.stiffness_n_per_m, "N/m") + ", at which this car would bounce at " +
                text(frequency_hz, "Hz") + "; it must give from 0.3 to 100 Hz, and road cars have 1 to 2");
    }
    return {};
}

}  // namespace

Status derive_running_gear(Car& car) {
    const bool car_has_size = !car.tires.size.empty();
    if (Status status = check_level(car.wheels, car.suspension, car.tires, ""); !status) return status;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        Axle& axle = car.axles[a];
        const bool has_size = !axle.tires.size.empty() || (car_has_size && !axle.wheels.radius_m);
        if (Status status = check_level(axle.wheels, axle.suspension, axle.tires, axle_prefix(a)); !status)
            return status;
        const Axle given = axle;
        const float load_n = static_wheel_load_n(car, a);
        derive_wheels(axle.wheels, car, load_n);
        derive_tires(axle.tires, car.tires, *axle.position_m > 0);
        derive_suspension(axle, car, load_n);
        const auto key_of = [&](auto table, auto figure, const char* key) {
            return (given.*table.*figure ? axle_prefix(a) : "") + key;
        };
        const bool has_mass = given.wheels.mass_kg || (car.wheels.mass_kg && !given.wheels.inertia_kgm2);
        Status status = check_wheels(
            car, axle, key_of(&Axle::wheels, &Wheels::radius_m, has_size ? "tires.size" : "wheels.radius_m"),
            has_mass ? key_of(&Axle::wheels, &Wheels::mass_kg, "wheels.mass_kg")
                     : key_of(&Axle::wheels, &Wheels::inertia_kgm2, "wheels.inertia_kgm2"));
        if (status) status = check_axle(axle, *car.wheelbase_m, load_n, key_of);
        if (!status) return status;
    }
    car.wheels = {};
    car.suspension = {};
    car.tires = {};
    return {};
}

}  // namespace camber
