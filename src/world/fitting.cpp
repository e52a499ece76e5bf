#include "world/fitting.h"

#include "math/scalar.h"

namespace camber {
namespace {

void fit_rigid(Rigid<Lane>& rigid, const Vehicle& vehicle, bool flat) {
    const Car& car = vehicle.car;
    const Vec3 inertia = vehicle.mass.inertia_kgm2;
    rigid.inverse_mass = 1 / vehicle.mass.mass_kg;
    store(rigid.inverse_inertia,
          flat ? Vec3{0, 0, 1 / inertia.z} : Vec3{1 / inertia.x, 1 / inertia.y, 1 / inertia.z});
    store(rigid.gyroscopic, Vec3{(inertia.y - inertia.z) / inertia.x, (inertia.z - inertia.x) / inertia.y,
                                 (inertia.x - inertia.y) / inertia.z});

    // The box overhangs the axles equally at both ends.
    const float half_height_m = (*car.body.height_m - *car.body.ground_clearance_m) / 2;
    const Vec3 middle_m{(*car.axles.front().position_m + *car.axles.back().position_m) / 2, 0,
                        *car.body.height_m - half_height_m - *car.center_of_mass_height_m};
    store(rigid.hull_center_m, middle_m - vehicle.mass.center_m);
    store(rigid.hull_half_size_m, Vec3{*car.body.length_m / 2, *car.body.width_m / 2, half_height_m});
    rigid.clearance_m = 0;
}

/// What the wheels carry in a steady turn. Gravity along the ground is left out: a rolling car is not held
/// against it.
Burden steady_burden(const Vehicle& vehicle, bool flat, Vec3 normal, Vec2 velocity_mps,
                     float yaw_rate_radps) {
    const Vec3 gravity_mps2 = as<float>(vehicle.common().rigid.gravity_mps2);
    const float pressing_mps2 =
        flat && gravity_mps2.z == 0 ? standard_gravity_mps2 : -dot(gravity_mps2, normal);
    // Tires give no more than their friction, however fast the body spins.
    const float grip_mps2 = max(pressing_mps2, 0.0f) * *vehicle.car.axles.front().tires.friction;
    return burden_of(vehicle.car, vehicle.mass,
                     {0, within(-velocity_mps.x * yaw_rate_radps, grip_mps2), -pressing_mps2});
}

/// Of the center of mass above the ground, along its normal.
float ride_height_m(const Vehicle& vehicle, const Stance& stance) {
    const Vec3 center_m = vehicle.mass.center_m;
    return *vehicle.car.center_of_mass_height_m - stance.sink_m + center_m.z - stance.pitch_rad * center_m.x +
           stance.roll_rad * center_m.y;
}

}  // namespace

void fit(const Vehicle& vehicle, const Rules& rules, Vec3 gravity_mps2) {
    fit_rigid(vehicle.common().rigid, vehicle, rules.traits.flat);
    store(vehicle.common().rigid.gravity_mps2, gravity_mps2);
    vehicle.column.clear(vehicle.layout.tuning_row, vehicle.layout.rows);
    rules.tune(vehicle);
    rules.adopt(vehicle);
}

Motion motion_of(const BodyState<Lane>& body) {
    return {position_of(body), orientation_of(body), as<float>(body.velocity_mps),
            axes_of(body.orientation).to_world(body.spin_radps)};
}

void set_motion_of(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, Motion motion) {
    if (rules.traits.flat) {
        const GroundSample ground = terrain.sample({motion.position_m.x, motion.position_m.y});
        const Vec3 normal = ground.normal;
        motion.position_m.z = ground.height_m + ride_height_m(vehicle, {}) / normal.z;
        motion.velocity_mps.z =
            -(normal.x * motion.velocity_mps.x + normal.y * motion.velocity_mps.y) / normal.z;
        motion.angular_velocity_radps = {0, 0, motion.angular_velocity_radps.z};
        if (motion.orientation.x != 0 || motion.orientation.y != 0) {
            motion.orientation = to_quat({.yaw_rad = to_angles(motion.orientation).yaw_rad});
        }
    }
    const Quat given = motion.orientation;
    const float scale = 1 / sqrt(squared_norm(given));
    const Quat orientation{given.x * scale, given.y * scale, given.z * scale, given.w * scale};

    BodyState<Lane>& body = vehicle.common().body;
    set_position(body, motion.position_m);
    store(body.orientation, orientation);
    store(body.orientation_remainder, Quat{});
    store(body.velocity_mps, motion.velocity_mps);
    store(body.spin_radps, axes_of(orientation).to_local(motion.angular_velocity_radps));
    vehicle.common().rigid.clearance_m = 0;
}

void stand(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, const Footprint& footprint) {
    const bool flat = rules.traits.flat;
    const GroundSample ground = terrain.sample(footprint.position_m);
    const float heading_rad = wrap_angle(footprint.heading_rad);
    const Vec2 tilt =
        flat ? Vec2{} : along(Vec2{ground.normal.x, ground.normal.y}, direction_of(heading_rad));
    const Quat along_ground =
        to_quat({.roll_rad = angle_of({sqrt(square(tilt.x) + square(ground.normal.z)), -tilt.y}),
                 .pitch_rad = angle_of({ground.normal.z, tilt.x}),
                 .yaw_rad = heading_rad});

    const Burden burden =
        steady_burden(vehicle, flat, ground.normal, footprint.velocity_mps, footprint.yaw_rate_radps);
    const Stance stance = rules.stance(vehicle, burden);
    const double z_m =
        footprint.z_m.value_or(ground.height_m + ride_height_m(vehicle, stance) / ground.normal.z);
    set_motion_of(
        vehicle, rules, terrain,
        {.position_m = {footprint.position_m.x, footprint.position_m.y, z_m},
         .orientation = along_ground * to_quat({.roll_rad = stance.roll_rad, .pitch_rad = stance.pitch_rad}),
         .velocity_mps = to_world(along_ground, {footprint.velocity_mps.x, footprint.velocity_mps.y, 0}),
         .angular_velocity_radps = {0, 0, footprint.yaw_rate_radps}});
    vehicle.common().body.airborne_s = 0;
}

void start(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, int gear) {
    const BodyState<Lane>& body = vehicle.common().body;
    const Point3 position_m = position_of(body);
    const Axes<float> axes = axes_of(body.orientation);
    const Vec3 normal = terrain.sample({position_m.x, position_m.y}).normal;
    const Vec3 velocity_mps = axes.to_local(body.velocity_mps);

    Stance stance;
    if (!rules.traits.flat) {
        const Vec3 up = axes.to_local(normal);
        stance = {.pitch_rad = -up.x, .roll_rad = up.y};
        constexpr float far_off_m = 1000;
        const bool upright = up.z > 0.9f;
        stance.sink_m =
            upright ? ride_height_m(vehicle, stance) - static_cast<float>(terrain.distance_m(position_m))
                    : -far_off_m;
    }
    const Burden burden = steady_burden(vehicle, rules.traits.flat, normal, {velocity_mps.x, velocity_mps.y},
                                        body.spin_radps.z);
    rules.start(vehicle, {stance, burden, gear});
}

}  // namespace camber
