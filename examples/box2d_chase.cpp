// A getaway car plows through a wall of crates in Box2D, with two police cars after it.

#include <array>
#include <cstdio>
#include <vector>

#include "camber/driver.h"
#include "camber/hosts/box2d.h"

namespace {

std::vector<b2Body*> stack_crates(b2World& physics, float x_m) {
    std::vector<b2Body*> crates;
    b2PolygonShape box;
    box.SetAsBox(0.5f, 0.5f);
    for (int i = -6; i <= 6; ++i) {
        b2BodyDef crate;
        crate.type = b2_dynamicBody;
        crate.position = {x_m, 1.1f * static_cast<float>(i)};
        crate.linearDamping = crate.angularDamping = 2;  // The ground's friction, as seen from above.
        crates.push_back(physics.CreateBody(&crate));
        crates.back()->CreateFixture(&box, 20);
    }
    return crates;
}

/// Box2D reports what vehicles hit, as it does for any body.
struct RamCounter final : b2ContactListener {
    explicit RamCounter(const camber::Box2dHost& its_host) : host(its_host) {}

    void BeginContact(b2Contact* contact) override {
        if (host.vehicle(contact->GetFixtureA()->GetBody()) &&
            host.vehicle(contact->GetFixtureB()->GetBody()))
            ++rams;
    }

    const camber::Box2dHost& host;
    int rams = 0;
};

}  // namespace

int main() {
    b2World physics({0, 0});
    camber::Box2dHost host(physics);
    camber::World world = camber::World::create({.host = &host}).value();
    const camber::Car car;
    const camber::VehicleId thief = world.spawn(car, {.model = camber::Model::planar}).value();

    const camber::Car cruiser{.mass_kg = 1900};
    constexpr camber::Model model = camber::Model::arcade;
    const std::array police{world.spawn(cruiser, {model, {-40, 15}}).value(),
                            world.spawn(cruiser, {model, {-60, -20}}).value()};
    const std::vector<b2Body*> crates = stack_crates(physics, 50);
    RamCounter counter(host);
    physics.SetContactListener(&counter);

    const camber::Path road = camber::Path::open(std::vector<camber::Point2>{{0, 0}, {2000, 0}}).value();
    const camber::Plan escape =
        camber::Plan::create(road, car, {.model = camber::Model::planar, .speed_limit_mps = 18}).value();
    const camber::Skill skill = camber::Skill::create(cruiser, {.model = model}).value();
    const camber::Vec2 size_m = camber::capability_of(car)->size_m;
    camber::Driver getaway;
    std::array<camber::Driver, police.size()> officers;

    constexpr float dt_s = 1.0f / 60;
    while (world.time_s() < 25) {
        const camber::Telemetry quarry = world.telemetry(thief).value();
        world.set_controls(thief, getaway.drive(escape, quarry, dt_s));
        for (std::size_t i = 0; i < police.size(); ++i) {
            world.set_controls(police[i], officers[i].pursue(skill, world.telemetry(police[i]).value(), dt_s,
                                                             camber::footprint_of(quarry, size_m), -1));
        }

        world.step(dt_s);
        physics.Step(dt_s, 8, 3);
    }

    int scattered = 0;
    for (const b2Body* crate : crates) scattered += crate->GetPosition().x > 52 ? 1 : 0;
    const float fled_m = host.body(thief)->GetPosition().x;
    std::printf("the thief fled %.0f m, scattered %d crates and was in %d rams\n", fled_m, scattered,
                counter.rams);
    return fled_m > 100 && scattered > 0 && counter.rams > 0 ? 0 : 1;
}
