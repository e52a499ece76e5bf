// The cases that need a 3D engine.

#include "jolt_stage.h"

#include <Jolt/Physics/StateRecorderImpl.h>

#include "camber/drawing.h"
#include "support/expect.h"

namespace camber::test {
namespace {

class JoltWheels : public testing::TestWithParam<WheelShape> {
protected:
    VehicleId spawn(const Spawn& spawn = {}) { return *stage.world.spawn(car, spawn); }
    void SetUp() override { car.wheels.shape = GetParam(); }

    Car car = bare_car();
    JoltStage stage;
};
INSTANTIATE_TEST_SUITE_P(Both, JoltWheels, testing::Values(WheelShape::round, WheelShape::ray));

TEST_P(JoltWheels, SpringsSagUnderTheCarAndItsLoad) {
    const VehicleId id = spawn();
    stage.run(1);
    EXPECT_THAT(stage.world.wheels(id)->front().compression_m,
                within_percent(1, ref::wheel_load / ref::stiffness));
    stage.world.add_load(id, {.mass_kg = 1200}).value();
    stage.run(4);
    EXPECT_THAT(stage.world.wheels(id)->front().compression_m,
                within_percent(1, 2 * ref::wheel_load / ref::stiffness));
}

TEST_P(JoltWheels, ABounceOvershootsAsItsDampingRatioSays) {
    const VehicleId id = spawn({.z_m = ref::height + 0.05});
    stage.rate_hz = 240;
    double lowest_m = 1;
    for (int step = 0; step < 150; ++step) {
        stage.step();
        lowest_m = std::min(lowest_m, stage.now(id).position_m.z);
    }
    EXPECT_NEAR((ref::height - lowest_m) / 0.05, std::exp(-pi * 0.5 / std::sqrt(0.75)), 0.025);
}

TEST_P(JoltWheels, SeamsAreNotFelt) {
    JPH::TriangleList triangles;
    for (double x = -3; x < 35; ++x) {
        for (double y = -3; y < 25; ++y)
            stage.add_quad(triangles, {{{x, y, 1}, {x + 1, y, 1}, {x + 1, y + 1, 1}, {x, y + 1, 1}}});
    }
    stage.add_fixed(JPH::MeshShapeSettings(triangles).Create().Get(), 0);
    for (const float heading_rad : {0.0f, pi / 4}) {
        const VehicleId id = spawn({.position_m = {0, 0.25}, .heading_rad = heading_rad, .speed_mps = 30});
        for (int step = 0; step < 55; ++step) {
            stage.step();
            for (const Wheel& wheel : *stage.world.wheels(id))
                ASSERT_THAT(wheel.load_n, within_percent(1, ref::wheel_load));
        }
        stage.world.remove(id).value();
    }
}

TEST_P(JoltWheels, ACurbAtSpeedLaunchesNothing) {
    car.suspension.max_damper_force_n = 2500;
    stage.add({.center_m = {30, 0, 0}, .size_m = {50, 10, 0.2f}});
    for (int phase = 0; phase < 16; ++phase) {
        stage.rate_hz = phase < 8 ? 60 : 240;
        const VehicleId id =
            spawn({.position_m = {3 + phase % 8 * 10.0 / 8 / stage.rate_hz, 0}, .speed_mps = 10});
        for (float time_s = 0; time_s < 0.8f; time_s += 1 / stage.rate_hz) {
            const float before_mps = stage.now(id).velocity_mps.z;
            stage.step();
            ASSERT_LT((stage.now(id).velocity_mps.z - before_mps) * stage.rate_hz, ref::g) << phase;
            ASSERT_LT(stage.now(id).position_m.z, ref::height + 0.15) << phase;
        }
        EXPECT_GT(stage.speed(id), 9.5);
        stage.world.remove(id).value();
    }
}

TEST_P(JoltWheels, ADroppedCarLandsOnWheelsOrRoofAndGainsNoEnergy) {
    for (const float roll_rad : {0.0f, pi / 2, pi}) {
        const VehicleId id = spawn();
        stage.world.set_motion(id, {{0, 0, 3.5}, to_quat({.roll_rad = roll_rad})}).value();
        for (int step = 0; step < 300; ++step) {
            stage.step();
            const double z_m = stage.now(id).position_m.z;
            ASSERT_GT(z_m, 0.2) << roll_rad;
            ASSERT_LT(z_m + stage.speed(id) * stage.speed(id) / (2 * ref::g), 3.51) << roll_rad;
        }
        EXPECT_LT(stage.speed(id), 0.01) << roll_rad;
        stage.world.remove(id).value();
    }
}

TEST_P(JoltWheels, ALooseSlabLiftsItsWheelAndStaysPut) {
    const std::size_t slab =
        stage.add({.center_m = {1.3, 0.75, 0.025}, .size_m = {0.5f, 0.5f, 0.05f}, .mass_kg = 1});
    const VehicleId id = spawn();
    stage.drive(id, {.brake = 1}, 5);
    EXPECT_NEAR(stage.now(id).position_m.z - ref::height, 0.05 / 4, 0.002);
    EXPECT_LT(distance(stage.motion(slab).position_m, {1.3, 0.75, 0.025}), 0.005);
}

TEST_P(JoltWheels, SpinningWheelsDoNotFireDebrisAway) {
    std::vector<std::size_t> slabs;
    for (int i = 0; i < 12; ++i)
        slabs.push_back(stage.add(
            {.center_m = {3 + 0.7 * i, 0.6 + 0.03 * i, 0.02}, .size_m = {0.3f, 0.5f, 0.04f}, .mass_kg = 1}));
    const VehicleId id = spawn();
    for (int step = 0; step < 180; ++step) {
        stage.drive(id, {.throttle = 1}, 1.0 / 60);
        for (const std::size_t slab : slabs) ASSERT_LT(length(stage.motion(slab).velocity_mps), 5) << step;
    }
    EXPECT_GT(stage.now(id).position_m.x, 12);
}

TEST_P(JoltWheels, ARaftTakesTheMomentumThatTheCarGains) {
    for (const float raft_kg : {3000.0f, 400.0f}) {
        stage.bodies().SetFriction(stage.props[0], 0);
        const std::size_t raft =
            stage.add({.center_m = {0, 0, 0.1}, .size_m = {20, 3, 0.2f}, .mass_kg = raft_kg});
        stage.physics.GetBodyLockInterfaceNoLock()
            .TryGetBody(stage.props[raft])
            ->GetMotionProperties()
            ->SetLinearDamping(0);
        const VehicleId id = spawn();
        stage.drive(id, {.throttle = 0.1f}, 1);
        EXPECT_GT(stage.now(id).velocity_mps.x, 0.8);
        EXPECT_THAT(-raft_kg * stage.motion(raft).velocity_mps.x,
                    within_percent(1, ref::mass * stage.now(id).velocity_mps.x));
        stage.drive(id, {.brake = 1}, 4);
        EXPECT_LT(stage.speed(id), 0.02) << raft_kg;
        EXPECT_LT(length(stage.motion(raft).velocity_mps), 0.02) << raft_kg;
        stage.world.remove(id).value();
        stage.remove(raft);
    }
}

TEST(Jolt, ARoundWheelBridgesAGapAndMeetsACurbEarly) {
    JoltStage stage;
    stage.add({.center_m = {-3.1, 0, 0.5}, .size_m = {10, 10, 1}});
    stage.add({.center_m = {7.1, 0, 0.5}, .size_m = {10, 10, 1}});
    stage.add({.center_m = {9, 0, 1}, .size_m = {8, 10, 0.2f}});
    const VehicleId id = *stage.world.spawn(bare_car(), {.speed_mps = 1});
    const auto hub_m = [&] { return stage.world.wheels(id)->front().pose.position_m; };
    while (hub_m().z < 1.303 && stage.world.time_s() < 6) {
        stage.step();
        ASSERT_GT(hub_m().z, 1.3 - 0.02);
    }
    EXPECT_NEAR(5 - hub_m().x, std::sqrt(0.3 * 0.3 - 0.2 * 0.2), 0.03);
}

TEST(Jolt, WheelsStayOnAllTheWayRoundALoop) {
    JoltStage stage;
    JPH::TriangleList triangles;
    const auto at = [](int i, double y_m) {
        return Point3{10 * std::sin(i * pi / 32), y_m, 10 - 10 * std::cos(i * pi / 32)};
    };
    for (int i = 0; i < 60; ++i)
        stage.add_quad(triangles, {at(i, -5), at(i + 1, -5), at(i + 1, 5), at(i, 5)});
    stage.add_fixed(JPH::MeshShapeSettings(triangles).Create().Get(), 0);
    Car car = bare_car();
    car.suspension.stiffness_n_per_m = 150'000;
    car.suspension.damping_ns_per_m = 7000;
    car.body.ground_clearance_m = 0.4f;
    const VehicleId id =
        *stage.world.spawn(car, {.position_m = {-1.5, 0}, .z_m = ref::height, .speed_mps = 28});
    while (stage.now(id).position_m.x > -5 || stage.now(id).position_m.z > 5) {
        stage.step();
        ASSERT_LT(stage.world.time_s(), 5);
        for (const Wheel& wheel : *stage.world.wheels(id))
            ASSERT_TRUE(wheel.on_ground) << stage.world.time_s();
    }
    EXPECT_LT(stage.speed(id), 28);
}

TEST(Jolt, ACarWithItsOwnGravityDrivesOnAWall) {
    JoltStage stage;
    stage.add({.center_m = {0, -1, 20}, .size_m = {100, 2, 40}});
    const VehicleId id = *stage.world.spawn(bare_car(), {.position_m = {0, 20}});
    stage.world.set_gravity(id, Vec3{0, -standard_gravity_mps2, 0}).value();
    stage.world.set_motion(id, {{0, ref::height, 20}, to_quat({.roll_rad = -pi / 2})}).value();
    stage.drive(id, {.throttle = 0.15f}, 3);
    EXPECT_NEAR(stage.now(id).position_m.z, 20, 0.001);
    EXPECT_THAT(stage.speed(id), within_percent(1, 3 * 2 * 300 / ref::radius / ref::rolling_mass));
}

TEST(Jolt, ALowCarSlidesUprightAndATallOneRollsOver) {
    for (const float height_m : {0.5f, 1.0f}) {
        JoltStage stage;
        Car car = bare_car();
        car.center_of_mass_height_m = height_m;
        const VehicleId id = *stage.world.spawn(car, {.speed_mps = 30});
        float most_rad = 0;
        for (int step = 0; step < 240; ++step) {
            stage.drive(id, {.steer = static_cast<float>(step) / 240}, 1.0 / 60);
            most_rad = std::max(most_rad, std::abs(stage.now(id).angles.roll_rad));
        }
        EXPECT_EQ(most_rad > 0.15, height_m > ref::track / 2);
    }
}

TEST(Jolt, ACarSleepsOnALooseSlabAndFallsWhenItGoes) {
    JoltStage stage({.sleep = true});
    const std::size_t slab = stage.add({.center_m = {0, 0, 0.1}, .size_m = {5, 3, 0.2f}, .mass_kg = 300});
    const VehicleId id = *stage.world.spawn(bare_car());
    stage.drive(id, {.brake = 1}, 5);
    EXPECT_EQ(stage.physics.GetNumActiveBodies(JPH::EBodyType::RigidBody), 0);
    stage.remove(slab);
    stage.run(2);
    EXPECT_NEAR(stage.now(id).position_m.z, ref::height, 0.002);
}

TEST(Jolt, ATrailerLoadsTheAxlesByTheLeverRule) {
    JoltStage stage;
    const VehicleId car = *stage.world.spawn(bare_car());
    const VehicleId trailer = spawn_trailer(stage.world, {.position_m = {-4.8, 0}});
    stage.hitch(car, trailer, {-2.3, 0, 0.5});
    stage.run(4);
    const double hitch_n = 600 * ref::g * 0.25 / 2.5;
    const std::vector<Wheel> wheels = *stage.world.wheels(car);
    EXPECT_THAT(2 * wheels[0].load_n, within_percent(2, 2 * ref::wheel_load - hitch_n / ref::wheelbase));
    EXPECT_THAT(2 * wheels[2].load_n,
                within_percent(2, 2 * ref::wheel_load + hitch_n * 3.6 / ref::wheelbase));
    double trailer_n = 0;
    for (const Wheel& wheel : *stage.world.wheels(trailer)) trailer_n += wheel.load_n;
    EXPECT_THAT(trailer_n, within_percent(2, 600 * ref::g - hitch_n));
}

TEST(Jolt, AnyAxesAndCollisionStepsGiveTheSameDrive) {
    const auto end_of_drive = [](const JoltOptions& options, int collision_steps) {
        JoltStage stage({.slope_rad = 0.1f}, options);
        stage.collision_steps = collision_steps;
        const VehicleId id = *stage.world.spawn(bare_car());
        stage.drive(id, {.throttle = 0.3f, .steer = 0.2f}, 4);
        const JPH::RVec3 at_m = stage.bodies().GetPosition(stage.host.body(id));
        return Point3{at_m.GetX(), at_m.GetY(), at_m.GetZ()};
    };
    const Point3 own_m = end_of_drive({.up = JPH::Vec3::sAxisZ(), .forward = JPH::Vec3::sAxisX()}, 1);
    EXPECT_GT(own_m.y, 3);
    EXPECT_LT(distance(end_of_drive({}, 1), to_engine(gltf_axes, own_m)), 0.01);
    EXPECT_LT(distance(end_of_drive({.forward = -JPH::Vec3::sAxisZ()}, 1), to_engine(godot_axes, own_m)),
              0.01);
    EXPECT_LT(distance(end_of_drive({}, 4), to_engine(gltf_axes, own_m)), 0.1);
}

TEST(Jolt, ARollbackBesideJoltsOwnChangesNoBitInEitherOrder) {
    JoltStage stage({.sleep = true});
    for (int i = 0; i < 8; ++i)
        stage.add({.center_m = {12.0 + i, 0, 0.02}, .size_m = {0.3f, 9, 0.04f}, .mass_kg = 20});
    const VehicleId id = *stage.world.spawn(geared_car(600), {.speed_mps = 10});
    stage.hitch(id, spawn_trailer(stage.world, {.position_m = {-4.8, 0}, .speed_mps = 10}), {-2.3, 0, 0.5});
    stage.drive(id, {.throttle = 1, .steer = 0.05f}, 1);
    Snapshot snapshot;
    JPH::StateRecorderImpl recorder;
    stage.world.save(snapshot);
    stage.physics.SaveState(recorder);
    stage.run(2);
    const std::uint64_t first = stage.world.hash();

    for (const bool jolt_first : {true, false}) {
        recorder.Rewind();
        if (jolt_first) stage.physics.RestoreState(recorder);
        stage.world.restore(snapshot).value();
        if (!jolt_first) stage.physics.RestoreState(recorder);
        for (int step = 0; step < 120; ++step) {
            stage.world.step(1.0f / 60).value();
            stage.step_engine(1.0f / 60);
        }
        stage.world.follow_host();
        EXPECT_EQ(stage.world.hash(), first) << jolt_first;
    }
}

TEST(Jolt, ASpawnThatJoltHasNoRoomForChangesNothing) {
    JoltStage stage({}, {}, 3);
    const std::array<Spawn, 3> spawns{};
    std::array<VehicleId, 3> ids;
    EXPECT_THAT(message_of(stage.world.spawn(bare_car(), spawns, ids)), testing::HasSubstr("no room"));
    EXPECT_EQ(stage.world.vehicle_count(), 0);
    EXPECT_EQ(stage.body_count(), 1);
}

}  // namespace
}  // namespace camber::test
