#pragma once

#include "camber/hosts/jolt.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include <map>

#include "stage.h"

namespace camber::test {

struct OneLayer final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }
};

class JoltStage final : public Stage {
public:
    explicit JoltStage(const Setting& setting = {}, JoltOptions options = {}, JPH::uint max_bodies = 64)
        : host(physics, 0, with_surfaces(std::move(options), setting.friction)) {
        physics.Init(max_bodies, 1, 256, 256, layer_, any_tree_, any_pair_);
        physics.SetGravity(axes().to_jolt(Vec3{0, 0, -standard_gravity_mps2}));
        const Vec3 normal{-std::sin(setting.slope_rad), 0, std::cos(setting.slope_rad)};
        add_fixed(new JPH::PlaneShape(JPH::Plane(axes().to_jolt(normal), 0)), 0.2f);
        world = *World::create({.sleep = setting.sleep, .host = &host});
    }

    [[nodiscard]] bool is_flat() const override { return false; }
    void step_engine(float dt_s) override { physics.Update(dt_s, collision_steps, &scratch_, &jobs_); }

    std::size_t add(const Prop& prop) override {
        const JPH::Ref material = new JPH::PhysicsMaterialSimple;
        if (prop.surface) surfaces_[material] = *prop.surface;
        JPH::EMotionType type = prop.is_driven ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static;
        if (prop.mass_kg > 0) type = JPH::EMotionType::Dynamic;
        JPH::BodyCreationSettings body(
            new JPH::BoxShape(axes().to_jolt(prop.size_m).Abs() / 2, 0.005f, material),
            axes().to_jolt(prop.center_m), JPH::Quat::sIdentity(), type, 0);
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = std::max(prop.mass_kg, 0.001f);
        props.push_back(bodies().CreateAndAddBody(body, JPH::EActivation::Activate));
        return props.size() - 1;
    }

    std::size_t add_wall(std::span<const Point2> points_m) override {
        JPH::TriangleList triangles;
        for (std::size_t i = 1; i < points_m.size(); ++i) {
            const auto [from_m, to_m] = std::pair(points_m[i - 1], points_m[i]);
            add_quad(triangles, {{{from_m.x, from_m.y, -1},
                                  {from_m.x, from_m.y, 9},
                                  {to_m.x, to_m.y, 9},
                                  {to_m.x, to_m.y, -1}}});
        }
        return add_fixed(JPH::MeshShapeSettings(triangles).Create().Get(), 0);
    }

    /// Counter-clockwise, as seen from its solid side.
    void add_quad(JPH::TriangleList& triangles, const std::array<Point3, 4>& corners_m) const {
        const auto at = [&](std::size_t i) { return JPH::Vec3(axes().to_jolt(corners_m[i])); };
        triangles.emplace_back(at(0), at(1), at(2));
        triangles.emplace_back(at(0), at(2), at(3));
    }

    std::size_t add_fixed(const JPH::Shape* shape, float friction) {
        JPH::BodyCreationSettings body(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, 0);
        body.mFriction = friction;
        props.push_back(bodies().CreateAndAddBody(body, JPH::EActivation::DontActivate));
        return props.size() - 1;
    }

    void remove(std::size_t prop) override { destroy(props[prop]); }
    void set_velocity(std::size_t prop, Vec3 velocity_mps) override {
        bodies().SetLinearVelocity(props[prop], axes().to_jolt(velocity_mps));
    }
    Motion motion(std::size_t prop) override {
        return {.position_m = axes().point_from(bodies().GetPosition(props[prop])),
                .velocity_mps = axes().vector_from(bodies().GetLinearVelocity(props[prop]))};
    }
    Result<VehicleId> adopt(std::size_t prop, const Car& car, const Spawn& spawn) override {
        return host.adopt(world, props[prop], car, spawn);
    }

    void hitch(VehicleId tractor, VehicleId trailer, Point3 at_m) override {
        JPH::PointConstraintSettings ball;
        ball.mPoint1 = ball.mPoint2 = axes().to_jolt(at_m);
        physics.AddConstraint(bodies().CreateConstraint(&ball, host.body(tractor), host.body(trailer)));
    }

    void spoil(VehicleId id, BodyFault fault) override {
        if (fault == BodyFault::destroyed) destroy(host.body(id));
        if (fault == BodyFault::not_dynamic)
            bodies().SetMotionType(host.body(id), JPH::EMotionType::Static, JPH::EActivation::DontActivate);
        if (fault == BodyFault::no_mass) properties(id).SetInverseMass(0);
    }
    void double_mass(VehicleId id) override {
        properties(id).ScaleToMass(2 / properties(id).GetInverseMass());
    }
    bool is_awake(VehicleId id) override { return bodies().IsActive(host.body(id)); }
    Point3 origin_m(VehicleId id) override { return axes().point_from(bodies().GetPosition(host.body(id))); }
    int body_count() override { return static_cast<int>(physics.GetNumBodies()); }

    JPH::BodyInterface& bodies() { return physics.GetBodyInterface(); }
    [[nodiscard]] const JoltAxes& axes() const { return host.axes(); }

private:
    JoltOptions with_surfaces(JoltOptions options, float friction) {
        options.surface_of = [this, friction](const JPH::Body&, const JPH::PhysicsMaterial& material) {
            return surfaces_.contains(&material) ? surfaces_.at(&material) : Surface{friction};
        };
        return options;
    }
    void destroy(JPH::BodyID body) {
        bodies().RemoveBody(body);
        bodies().DestroyBody(body);
    }
    JPH::MotionProperties& properties(VehicleId id) const {
        return *physics.GetBodyLockInterfaceNoLock().TryGetBody(host.body(id))->GetMotionProperties();
    }

    OneLayer layer_;
    JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::TempAllocatorImpl scratch_{1 << 20};
    JPH::JobSystemSingleThreaded jobs_{256};
    std::map<const JPH::PhysicsMaterial*, Surface> surfaces_;

public:
    JPH::PhysicsSystem physics;
    JoltHost host;
    std::vector<JPH::BodyID> props;  ///< The first is the ground.
    int collision_steps = 1;
};

}  // namespace camber::test
