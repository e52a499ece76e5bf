#include "world/fitting.h"

#include <cmath>

#include "math/scalar.h"

namespace camber {
namespace {

/// Of the center of mass above the ground, along its normal.
float ride_height_m(const Vehicle& vehicle, const Stance& stance) {
    const Vec3 center_m = vehicle.mass.center_m;
    return *vehicle.car.center_of_mass_height_m - stance.sink_m + center_m.z - stance.pitch_rad * center_m.x +
           stance.roll_rad * center_m.y;
}

void fit_rigid(Rigid<Lane>& rigid, const Vehicle& vehicle, bool flat) {
    const Car& car = vehicle.car;
    const Vec3 inertia = vehicle.mass.inertia_kgm2;
    rigid.inverse_mass = 1 / vehicle.mass.mass_kg;
    store(rigid.inverse_inertia,
          flat ? Vec3{0, 0, 1 / inertia.z} : Vec3{1 / inertia.x, 1 / inertia.y, 1 / inertia.z});

    // The box overhangs the axles equally at both ends.
    const float half_height_m = (*car.body.height_m - *car.body.ground_clearance_m) / 2;
    const Vec3 middle_m{(*car.axles.front().position_m + *car.axles.back().position_m) / 2, 0,
                        *car.body.height_m - half_height_m - *car.center_of_mass_height_m};
    store(rigid.hull_center_m, middle_m - vehicle.mass.center_m);
    store(rigid.hull_half_size_m, Vec3{*car.body.length_m / 2, *car.body.width_m / 2, half_height_m});
    rigid.ride_height_m = ride_height_m(vehicle, {});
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

/// The ground at a place, as something at a height there stands on it. Over a void it stands on nothing.
GroundSample ground_below(const Vehicle& vehicle, const Terrain& terrain, Point2 at_m,
                          std::optional<double> z_m) {
    GroundSample ground = terrain.sample(at_m, z_m);
    if (!ground.found && z_m) ground.height_m = *z_m - ride_height_m(vehicle, {});
    return ground;
}

/// The plane that best fits the ground under the wheels of a car whose center is over `center`.
GroundSample ground_under_wheels(const Vehicle& vehicle, const Terrain& terrain, Point2 at_m,
                                 float heading_rad, const GroundSample& center) {
    const Vec2 heading = direction_of(heading_rad);
    const Vec2 center_slope =
        along(Vec2{-center.normal.x / center.normal.z, -center.normal.y / center.normal.z}, heading);
    // Ground that is farther than this from the center's plane is another layer, a wall's top or a pit.
    const float leeway_m = 2 * ride_height_m(vehicle, {});
    const auto rise_m = [&](Vec2 own_m) {
        const Vec2 offset_m = turned(own_m, heading);
        const double expected_m = center.height_m + center_slope.x * own_m.x + center_slope.y * own_m.y;
        const GroundSample ground =
            terrain.sample({at_m.x + offset_m.x, at_m.y + offset_m.y}, expected_m + leeway_m);
        const bool near = ground.found && std::abs(ground.height_m - expected_m) <= leeway_m;
        return static_cast<float>((near ? ground.height_m : expected_m) - center.height_m);
    };
    struct End {
        float ahead_m, rise_m, side_slope;
    };
    const auto end_of = [&](const Axle& axle) {
        const float ahead_m = (*axle.position_m - vehicle.mass.center_m.x) * center.normal.z;
        const float left_m = rise_m({ahead_m, *axle.track_m / 2});
        const float right_m = rise_m({ahead_m, -*axle.track_m / 2});
        return End{ahead_m, (left_m + right_m) / 2, (left_m - right_m) / *axle.track_m};
    };
    const End front = end_of(vehicle.car.axles.front());
    const End rear = end_of(vehicle.car.axles.back());
    const float slope = (front.rise_m - rear.rise_m) / (front.ahead_m - rear.ahead_m);
    const Vec2 downhill = turned(Vec2{-slope, -(front.side_slope + rear.side_slope) / 2}, heading);
    const Vec3 normal{downhill.x, downhill.y, 1};
    return {center.height_m + (front.rise_m - slope * front.ahead_m), unit(normal)};
}

/// What a vehicle at a place stands on, or would if it were set down there.
GroundSample ground_for(const Vehicle& vehicle, bool flat, const Terrain& terrain, Point2 at_m,
                        std::optional<double> z_m, float heading_rad) {
    const GroundSample center = flat ? ground_below(vehicle, terrain, at_m, z_m) : terrain.sample(at_m, z_m);
    if (flat || !center.found || !terrain.has_triangles()) return center;
    return ground_under_wheels(vehicle, terrain, at_m, heading_rad, center);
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
        const GroundSample ground =
            ground_below(vehicle, terrain, {motion.position_m.x, motion.position_m.y}, motion.position_m.z);
        const Vec3 normal = ground.normal;
        motion.position_m.z = ground.height_m + ride_height_m(vehicle, {}) / max(normal.z, least_ride_cosine);
        motion.velocity_mps.z =
            -(normal.x * motion.velocity_mps.x + normal.y * motion.velocity_mps.y) / normal.z;
        motion.angular_velocity_radps = {0, 0, motion.angular_velocity_radps.z};
        if (motion.orientation.x != 0 || motion.orientation.y != 0) {
            motion.orientation = to_quat({.yaw_rad = to_angles(motion.orientation).yaw_rad});
        }
    }
    const Quat orientation = unit(motion.orientation);

    BodyState<Lane>& body = vehicle.common().body;
    set_position(body, motion.position_m);
    store(body.orientation, orientation);
    store(body.orientation_remainder, Quat{});
    store(body.velocity_mps, motion.velocity_mps);
    store(body.spin_radps, axes_of(orientation).to_local(motion.angular_velocity_radps));
    vehicle.common().rigid.clearance_m = 0;
}

Quat attitude_on(Vec3 normal, float heading_rad) {
    const Vec2 tilt = along(Vec2{normal.x, normal.y}, direction_of(heading_rad));
    return to_quat({.roll_rad = angle_of({sqrt(square(tilt.x) + square(normal.z)), -tilt.y}),
                    .pitch_rad = angle_of({normal.z, tilt.x}),
                    .yaw_rad = heading_rad});
}

void stand(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain, const Standing& standing) {
    const bool flat = rules.traits.flat;
    const float heading_rad = wrap_angle(standing.heading_rad);
    const GroundSample ground = ground_for(vehicle, flat, terrain, standing.position_m,
                                           standing.z_m ? standing.z_m : standing.below_m, heading_rad);
    const Quat along_ground = attitude_on(flat ? Vec3{0, 0, 1} : ground.normal, heading_rad);

    const Burden burden =
        steady_burden(vehicle, flat, ground.normal, standing.velocity_mps, standing.yaw_rate_radps);
    const Stance stance = rules.stance(vehicle, burden);
    // A 2D model needs only to start over the right layer.
    const double z_m = standing.z_m.value_or(ground.height_m +
                                             ride_height_m(vehicle, stance) / (flat ? 1 : ground.normal.z));
    set_motion_of(
        vehicle, rules, terrain,
        {.position_m = {standing.position_m.x, standing.position_m.y, z_m},
         .orientation = along_ground * to_quat({.roll_rad = stance.roll_rad, .pitch_rad = stance.pitch_rad}),
         .velocity_mps = to_world(along_ground, {standing.velocity_mps.x, standing.velocity_mps.y, 0}),
         .angular_velocity_radps = {0, 0, standing.yaw_rate_radps}});
    vehicle.common().body.airborne_s = 0;
}

OverGround::OverGround(const Vehicle& vehicle, const Terrain& terrain) : vehicle_(vehicle) {
    if (terrain.platforms().decks().empty()) return;
    const Point3 at_m = position_of(vehicle.common().body);
    const std::optional<Layer> layer = terrain.layer_at({at_m.x, at_m.y}, at_m);
    if (!layer || !layer->deck || !layer->deck->moves()) return;

    rows_.resize(vehicle.layout.rows);
    vehicle_.column = Column(rows_.data(), 0);
    vehicle_.column.copy_from(vehicle.column, rows_.size());
    BodyState<Lane>& body = vehicle_.common().body;
    store(body.velocity_mps, body.velocity_mps - layer->deck->velocity_at(at_m));
    store(body.spin_radps,
          body.spin_radps - axes_of(body.orientation).to_local(layer->deck->platform.angular_velocity_radps));
}

void start(const Vehicle& original, const Rules& rules, const Terrain& terrain, int gear) {
    const OverGround over_ground(original, terrain);
    const Vehicle& vehicle = over_ground.vehicle();
    const BodyState<Lane>& body = vehicle.common().body;
    const Point3 position_m = position_of(body);
    const Axes<float> axes = axes_of(body.orientation);
    const GroundSample ground = ground_for(vehicle, rules.traits.flat, terrain, {position_m.x, position_m.y},
                                           position_m.z, angle_of({axes.forward.x, axes.forward.y}));
    const Vec3 normal = ground.normal;
    const Vec3 velocity_mps = axes.to_local(body.velocity_mps);

    Stance stance;
    if (!rules.traits.flat) {
        const Vec3 up = axes.to_local(normal);
        stance = {.pitch_rad = -up.x, .roll_rad = up.y};
        constexpr float far_off_m = 1000;
        const bool upright = ground.found && up.z > 0.9f;
        stance.sink_m = upright ? ride_height_m(vehicle, stance) -
                                      static_cast<float>((position_m.z - ground.height_m) * normal.z)
                                : -far_off_m;
    }
    const Burden burden = steady_burden(vehicle, rules.traits.flat, normal, {velocity_mps.x, velocity_mps.y},
                                        body.spin_radps.z);
    rules.start(vehicle, {stance, burden, gear});
    if (&vehicle.common() == &original.common()) return;
    for (std::size_t row = Layout::model_state_row; row < vehicle.layout.rows; ++row)
        original.column.at(row) = vehicle.column.at(row);
}

}  // namespace camber
