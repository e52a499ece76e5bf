// Motor or engine, gearbox and differentials.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/message.h"
#include "car/derive.h"
#include "car/field_table.h"
#include "parts/powertrain.h"

namespace camber {
namespace {

/// The error for an engine speed that is on the wrong side of another.
Error out_of_order(const std::string& key, float rpm, const std::string& rule, float other_rpm) {
    return car_error(
        key, "is " + text(rpm, "rpm") + "; it must be " + rule + ", which is " + text(other_rpm, "rpm"));
}

/// The point of a torque curve that has the most power.
Vec2 peak_power_point(const Engine& engine) {
    return std::ranges::max(engine.torque_curve_nm, {}, [&](Vec2 point) {
        return std::min(point.x, *engine.redline_rpm) *
               curve_at(engine.torque_curve_nm, std::min(point.x, *engine.redline_rpm));
    });
}

/// Rises to the peak torque, stays near it, and bends over so that the power peaks where the brochure says.
Curve torque_curve_of(const Engine& engine) {
    const float peak_nm = *engine.torque_nm;
    const float peak_rpm = *engine.torque_rpm;
    const float power_rpm = *engine.power_rpm;
    const float power_nm = std::min(*engine.power_w / (power_rpm * radps_per_rpm), peak_nm);

    Curve curve;
    const auto add = [&](float rpm, float torque_nm) {
        if (!curve.empty() && rpm < curve.back().x + 1) return;
        curve.push_back({rpm, std::min(torque_nm, *engine.power_w / (rpm * radps_per_rpm))});
    };
    add(std::min(*engine.idle_rpm, 0.8f * peak_rpm), 0.55f * peak_nm);
    add((curve.back().x + peak_rpm) / 2, 0.88f * peak_nm);
    add(peak_rpm, peak_nm);
    // A parabola that leaves the plateau level, and ends with the slope at which power is level.
    const float bend_rpm = std::max(peak_rpm, power_rpm * (1 - 2 * (peak_nm - power_nm) / power_nm));
    for (const float share : {0.0f, 0.35f, 0.6f, 0.8f, 1.0f}) {
        add(bend_rpm + share * (power_rpm - bend_rpm), peak_nm - (peak_nm - power_nm) * share * share);
    }
    const float overrun = *engine.redline_rpm / power_rpm;
    add(*engine.redline_rpm, power_nm / overrun * std::max(1 - 2 * (overrun - 1) * (overrun - 1), 0.3f));
    return curve;
}

Status derive_torque_curve(Engine& engine, float mass_kg) {
    constexpr float usual_w_per_kg = 80;
    constexpr float usual_torque_rise = 1.15f;
    const float power_rpm =
        fill(engine.power_rpm, std::max(0.92f * *engine.redline_rpm, engine.torque_rpm.value_or(0)));
    const float power_radps = power_rpm * radps_per_rpm;
    const float power_w =
        fill(engine.power_w, engine.torque_nm
                                 ? *engine.torque_nm * std::max(power_radps / usual_torque_rise,
                                                                engine.torque_rpm.value_or(0) * radps_per_rpm)
                                 : usual_w_per_kg * mass_kg);
    const float torque_nm = fill(
        engine.torque_nm,
        power_w / std::max(power_radps / usual_torque_rise, engine.torque_rpm.value_or(0) * radps_per_rpm));
    const float torque_rpm =
        fill(engine.torque_rpm, std::min(0.6f * power_rpm, 0.8f * power_w / torque_nm / radps_per_rpm));

    if (torque_rpm > power_rpm)
        return out_of_order("engine.torque_rpm", torque_rpm, "at most engine.power_rpm", power_rpm);
    if (power_rpm > *engine.redline_rpm) {
        return out_of_order("engine.redline_rpm", *engine.redline_rpm, "at least the speed of peak power",
                            power_rpm);
    }
    constexpr float brochure_rounding = 1.03f;
    if (power_w / power_radps > brochure_rounding * torque_nm) {
        return car_error("engine.torque_nm",
                         "is " + text(torque_nm, "N·m") + ", but " + text(power_w / 1000, "kW") + " at " +
                             text(power_rpm, "rpm") + " takes " + text(power_w / power_radps, "N·m") +
                             "; check the units, and engine.power_rpm");
    }
    if (torque_nm * torque_rpm * radps_per_rpm > brochure_rounding * power_w) {
        return car_error("engine.power_kw",
                         "is " + text(power_w / 1000, "kW") + ", but " + text(torque_nm, "N·m") + " at " +
                             text(torque_rpm, "rpm") + " makes " +
                             text(torque_nm * torque_rpm * radps_per_rpm / 1000, "kW") + "; check the units");
    }
    engine.torque_curve_nm = torque_curve_of(engine);
    engine.power_w = engine.power_rpm = engine.torque_nm = engine.torque_rpm = std::nullopt;
    return {};
}

Status derive_engine(Engine& engine, float mass_kg) {
    const bool has_curve = !engine.torque_curve_nm.empty();
    float usual_redline_rpm = std::max(6500.0f, 1.2f * engine.torque_rpm.value_or(0));
    if (engine.power_rpm) usual_redline_rpm = 1.08f * *engine.power_rpm;
    if (engine.torque_curve_nm.size() > 1)
        usual_redline_rpm = std::max(engine.torque_curve_nm.back().x, 50.0f);
    const float redline_rpm = fill(engine.redline_rpm, usual_redline_rpm);
    const float idle_rpm =
        fill(engine.idle_rpm, std::max(0.125f * redline_rpm, std::min(600.0f, 0.28f * redline_rpm)));
    if (idle_rpm > redline_rpm / 2)
        return out_of_order("engine.idle_rpm", idle_rpm, "at most half the redline", redline_rpm);

    if (!has_curve) {
        if (Status status = derive_torque_curve(engine, mass_kg); !status) return status;
    } else if (engine.power_w || engine.power_rpm || engine.torque_nm || engine.torque_rpm) {
        return given_twice("engine.torque_curve_nm", "the peaks of power and torque");
    } else if (curve_at(engine.torque_curve_nm, idle_rpm) <= 0) {
        return car_error("engine.torque_curve_nm", "has no torque at the idle of " + text(idle_rpm, "rpm") +
                                                       ", so the car could never move off; raise it there");
    }
    const float peak_nm = std::ranges::max(engine.torque_curve_nm, {}, &Vec2::y).y;
    constexpr float free_rev_s = 0.3f;  // From rest to the redline, at peak torque.
    fill(engine.inertia_kgm2, std::max(peak_nm * free_rev_s / (redline_rpm * radps_per_rpm), 1e-9f));
    fill(engine.braking_torque_nm, peak_nm / 5);
    return {};
}

/// Where drag and rolling resistance use up a power, short of a speed that no gearing should aim beyond.
float power_limited_speed_mps(const Car& car, float power_w) {
    const float drag_kg_per_m = air_density_kg_per_m3 / 2 * *car.body.drag_area_m2;
    const float rolling_n = *car.axles.front().tires.rolling_resistance * car.mass_kg * standard_gravity_mps2;
    // With little drag, go by the power for each kilogram: 80 W/kg reaches about 63 m/s.
    float fast_mps = std::min(7 * std::sqrt(power_w / car.mass_kg) + 5, 130.0f);
    float slow_mps = 0;
    for (int i = 0; i < 20; ++i) {
        const float mps = (slow_mps + fast_mps) / 2;
        ((drag_kg_per_m * mps * mps + rolling_n) * mps < power_w ? slow_mps : fast_mps) = mps;
    }
    return fast_mps;
}

/// The faster the car, the quicker its gearbox. More than six gears, unless in a truck, mean an automatic
/// that hands over from one clutch to the next, and hardly cuts the drive.
float usual_shift_time_s(const Gearbox& gearbox, float w_per_kg) {
    const float by_hand_s = std::clamp(20 / w_per_kg, 0.08f, 0.4f);
    return gearbox.ratios.size() > 6 && w_per_kg > 50 ? by_hand_s / 4 : by_hand_s;
}

Status derive_gearbox(Car& car) {
    Gearbox& gearbox = car.gearbox;
    const Engine& engine = car.engine;
    if (gearbox.ratios.empty()) gearbox.ratios = {3.5f, 2.1f, 1.45f, 1.1f, 0.88f, 0.73f};
    if (const auto rise = std::ranges::adjacent_find(gearbox.ratios, std::less_equal());
        rise != gearbox.ratios.end()) {
        return car_error("gearbox.ratios", "has " + text(rise[1]) + " after " + text(rise[0]) +
                                               "; list them from first gear, each smaller than the last");
    }
    fill(gearbox.reverse, gearbox.ratios.front());
    fill(gearbox.clutch_torque_nm, 1.5f * std::ranges::max(engine.torque_curve_nm, {}, &Vec2::y).y);

    const float idle_rpm = *engine.idle_rpm;
    const float redline_rpm = *engine.redline_rpm;
    const float power_rpm = engine.torque_curve_nm.size() > 1
                                ? std::clamp(peak_power_point(engine).x, 0.6f * redline_rpm, redline_rpm)
                                : redline_rpm;
    const float power_w = curve_at(engine.torque_curve_nm, power_rpm) * power_rpm * radps_per_rpm;
    fill(gearbox.shift_time_s, usual_shift_time_s(gearbox, power_w / car.mass_kg));
    const float top_mps = power_limited_speed_mps(car, power_w * fill(gearbox.efficiency, 0.9f));
    const float final_drive = std::min(power_rpm, 0.95f * redline_rpm) * radps_per_rpm * drive_radius_m(car) /
                              (top_mps * gearbox.ratios.back());
    fill(gearbox.final_drive, std::clamp(final_drive, 1e-3f, 1e4f));

    fill(gearbox.shift_up_rpm, std::min(0.97f * redline_rpm, 1.2f * power_rpm));
    fill(gearbox.launch_rpm, idle_rpm + 0.35f * (redline_rpm - idle_rpm));
    for (const auto& [key, rpm] : {std::pair{"gearbox.shift_up_rpm", *gearbox.shift_up_rpm},
                                   {"gearbox.launch_rpm", *gearbox.launch_rpm}}) {
        if (rpm <= 1.05f * idle_rpm) return out_of_order(key, rpm, "well above the idle", idle_rpm);
        if (rpm > 0.99f * redline_rpm)
            return out_of_order(key, rpm, "at least 1% under the redline", redline_rpm);
    }
    return {};
}

/// `load_nm` is the weight on the wheels that it serves, times their radius.
Status derive_differential(Differential& differential, DifferentialKind usual, float load_nm,
                           const std::string& table) {
    const bool has_figures = differential.preload_nm || differential.drive_lock || differential.coast_lock;
    if (!differential.kind) differential.kind = has_figures ? DifferentialKind::limited_slip : usual;
    if (differential.kind != DifferentialKind::limited_slip) {
        if (!has_figures) return {};
        return car_error(
            table + ".kind",
            "is not limited-slip, the only kind with a preload or a lock; change it or leave those out");
    }
    fill(differential.preload_nm, 0.03f * load_nm);
    fill(differential.drive_lock, 0.4f);
    fill(differential.coast_lock, 0.2f);
    return {};
}

Status derive_differentials(Car& car) {
    int driven_axles = 0;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        Axle& axle = car.axles[a];
        const bool driven = *axle.drive_share > 0;
        const bool inherits = driven && axle.differential == Differential{};
        if (inherits) axle.differential = car.differential;
        driven_axles += driven ? 1 : 0;
        const Status status = derive_differential(axle.differential, DifferentialKind::open,
                                                  2 * static_wheel_load_n(car, a) * *axle.wheels.radius_m,
                                                  (inherits ? "" : axle_prefix(a)) + "differential");
        if (!status) return status;
    }
    car.differential = {};
    if (driven_axles == 1) car.center_differential = {.kind = DifferentialKind::open};
    return derive_differential(car.center_differential, DifferentialKind::limited_slip,
                               car.mass_kg * standard_gravity_mps2 * drive_radius_m(car),
                               "center_differential");
}

Status check_power(const Car& car) {
    constexpr float most_w_per_kg = 20'000;  // Over twice a top dragster's.
    const float power_w = car.motor.power_w.value_or(car.engine.power_w.value_or(0));
    if (power_w <= most_w_per_kg * car.mass_kg) return {};
    return car_error(car.motor.power_w ? "motor.power_kw" : "engine.power_kw",
                     "is " + text(power_w / 1000, "kW") + ", and mass_kg is " + text(car.mass_kg, "kg") +
                         "; a car may have at most 20 kW for each kg, so check for watts or tonnes");
}

}  // namespace

