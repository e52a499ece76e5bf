// Vehicles as bodies in Jolt. jolt_wheels.cpp finds the ground for them.

#include "camber/hosts/jolt.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

namespace camber {
namespace {

JPH::RefConst<JPH::Shape> hull_of(const Chassis& chassis, const JoltAxes& axes) {
    const JPH::Vec3 half_m(chassis.hull_half_size_m.x, chassis.hull_half_size_m.y,
                           chassis.hull_half_size_m.z);
    return new JPH::RotatedTranslatedShape(axes.to_jolt(chassis.hull_center_m),
                                           axes.rotation().GetQuaternion().Normalized(),
                                           new JPH::BoxShape(half_m, 0.1f * half_m.ReduceMin()));
}

JPH::RefConst<JPH::Shape> with_center_of_mass(const JPH::Shape* shape, JPH::Vec3Arg center_m) {
    if (shape->GetSubType() == JPH::EShapeSubType::OffsetCenterOfMass)
        shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
    const JPH::Vec3 offset_m = center_m - shape->GetCenterOfMass();
    return offset_m.IsNearZero() ? shape : new JPH::OffsetCenterOfMassShape(shape, offset_m);
}

BodyFault fault_of(const JPH::Body* body) {
    if (body == nullptr) return BodyFault::destroyed;
    if (!body->IsDynamic() || !body->IsRigidBody()) return BodyFault::not_dynamic;
    const JPH::MotionProperties& motion = *body->GetMotionProperties();
    const bool moves = motion.GetInverseMass() > 0 && motion.GetInverseInertiaDiagonal().ReduceMin() > 0 &&
                       motion.GetAllowedDOFs() == JPH::EAllowedDOFs::All;
    return moves ? BodyFault::none : BodyFault::no_mass;
}

void keep_awake(JPH::BodyInterface& bodies, JPH::Body& body) {
    constexpr float far_from_sleep_mps = 0.5f;
    if (!body.IsActive()) {
        bodies.ActivateBody(body.GetID());
    } else if (body.GetLinearVelocity().LengthSq() < far_from_sleep_mps * far_from_sleep_mps) {
        body.ResetSleepTimer();
    }
}

}  // namespace

JoltHost::JoltHost(JPH::PhysicsSystem& physics, JPH::ObjectLayer layer, JoltOptions options)
    : Adapter(Traits{}),
      physics_(physics),
      layer_(layer),
      options_(std::move(options)),
      axes_(options_.up, options_.forward),
      unit_wheel_(make_unit_wheel()) {}

JPH::Body* JoltHost::look_up(JPH::BodyID id) const {
    return id.IsInvalid() ? nullptr : physics_.GetBodyLockInterfaceNoLock().TryGetBody(id);
}

Motion JoltHost::motion_of(const JPH::Body& body) const {
    return {axes_.point_from(body.GetCenterOfMassPosition()), axes_.orientation_from(body.GetRotation()),
            axes_.vector_from(body.GetLinearVelocity()), axes_.vector_from(body.GetAngularVelocity())};
}

Result<VehicleId> JoltHost::adopt(World& world, JPH::BodyID body, const Car& car, const Spawn& spawn) {
    HostBody now{.fault = fault_of(look_up(body))};
    if (now.fault == BodyFault::none) now.motion = motion_of(*look_up(body));
    return adopt_body(world, {body}, now, vehicle(body).has_value(), car, spawn);
}

JPH::BodyID JoltHost::body(VehicleId id) const {
    const Slot* found = find(id);
    return found ? found->body.id : JPH::BodyID();
}

std::optional<VehicleId> JoltHost::vehicle(JPH::BodyID body) const {
    const Slot* found = find_by_key(body.GetIndexAndSequenceNumber());
    return found ? std::optional(found->id) : std::nullopt;
}

Vec3 JoltHost::gravity_mps2() const { return axes_.vector_from(physics_.GetGravity()); }

Status JoltHost::add(VehicleId id, const Chassis& chassis, const Motion& motion) {
    if (!options_.up.IsNormalized(1e-4f) || !options_.up.Cross(options_.forward).IsNormalized(1e-4f))
        return Error{.message = "JoltOptions::up and forward must be unit vectors at right angles"};
    JPH::BodyInterface& bodies = physics_.GetBodyInterfaceNoLock();
    JoltBody handle = adoptee().value_or(JoltBody{.is_hull = true});
    if (handle.is_hull) {
        const JPH::Quat rotation = axes_.to_jolt(motion.orientation).Normalized();
        JPH::BodyCreationSettings settings(
            hull_of(chassis, axes_),
            axes_.to_jolt(motion.position_m) - rotation * axes_.to_jolt(chassis.center_of_mass_m), rotation,
            JPH::EMotionType::Dynamic, layer_);
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        handle.id = bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
        if (handle.id.IsInvalid())
            return Error{ErrorCode::limit_exceeded,
                         "Jolt has no room for a body; give PhysicsSystem::Init more"};
    }
    Slot& added = enter(id, handle, handle.id.GetIndexAndSequenceNumber(), chassis);
    JPH::Body& body = *look_up(handle.id);
    body.GetMotionProperties()->SetLinearDamping(0);
    body.GetMotionProperties()->SetAngularDamping(0);
    body.GetMotionProperties()->SetGravityFactor(1);
    body.SetApplyGyroscopicForce(false);  // It is part of the torque.
    fit(added, body);
    if (added.owned) set_velocity(id, motion.velocity_mps, motion.angular_velocity_radps);
    return {};
}

void JoltHost::fit(Slot& own, JPH::Body& body) {
    const Chassis& chassis = own.chassis;
    JPH::RefConst<JPH::Shape> shape = body.GetShape();
    if (own.body.is_hull) {
        shape = hull_of(chassis, axes_);
        body.SetFriction(chassis.friction);
        body.SetRestitution(chassis.restitution);
    }
    own.body.shape = with_center_of_mass(shape, axes_.to_jolt(chassis.center_of_mass_m));
    physics_.GetBodyInterfaceNoLock().SetShape(own.body.id, own.body.shape, false,
                                               JPH::EActivation::DontActivate);
    const Vec3 inertia = chassis.inertia_kgm2;
    body.GetMotionProperties()->SetInverseMass(1 / chassis.mass_kg);
    body.GetMotionProperties()->SetInverseInertia({1 / inertia.x, 1 / inertia.y, 1 / inertia.z},
                                                  axes_.rotation().GetQuaternion().Normalized());
}

void JoltHost::remove(VehicleId id) {
    const Slot leaver = release(id);
    const JPH::Body* body = look_up(leaver.body.id);
    if (!leaver.owned || body == nullptr) return;
    if (body->IsInBroadPhase()) physics_.GetBodyInterfaceNoLock().RemoveBody(leaver.body.id);
    physics_.GetBodyInterfaceNoLock().DestroyBody(leaver.body.id);
}

void JoltHost::refit(VehicleId id, const Chassis& chassis) {
    Slot& own = slot(id);
    if (std::exchange(own.chassis, chassis) != chassis) fit(own, *look_up(own.body.id));
}

void JoltHost::place(VehicleId id, const Pose& pose) {
    const Slot& own = slot(id);
    const JPH::Quat rotation = axes_.to_jolt(pose.orientation).Normalized();
    physics_.GetBodyInterfaceNoLock().SetPositionAndRotation(
        own.body.id, axes_.to_jolt(pose.position_m) - rotation * own.body.shape->GetCenterOfMass(), rotation,
        JPH::EActivation::DontActivate);
}

void JoltHost::set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) {
    JPH::Body& body = *look_up(slot(id).body.id);
    body.SetLinearVelocityClamped(axes_.to_jolt(velocity_mps));
    body.SetAngularVelocityClamped(axes_.to_jolt(angular_velocity_radps));
    if (body.IsInBroadPhase()) keep_awake(physics_.GetBodyInterfaceNoLock(), body);
}

