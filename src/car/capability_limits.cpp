#include <algorithm>
#include <cmath>

#include "camber/capability.h"
#include "camber/vehicle.h"

namespace camber {
namespace {

/// The greatest value up to `ceiling` that passes a test which all lesser ones pass too.
float greatest(float ceiling, const auto& passes) {
    constexpr int halvings = 16;
    if (passes(ceiling)) return ceiling;
    float low = 0;
    for (int i = 0; i < halvings; ++i) {
        ceiling /= 2;
        if (passes(low + ceiling)) low += ceiling;
    }
    return low;
}

float load_mps2(const EndGrip& end, float speed_mps) {
    return end.weight_share * standard_gravity_mps2 + end.downforce_per_m * speed_mps * speed_mps;
}

/// No more force than this, in any direction.
float total_grip_mps2(const Capability& car, float speed_mps) {
    const float load = std::max(0.0f, load_mps2(car.front, speed_mps) + load_mps2(car.rear, speed_mps));
    return load * std::max(car.front.friction, car.rear.friction);
}

EndState end_under(const EndGrip& end, float added_load_mps2, const Demand& demand, float grip_share) {
    const float wheel_load = std::max(0.0f, load_mps2(end, demand.speed_mps) + added_load_mps2) / 2;
    const float moved = std::min(std::abs(demand.sideways_mps2) * end.roll_transfer, wheel_load);
    const float static_wheel_load = end.weight_share * standard_gravity_mps2 / 2;
    // Both wheels of an axle get the same torque, however unequal their loads.
    const float push =
        demand.forward_mps2 / 2 * (demand.forward_mps2 > 0 ? end.drive_share : -end.brake_share);

    EndState state;
    for (const float load : {wheel_load + moved, wheel_load - moved}) {
        const float counted =
            load * std::max(0.5f, 1 - end.load_sensitivity * (load / static_wheel_load - 1));
        const float grip = grip_share * end.friction * counted;
        const float side_grip = std::sqrt(std::max(0.0f, grip * grip - push * push));
        state.slips = state.slips || push > grip;
        state.side_grip_mps2 += side_grip;
        // A tire that drives or brakes is softer sideways.
        if (grip > 0)
            state.stiffness_mps2_per_rad +=
                end.cornering_stiffness_per_rad * counted * (1 + side_grip / grip) / 2;
    }
    return state;
}

bool has_grip(const Capability& car, const Demand& demand, float grip_share) {
    const float sideways = std::abs(demand.sideways_mps2);
    const auto holds = [sideways](const EndGrip& end, const EndState& state) {
        return !state.slips && sideways * end.weight_share <= state.side_grip_mps2;
    };
    const float weights = (load_mps2(car.front, demand.speed_mps) + load_mps2(car.rear, demand.speed_mps)) /
                          standard_gravity_mps2;
    return sideways <= grip_share * car.rollover_mps2 * weights &&
           holds(car.front, front_under(car, demand, grip_share)) &&
           holds(car.rear, rear_under(car, demand, grip_share));
}

}  // namespace

float Propulsion::gearing_rad_per_m(int gear) const {
    return gearings_rad_per_m[static_cast<std::size_t>(std::clamp(gear, 1, gear_count) - 1)];
}

float thrust_mps2(const Capability& car, float speed_mps, int gear) {
    const Propulsion& engine = car.propulsion;
    const float gearing = engine.gearing_rad_per_m(gear);
    const float engine_radps = std::max(engine.launch_radps, speed_mps * gearing);
    if (engine_radps > engine.max_radps) return 0;

    const float place = engine_radps / engine.max_radps * (Propulsion::torque_points - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), Propulsion::torque_points - 2);
    const float low = engine.torque_nm_per_kg[below];
    const float torque =
        low + (engine.torque_nm_per_kg[below + 1] - low) * (place - static_cast<float>(below));
    return gearing *
           (torque * engine_radps > engine.power_w_per_kg ? engine.power_w_per_kg / engine_radps : torque);
}

float inertia_factor(const Capability& car, int gear) {
    const float gearing = car.propulsion.gearing_rad_per_m(gear);
    return 1 + car.wheel_inertia + car.propulsion.inertia_m2 * gearing * gearing;
}

float resistance_mps2(const Capability& car, float speed_mps) {
    return car.rolling_resistance_mps2 + car.drag_per_m * speed_mps * speed_mps;
}

float engine_acceleration_mps2(const Capability& car, float speed_mps) {
    const float resistance = resistance_mps2(car, speed_mps);
    float best = -resistance;
    for (int gear = 1; gear <= car.propulsion.gear_count; ++gear) {
        const float thrust = thrust_mps2(car, speed_mps, gear);
        if (thrust > 0) best = std::max(best, (thrust - resistance) / inertia_factor(car, gear));
    }
    return best;
}

float top_speed_mps(const Capability& car) {
    const auto gains_speed = [&](float speed_mps) { return engine_acceleration_mps2(car, speed_mps) > 0; };
    float ceiling_mps = max_speed_mps;
    while (ceiling_mps > 1 && !gains_speed(ceiling_mps / 2)) ceiling_mps /= 2;
    return greatest(ceiling_mps, gains_speed);
}

EndState front_under(const Capability& car, const Demand& demand, float grip_share) {
    return end_under(car.front, -car.pitch_transfer * demand.forward_mps2, demand, grip_share);
}

EndState rear_under(const Capability& car, const Demand& demand, float grip_share) {
    return end_under(car.rear, car.pitch_transfer * demand.forward_mps2, demand, grip_share);
}

float cornering_mps2(const Capability& car, float speed_mps, float grip_share) {
    return greatest(total_grip_mps2(car, speed_mps),
                    [&](float sideways) { return has_grip(car, {speed_mps, 0, sideways}, grip_share); });
}

float traction_mps2(const Capability& car, float speed_mps, float sideways_mps2, float grip_share) {
    const float wheelie_mps2 = grip_share * load_mps2(car.front, speed_mps) / car.pitch_transfer;
    return greatest(std::min(total_grip_mps2(car, speed_mps), wheelie_mps2), [&](float forward) {
        return has_grip(car, {speed_mps, forward, sideways_mps2}, grip_share);
    });
}

float braking_mps2(const Capability& car, float speed_mps, float sideways_mps2, float grip_share) {
    const float nose_stand_mps2 = grip_share * load_mps2(car.rear, speed_mps) / car.pitch_transfer;
    const float brakes_mps2 = car.full_brake_mps2 / (1 + car.wheel_inertia);
    return greatest(
        std::min({total_grip_mps2(car, speed_mps), nose_stand_mps2, brakes_mps2}),
        [&](float backward) { return has_grip(car, {speed_mps, -backward, sideways_mps2}, grip_share); });
}

float acceleration_mps2(const Capability& car, float speed_mps) {
    return std::min(engine_acceleration_mps2(car, speed_mps),
                    traction_mps2(car, speed_mps) - car.drag_per_m * speed_mps * speed_mps);
}

}  // namespace camber
