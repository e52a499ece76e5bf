// A truck tows a trailer over loose planks in Jolt, whose y axis is up and whose z axis is forward.

#include "camber/hosts/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

constexpr JPH::ObjectLayer layer = 0;

struct OneLayer final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }
};

JPH::BodyID add_box(JPH::BodyInterface& bodies, JPH::Vec3 half_m, JPH::RVec3 at_m, JPH::EMotionType type) {
    JPH::BodyCreationSettings box(new JPH::BoxShape(half_m, 0.01f), at_m, JPH::Quat::sIdentity(), type,
                                  layer);
    box.mFriction = 0.6f;
    return bodies.CreateAndAddBody(box, JPH::EActivation::DontActivate);
}

camber::Surface surface_of(const JPH::Body& ground, const JPH::PhysicsMaterial& /*material*/) {
    constexpr camber::Surface wood{.friction = 0.7f, .tag = 2};
    return ground.IsDynamic() ? wood : camber::default_road;
}

}  // namespace

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    const OneLayer layers;
    const JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::TempAllocatorImpl scratch(1 << 22);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::PhysicsSystem physics;
    physics.Init(256, 0, 1024, 1024, layers, any_tree, any_pair);
    JPH::BodyInterface& bodies = physics.GetBodyInterface();

    add_box(bodies, {50, 1, 200}, {0, -1, 0}, JPH::EMotionType::Static);
    std::vector<JPH::BodyID> planks;
    for (float z_m = 10; z_m < 25; z_m += 0.8f)
        planks.push_back(add_box(bodies, {1.6f, 0.025f, 0.12f}, {0, 0.025f, z_m}, JPH::EMotionType::Dynamic));

    camber::JoltHost host(physics, layer, {.surface_of = surface_of});
    camber::World world = camber::World::create({.host = &host}).value();
    const camber::VehicleId truck = world.spawn({.mass_kg = 3200, .drive = camber::Drive::rear}).value();

    const camber::Car tandem{.mass_kg = 900,
                             .wheelbase_m = 0.8f,
                             .track_m = 1.7f,
                             .center_of_mass_height_m = 0.6f,
                             .body = {.length_m = 3},
                             .wheels = {.radius_m = 0.32f},
                             .steering = {.max_angle_rad = 0},
                             .motor = {.torque_nm = 1}};
    const camber::VehicleId trailer = world.spawn(tandem, {.position_m = {-6, 0}}).value();
    world.add_load(trailer, {.mass_kg = 400, .position_m = {0.6f, 0, 0}});
    JPH::PointConstraintSettings ball;
    ball.mPoint1 = ball.mPoint2 = JPH::RVec3(0, 0.5f, -3.3f);
    physics.AddConstraint(bodies.CreateConstraint(&ball, host.body(truck), host.body(trailer)));

    constexpr float dt_s = 1.0f / 60;
    float fastest_plank_mps = 0;
    while (world.time_s() < 12) {
        world.set_controls(truck, {.throttle = world.telemetry(truck)->forward_speed_mps < 5 ? 0.5f : 0});
        world.step(dt_s);
        physics.Update(dt_s, 1, &scratch, &jobs);
        for (const JPH::BodyID plank : planks)
            fastest_plank_mps = std::max(fastest_plank_mps, bodies.GetLinearVelocity(plank).Length());
    }

    const double towed_m = bodies.GetPosition(host.body(trailer)).GetZ() + 6;
    std::printf("the trailer went %.0f m, and no plank moved faster than %.1f m/s\n", towed_m,
                fastest_plank_mps);
    return towed_m > 35 && fastest_plank_mps < 4 ? 0 : 1;
}