Status derive_drivetrain(Car& car) {
    if (Status status = check_power(car); !status) return status;
    std::array<float, max_axles> weights{};
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const bool driven = car.drive == Drive::all ||
                            (car.drive == Drive::front ? a == 0 : *car.axles[a].position_m < -1e-4f);
        weights[a] = driven ? 1 : 0;
    }
    if (Status status = derive_shares(car, &Axle::drive_share, "drive_share", weights); !status)
        return status;
    if (Status status = derive_differentials(car); !status) return status;

    if (!has_motor(car)) {
        if (Status status = derive_engine(car.engine, car.mass_kg); !status) return status;
        return derive_gearbox(car);
    }
    if (car.engine != Engine{} || car.gearbox != Gearbox{}) {
        return car_error(
            car.motor.torque_nm ? "motor.torque_nm" : "motor.power_kw",
            "is given beside an engine or a gearbox; a car has [motor], or [engine] and [gearbox]");
    }
    // Full power from about 65 km/h, or sooner in a slow car, within what the tires could take.
    const float power_w = car.motor.power_w.value_or(0);
    const float base_mps = std::min(18.0f, 0.35f * power_limited_speed_mps(car, power_w));
    const float force_n = std::min(power_w / base_mps, car.mass_kg * standard_gravity_mps2);
    fill(car.motor.torque_nm, force_n * drive_radius_m(car));
    return {};
}

}  // namespace camber
