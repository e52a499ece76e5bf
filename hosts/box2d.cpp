#include "camber/hosts/box2d.h"

#include <bit>
#include <new>

#include "camber/hosts/flat.h"

namespace camber {
namespace {

/// A shape with no parts, which nulls a pointer to its body when Box2D destroys it.
///
/// Box2D hands a destroyed body's address to the next new one, and its one destruction listener is the
/// game's. But it always destroys a body's shapes, by their virtual destructors. It frees this one as an
/// edge, so it can be no larger, and keeps its pointer in a vertex that a two-sided edge never reads.
class Witness final : public b2EdgeShape {
public:
    using Pointer = std::shared_ptr<b2Body*>;

    explicit Witness(const Pointer& body) {
        SetTwoSided({0, 0}, {0, 0});
        m_vertex0 = std::bit_cast<b2Vec2>(std::uint64_t{std::bit_cast<std::uintptr_t>(new Pointer(body))});
    }
    ~Witness() override {
        if (is_attached()) **pointer() = nullptr;
        delete pointer();
    }
    Witness(const Witness&) = delete;
    Witness& operator=(const Witness&) = delete;

    b2Shape* Clone(b2BlockAllocator* allocator) const override {
        auto* clone = new (allocator->Allocate(sizeof(Witness))) Witness(*pointer());
        clone->m_vertex3.x = 1;
        return clone;
    }
    [[nodiscard]] int32 GetChildCount() const override { return 0; }

private:
    [[nodiscard]] Pointer* pointer() const {
        return std::bit_cast<Pointer*>(static_cast<std::uintptr_t>(std::bit_cast<std::uint64_t>(m_vertex0)));
    }
    [[nodiscard]] bool is_attached() const { return m_vertex3.x != 0; }
};
static_assert(sizeof(Witness) == sizeof(b2EdgeShape));

std::uint64_t key_of(const b2Body* body) { return std::bit_cast<std::uintptr_t>(body); }

Box2dBody watch(b2Body& body) {
    auto pointer = std::make_shared<b2Body*>(&body);
    const Witness shape(pointer);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.isSensor = true;
    return {std::move(pointer), body.CreateFixture(&fixture)};
}

b2PolygonShape hull_of(const Chassis& chassis) {
    b2PolygonShape box;
    box.SetAsBox(chassis.hull_half_size_m.x, chassis.hull_half_size_m.y,
                 {chassis.hull_center_m.x, chassis.hull_center_m.y}, 0);
    return box;
}

std::span<const b2Vec2> corners_of(const b2PolygonShape& polygon) {
    return {polygon.m_vertices, static_cast<std::size_t>(polygon.m_count)};
}

void set_mass(b2Body& body, const Chassis& chassis) {
    const b2Vec2 center_m{chassis.center_of_mass_m.x, chassis.center_of_mass_m.y};
    const b2MassData mass{chassis.mass_kg, center_m,
                          chassis.inertia_kgm2.z + chassis.mass_kg * center_m.LengthSquared()};
    body.SetMassData(&mass);
}

/// About the center of mass.
float inertia_kgm2(const b2Body& body) {
    return body.GetInertia() - body.GetMass() * b2Dot(body.GetLocalCenter(), body.GetLocalCenter());
}

bool is_on_wall(const b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        const b2Contact& contact = *edge->contact;
        if (contact.IsTouching() && contact.IsEnabled() && edge->other->GetType() != b2_dynamicBody &&
            !contact.GetFixtureA()->IsSensor() && !contact.GetFixtureB()->IsSensor()) {
            return true;
        }
    }
    return false;
}

BodyFault fault_of(const b2Body* body) {
    if (body == nullptr) return BodyFault::destroyed;
    if (body->GetType() != b2_dynamicBody) return BodyFault::not_dynamic;
    return body->IsFixedRotation() ? BodyFault::no_mass : BodyFault::none;
}

Motion motion_of(const b2Body& body) {
    const b2Rot heading = body.GetTransform().q;
    return {{body.GetWorldCenter().x, body.GetWorldCenter().y, 0},
            flat::orientation_of(heading.c, heading.s),
            {body.GetLinearVelocity().x, body.GetLinearVelocity().y, 0},
            {0, 0, body.GetAngularVelocity()}};
}

class SensorSearch final : public b2QueryCallback {
public:
    SensorSearch(flat::Floor& floor, const Box2dOptions& options) : floor_(floor), options_(options) {}

    bool ReportFixture(b2Fixture* fixture) override {
        const std::optional<Surface> surface =
            fixture->IsSensor() ? options_.surface_of(*fixture) : std::nullopt;
        if (!surface) return true;
        const b2Body& body = *fixture->GetBody();
        floor_.paint(
            *surface, body.GetType() != b2_staticBody,
            [&](Vec2 at_m) { return fixture->TestPoint({at_m.x, at_m.y}); },
            [&](Vec2 at_m) { return body.GetLinearVelocityFromWorldPoint({at_m.x, at_m.y}); });
        return true;
    }

private:
    flat::Floor& floor_;
    const Box2dOptions& options_;
};

}  // namespace

Box2dHost::Box2dHost(b2World& physics, Box2dOptions options)
    : Adapter({.flat = true, .finds_ground = options.surface_of != nullptr}),
      physics_(physics),
      options_(std::move(options)) {}

Result<VehicleId> Box2dHost::adopt(World& world, b2Body* body, const Car& car, const Spawn& spawn) {
    HostBody now{.fault = fault_of(body != nullptr && body->GetWorld() == &physics_ ? body : nullptr)};
    if (now.fault == BodyFault::none) {
        now.motion = motion_of(*body);
        now.motion.orientation = to_quat({.yaw_rad = wrap_angle(body->GetAngle())});
    }
    return adopt_body(world, {std::make_shared<b2Body*>(body)}, now, vehicle(body).has_value(), car, spawn);
}

