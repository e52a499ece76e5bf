#include "camber/hosts/box2d3.h"

#include "camber/hosts/flat.h"

namespace camber {
namespace {

b2Polygon hull_of(const Chassis& chassis) {
    return b2MakeOffsetBox(chassis.hull_half_size_m.x, chassis.hull_half_size_m.y,
                           {chassis.hull_center_m.x, chassis.hull_center_m.y}, b2Rot_identity);
}

void set_mass(b2BodyId body, const Chassis& chassis) {
    b2Body_SetMassData(
        body,
        {chassis.mass_kg, {chassis.center_of_mass_m.x, chassis.center_of_mass_m.y}, chassis.inertia_kgm2.z});
}

b2Transform transform_of(const Pose& center, const Chassis& chassis) {
    const auto [origin_m, angle_rad] = flat::placing_of(center, chassis);
    const Vec2 heading = direction_of(angle_rad);  // Box2D's own sine is good to a tenth of a degree.
    return {{origin_m.x, origin_m.y}, {heading.x, heading.y}};
}

BodyFault fault_of(b2BodyId body) {
    if (!b2Body_IsValid(body)) return BodyFault::destroyed;
    if (b2Body_GetType(body) != b2_dynamicBody) return BodyFault::not_dynamic;
    return b2Body_IsFixedRotation(body) ? BodyFault::no_mass : BodyFault::none;
}

Motion motion_of(b2BodyId body) {
    const b2Vec2 center_m = b2Body_GetWorldCenterOfMass(body);
    const b2Rot heading = b2Body_GetRotation(body);
    const b2Vec2 velocity_mps = b2Body_GetLinearVelocity(body);
    return {{center_m.x, center_m.y, 0},
            flat::orientation_of(heading.c, heading.s),
            {velocity_mps.x, velocity_mps.y, 0},
            {0, 0, b2Body_GetAngularVelocity(body)}};
}

struct SensorSearch {
    flat::Floor floor;
    const Box2d3Options& options;

    static bool report(b2ShapeId shape, void* context) {
        auto& search = *static_cast<SensorSearch*>(context);
        const std::optional<Surface> surface =
            b2Shape_IsSensor(shape) ? search.options.surface_of(shape) : std::nullopt;
        if (!surface) return true;
        const b2BodyId body = b2Shape_GetBody(shape);
        search.floor.paint(
            *surface, b2Body_GetType(body) != b2_staticBody,
            [&](Vec2 at_m) { return b2Shape_TestPoint(shape, {at_m.x, at_m.y}); },
            [&](Vec2 at_m) { return b2Body_GetWorldPointVelocity(body, {at_m.x, at_m.y}); });
        return true;
    }
};

}  // namespace

Box2d3Host::Box2d3Host(b2WorldId physics, Box2d3Options options)
    : Adapter({.flat = true, .finds_ground = options.surface_of != nullptr}),
      physics_(physics),
      options_(std::move(options)) {}

Result<VehicleId> Box2d3Host::adopt(World& world, b2BodyId body, const Car& car, const Spawn& spawn) {
    HostBody now{.fault = fault_of(body)};
    if (now.fault == BodyFault::none) {
        if (b2Body_GetWorld(body).index1 != physics_.index1) now.fault = BodyFault::destroyed;
        const b2Rot heading = b2Body_GetRotation(body);
        now.motion = motion_of(body);
        now.motion.orientation = to_quat({.yaw_rad = angle_of({heading.c, heading.s})});
    }
    return adopt_body(world, {body}, now, vehicle(body).has_value(), car, spawn);
}

b2BodyId Box2d3Host::body(VehicleId id) const {
    const Slot* found = find(id);
    return found && b2Body_IsValid(found->body.id) ? found->body.id : b2_nullBodyId;
}

std::optional<VehicleId> Box2d3Host::vehicle(b2BodyId body) const {
    const Slot* found = find_by_key(b2StoreBodyId(body));
    return found ? std::optional(found->id) : std::nullopt;
}

Vec3 Box2d3Host::gravity_mps2() const {
    const b2Vec2 gravity = b2World_IsValid(physics_) ? b2World_GetGravity(physics_) : b2Vec2_zero;
    return {gravity.x, gravity.y, 0};
}

Status Box2d3Host::add(VehicleId id, const Chassis& chassis, const Motion& motion) {
    if (!b2World_IsValid(physics_)) return Error{.message = "the Box2D world is gone, or was never made"};
    const b2Transform transform = transform_of({motion.position_m, motion.orientation}, chassis);
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = transform.p;
    definition.rotation = transform.q;
    const b2BodyId body = adoptee() ? adoptee()->id : b2CreateBody(physics_, &definition);
    Slot& added = enter(id, {body}, b2StoreBodyId(body), chassis);
    if (added.owned) {
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = flat::hull_density_kg_per_m2(chassis);
        shape.material.friction = chassis.friction;
        shape.material.restitution = chassis.restitution;
        shape.enableSensorEvents = shape.enableContactEvents = shape.enableHitEvents = true;
        const b2Polygon box = hull_of(chassis);
        added.body.hull = b2CreatePolygonShape(body, &shape, &box);
        set_velocity(id, motion.velocity_mps, motion.angular_velocity_radps);
    }
    b2Body_SetLinearDamping(body, 0);
    b2Body_SetAngularDamping(body, 0);
    b2Body_SetGravityScale(body, 1);
    // Nothing resets a body's sleep timer, and falling asleep would take a creeping car's speed away.
    b2Body_SetSleepThreshold(body, 0.001f);
    set_mass(body, chassis);
    return {};
}

void Box2d3Host::remove(VehicleId id) {
    const Slot leaver = release(id);
    if (leaver.owned && b2Body_IsValid(leaver.body.id)) b2DestroyBody(leaver.body.id);
}

void Box2d3Host::refit(VehicleId id, const Chassis& chassis) {
    Slot& own = slot(id);
    if (std::exchange(own.chassis, chassis) == chassis) return;
    if (b2Shape_IsValid(own.body.hull)) {
        const b2Polygon box = hull_of(chassis);
        b2Shape_SetPolygon(own.body.hull, &box);
        b2Shape_SetFriction(own.body.hull, chassis.friction);
        b2Shape_SetRestitution(own.body.hull, chassis.restitution);
    }
    set_mass(own.body.id, chassis);
}

void Box2d3Host::place(VehicleId id, const Pose& pose) {
    const b2Transform transform = transform_of(pose, slot(id).chassis);
    b2Body_SetTransform(slot(id).body.id, transform.p, transform.q);
}

void Box2d3Host::set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) {
    b2Body_SetLinearVelocity(slot(id).body.id, {velocity_mps.x, velocity_mps.y});
    b2Body_SetAngularVelocity(slot(id).body.id, angular_velocity_radps.z);
}

