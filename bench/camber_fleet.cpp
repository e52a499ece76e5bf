#include "camber_fleet.h"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "camber/level.h"
#include "camber/track.h"

namespace camber::bench {
namespace {

constexpr float max_steer_rad = Steering{}.max_angle_rad;

constexpr float box_inertia_kgm2(float side_m, float other_side_m) {
    return reference_car::mass_kg * (side_m * side_m + other_side_m * other_side_m) / 12;
}

/// The engine and gearbox are Jolt's stock ones. Camber keeps its default drag, rolling resistance and
/// anti-roll bars, which the peers' cars lack.
Car make_reference_car() {
    using namespace reference_car;
    return {
        .mass_kg = mass_kg,
        .wheelbase_m = wheelbase_m,
        .track_m = track_m,
        .front_weight_fraction = 0.5f,
        .center_of_mass_height_m = center_of_mass_height_m,
        .drive = Drive::rear,
        .body = {.length_m = length_m,
                 .width_m = width_m,
                 .inertia_kgm2 =
                     Vec3{box_inertia_kgm2(width_m, box_height_m), box_inertia_kgm2(length_m, box_height_m),
                          box_inertia_kgm2(length_m, width_m)}},
        .wheels = {.radius_m = wheel_radius_m, .inertia_kgm2 = wheel_inertia_kgm2},
        .suspension = {.stiffness_n_per_m = stiffness_n_per_m,
                       .damping_ns_per_m = damping_ns_per_m,
                       .travel_m = travel_m},
        .tires = {.friction = 1},
        .brakes = {.torque_nm = 4 * wheel_brake_torque_nm, .front_fraction = 0.5f},
        .engine = {.redline_rpm = 6000,
                   .idle_rpm = 1000,
                   .inertia_kgm2 = 0.5f,
                   .torque_curve_nm = {{1000, 0.85f * engine_torque_nm},
                                       {4000, engine_torque_nm},
                                       {6000, 0.8f * engine_torque_nm}}},
        .gearbox = {.ratios = {2.66f, 1.78f, 1.3f, 1.0f, 0.74f},
                    .reverse = 2.9f,
                    .final_drive = 3.42f,
                    .shift_time_s = 0.5f,
                    .shift_up_rpm = 4000},
    };
}

/// Differs from every other in mass, size, springs, grip, torque curve and gearing.
Car make_different_car(std::size_t index, std::size_t car_count) {
    constexpr std::array drives{Drive::front, Drive::rear, Drive::all};
    constexpr std::array presets{TirePreset::economy, TirePreset::touring, TirePreset::sport,
                                 TirePreset::slick, TirePreset::off_road};
    const float scale = 0.8f + 0.4f * static_cast<float>(index) / static_cast<float>(car_count);

    Car car = make_reference_car();
    car.mass_kg *= scale;
    *car.wheelbase_m *= scale;
    *car.suspension.stiffness_n_per_m *= scale;
    car.drive = drives[index % drives.size()];
    car.tires = {.preset = presets[index % presets.size()], .friction = scale};
    for (Vec2& point : car.engine.torque_curve_nm) point.y *= scale;
    for (float& ratio : car.gearbox.ratios) ratio *= scale;
    return car;
}

/// About 5 km long, with a point every 5 m or so.
Track make_circuit() {
    constexpr int point_count = 1024;
    std::vector<TrackPoint> points;
    for (int i = 0; i < point_count; ++i) {
        const double angle_rad = 2 * std::numbers::pi * i / point_count;
        const double radius_m = 750 + 80 * std::sin(5 * angle_rad);
        points.push_back({.position_m = {radius_m * std::cos(angle_rad), radius_m * std::sin(angle_rad)},
                          .right_width_m = 6,
                          .left_width_m = 6});
    }
    return Track::create(points).value();
}

Ground make_heightfield(const Land& land) {
    const GridPlace corner = land.vertex(0);
    Heightfield field{.columns = land.side(),
                      .rows = land.side(),
                      .cell_m = {land.cell_m(), land.cell_m()},
                      .origin_m = {corner.forward_m, corner.left_m, 0}};
    for (std::uint32_t row = 0; row < land.side(); ++row) {
        for (std::uint32_t column = 0; column < land.side(); ++column) {
            field.heights_m.push_back(land.height_m(land.vertex(column * land.side() + row)));
        }
    }
    return Ground::heightfield(field).value();
}

Ground make_mesh(const Land& land) {
    Mesh mesh{.triangles = land.triangles()};
    for (std::uint32_t i = 0; i < land.side() * land.side(); ++i) {
        const GridPlace place = land.vertex(i);
        mesh.vertices_m.push_back({place.forward_m, place.left_m, land.height_m(place)});
    }
    return Ground::mesh(mesh).value();
}

World make_world(WorldOptions options, Venue* venue) {
    if (venue) options.host = &venue->host();
    return World::create(options).value();
}

}  // namespace

CamberScene plane_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    return land_scene(model, options, Land(GroundKind::plane, 1, car_count));
}

