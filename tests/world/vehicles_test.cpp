// Spawning, removing, moving and changing vehicles.

#include <map>

#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

class Placing : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(Slipping, Placing, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

/// Coasts, and expects the same speed and the static loads after every step.
void expect_no_jolt(Rig& rig, double speed) {
    for (int step = 0; step < 60; ++step) {
        rig.step({});
        ASSERT_THAT(rig.now().forward_speed_mps, within_percent(0.1, speed));
        for (const Wheel& wheel : rig.wheels()) ASSERT_THAT(wheel.load_n, within_percent(2, ref::wheel_load));
    }
}

TEST_P(Placing, ACarSpawnedAtSpeedIsRollingInAFittingGear) {
    Car car = geared_car(250);
    car.engine.braking_torque_nm = 0;
    Rig rig(car, {.model = GetParam(), .heading_rad = 1, .speed_mps = 25});
    const int gear = rig.now().gear;
    rig.step({});
    for (const Wheel& wheel : rig.wheels())
        EXPECT_THAT(wheel.spin_radps, within_percent(0.01, 25 / ref::radius));
    const double ratio = car.gearbox.ratios.at(static_cast<std::size_t>(gear - 1)) * 3.5;
    EXPECT_THAT(rig.now().engine_rpm, within_percent(0.01, 25 / ref::radius * ratio * 30 / pi));
    EXPECT_THAT(rig.now().engine_rpm, testing::AllOf(testing::Gt(1500), testing::Lt(6500)));
    expect_no_jolt(rig, 25);
    EXPECT_EQ(rig.now().gear, gear);
}

TEST_P(Placing, ATeleportKeepsTheSpeedAlongTheNewHeading) {
    Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 20});
    rig.drive({}, 1);
    rig.world.teleport(rig.id, {.position_m = {500, 0}, .heading_rad = pi / 2}).value();
    expect_no_jolt(rig, 20);
    EXPECT_LT(distance(rig.now().position_m, {500, 20, ref::height}), 0.01);

    rig.world.teleport(rig.id, {.speed_mps = -5}).value();
    expect_no_jolt(rig, -5);
}

TEST_P(Placing, RetuningChangesTheCarAndNotItsMotion) {
    Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 10});
    rig.drive({.throttle = 0.1f}, 1);
    const Telemetry before = rig.now();
    Car stronger = reference_car();
    stronger.motor.torque_nm = 8000;
    rig.world.retune(rig.id, stronger).value();
    EXPECT_EQ(rig.now().position_m, before.position_m);
    EXPECT_EQ(rig.now().velocity_mps, before.velocity_mps);
    rig.drive({.throttle = 0.1f}, 2);
    EXPECT_THAT(rig.speed() - before.forward_speed_mps,
                within_percent(1, 2 * 800 / (ref::radius * ref::rolling_mass)));
}

TEST_P(Placing, ACarCanBeRetunedIntoAnyOtherWhileItDrives) {
    Dice dice(4);
    Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 5});
    for (int change = 0; change < 100; ++change) {
        rig.world.retune(rig.id, random_car(dice)).value();
        const double height = *rig.world.car(rig.id)->center_of_mass_height_m;
        rig.world.set_velocity(rig.id, {5, 0, 0}).value();
        rig.drive({}, 0.5);
        ASSERT_THAT(rig.now().position_m.z, within_percent(15, height)) << change;
        ASSERT_THAT(rig.speed(), within_percent(40, 5)) << change;
    }
}

TEST(Spawn, SettlesOnASlopeFacingItsHeading) {
    const float slope = 0.3f;
    Rig rig(reference_car(), {.position_m = {10, 5}, .heading_rad = 2, .speed_mps = 3}, sloped_world(slope));
    EXPECT_NEAR(rig.now().angles.yaw_rad, 2, 1e-5);
    EXPECT_NEAR(rig.speed(), 3, 1e-5);
    for (const Wheel& wheel : rig.wheels()) {
        EXPECT_THAT(wheel.load_n, within_percent(1, ref::wheel_load * std::cos(slope)));
        EXPECT_NEAR(wheel.contact_m.z, wheel.contact_m.x * std::tan(slope), 1e-5);
        EXPECT_NEAR(distance(wheel.contact_m, wheel.pose.position_m), ref::radius, 1e-4);
    }
}

TEST(Spawn, AtAHeightItFalls) {
    Rig rig(reference_car(), {.z_m = 20});
    EXPECT_FALSE(rig.wheels()[0].on_ground);
    rig.drive({}, 1);
    EXPECT_THAT(20 - rig.now().position_m.z, within_percent(1, ref::g / 2));
}

TEST(Drawing, PosesAreOfTheArtworksOriginAndWheelsHangFromIt) {
    Car car = reference_car();
    car.body.origin_m = {-1.3f, 0, -0.5f};
    Rig rig(car, {.heading_rad = pi / 2, .speed_mps = 3});
    rig.drive({}, 0.1);
    const Pose pose = *rig.world.pose(rig.id);
    EXPECT_LT(distance(pose.position_m, {0, 0.3 - 1.3, 0}), 1e-4);

    const Wheel front_left = rig.wheels()[0];
    EXPECT_LT(length({front_left.hub_m.x - 2.6f, front_left.hub_m.y - 0.75f, front_left.hub_m.z - 0.3f}),
              1e-4);
    EXPECT_LT(distance(front_left.pose.position_m, point_on(pose, front_left.hub_m)), 1e-5);
    EXPECT_NEAR(front_left.rolled_rad, 0.3 / ref::radius, 1e-4);
    // What was the top of the wheel has gone forward, which here is +y.
    EXPECT_NEAR(to_world(front_left.pose.orientation, {0, 0, 1}).y, std::sin(1.0), 1e-4);
}