b2Body* Box2dHost::body(VehicleId id) const {
    const Slot* found = find(id);
    return found ? *found->body.pointer : nullptr;
}

std::optional<VehicleId> Box2dHost::vehicle(const b2Body* body) const {
    const Slot* found = find_by_key(key_of(body));
    return found && *found->body.pointer == body ? std::optional(found->id) : std::nullopt;
}

Vec3 Box2dHost::gravity_mps2() const { return {physics_.GetGravity().x, physics_.GetGravity().y, 0}; }

Status Box2dHost::add(VehicleId id, const Chassis& chassis, const Motion& motion) {
    if (physics_.IsLocked())
        return Error{.message = "Box2D makes no body during its step; spawn the vehicle after it"};
    const flat::Placing placing = flat::placing_of({motion.position_m, motion.orientation}, chassis);
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = {placing.origin_m.x, placing.origin_m.y};
    definition.angle = placing.angle_rad;
    definition.bullet = true;
    b2Body& body = adoptee() ? **adoptee()->pointer : *physics_.CreateBody(&definition);
    Slot& added = enter(id, watch(body), key_of(&body), chassis);
    if (added.owned) {
        const b2PolygonShape box = hull_of(chassis);
        added.body.hull = body.CreateFixture(&box, flat::hull_density_kg_per_m2(chassis));
        added.body.hull->SetFriction(chassis.friction);
        added.body.hull->SetRestitution(chassis.restitution);
    }
    body.SetLinearDamping(0);
    body.SetAngularDamping(0);
    body.SetGravityScale(1);
    set_mass(body, chassis);
    if (added.owned) set_velocity(id, motion.velocity_mps, motion.angular_velocity_radps);
    return {};
}

void Box2dHost::remove(VehicleId id) {
    leavers_.push_back(release(id));
    if (!physics_.IsLocked()) clear_away();
}

void Box2dHost::clear_away() {
    for (const Slot& leaver : leavers_) {
        b2Body* body = *leaver.body.pointer;
        if (body == nullptr) continue;
        if (leaver.owned) {
            physics_.DestroyBody(body);
        } else {
            body->DestroyFixture(leaver.body.witness);
        }
    }
    leavers_.clear();
}

void Box2dHost::refit(VehicleId id, const Chassis& chassis) {
    Slot& own = slot(id);
    if (own.chassis == chassis) return;
    const b2PolygonShape old_box = hull_of(std::exchange(own.chassis, chassis));
    b2Body& body = **own.body.pointer;
    // The game may have destroyed the hull to give the body another shape, which then has the same address.
    for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        if (fixture != own.body.hull || fixture->GetType() != b2Shape::e_polygon) continue;
        auto& box = *static_cast<b2PolygonShape*>(fixture->GetShape());
        if (!std::ranges::equal(corners_of(box), corners_of(old_box),
                                [](b2Vec2 a, b2Vec2 b) { return a == b; }))
            continue;
        box = hull_of(chassis);
        fixture->SetFriction(chassis.friction);
        fixture->SetRestitution(chassis.restitution);
        // A contact keeps the figures that it began with.
        for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
            edge->contact->ResetFriction();
            edge->contact->ResetRestitution();
        }
    }
    set_mass(body, chassis);
}

void Box2dHost::place(VehicleId id, const Pose& pose) {
    b2Body& body = **slot(id).body.pointer;
    const auto [origin_m, angle_rad] = flat::placing_of(pose, slot(id).chassis);
    // Joints go by the whole angle, with all the turns that it has made.
    body.SetTransform({origin_m.x, origin_m.y}, body.GetAngle() + wrap_angle(angle_rad - body.GetAngle()));
}

void Box2dHost::set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) {
    b2Body& body = **slot(id).body.pointer;
    body.SetLinearVelocity({velocity_mps.x, velocity_mps.y});
    body.SetAngularVelocity(angular_velocity_radps.z);
}

void Box2dHost::read(std::span<const VehicleId> ids, std::span<HostBody> bodies) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Slot& own = slot(ids[i]);
        b2Body* body = *own.body.pointer;
        BodyFault fault = fault_of(body);
        if (fault == BodyFault::none &&
            !flat::has_mass_of(own.chassis, body->GetMass(), inertia_kgm2(*body))) {
            if (body->GetMass() > 0 && inertia_kgm2(*body) > 0) {
                set_mass(*body, own.chassis);
            } else {
                fault = BodyFault::no_mass;
            }
        }
        if (fault == BodyFault::none) {
            bodies[i] = {motion_of(*body), !body->IsAwake() || !body->IsEnabled(), is_on_wall(*body)};
        } else {
            bodies[i].fault = fault;
            own.owned = false;
        }
    }
}

void Box2dHost::find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) {
    for_each_vehicle(queries, answers, [&](auto its_queries, auto its_answers) {
        flat::Floor floor(its_queries, its_answers, options_.bare);
        SensorSearch search(floor, options_);
        physics_.QueryAABB(&search,
                           {{floor.low_m().x, floor.low_m().y}, {floor.high_m().x, floor.high_m().y}});
    });
}

void Box2dHost::push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
                     std::span<const Reaction> /*reactions*/) {
    clear_away();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        b2Body& body = **slot(ids[i]).body.pointer;
        if (!body.IsEnabled()) continue;
        if (pushes[i].keep_awake) body.SetAwake(true);
        body.ApplyForceToCenter({pushes[i].force_n.x, pushes[i].force_n.y}, false);
        body.ApplyTorque(pushes[i].torque_nm.z, false);
    }
}

}  // namespace camber