void JoltHost::read(std::span<const VehicleId> ids, std::span<HostBody> bodies) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Slot& own = slot(ids[i]);
        JPH::Body* body = look_up(own.body.id);
        bodies[i].fault = fault_of(body);
        if (bodies[i].fault != BodyFault::none) {
            own.owned = false;
            continue;
        }
        const bool is_reshaped = body->GetShape() != own.body.shape;
        if (is_reshaped) own.body.is_hull = false;
        if (is_reshaped || body->GetMotionProperties()->GetInverseMass() != 1 / own.chassis.mass_kg)
            fit(own, *body);
        bodies[i] = {motion_of(*body), !body->IsActive()};
    }
}

void JoltHost::push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
                    std::span<const Reaction> reactions) {
    JPH::BodyInterface& bodies = physics_.GetBodyInterfaceNoLock();
    for (const Reaction& reaction : reactions) {
        JPH::Body& ground = *look_up(JPH::BodyID(static_cast<JPH::uint32>(reaction.body)));
        JPH::Body& vehicle = *look_up(slot(reaction.vehicle).body.id);
        if (!vehicle.IsInBroadPhase()) continue;
        if (reaction.wake) keep_awake(bodies, ground);
        if (!ground.IsActive()) continue;
        ground.AddForce(axes_.to_jolt(reaction.force_n), axes_.to_jolt(reaction.point_m));
        keep_awake(bodies, vehicle);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        JPH::Body& body = *look_up(slot(ids[i]).body.id);
        if (pushes[i].keep_awake && body.IsInBroadPhase()) keep_awake(bodies, body);
        if (!body.IsActive()) continue;
        body.AddForce(axes_.to_jolt(pushes[i].force_n));
        body.AddTorque(axes_.to_jolt(pushes[i].torque_nm));
    }
}

}  // namespace camber
