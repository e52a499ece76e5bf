// The raycast model's tuning, such that it performs like the car's own drivetrain and tires.

#include <algorithm>
#include <cmath>

#include "car/derive.h"
#include "car/performance.h"
#include "car/raycast_settings.h"
#include "car/statics.h"

namespace camber {
namespace {

/// With no preload, stops or anti-roll bars, the car's own springs may sag past their travel or let it lean
/// over.
float needed_stiffening(const Car& car) {
    float factor = 1;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Axle& axle = car.axles[a];
        const float toppling_sag_m = *axle.track_m * *axle.track_m / (4 * *car.center_of_mass_height_m);
        const float sag_m = static_wheel_load_n(car, a) / *axle.suspension.stiffness_n_per_m;
        factor = std::max(factor, sag_m / std::min(rest_compression_m(car, a), toppling_sag_m / 4));
    }
    return factor;
}

void derive_springs(RaycastTuning& tuning, const Car& car) {
    const float own_n_per_m = mean_over_axles(car, &Suspension::stiffness_n_per_m);
    const float strength_n_per_m =
        fill_within(tuning.strength_n_per_m, own_n_per_m * needed_stiffening(car), raycast_range::strength);
    fill_within(
        tuning.damping_ns_per_m,
        mean_over_axles(car, &Suspension::damping_ns_per_m) * std::sqrt(strength_n_per_m / own_n_per_m),
        raycast_range::damping);
    fill(tuning.reach_m, drive_radius_m(car) / 10);
    fill(tuning.pull, 0);
}

void derive_grip(RaycastTuning& tuning, const Capability& able) {
    // A curve that a designer has drawn means just what it says.
    if (!tuning.tire_limits)
        tuning.tire_limits = tuning.front_grip_curve.empty() && tuning.rear_grip_curve.empty();
    for (Curve* curve : {&tuning.front_grip_curve, &tuning.rear_grip_curve}) {
        if (curve->empty()) *curve = {{0, 1}};
    }
    fill(tuning.handbrake_grip, 0.4f);
    // The body leans further than on the car's own suspension, which has anti-roll bars.
    constexpr float safe_share_of_rollover = 0.88f;
    fill_within(tuning.tire_friction,
                std::min(cornering_mps2(able, 0), safe_share_of_rollover * able.rollover_mps2) /
                    standard_gravity_mps2,
                raycast_range::friction);
}

/// The time that gear changes cost, spread over the speed that each gear gains.
float shifting_s_per_mps(const Car& car, const Capability& able, float speed_mps) {
    constexpr float cost_per_cut = 1.5f;  // The car slows meanwhile, and the clutch must close again.
    const auto& power = able.propulsion;
    const auto redline_mps = [&](int gear) { return power.max_radps / power.gearing_rad_per_m(gear); };
    for (int gear = 2; gear <= power.gear_count && speed_mps > redline_mps(gear - 1); ++gear) {
        if (speed_mps <= redline_mps(gear))
            return cost_per_cut * *car.gearbox.shift_time_s / (redline_mps(gear) - redline_mps(gear - 1));
    }
    return 0;
}

/// The car's acceleration in m/s², over its share of the top speed.
Curve acceleration_curve(const Car& car, const Capability& able, float top_mps) {
    // Where the engine is the stronger, the wheels spin.
    const float sliding_share = spinning_share(car, car.axles.front().tires);
    // Finding the grip is slow, and only downforce makes it depend on speed.
    const bool has_downforce = able.front.downforce_per_m != 0 || able.rear.downforce_per_m != 0;
    const float standing_mps2 = traction_mps2(able, 0, 0, sliding_share);
    Curve curve;
    // Closer together where first gear ends.
    for (const float sixty_fourths : {0.f, 4.f, 8.f, 12.f, 16.f, 20.f, 26.f, 32.f, 40.f, 48.f, 56.f, 62.f}) {
        const float speed_mps = sixty_fourths / 64 * top_mps;
        const float grip_mps2 =
            has_downforce ? traction_mps2(able, speed_mps, 0, sliding_share) : standing_mps2;
        const float spinning_mps2 = grip_mps2 - resistance_mps2(able, speed_mps);
        const float in_gear_mps2 =
            std::max(std::min(engine_acceleration_mps2(able, speed_mps), spinning_mps2), 0.0f);
        curve.push_back({sixty_fourths / 64,
                         in_gear_mps2 / (1 + in_gear_mps2 * shifting_s_per_mps(car, able, speed_mps))});
    }
    curve.push_back({1, 0});
    return curve;
}

void derive_drive(RaycastTuning& tuning, const Car& car, const Capability& able) {
    const float own_top_mps = top_speed_mps(able);
    const float top_mps = fill_within(tuning.top_speed_mps, own_top_mps, raycast_range::speed);
    fill_within(tuning.reverse_speed_mps, top_mps * reverse_share(car, own_top_mps), raycast_range::speed);
    fill_within(tuning.rolling_friction_n, car.mass_kg * resistance_mps2(able, own_top_mps / 3),
                raycast_range::force);
    if (tuning.engine_force_n && !tuning.drive_curve.empty()) return;

    Curve curve = acceleration_curve(car, able, own_top_mps);
    const float peak_mps2 = std::ranges::max(curve, {}, &Vec2::y).y;
    fill_within(tuning.engine_force_n, car.mass_kg * peak_mps2, raycast_range::force);
    for (Vec2& point : curve) point.y = peak_mps2 > 0 ? point.y / peak_mps2 : 1 - point.x;
    if (tuning.drive_curve.empty()) tuning.drive_curve = std::move(curve);
}

void derive_stopping(RaycastTuning& tuning, const Car& car, const Capability& able) {
    fill_within(tuning.brake_force_n, car.mass_kg * able.full_brake_mps2, raycast_range::force);
    const float rear_grip_n =
        able.rear.friction * able.rear.weight_share * car.mass_kg * standard_gravity_mps2;
    fill_within(tuning.handbrake_force_n,
                std::min(*car.brakes.handbrake_torque_nm / drive_radius_m(car), rear_grip_n),
                raycast_range::force);
}

}  // namespace

float mean_over_axles(const Car& car, Figure Suspension::* figure) {
    float total = 0;
    for (const Axle& axle : car.axles) total += *(axle.suspension.*figure);
    return total / static_cast<float>(car.axles.size());
}

Status derive_raycast(Car& car) {
    const Capability able = capability_of_complete(car);
    derive_springs(car.raycast, car);
    derive_grip(car.raycast, able);
    derive_drive(car.raycast, car, able);
    derive_stopping(car.raycast, car, able);
    return {};
}

}  // namespace camber
