// Three cars queue at a red light and move off on green, and a police car chases the last of them.

#include <array>
#include <cstdio>
#include <vector>

#include "camber/driver.h"
#include "camber/world.h"

int main() {
    camber::World world;
    const camber::Car car;
    constexpr camber::Model model = camber::Model::bicycle;
    std::vector<camber::VehicleId> ids;
    for (const double x_m : {40, 20, 0}) ids.push_back(world.spawn(car, {model, {x_m, 0}}).value());
    const camber::VehicleId police = world.spawn(car, {model, {-50, 60}}).value();

    const camber::Skill calm =
        camber::Skill::create(car, {.model = model, .grip_share = 0.4f, .speed_limit_mps = 14}).value();
    const camber::Path street = camber::Path::open(std::vector<camber::Point2>{{0, 0}, {600, 0}}).value();
    const std::array limits{camber::SpeedLimit{.from_m = 200, .to_m = 260, .speed_mps = 8}};
    const camber::Plan plan = camber::Plan::create(street, calm, limits).value();
    const camber::Skill urgent = camber::Skill::create(car, {.model = model}).value();
    const camber::Vec2 size_m = camber::capability_of(car)->size_m;

    constexpr float dt_s = 1.0f / 60;
    camber::Traffic traffic;
    std::vector<camber::Driver> drivers(ids.size());
    camber::Driver officer;
    std::size_t contacts = 0;
    while (world.time_s() < 50) {
        const bool is_red = world.time_s() < 20;
        traffic.update(world, ids);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const camber::Nearby others = traffic.near(i);
            camber::Situation situation{.others = others};
            if (is_red) situation.stop_at_m = 150;
            world.set_controls(ids[i],
                               drivers[i].drive(plan, world.telemetry(ids[i]).value(), dt_s, situation));
        }

        const camber::Footprint suspect = camber::footprint_of(world.telemetry(ids.back()).value(), size_m);
        world.set_controls(police, officer.pursue(urgent, world.telemetry(police).value(), dt_s, suspect));

        world.step(dt_s);
        contacts += world.events().contacts.size();
    }

    const double suspect_m = drivers.back().progress().distance_m;
    const double behind_m = suspect_m - world.telemetry(police)->position_m.x;
    std::printf("the last car drove %.0f m, with the police %.0f m behind; %zu contacts\n", suspect_m,
                behind_m, contacts);
    return suspect_m > 300 && behind_m < 20 && contacts == 0 ? 0 : 1;
}
