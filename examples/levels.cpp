// A car measured from a model drives over a mesh, inside the walls of a Tiled map.

#include <cstdio>

#include "camber/levels/car_model.h"
#include "camber/levels/map_file.h"
#include "camber/levels/mesh_file.h"
#include "camber/world.h"

namespace {

void print(const std::string& node, const camber::NodePose& pose) {
    const auto [x, y, z] = pose.translation;
    std::printf("%s is at (%.2f, %.2f, %.2f)\n", node.c_str(), x, y, z);
}

}  // namespace

int main() {
    const camber::SurfaceTable surfaces{.named = {{"ice", {.friction = 0.15f}}}};
    const camber::Mesh mesh = camber::load_mesh("yard.obj", {.surfaces = surfaces}).value();
    auto world = camber::World::create({.ground = camber::Ground::mesh(mesh).value()}).value();

    const camber::Map map = camber::load_map("yard.tmx", {.scale = 0.1, .surfaces = surfaces}).value();
    camber::add_map(world, map).value();

    const camber::CarModel cart = camber::load_car_model("cart.obj", {.car = {.mass_kg = 900}}).value();
    const auto car = world.spawn(cart.car, {.position_m = {5, 10}}).value();
    world.set_controls(car, {.throttle = 0.4f});
    for (int step = 0; step < 300; ++step) world.step(1.0f / 60);

    print("the model", camber::body_pose(cart, world.pose(car).value()));
    const std::vector<camber::Wheel> wheels = world.wheels(car).value();
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        print(cart.wheels[i].name, camber::wheel_pose(cart.wheels[i], wheels[i]));
    }
}
