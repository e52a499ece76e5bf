#include <gtest/gtest.h>

#include <deque>

#include "camber/hosts/box2d.h"
#include "stage.h"

namespace camber::test {
namespace {

b2Vec2 narrow(auto v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

std::optional<Surface> surface_of(b2Fixture& sensor) {
    const auto* surface = std::bit_cast<const Surface*>(sensor.GetUserData().pointer);
    return surface ? std::optional(*surface) : std::nullopt;
}

class Box2dStage final : public Stage {
public:
    explicit Box2dStage(const Setting& setting)
        : physics_({-standard_gravity_mps2 * std::sin(setting.slope_rad), 0}),
          host_(physics_, {.surface_of = setting.surfaces ? surface_of : nullptr}) {
        world = *World::create(flat_options(setting, host_));
    }

    [[nodiscard]] bool is_flat() const override { return true; }
    void step_engine(float dt_s) override { physics_.Step(dt_s, 8, 3); }

    std::size_t add(const Prop& prop) override {
        b2BodyDef body;
        body.type = prop.is_driven ? b2_kinematicBody : b2_staticBody;
        if (prop.mass_kg > 0) body.type = b2_dynamicBody;
        body.position = narrow(prop.center_m);
        b2PolygonShape box;
        box.SetAsBox(prop.size_m.x / 2, prop.size_m.y / 2);
        b2FixtureDef fixture;
        fixture.shape = &box;
        fixture.density = prop.mass_kg / (prop.size_m.x * prop.size_m.y);
        fixture.isSensor = prop.surface.has_value();
        if (prop.surface)
            fixture.userData.pointer = std::bit_cast<std::uintptr_t>(&surfaces_.emplace_back(*prop.surface));
        props_.emplace_back(physics_.CreateBody(&body))->CreateFixture(&fixture);
        return props_.size() - 1;
    }

    std::size_t add_wall(std::span<const Point2> points_m) override {
        std::vector<b2Vec2> vertices;
        for (const Point2 point_m : points_m) vertices.insert(vertices.begin(), narrow(point_m));
        const b2Vec2 along = vertices[1] - vertices[0];
        b2ChainShape chain;
        chain.CreateChain(vertices.data(), static_cast<int>(vertices.size()), vertices.front() - along,
                          vertices.back() + along);
        const b2BodyDef body;
        b2FixtureDef fixture;
        fixture.shape = &chain;
        fixture.friction = 0;
        props_.emplace_back(physics_.CreateBody(&body))->CreateFixture(&fixture);
        return props_.size() - 1;
    }

    void remove(std::size_t prop) override { physics_.DestroyBody(props_[prop]); }
    void set_velocity(std::size_t prop, Vec3 velocity_mps) override {
        props_[prop]->SetLinearVelocity(narrow(velocity_mps));
    }
    Motion motion(std::size_t prop) override {
        const b2Body& body = *props_[prop];
        return {.position_m = {body.GetPosition().x, body.GetPosition().y, 0},
                .velocity_mps = {body.GetLinearVelocity().x, body.GetLinearVelocity().y, 0}};
    }
    Result<VehicleId> adopt(std::size_t prop, const Car& car, const Spawn& spawn) override {
        return host_.adopt(world, props_[prop], car, spawn);
    }

    void hitch(VehicleId tractor, VehicleId trailer, Point3 at_m) override {
        b2RevoluteJointDef joint;
        joint.Initialize(host_.body(tractor), host_.body(trailer), narrow(at_m));
        physics_.CreateJoint(&joint);
    }

    void spoil(VehicleId id, BodyFault fault) override {
        b2Body* body = host_.body(id);
        if (fault == BodyFault::destroyed) physics_.DestroyBody(body);
        if (fault == BodyFault::not_dynamic) body->SetType(b2_staticBody);
        if (fault == BodyFault::no_mass) set_density(*body, 0);
    }
    void double_mass(VehicleId id) override {
        set_density(*host_.body(id), 2 * host_.body(id)->GetFixtureList()->GetDensity());
    }
    bool is_awake(VehicleId id) override { return host_.body(id)->IsAwake(); }
    Point3 origin_m(VehicleId id) override {
        return {host_.body(id)->GetPosition().x, host_.body(id)->GetPosition().y, 0};
    }
    int body_count() override { return physics_.GetBodyCount(); }

private:
    static void set_density(b2Body& body, float density) {
        body.GetFixtureList()->SetDensity(density);
        body.ResetMassData();
    }

    b2World physics_;
    Box2dHost host_;
    std::vector<b2Body*> props_;
    std::deque<Surface> surfaces_;
};

/// Removes each vehicle that touches a sensor, from inside Box2D's step.
struct Pit final : b2ContactListener {
    Pit(World& its_world, Box2dHost& its_host) : world(its_world), host(its_host) {}

    void BeginContact(b2Contact* contact) override {
        for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()}) {
            if (const std::optional<VehicleId> id = host.vehicle(fixture->GetBody()))
                world.remove(*id).value();
        }
        spawned = world.spawn(Car{}).ok();
    }

    World& world;
    Box2dHost& host;
    bool spawned = true;
};

TEST(Box2d, ASensorSeesAVehicleWhichMayBeRemovedAtOnce) {
    b2World physics({0, 0});
    Box2dHost host(physics);
    World world = *World::create({.host = &host});
    Pit pit(world, host);
    physics.SetContactListener(&pit);
    b2CircleShape circle;
    circle.m_p = {6, 0};
    circle.m_radius = 1;
    const b2BodyDef fixed;
    physics.CreateBody(&fixed)->CreateFixture(&circle, 0)->SetSensor(true);
    const VehicleId id = *world.spawn(Car{}, {.model = Model::arcade, .speed_mps = 10});
    for (int step = 0; step < 60; ++step) {
        world.step(1.0f / 60).value();
        physics.Step(1.0f / 60, 8, 3);
    }
    EXPECT_FALSE(world.contains(id));
    EXPECT_EQ(host.body(id), nullptr);
    EXPECT_FALSE(pit.spawned);
    EXPECT_EQ(physics.GetBodyCount(), 1);
}

TEST(Box2d, RetuningLeavesAloneAShapeThatTookTheHullsPlace) {
    b2World physics({0, 0});
    Box2dHost host(physics);
    World world = *World::create({.host = &host});
    const VehicleId id = *world.spawn(Car{}, {.model = Model::arcade});
    b2Body& body = *host.body(id);
    body.DestroyFixture(body.GetFixtureList());
    b2PolygonShape own;
    own.SetAsBox(1, 0.5f);
    const b2Fixture& fixture = *body.CreateFixture(&own, 100);
    world.retune(id, {.mass_kg = 3000}).value();
    EXPECT_TRUE(fixture.TestPoint({0.9f, 0}));
    EXPECT_FALSE(fixture.TestPoint({1.1f, 0}));
}

TEST(Box2d, AWorldWithoutTheHostAdoptsNothing) {
    b2World physics({0, 0});
    Box2dHost host(physics);
    World other;
    b2BodyDef loose;
    loose.type = b2_dynamicBody;
    EXPECT_FALSE(host.adopt(other, physics.CreateBody(&loose), Car{}));
    EXPECT_FALSE(host.adopt(other, nullptr, Car{}));
    EXPECT_EQ(other.vehicle_count(), 0);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const Setting& setting) { return std::make_unique<Box2dStage>(setting); }

}  // namespace camber::test