CamberScene land_scene(Model model, const WorldOptions& options, const Land& land) {
    CamberScene scene{.options = options, .cars = {make_reference_car()}, .kind = land.kind()};
    for (std::size_t i = 0; i < land.car_count(); ++i) {
        const auto [place, heading_rad, speed_mps] = land.start(i);
        scene.spawns.push_back({.model = model,
                                .position_m = {place.forward_m, place.left_m},
                                .heading_rad = heading_rad,
                                .speed_mps = speed_mps});
    }
    if (land.kind() == GroundKind::arena) {
        constexpr float friction = 0.2f;  // As the peers' walls have by default.
        for (const double side_m : {land.arena_half_width_m(), -land.arena_half_width_m()}) {
            scene.walls.push_back({{side_m, -side_m}, {side_m, side_m}, friction});
            scene.walls.push_back({{-side_m, side_m}, {side_m, side_m}, friction});
        }
    }
    if (land.kind() == GroundKind::heightfield) scene.options.ground = make_heightfield(land);
    if (land.kind() == GroundKind::mesh) scene.options.ground = make_mesh(land);
    return scene;
}

CamberScene different_cars_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    CamberScene scene = plane_scene(model, car_count, options);
    scene.cars.clear();
    for (std::size_t i = 0; i < car_count; ++i) scene.cars.push_back(make_different_car(i, car_count));
    return scene;
}

CamberScene track_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    const Track track = make_circuit();
    const auto points = track.points();
    CamberScene scene = plane_scene(model, car_count, options);
    scene.options.ground = Ground::track(track).value();
    for (std::size_t i = 0; i < car_count; ++i) {
        const std::size_t at = i * points.size() / car_count;
        const Point2 here = points[at].position_m;
        const Point2 next = points[(at + 1) % points.size()].position_m;
        const double heading_rad = std::atan2(next.y - here.y, next.x - here.x);
        const double left_m = i % 2 == 0 ? 2.5 : -2.5;
        scene.spawns[i].position_m = {here.x - left_m * std::sin(heading_rad),
                                      here.y + left_m * std::cos(heading_rad)};
        scene.spawns[i].heading_rad = static_cast<float>(heading_rad);
        scene.spawns[i].filter = ghost;  // Nobody steers, and this scene times the ground.
    }
    return scene;
}

CamberFleet::CamberFleet(const CamberScene& scene, std::unique_ptr<Venue> venue)
    : Fleet(scene.kind),
      venue_(std::move(venue)),
      world_(make_world(scene.options, venue_.get())),
      ids_(scene.spawns.size()),
      bulk_controls_(scene.bulk_controls ? scene.spawns.size() : 0) {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        ids_[i] = world_.spawn(scene.cars[i % scene.cars.size()], scene.spawns[i]).value();
    }
    for (const Wall& wall : scene.walls) world_.add_wall(wall).value();
}

float CamberFleet::speed_mps(std::size_t car) const {
    const auto [x, y, z] = world_.motion(ids_[car]).value().velocity_mps;
    return std::hypot(x, y, z);
}

Controls CamberFleet::controls(std::size_t car) const {
    const auto [throttle, steer_rad] = input(car);
    return {.throttle = throttle, .steer = steer_rad * (1 / max_steer_rad)};
}

void CamberFleet::step() {
    if (bulk_controls_.empty()) {
        for (std::size_t i = 0; i < ids_.size(); ++i) world_.set_controls(ids_[i], controls(i)).value();
    } else {
        for (std::size_t i = 0; i < ids_.size(); ++i) bulk_controls_[i] = controls(i);
        world_.set_controls(ids_, bulk_controls_).value();
    }
    world_.step(step_s).value();
    if (venue_) venue_->step();
}

FleetMaker camber_maker(CamberScene scene) {
    return [scene = std::move(scene)] { return std::make_unique<CamberFleet>(scene); };
}

}  // namespace camber::bench
