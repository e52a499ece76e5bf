#include <deque>

#include "camber/hosts/box2d3.h"
#include "stage.h"

namespace camber::test {
namespace {

b2Vec2 narrow(auto v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

std::optional<Surface> surface_of(b2ShapeId sensor) {
    const auto* surface = static_cast<const Surface*>(b2Shape_GetUserData(sensor));
    return surface ? std::optional(*surface) : std::nullopt;
}

b2WorldId make_physics(const Setting& setting) {
    b2WorldDef physics = b2DefaultWorldDef();
    physics.gravity = {-standard_gravity_mps2 * std::sin(setting.slope_rad), 0};
    return b2CreateWorld(&physics);
}

class Box2d3Stage final : public Stage {
public:
    explicit Box2d3Stage(const Setting& setting)
        : physics_(make_physics(setting)),
          host_(physics_, {.surface_of = setting.surfaces ? surface_of : nullptr}) {
        world = *World::create(flat_options(setting, host_));
        crash_spin_rad = 0.5f;  // It solves the two points of a face one after the other.
    }
    ~Box2d3Stage() override { b2DestroyWorld(physics_); }

    [[nodiscard]] bool is_flat() const override { return true; }
    void step_engine(float dt_s) override { b2World_Step(physics_, dt_s, 4); }

    std::size_t add(const Prop& prop) override {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = prop.is_driven ? b2_kinematicBody : b2_staticBody;
        if (prop.mass_kg > 0) body.type = b2_dynamicBody;
        body.position = narrow(prop.center_m);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = prop.mass_kg / (prop.size_m.x * prop.size_m.y);
        shape.isSensor = prop.surface.has_value();
        if (prop.surface) shape.userData = &surfaces_.emplace_back(*prop.surface);
        const b2Polygon box = b2MakeBox(prop.size_m.x / 2, prop.size_m.y / 2);
        b2CreatePolygonShape(props_.emplace_back(b2CreateBody(physics_, &body)), &shape, &box);
        return props_.size() - 1;
    }

    std::size_t add_wall(std::span<const Point2> points_m) override {
        std::vector<b2Vec2> vertices;
        for (const Point2 point_m : points_m) vertices.insert(vertices.begin(), narrow(point_m));
        const b2Vec2 along = vertices[1] - vertices[0];
        vertices.insert(vertices.begin(), vertices.front() - along);
        vertices.push_back(vertices.back() + along);
        const b2SurfaceMaterial frictionless{};
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = vertices.data();
        chain.count = static_cast<int>(vertices.size());
        chain.materials = &frictionless;
        const b2BodyDef body = b2DefaultBodyDef();
        b2CreateChain(props_.emplace_back(b2CreateBody(physics_, &body)), &chain);
        return props_.size() - 1;
    }

    void remove(std::size_t prop) override { b2DestroyBody(props_[prop]); }
    void set_velocity(std::size_t prop, Vec3 velocity_mps) override {
        b2Body_SetLinearVelocity(props_[prop], narrow(velocity_mps));
    }
    Motion motion(std::size_t prop) override {
        const b2Vec2 at_m = b2Body_GetPosition(props_[prop]);
        const b2Vec2 velocity_mps = b2Body_GetLinearVelocity(props_[prop]);
        return {.position_m = {at_m.x, at_m.y, 0}, .velocity_mps = {velocity_mps.x, velocity_mps.y, 0}};
    }
    Result<VehicleId> adopt(std::size_t prop, const Car& car, const Spawn& spawn) override {
        return host_.adopt(world, props_[prop], car, spawn);
    }

    void hitch(VehicleId tractor, VehicleId trailer, Point3 at_m) override {
        b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
        joint.bodyIdA = host_.body(tractor);
        joint.bodyIdB = host_.body(trailer);
        joint.localAnchorA = b2Body_GetLocalPoint(joint.bodyIdA, narrow(at_m));
        joint.localAnchorB = b2Body_GetLocalPoint(joint.bodyIdB, narrow(at_m));
        b2CreateRevoluteJoint(physics_, &joint);
    }

    void spoil(VehicleId id, BodyFault fault) override {
        const b2BodyId body = host_.body(id);
        if (fault == BodyFault::destroyed) b2DestroyBody(body);
        if (fault == BodyFault::not_dynamic) b2Body_SetType(body, b2_staticBody);
        if (fault == BodyFault::no_mass) b2Body_SetMassData(body, {});
    }
    void double_mass(VehicleId id) override {
        b2MassData mass = b2Body_GetMassData(host_.body(id));
        mass.mass *= 2;
        b2Body_SetMassData(host_.body(id), mass);
    }
    bool is_awake(VehicleId id) override { return b2Body_IsAwake(host_.body(id)); }
    Point3 origin_m(VehicleId id) override {
        const b2Vec2 at_m = b2Body_GetPosition(host_.body(id));
        return {at_m.x, at_m.y, 0};
    }
    int body_count() override { return b2World_GetCounters(physics_).bodyCount; }

private:
    b2WorldId physics_;
    Box2d3Host host_;
    std::vector<b2BodyId> props_;
    std::deque<Surface> surfaces_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const Setting& setting) { return std::make_unique<Box2d3Stage>(setting); }

}  // namespace camber::test
