// What is wrong with a set-up, and which setting to change.

#include <fmt/format.h>

#include <cmath>

#include "camber/capability.h"
#include "camber/measure.h"

namespace camber {
namespace {

using Verdict = std::optional<Finding>;

bool has_tires(const Measurement& m) { return m.model == Model::full || m.model == Model::planar; }

/// The words for the model at hand, where each kind has settings of its own. In `simple`, {0} is its table.
std::string by_model(const Measurement& m, std::string_view tires, std::string_view raycast,
                     std::string_view classic, std::string_view simple) {
    if (has_tires(m)) return std::string(tires);
    if (m.model == Model::raycast) return std::string(raycast);
    if (m.model == Model::classic) return std::string(classic);
    return fmt::format(fmt::runtime(simple), model_name(m.model));
}

std::string more_rear_grip(const Measurement& m) {
    return by_model(
        m,
        "give the rear axle more tires.friction, or move suspension.anti_roll_n_per_m from the rear "
        "axle to the front",
        "raise raycast.rear_grip_curve, or lower raycast.front_grip_curve",
        "raise classic.side_damping_ns_per_m or classic.rear_tires_m", "raise {}.lateral_grip_per_s");
}

Verdict check_drive(const Measurement& m) {
    const Figure top_mps = m.acceleration.top_speed_mps;
    if (!top_mps && !m.acceleration.quarter_mile && m.test_speed_mps < hundred_kmh_mps && !is_flat(m.model))
        return Finding{"Rears up and falls over at full throttle",
                       "lower center_of_mass_height_m or the power"};
    if (!top_mps && m.car.body.downforce_area_m2 < 0)
        return Finding{"Lifts off the road at speed", "raise body.downforce_area_m2"};
    if (!top_mps) {
        return Finding{"Never stops gaining speed", "set body.drag_area_m2 above 0, or give motor.power_kw"};
    }
    if (*top_mps > 0.3f) return std::nullopt;
    return Finding{
        "Does not move under its own power",
        by_model(m, "raise the power or gearbox.final_drive, or lower tires.rolling_resistance",
                 "raise raycast.engine_force_n", "raise classic.drive_force_n",
                 m.model == Model::kinematic ? "raise {}.max_forward_speed_mps"
                                             : "raise {0}.acceleration_mps2 or {0}.drive_force_n")};
}

Verdict check_rollover(const Measurement& m) {
    const Figure grip_g = m.skid_pad.grip_g;
    const std::string cure =
        fmt::format("lower center_of_mass_height_m, widen track_m, or {}",
                    has_tires(m) ? "lower tires.friction"
                                 : "set raycast.tire_limits = true and lower raycast.tire_friction");
    if (grip_g && m.skid_pad.limit == Limit::tips)
        return Finding{fmt::format("Tips over at {:.2f} g, before it slides", *grip_g), cure};
    if (!m.rollover_g) return std::nullopt;
    // Assists, or a wheel that lifts and spins, may keep such a car upright here, but not everywhere.
    if (has_tires(m) && *m.rollover_g < *m.car.axles.front().tires.sliding_friction)
        return Finding{fmt::format("Tips over at {:.2f} g, before it slides", *m.rollover_g), cure};
    if (m.rolls_in_a_swerve)
        return Finding{fmt::format("Tips over at {:.2f} g, which a hard swerve reaches", *m.rollover_g),
                       cure};
    if (*m.rollover_g > 1.1f * grip_g.value_or(0)) return std::nullopt;
    return Finding{fmt::format("Corners at {:.2f} g and tips at {:.2f} g, so a curb may roll it", *grip_g,
                               *m.rollover_g),
                   cure};
}

Verdict check_steering(const Measurement& m) {
    const bool by_rate = m.model == Model::kinematic || m.model == Model::arcade;
    const std::string cure =
        by_model(m, "raise steering.max_angle_deg, and avoid a locked differential",
                 "raise steering.max_angle_deg or raycast.front_grip_curve", "raise classic.max_angle_deg",
                 by_rate ? "raise {}.max_turn_rate_radps" : "raise steering.max_angle_deg");
    if (!m.turning_circle_m) return Finding{"Does not turn as it is steered", cure};
    if (*m.turning_circle_m < 8 * *m.car.wheelbase_m) return std::nullopt;
    return Finding{fmt::format("Needs {:.1f} m to turn around, where {:.1f} m is usual for its wheelbase",
                               *m.turning_circle_m, 4.2f * *m.car.wheelbase_m),
                   cure};
}

Verdict check_limit(const Measurement& m) {
    if (m.skid_pad.limit != Limit::spins || !m.skid_pad.grip_g) return std::nullopt;
    return Finding{fmt::format("Spins at {:.2f} g, as the rear lets go before the front", *m.skid_pad.grip_g),
                   more_rear_grip(m)};
}

Verdict check_balance(const Measurement& m) {
    const Figure gradient = m.skid_pad.understeer_rad_per_g;
    if (!gradient || !has_tires(m)) return std::nullopt;
    const float deg_per_g = *gradient * 180 / pi;
    if (deg_per_g > 6) {
        return Finding{
            fmt::format("Understeers heavily, by {:.1f}°/g where road cars have 1 to 4", deg_per_g),
            "raise the front axle's tires.cornering_stiffness_per_rad"};
    }
    const float critical_mps = std::sqrt(standard_gravity_mps2 * *m.car.wheelbase_m / std::abs(*gradient));
    if (deg_per_g > -0.1f || critical_mps > m.acceleration.top_speed_mps.value_or(max_speed_mps))
        return std::nullopt;
    return Finding{fmt::format("Oversteers by {:.1f}°/g, so it cannot run straight above {:.0f} km/h",
                               -deg_per_g, 3.6f * critical_mps),
                   "raise the rear axle's tires.cornering_stiffness_per_rad"};
}

Verdict check_brakes(const Measurement& m) {
    const Braking& braking = m.braking;
    const std::string stronger = by_model(m, "raise brakes.torque_nm", "raise raycast.brake_force_n",
                                          "raise classic.brake_force_n", "raise {}.brake_deceleration_mps2");
    if (!braking.stop && braking.best_stop)
        return Finding{"Goes over its nose at full pedal",
                       "lower center_of_mass_height_m or the brakes' strength"};
    if (!braking.stop) return Finding{"Does not stop", stronger};
    const float distance_m = braking.stop->distance_m;
    if (braking.locks && braking.best_stop->distance_m < 0.96f * distance_m) {
        return Finding{
            fmt::format("Locks its wheels, and takes {:.1f} m to stop where a gentler foot takes {:.1f} m",
                        distance_m, braking.best_stop->distance_m),
            "turn on assists.abs, or lower brakes.torque_nm"};
    }
    const float stop_g = m.test_speed_mps * m.test_speed_mps / (2 * distance_m * standard_gravity_mps2);
    if (braking.locks || stop_g > 0.6f * std::min(m.skid_pad.grip_g.value_or(0), 1.0f)) return std::nullopt;
    return Finding{
        fmt::format("Brakes at only {:.2f} g, though it corners at {:.2f} g", stop_g, *m.skid_pad.grip_g),
        stronger};
}

Verdict check_brake_balance(const Measurement& m) {
    if (!m.braking.rear_locks_first) return std::nullopt;
    return Finding{"Locks its rear wheels first, so braking in a bend will spin it",
                   "raise brakes.front_fraction, or turn on assists.abs"};
}

Verdict check_wheelspin(const Measurement& m) {
    const Acceleration& run = m.acceleration;
    if (!run.sprint || run.wheelspin_s < 0.25f * run.sprint->time_s) return std::nullopt;
    return Finding{fmt::format("Spins its wheels for {:.1f} s of a {:.1f} s sprint", run.wheelspin_s,
                               run.sprint->time_s),
                   "turn on assists.traction_control, raise tires.friction, or drive more wheels"};
}

Verdict check_gearing(const Measurement& m) {
    const Figure top_mps = m.acceleration.top_speed_mps;
    if (!has_tires(m) || has_motor(m.car) || !top_mps) return std::nullopt;
    const Capability able = *capability_of(m.car);
    const int top_gear = able.propulsion.gear_count;
    const float redline_mps = able.propulsion.max_radps / able.propulsion.gearing_rad_per_m(top_gear);
    const bool has_power_left =
        thrust_mps2(able, 0.95f * *top_mps, top_gear) > 2 * resistance_mps2(able, *top_mps);
    if (*top_mps < 0.95f * redline_mps || !has_power_left) return std::nullopt;
    return Finding{fmt::format("Runs out of gears at {:.0f} km/h, with power to spare", 3.6f * *top_mps),
                   "lower gearbox.final_drive, or add to gearbox.ratios"};
}

Verdict check_response(const Measurement& m) {
    const StepSteer& step = m.step_steer;
    if (!step.response_s) return std::nullopt;
    const std::string firmer =
        by_model(m, "raise tires.cornering_stiffness_per_rad, or lower the yaw figure of body.inertia_kgm2",
                 "raise raycast.rear_grip_curve and front_grip_curve", "raise classic.side_damping_ns_per_m",
                 "raise {}.turn_response_per_s");
    if (*step.overshoot > 0.5f)
        return Finding{fmt::format("Swings {:.0f}% past the turn that is asked for", 100 * *step.overshoot),
                       firmer};
    if (*step.response_s < 0.8f) return std::nullopt;
    return Finding{fmt::format("Takes {:.1f} s to answer the wheel", *step.response_s), firmer};
}

Verdict check_ride(const Measurement& m) {
    if (!m.ride.frequency_hz) return std::nullopt;
    const bool raycast = m.model == Model::raycast;
    if (*m.ride.damping_ratio < 0.15f) {
        return Finding{fmt::format("Keeps bouncing, with a damping ratio of {:.2f}", *m.ride.damping_ratio),
                       raycast ? "raise raycast.damping_ns_per_m" : "set suspension.damping_ratio near 0.4"};
    }
    if (*m.ride.frequency_hz > 0.8f) return std::nullopt;
    return Finding{fmt::format("Wallows at {:.2f} Hz, where road cars have 1 to 2", *m.ride.frequency_hz),
                   raycast ? "raise raycast.strength_n_per_m" : "raise suspension.frequency_hz"};
}

Verdict check_coasting(const Measurement& m) {
    if (m.coasting.to_half_speed) return std::nullopt;
    return Finding{"Coasts on and on",
                   by_model(m, "raise tires.rolling_resistance", "raise raycast.rolling_friction_n",
                            "raise classic.coast_force_n", "raise {}.coast_deceleration_mps2")};
}

Verdict check_wall(const Measurement& m) {
    if (m.wall.speed_kept.value_or(1) > 0.4f) return std::nullopt;
    std::string cure = "lower the wall's friction";
    if (m.model == Model::arcade) cure = "lower arcade.wall_grip_factor";
    if (m.model == Model::bicycle || m.model == Model::kinematic)
        cure = "use the arcade model, which can slide";
    return Finding{fmt::format("Sticks to a wall, and loses {:.0f}% of its speed to a glancing blow",
                               100 * (1 - *m.wall.speed_kept)),
                   cure};
}

}  // namespace

std::vector<Finding> findings(const Measurement& measured) {
    std::vector<Finding> found;
    for (const auto check : {check_drive, check_steering, check_rollover, check_limit, check_balance,
                             check_brakes, check_brake_balance, check_wheelspin, check_gearing,
                             check_response, check_ride, check_coasting, check_wall}) {
        if (Verdict verdict = check(measured)) found.push_back(*std::move(verdict));
    }
    return found;
}

}  // namespace camber
