#include <box2d/box2d.h>

#include <vector>

#include "camber/hosts/box2d.h"
#include "peers.h"

// Here y is forward and x is to the right.

namespace camber::bench {
namespace {

namespace car = reference_car;

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

Triple from_box2d(b2Vec2 v) { return {v.y, -v.x, 0}; }

/// Each tire cancels its sideways velocity and pushes forward, within its friction circle.
void apply_tires(b2Body& body, Input input, float dt_s) {
    const float grip_ns = car::wheel_load_n * dt_s;
    const b2Vec2 straight = body.GetWorldVector({0, 1});
    const b2Vec2 steered = b2Mul(b2Rot(input.steer_rad), straight);
    for (const car::WheelPlace wheel : car::wheels) {
        const b2Vec2 at = body.GetWorldPoint({-wheel.left_m, wheel.forward_m});
        const b2Vec2 forward = wheel.is_front() ? steered : straight;
        const b2Vec2 side = forward.Skew();
        b2Vec2 impulse = -car::mass_kg / 4 * b2Dot(body.GetLinearVelocityFromWorldPoint(at), side) * side;
        if (!wheel.is_front()) impulse += input.throttle * car::drive_force_n / 2 * dt_s * forward;
        if (const float size_ns = impulse.Length(); size_ns > grip_ns) impulse *= grip_ns / size_ns;
        body.ApplyLinearImpulse(impulse, at, false);
    }
}

class Box2dFleet final : public Fleet {
public:
    explicit Box2dFleet(const Land& land) : Fleet(land.kind()) {
        world_.SetAllowSleeping(false);
        if (land.kind() == GroundKind::arena) add_walls(land.arena_half_width_m());
        for (std::size_t i = 0; i < land.car_count(); ++i) add_car(land.start(i));
    }

    [[nodiscard]] std::size_t size() const override { return cars_.size(); }
    [[nodiscard]] Triple position_m(std::size_t index) const override {
        return from_box2d(cars_[index]->GetPosition());
    }
    [[nodiscard]] Triple velocity_mps(std::size_t index) const override {
        return from_box2d(cars_[index]->GetLinearVelocity());
    }

private:
    void add_walls(float half_width_m) {
        const b2BodyDef definition;
        b2Body* walls = world_.CreateBody(&definition);
        b2PolygonShape box;
        for (const float side_m : {half_width_m + 1, -half_width_m - 1}) {
            box.SetAsBox(1, half_width_m, {side_m, 0}, 0);
            walls->CreateFixture(&box, 0);
            box.SetAsBox(half_width_m, 1, {0, side_m}, 0);
            walls->CreateFixture(&box, 0);
        }
    }

    void add_car(const GridStart& start) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = {-start.place.left_m, start.place.forward_m};
        definition.angle = start.heading_rad;
        definition.linearVelocity = start.speed_mps * b2Rot(start.heading_rad).GetYAxis();
        b2PolygonShape box;
        box.SetAsBox(car::width_m / 2, car::length_m / 2);
        cars_.push_back(world_.CreateBody(&definition));
        cars_.back()->CreateFixture(&box, car::mass_kg / (car::width_m * car::length_m));
    }

    void step(float dt_s) override {
        for (std::size_t i = 0; i < cars_.size(); ++i) apply_tires(*cars_[i], input(i), dt_s);
        world_.Step(dt_s, velocity_iterations, position_iterations);
    }

    b2World world_{{0, 0}};
    std::vector<b2Body*> cars_;
};

class Box2dVenue final : public Venue {
public:
    [[nodiscard]] Host& host() override { return host_; }
    void step(float dt_s) override { world_.Step(dt_s, velocity_iterations, position_iterations); }

private:
    b2World world_{{0, 0}};
    Box2dHost host_{world_};
};

}  // namespace

std::unique_ptr<Venue> make_box2d_venue() { return std::make_unique<Box2dVenue>(); }

std::unique_ptr<Fleet> make_box2d_fleet(const Land& land) { return std::make_unique<Box2dFleet>(land); }

}  // namespace camber::bench
