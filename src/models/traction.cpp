#include "models/traction.h"

#include <algorithm>

#include "math/scalar.h"
#include "models/traction_tuning.h"
#include "parts/powertrain-inl.h"
#include "parts/steering-inl.h"
#include "parts/tire-inl.h"

namespace camber {
namespace {

PowertrainState<Lane>& power_state(const Vehicle& vehicle) {
    return vehicle.column.at<PowertrainState<Lane>>(Layout::model_state_row);
}

AssistState<Lane>& assist_state(const Vehicle& vehicle) {
    return vehicle.column.at<AssistState<Lane>>(Layout::model_state_row + rows_of<PowertrainState>);
}

TractionTuning<Lane>& traction_tuning(const Vehicle& vehicle) {
    return vehicle.column.at<TractionTuning<Lane>>(vehicle.layout.tuning_row);
}

Vec2 heading_of(const Vehicle& vehicle, const WheelTuning<Lane>& tuning, std::size_t side) {
    if (tuning.linkage.max_angle_rad == 0) return {1, 0};
    return wheel_heading(tuning.linkage, assisted_steer(vehicle.common().pedals.steer, assist_state(vehicle)),
                         side_sign(side));
}

/// Brings the engine to the speed of the wheels.
void match_engine(const Vehicle& vehicle, float shaft_mps) {
    const Powertrain<Lane>& power = traction_tuning(vehicle).power;
    PowertrainState<Lane>& state = power_state(vehicle);
    state.engine_radps =
        clamp(shaft_mps * power.gearing_rad_per_m * state.ratio, power.idle_radps, power.redline_radps);
}

int starting_gear(const Vehicle& vehicle, int last_gear, float shaft_mps) {
    const Powertrain<Lane>& power = traction_tuning(vehicle).power;
    const Pedals<Lane>& pedals = vehicle.common().pedals;
    if (pedals.gear != automatic) return static_cast<int>(pedals.gear);
    if (shaft_mps < -0.5f || (shaft_mps < 0.5f && pedals.throttle < 0)) return reverse_gear;

    const Ratios ratios = ratios_of(vehicle.car);
    const float direct_radps = shaft_mps * power.gearing_rad_per_m;
    const float up_radps = shift_up_radps(power, power_state(vehicle).demand);
    // Any gear between these two is one that the gearbox would stay in.
    const int lowest = lowest_gear_under(ratios, direct_radps, 0.97f * up_radps);
    const int highest = lowest_gear_under(ratios, direct_radps, shift_down_share * up_radps);
    return last_gear == automatic_gear ? lowest : std::clamp(last_gear, lowest, highest);
}

}  // namespace

Ratios ratios_of(const Car& car) { return {car.gearbox.ratios, car.gearbox.reverse.value_or(0)}; }

Vec2 shares_on_curves(const Tires& tires, float slip_level) {
    // `complete` has set each stiffness so that its curve peaks at the peak slip level.
    const float force_per_load = slip_level * *tires.friction;
    return {curve_at(tires.forward_curve, force_per_load / *tires.slip_stiffness),
            curve_at(tires.side_curve_rad, angle_of({*tires.cornering_stiffness_per_rad, force_per_load}))};
}

bool would_hunt(const Car& car, const TractionTuning<Lane>& tuning, const PowertrainState<Lane>& state,
                float road_mps, float mass_kg, const Resistance& resistance) {
    const Powertrain<Lane>& power = tuning.power;
    const float down_mps =
        shift_down_share * shift_up_radps(power, state.demand) / (power.gearing_rad_per_m * state.ratio);
    const float resisting_n =
        resistance.climbing_n + resistance.rolling_n + tuning.aero.drag_kg_per_m * square(down_mps);
    if (road_mps - resisting_n / mass_kg * *car.gearbox.shift_time_s < down_mps) return true;

    // On the level a light throttle is no reason to stay in a low gear, since the driver has more to give.
    constexpr float least_grade = 0.02f;
    const bool climbs = resistance.climbing_n > least_grade * mass_kg * standard_gravity_mps2;
    const float gearing_rad_per_m =
        power.gearing_rad_per_m * car.gearbox.ratios[static_cast<std::size_t>(state.gear)];
    const float engine_radps = down_mps * gearing_rad_per_m;
    const float full_nm =
        power.torque_scale * curve_at(car.engine.torque_curve_nm, engine_radps / radps_per_rpm);
    const float least_nm = power.braking_nm_per_radps * (power.idle_radps - engine_radps);
    return (climbs ? lerp(least_nm, full_nm, state.demand) : full_nm) * gearing_rad_per_m < resisting_n;
}

void TractionRules::tune(const Vehicle& vehicle) const {
    tune_assists(vehicle.column.at<AssistTuning<Lane>>(vehicle.layout.tuning_row + rows_of<TractionTuning>),
                 vehicle.car.assists);
    tune_traction(traction_tuning(vehicle), vehicle, traits.flat);
    for (std::size_t a = 0; a < vehicle.layout.axles; ++a) tune_wheels(wheel_tuning(vehicle, a), vehicle, a);
}

void TractionRules::adopt(const Vehicle& vehicle) const {
    const Car& car = vehicle.car;
    for (std::size_t a = 0; a < vehicle.layout.axles; ++a) {
        // A kernel skips a differential that is open in every lane, and so would never clear its force.
        WheelState<Lane>& wheels = *spinning_wheels(vehicle, a);
        if (is_open(wheel_tuning(vehicle, a).lock)) wheels.lock_n = 0;
        if (is_open(traction_tuning(vehicle).center_lock)) wheels.center_lock_n = 0;
    }

    PowertrainState<Lane>& state = power_state(vehicle);
    const float gear = has_motor(car) ? neutral_gear : clamp(state.gear, -1.0f, automatic);
    select_gear(state, ratios_of(car), static_cast<int>(gear));
    store(state.torque_curve, segment_at(car.engine.torque_curve_nm, state.torque_curve.from_x));
    if (has_motor(car)) {
        state.engine_radps = 0;
    } else if (state.engine_radps <= 0) {
        state.engine_radps = traction_tuning(vehicle).power.idle_radps;
    }
}

void TractionRules::start(const Vehicle& vehicle, const Start& start) const {
    const BodyState<Lane>& body = vehicle.common().body;
    const Vec3 velocity_mps = axes_of(body.orientation).to_local(body.velocity_mps);
    reset(assist_state(vehicle));
    float shaft_mps = 0;
    for (std::size_t a = 0; a < vehicle.layout.axles; ++a) {
        const WheelTuning<Lane>& tuning = wheel_tuning(vehicle, a);
        WheelState<Lane>& wheels = *spinning_wheels(vehicle, a);
        for (const std::size_t side : {0U, 1U}) {
            const Vec2 hub_mps{velocity_mps.x - body.spin_radps.z * tuning.left_m[side],
                               velocity_mps.y + body.spin_radps.z * tuning.ahead_m};
            const Vec2 patch_mps = along(hub_mps, heading_of(vehicle, tuning, side));
            wheels.tread_mps[side] = patch_mps.x;

            wheels.side_slip_mps[side] = patch_mps.y;
            wheels.forward_slip_mps[side] = wheels.forward_n[side] = wheels.side_n[side] = 0;
            const float added_n = added_load_n(vehicle.car.axles[a], side_sign(side), start.stance);
            wheels.load_n[side] = max(static_wheel_load_n(vehicle.car, a) + added_n, 0.0f);
            shaft_mps += tuning.drive_share * patch_mps.x;
        }
        wheels.lock_n = wheels.center_lock_n = 0;
    }
    if (has_motor(vehicle.car)) return;

    PowertrainState<Lane>& state = power_state(vehicle);
    state.demand = max(state.demand, abs(vehicle.common().pedals.throttle));
    state.shifting_s = state.clutch_nm = 0;
    select_gear(state, ratios_of(vehicle.car), starting_gear(vehicle, start.gear, shaft_mps));
    match_engine(vehicle, shaft_mps);
}

EngineReport TractionRules::engine(const Vehicle& vehicle) const {
    const PowertrainState<Lane>& state = power_state(vehicle);
    const float load = min(state.load, 1.0f);
    if (!has_motor(vehicle.car))
        return {static_cast<int>(state.gear), state.engine_radps / radps_per_rpm, load};

    float motor_radps = 0;
    for (std::size_t a = 0; a < vehicle.layout.axles; ++a) {
        const Sides<Lane>& tread_mps = spinning_wheels(vehicle, a)->tread_mps;
        const WheelTuning<Lane>& tuning = wheel_tuning(vehicle, a);
        motor_radps += tuning.drive_share * (tread_mps[0] + tread_mps[1]) / tuning.radius_m;
    }
    return {motor_radps < -0.1f ? reverse_gear : 1, abs(motor_radps) / radps_per_rpm, load};
}

AssistLights TractionRules::assist_lights(const Vehicle& vehicle) const {
    return lights_of(assist_state(vehicle));
}

Wheel TractionRules::wheel(const Vehicle& vehicle, std::size_t index) const {
    const std::size_t side = index % 2;
    const WheelTuning<Lane>& tuning = wheel_tuning(vehicle, index / 2);
    const WheelState<Lane>& wheels = *spinning_wheels(vehicle, index / 2);
    Wheel wheel{.hub_m = {tuning.ahead_m, tuning.left_m[side], 0},
                .radius_m = tuning.radius_m,
                .steer_rad = angle_of(heading_of(vehicle, tuning, side)),
                .rolled_rad = wheels.rolled_rad[side],
                .spin_radps = wheels.tread_mps[side] / tuning.radius_m,
                .on_ground = wheels.load_n[side] > 0,
                .load_n = wheels.load_n[side],
                .forward_force_n = wheels.forward_n[side],
                .side_force_n = wheels.side_n[side]};
    if (!wheel.on_ground) return wheel;

    const Slip<float> slip =
        slip_of<float>(wheels.tread_mps[side], wheels.forward_slip_mps[side], wheels.side_slip_mps[side]);
    constexpr float slowest_ratio_mps = 0.1f;  // Below it, a ratio of speeds would show only noise.
    const float road_mps = max(slip.road_mps, slowest_ratio_mps);
    wheel.slip_ratio = slip.forward_mps / road_mps;
    wheel.slip_angle_rad = angle_of({road_mps, slip.side_mps});
    // Tires start to squeal a little before their peak.
    const float level = slip_level(tuning.tire, slip, static_cast<float>(tuning.tire.friction)).level;
    wheel.skid = clamp((level - 0.7f * peak_slip_level) / (2 * peak_slip_level), 0.0f, 1.0f);
    return wheel;
}

}  // namespace camber