bool Box2d3Host::is_on_wall(b2BodyId body) {
    const int capacity = b2Body_GetContactCapacity(body);
    if (capacity == 0) return false;
    contacts_.resize(static_cast<std::size_t>(capacity));
    contacts_.resize(static_cast<std::size_t>(b2Body_GetContactData(body, contacts_.data(), capacity)));
    const auto is_fixed = [](b2ShapeId shape) {
        return b2Body_GetType(b2Shape_GetBody(shape)) != b2_dynamicBody;
    };
    return std::ranges::any_of(contacts_, [&](const b2ContactData& contact) {
        return is_fixed(contact.shapeIdA) || is_fixed(contact.shapeIdB);
    });
}

void Box2d3Host::read(std::span<const VehicleId> ids, std::span<HostBody> bodies) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Slot& own = slot(ids[i]);
        const b2BodyId body = own.body.id;
        BodyFault fault = fault_of(body);
        if (fault == BodyFault::none) {
            const b2MassData mass = b2Body_GetMassData(body);
            if (!(mass.mass > 0 && mass.rotationalInertia > 0)) {
                fault = BodyFault::no_mass;
            } else if (!flat::has_mass_of(own.chassis, mass.mass, mass.rotationalInertia)) {
                set_mass(body, own.chassis);
            }
        }
        if (fault == BodyFault::none) {
            bodies[i] = {motion_of(body), !b2Body_IsAwake(body), is_on_wall(body)};
        } else {
            bodies[i].fault = fault;
            own.owned = false;
        }
    }
}

void Box2d3Host::find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) {
    if (!b2World_IsValid(physics_)) return;
    constexpr b2QueryFilter everything{UINT64_MAX, UINT64_MAX};
    for_each_vehicle(queries, answers, [&](auto its_queries, auto its_answers) {
        SensorSearch search{{its_queries, its_answers, options_.bare}, options_};
        const Vec2 low_m = search.floor.low_m();
        const Vec2 high_m = search.floor.high_m();
        b2World_OverlapAABB(physics_, {{low_m.x, low_m.y}, {high_m.x, high_m.y}}, everything,
                            SensorSearch::report, &search);
    });
}

void Box2d3Host::push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
                      std::span<const Reaction> /*reactions*/) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const b2BodyId body = slot(ids[i]).body.id;
        b2Body_ApplyForceToCenter(body, {pushes[i].force_n.x, pushes[i].force_n.y}, pushes[i].keep_awake);
        b2Body_ApplyTorque(body, pushes[i].torque_nm.z, false);
    }
}

}  // namespace camber
