#include "camber_scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "camber/io/car_file.h"
#include "camber/level.h"
#include "camber/track.h"
#include "scene.h"

namespace camber::bench {
namespace {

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

Point3 to_camber(Triple v) { return {v.forward, v.left, v.up}; }

}  // namespace

Heightfield heightfield_of(const Land& land) {
    const LandMesh mesh = land.mesh();
    Heightfield field{.columns = land.side(),
                      .rows = land.side(),
                      .cell_m = {land.cell_m(), land.cell_m()},
                      .origin_m = {mesh.vertices_m[0].forward, mesh.vertices_m[0].left, 0}};
    const std::vector<float> heights_m = mesh.heights_m();
    for (std::size_t row = 0; row < field.rows; ++row) {
        for (std::size_t column = 0; column < field.columns; ++column) {
            field.heights_m.push_back(heights_m[column * field.rows + row]);
        }
    }
    return field;
}

Mesh mesh_of(const Land& land) {
    const LandMesh source = land.mesh();
    Mesh mesh{.triangles = source.triangles};
    for (const Triple vertex_m : source.vertices_m) mesh.vertices_m.push_back(to_camber(vertex_m));
    return mesh;
}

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
                                .speed_mps = speed_mps,
                                .filter = land.is_overfull() ? ghost : CollisionFilter{}});
    }
    if (land.kind() == GroundKind::arena) {
        constexpr float friction = 0.2f;  // As the peers' walls have by default.
        for (const double side_m : {land.arena_half_width_m(), -land.arena_half_width_m()}) {
            scene.walls.push_back({{side_m, -side_m}, {side_m, side_m}, friction});
            scene.walls.push_back({{-side_m, side_m}, {side_m, side_m}, friction});
        }
    }
    if (land.kind() == GroundKind::heightfield) {
        scene.options.ground = Ground::heightfield(heightfield_of(land)).value();
    } else if (!land.is_level()) {
        scene.options.ground = Ground::mesh(mesh_of(land)).value();
    }
    const auto [forward_mps2, left_mps2, up_mps2] = land.gravity();
    scene.options.gravity_mps2 = {static_cast<float>(forward_mps2), static_cast<float>(left_mps2),
                                  static_cast<float>(up_mps2)};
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

CamberScene mixed_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    CamberScene scene = plane_scene(model, car_count, options);
    scene.cars.clear();
    for (const std::string_view name : bundled_cars()) scene.cars.push_back(bundled_car(name).value());
    for (std::size_t i = 0; i < car_count; ++i) {
        const auto first = static_cast<std::size_t>(model);
        scene.spawns[i].model = all_models()[(first + i) % all_models().size()];
        scene.spawns[i].position_m.y *= 2;  // Toys and trucks do not keep in line.
    }
    return scene;
}

CamberScene respawning_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    CamberScene scene = plane_scene(model, car_count, options);
    scene.respawns_a_step = (car_count + 999) / 1000;
    return scene;
}

CamberScene city_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    return land_scene(model, options, Land(GroundKind::city, city_cell_m, car_count));
}

CamberScene parked_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    CamberScene scene = plane_scene(model, car_count, options);
    // The grid's last rows drive, away from the rest.
    std::ranges::reverse(scene.spawns);
    scene.parked = car_count * 19 / 20;
    for (Spawn& spawn : std::span(scene.spawns).last(scene.parked)) spawn.speed_mps = 0;
    return scene;
}

CamberScene assisted_scene(Model model, std::size_t car_count, const WorldOptions& options) {
    CamberScene scene = plane_scene(model, car_count, options);
    scene.cars[0].assists = {.abs = 1,
                             .traction_control = 1,
                             .stability_control = 1,
                             .counter_steer = 1,
                             .drift = 1,
                             .air_control = 1,
                             .sticking = 1,
                             .self_righting = 1};
    return scene;
}

}  // namespace camber::bench
