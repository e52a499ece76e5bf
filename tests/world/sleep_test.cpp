#include <functional>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

class Sleep : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(Slipping, Sleep, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Sleep, AWokenCarMovesAsIfItHadNeverSlept) {
    for (const Car& car : {reference_car(), Car{}}) {
        Rig sleeper(car, {.model = GetParam(), .speed_mps = 3}, World());
        Rig awake(car, {.model = GetParam(), .speed_mps = 3});
        for (Rig* rig : {&sleeper, &awake}) rig->drive({.brake = 1}, 8);
        ASSERT_TRUE(sleeper.now().asleep);
        ASSERT_FALSE(awake.now().asleep);
        for (Rig* rig : {&sleeper, &awake}) rig->drive({.throttle = 0.4f, .steer = 0.1f}, 3);
        EXPECT_GT(sleeper.speed(), 3);
        EXPECT_LT(distance(sleeper.now().position_m, awake.now().position_m), 1e-3);
    }
}

TEST_P(Sleep, ReleasingTheBrakeOnASlopeWakesACarAndItRollsAway) {
    Rig rig(reference_car(), {.model = GetParam()},
            *World::create({.ground = *Ground::plane({.slope_rad = 0.01f})}));
    rig.drive({.brake = 1}, 4);
    ASSERT_TRUE(rig.now().asleep);
    rig.drive({}, 4);
    EXPECT_THAT(rig.speed(), within_percent(1, 4 * ref::g * 0.01 * ref::mass / ref::rolling_mass));
}

TEST_P(Sleep, EveryChangeWakesACar) {
    const std::vector<std::function<Status(World&, VehicleId)>> changes{
        [](World& world, VehicleId id) { return world.set_controls(id, {.steer = 1}); },
        [](World& world, VehicleId id) { return world.set_wheel_controls(id, {.drive_torque_nm = 10}); },
        [](World& world, VehicleId id) { return world.set_wheel_spin(id, {.spin_radps = 10}); },
        [](World& world, VehicleId id) { return world.apply_force(id, {.force_n = {1, 0, 0}}); },
        [](World& world, VehicleId id) { return world.apply_impulse(id, {.impulse_ns = {1, 0, 0}}); },
        [](World& world, VehicleId id) { return world.set_velocity(id, {1, 0, 0}); },
        [](World& world, VehicleId id) { return world.teleport(id, {.z_m = 3}); },
        [](World& world, VehicleId id) { return world.add_load(id, {.mass_kg = 100}); },
        [](World& world, VehicleId id) { return world.retune(id, {}); },
        [](World& world, VehicleId id) { return world.set_multipliers(id, {.rear_grip = 0}); },
        [](World& world, VehicleId id) { return world.set_model(id, Model::brick); },
        [](World& world, VehicleId id) { return world.set_gravity(id, Vec3{}); },
        [](World& world, VehicleId) { return world.set_gravity({1, 0, -9}); }};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Rig rig(reference_car(), {.model = GetParam()}, World());
        rig.drive({}, 1);
        ASSERT_TRUE(rig.now().asleep);
        changes[i](rig.world, rig.id).value();
        EXPECT_FALSE(rig.now().asleep) << i;
    }
}

TEST(Sleep, AGentleSteadyForceIsNotSleptThrough) {
    Rig rig(reference_car(), {.model = Model::brick}, World());
    for (int step = 0; step < 120; ++step) {
        rig.world.apply_force(rig.id, {.force_n = {0.12f, 0, 0}}).value();
        rig.step({});
    }
    EXPECT_THAT(rig.speed(), within_percent(1, 2 * 0.12 / ref::mass));
}

}  // namespace
}  // namespace camber::test
