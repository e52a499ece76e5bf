// Drives over a heightfield, under a bridge and onto a lift, and looks ahead with a ray.

#include <camber/level.h>
#include <camber/world.h>

#include <cmath>
#include <cstdio>

namespace {

void drive(camber::World& world, int steps) {
    for (int i = 0; i < steps; ++i) world.step(1.0f / 60);
}

bool cross_hills() {
    camber::Heightfield hills{.columns = 101, .rows = 101, .cell_m = {2, 2}, .origin_m = {-100, -100, 0}};
    for (int row = 0; row < 101; ++row) {
        for (int column = 0; column < 101; ++column) hills.heights_m.push_back(std::sin(0.2f * column));
    }
    auto world = camber::World::create({.ground = camber::Ground::heightfield(hills).value()}).value();
    const auto car = world.spawn({}, {.speed_mps = 15}).value();
    drive(world, 120);
    return world.telemetry(car)->air_time_s == 0;
}

bool pass_under_bridge() {
    const camber::Mesh level{
        .vertices_m = {{-50, -50, 0}, {50, -50, 0}, {0, 90, 0}, {-9, -9, 4}, {9, -9, 4}, {0, 9, 4}},
        .triangles = {{0, 1, 2}, {3, 4, 5}},
        .surfaces = {camber::default_grass, camber::default_road},
        .triangle_surfaces = {0, 1}};
    auto world = camber::World::create({.ground = camber::Ground::mesh(level).value()}).value();
    const auto on_top = world.spawn({}).value();
    const auto below = world.spawn({}, {.z_m = 1}).value();
    drive(world, 120);

    const camber::RayHit hit =
        world.cast_ray({.from_m = world.pose(below)->position_m, .direction = {0, 0, 1}, .ignored = below})
            .value();
    if (hit) std::printf("%.1f m of headroom\n", hit.distance_m);
    return hit.kind == camber::HitKind::ground && world.pose(on_top)->position_m.z > 4;
}

bool ride_lift() {
    camber::World world;
    const auto lift = world.add_platform({.size_m = {6, 4, 0.2f}}).value();
    const auto car = world.spawn({}).value();

    camber::Platform now = world.platform(lift).value();
    now.velocity_mps.z = 0.5f;
    world.set_platform(lift, now).value();
    drive(world, 240);
    return world.pose(car)->position_m.z > 2;
}

}  // namespace

int main() { return cross_hills() && pass_under_bridge() && ride_lift() ? 0 : 1; }