TEST(Pushing, ForcesAndImpulsesFollowNewton) {
    for (const Model model : {Model::brick, Model::full}) {
        Rig rig(reference_car(), {.model = model, .z_m = 50, .heading_rad = pi / 2},
                *World::create({.gravity_mps2 = {}}));
        rig.world.apply_force(rig.id, {.force_n = {600, 0, 0}, .frame = Frame::body}).value();
        rig.world.apply_force(rig.id, {.force_n = {0, 600, 0}}).value();
        rig.world.step(0.5f).value();
        rig.world.step(0.5f).value();
        EXPECT_NEAR(rig.now().velocity_mps.y, 0.5, 1e-5) << "forces add up, and last for one step";

        rig.world.apply_impulse(rig.id, {.impulse_ns = {1200, 0, 0}, .at_m = {0, 2, 0}}).value();
        EXPECT_NEAR(rig.now().velocity_mps.x, 1, 1e-5);
        EXPECT_NEAR(rig.now().yaw_rate_radps, -2400.0 / 2028, 1e-5);
    }
}

TEST(Controls, InReverseGearAnyThrottleDrivesEveryCarBackward) {
    for (const Model model : all_models()) {
        if (!is_car(model)) continue;
        for (const Car& car : {reference_car(), Car{}}) {
            Rig rig(car, {.model = model});
            rig.drive({.throttle = 0.5f, .gear = reverse_gear}, 2);
            EXPECT_LT(rig.now().forward_speed_mps, -1) << model_name(model);
        }
    }
}

TEST(Controls, EveryCarReversesAsFastAsItsReverseGearAllows) {
    const double limit = 6500 * pi / 30 / (3 * 3.5) * ref::radius;
    for (const Model model : all_models()) {
        if (!is_car(model)) continue;
        Rig rig(geared_car(250), {.model = model});
        rig.drive({.throttle = -1}, 30);
        EXPECT_THAT(rig.speed(), within_percent(5, limit)) << model_name(model);
    }
}

TEST(Gravity, IsLiveForTheWorldAndForOneVehicle) {
    World world;
    const VehicleId common = *world.spawn({}, {.z_m = 100});
    const VehicleId own = *world.spawn({}, {.z_m = 100});
    world.set_gravity(own, Vec3{0, 0, 1}).value();
    world.set_gravity({0, 0, -2}).value();
    world.step(0.5f).value();
    EXPECT_NEAR(world.telemetry(common)->velocity_mps.z, -1, 1e-3);
    EXPECT_NEAR(world.telemetry(own)->velocity_mps.z, 0.5, 1e-3);
    world.set_gravity(own, std::nullopt).value();
    world.step(0.5f).value();
    EXPECT_NEAR(world.telemetry(own)->velocity_mps.z, -0.5, 1e-3);
}

TEST(Roster, AVehicleMovesAsIfAloneWhileOthersComeGoSleepAndChange) {
    struct Twin {
        VehicleId in_crowd, alone;
        World own_world;
    };
    Dice dice(5);
    const auto any_model = [&] {
        return all_models()[static_cast<std::size_t>(dice.below(static_cast<int>(all_models().size())))];
    };
    World crowd;
    std::vector<Twin> twins;
    for (int step = 0; step < 1500; ++step) {
        if (twins.size() < 60 && dice.chance(0.3f)) {
            const Car car = random_car(dice);
            // Far apart, so that none meets another.
            const Spawn spawn{.model = any_model(),
                              .position_m = {0, 5000.0 * step},
                              .tag = static_cast<std::uint64_t>(step)};
            World own_world;
            twins.push_back({*crowd.spawn(car, spawn), *own_world.spawn(car, spawn), std::move(own_world)});
        }
        if (twins.empty()) continue;
        const auto pick = twins.begin() + dice.below(static_cast<int>(twins.size()));
        const auto on_both = [&](auto call) {
            call(crowd, pick->in_crowd).value();
            call(pick->own_world, pick->alone).value();
        };
        const Controls controls = dice.chance(0.7f) ? Controls{.brake = 1} : random_controls(dice);
        on_both([&](World& world, VehicleId id) { return world.set_controls(id, controls); });
        if (const Model model = any_model(); dice.chance(0.1f)) {
            on_both([&](World& world, VehicleId id) { return world.set_model(id, model); });
        }
        ASSERT_EQ(*crowd.hash({&pick->in_crowd, 1}), pick->own_world.hash()) << step;
        ASSERT_EQ(crowd.telemetry(pick->in_crowd)->tag, pick->own_world.telemetry(pick->alone)->tag);
        if (dice.chance(0.15f)) {
            crowd.remove(pick->in_crowd).value();
            twins.erase(pick);
        }
        crowd.step(1.0f / 60).value();
        for (Twin& twin : twins) twin.own_world.step(1.0f / 60).value();
    }
    EXPECT_EQ(crowd.vehicle_count(), twins.size());
}

}  // namespace
}  // namespace camber::test
