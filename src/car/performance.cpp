#include "car/performance.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace camber {
namespace {

/// Keeps the figures of a car that can hardly move finite.
constexpr float crawl_mps = 0.1f;
constexpr float least_mps2 = 0.01f;

/// Full throttle spins the wheels of a strong car. Where both ends drive, the second pulls on after the first
/// has let go.
float spinning_mps2(const Car& car, const Capability& able, float speed_mps) {
    const Tires& driven = std::ranges::max_element(car.axles, {}, &Axle::drive_share)->tires;
    const float first_slip_mps2 = traction_mps2(able, speed_mps);
    const bool both_drive = able.front.drive_share > 0 && able.rear.drive_share > 0;
    const float peak_mps2 =
        both_drive ? (first_slip_mps2 + *driven.friction * standard_gravity_mps2) / 2 : first_slip_mps2;
    return peak_mps2 * spinning_share(car, driven);
}

float sprint_s(const Car& car, const Capability& able, float to_mps) {
    constexpr int slices = 12;
    const float slice_mps = to_mps / slices;
    const float spinning = spinning_mps2(car, able, to_mps / 2);
    constexpr float clutch_bites_s = 0.15f;
    float time_s = has_motor(car) ? 0 : clutch_bites_s;
    for (int i = 0; i < slices; ++i) {
        const float engine = engine_acceleration_mps2(able, (static_cast<float>(i) + 0.5f) * slice_mps);
        time_s += slice_mps / std::max(std::min(engine, spinning), least_mps2);
    }
    const Propulsion& power = able.propulsion;
    for (int gear = 1; gear < power.gear_count && to_mps * power.gearing_rad_per_m(gear) > power.max_radps;
         ++gear) {
        time_s += *car.gearbox.shift_time_s;
    }
    return time_s;
}

/// At a crawl the axles' slips balance: the sideways speed along the car is the straight line that best
/// fits their steering, each counting for its stiffness.
void find_turning_circle(const Car& car, Performance& result) {
    float total = 0;
    Vec2 mean{};
    std::array<Vec3, max_axles> points{};  // Place, slope of the wheels, weight.
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Axle& axle = car.axles[a];
        const Vec2 heading = direction_of(*axle.steer_share * car.steering.max_angle_rad);
        const float weight = std::max(static_wheel_load_n(car, a) / car.mass_kg, least_mps2) *
                             *axle.tires.cornering_stiffness_per_rad * heading.x;
        points[a] = {*axle.position_m, heading.y / heading.x, weight};
        total += weight;
        mean = {mean.x + weight * points[a].x, mean.y + weight * points[a].y};
    }
    mean = {mean.x / total, mean.y / total};
    float spread = 0;
    float rise = 0;
    for (const Vec3& point : points) {
        spread += point.z * (point.x - mean.x) * (point.x - mean.x);
        rise += point.z * (point.x - mean.x) * (point.y - mean.y);
    }
    const float straightest_per_m = 1e-3f / *car.wheelbase_m;
    result.pivot_radius_m = 1 / std::max(std::abs(rise / spread), straightest_per_m);
    result.pivot_m = std::clamp(mean.x - mean.y * result.pivot_radius_m, *car.axles.back().position_m,
                                *car.axles.front().position_m);
    result.turning_radius_m =
        std::sqrt(result.pivot_radius_m * result.pivot_radius_m + result.pivot_m * result.pivot_m);
}

}  // namespace

float spinning_share(const Car& car, const Tires& tires) {
    const float sliding_share = *tires.sliding_friction / *tires.friction;
    return sliding_share + (1 - sliding_share) * *car.assists.traction_control;
}

float reverse_share(const Car& car, float top_speed_mps) {
    if (has_motor(car)) return 0.25f;
    const float wheel_rpm = *car.engine.redline_rpm / (*car.gearbox.reverse * *car.gearbox.final_drive);
    return std::min(wheel_rpm * (pi / 30) * drive_radius_m(car) / std::max(top_speed_mps, crawl_mps), 1.0f);
}

Performance performance_of(const Car& car) {
    const Capability able = capability_of_complete(car);
    constexpr float hundred_kmh_mps = 100 / 3.6f;
    const float top_mps = std::max(top_speed_mps(able), crawl_mps);
    const float sprint_mps = top_mps > 1.01f * hundred_kmh_mps ? hundred_kmh_mps : 0.8f * top_mps;
    const float rear_grip_mps2 = able.rear.friction * able.rear.weight_share * standard_gravity_mps2;
    Performance result{
        .top_speed_mps = top_mps,
        .reverse_share = reverse_share(car, top_mps),
        .sprint_mps = sprint_mps,
        .sprint_s = sprint_s(car, able, sprint_mps),
        .braking_mps2 = std::min(able.full_brake_mps2, able.front.friction * standard_gravity_mps2),
        .handbrake_mps2 = std::min(*car.brakes.handbrake_torque_nm / drive_radius_m(car) / car.mass_kg,
                                   0.7f * rear_grip_mps2),
        .cornering_mps2 = std::max(cornering_mps2(able, top_mps / 2), least_mps2),
        .rolling_resistance_mps2 = able.rolling_resistance_mps2};
    find_turning_circle(car, result);
    return result;
}

}  // namespace camber
