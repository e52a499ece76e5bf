// What holds for every model, or for every one that is a car.

#include <algorithm>
#include <iterator>

#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

std::vector<Model> car_models() {
    std::vector<Model> models;
    std::ranges::copy_if(all_models(), std::back_inserter(models), is_car);
    return models;
}

class AnyModel : public testing::TestWithParam<Model> {
protected:
    [[nodiscard]] static Rig rig_at(float speed_mps, World world = level_world()) {
        return Rig(Car{}, {.model = GetParam(), .speed_mps = speed_mps}, std::move(world));
    }
};
class AnyCarModel : public AnyModel {};

INSTANTIATE_TEST_SUITE_P(Every, AnyModel, testing::ValuesIn(all_models()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Every, AnyCarModel, testing::ValuesIn(car_models()),
                         testing::PrintToStringParamName());

TEST_P(AnyModel, EndsAManeuverWithinOnePercentOfItsPathAtAnyRate) {
    const auto end_and_length = [](float rate_hz) {
        Rig rig = rig_at(12);
        rig.rate_hz = rate_hz;
        double length_m = 0;
        for (const Controls& controls : {Controls{.throttle = 0.3f},
                                         {.throttle = 0.2f, .steer = 0.08f},
                                         {.throttle = 0.2f, .steer = 0.08f},
                                         {.throttle = 0.2f, .brake = 0.15f},
                                         {.throttle = 0.3f, .steer = -0.1f}}) {
            const Point3 from_m = rig.now().position_m;
            rig.drive(controls, 2);
            length_m += distance(from_m, rig.now().position_m);
        }
        return std::pair{rig.now().position_m, length_m};
    };
    const auto [end_m, length_m] = end_and_length(240);
    for (const float rate_hz : {30.0f, 45.0f, 60.0f, 75.0f, 144.0f}) {
        EXPECT_LT(distance(end_and_length(rate_hz).first, end_m), 0.01 * length_m) << rate_hz;
    }
}

TEST_P(AnyModel, KeepsItsMotionThroughASwitchToAnyOther) {
    for (const Model to : all_models()) {
        Rig rig = rig_at(20);
        rig.drive({.throttle = 0.4f, .steer = 0.05f}, 2);
        const Telemetry before = rig.now();
        rig.world.set_model(rig.id, to).value();
        const Telemetry after = rig.now();
        SCOPED_TRACE(model_name(to));
        EXPECT_EQ(after.velocity_mps.x, before.velocity_mps.x);
        EXPECT_EQ(after.velocity_mps.y, before.velocity_mps.y);
        EXPECT_NEAR(after.yaw_rate_radps, before.yaw_rate_radps, 1e-4);
        EXPECT_NEAR(after.angles.yaw_rad, before.angles.yaw_rad, 1e-4);
    }
}

TEST_P(AnyModel, StaysWhereItIsParkedAndFallsAsleep) {
    Rig rig = rig_at(0, World());
    rig.drive({}, 5);
    EXPECT_LT(std::hypot(rig.now().position_m.x, rig.now().position_m.y), 1e-4);
    EXPECT_TRUE(rig.now().asleep);
}

TEST_P(AnyModel, YieldsToABlowAForceAndGravityInThePlane) {
    Rig struck = rig_at(0);
    struck.world.apply_impulse(struck.id, {.impulse_ns = {0, 5 * Car{}.mass_kg, 0}}).value();
    EXPECT_NEAR(struck.now().lateral_speed_mps, 5, 1e-3);
    struck.drive({}, 1);
    EXPECT_GT(struck.now().position_m.y, 0.1);

    Rig pushed = rig_at(0);
    Rig tilted = rig_at(0);
    tilted.world.set_gravity({4, 0, -standard_gravity_mps2}).value();
    for (int step = 0; step < 60; ++step) {
        pushed.world.apply_force(pushed.id, {.force_n = {4 * Car{}.mass_kg, 0, 0}}).value();
        pushed.step({});
        tilted.step({});
    }
    EXPECT_THAT(pushed.now().position_m.x, testing::AllOf(testing::Gt(0.5), testing::Lt(2.1)));
    EXPECT_THAT(tilted.now().position_m.x, within_percent(2, pushed.now().position_m.x));
}

TEST_P(AnyModel, IsSlowedByTheDragOfASurface) {
    Rig road = rig_at(10);
    Rig mud = rig_at(10, *World::create({.ground = *Ground::plane({.surface = {.drag_per_s = 1}})}));
    for (Rig* rig : {&road, &mud}) rig->drive({.throttle = 0.3f}, 2);
    EXPECT_LT(mud.speed(), 0.7 * road.speed());
}

TEST_P(AnyCarModel, SlowsAndThenReversesOnNegativeThrottle) {
    Rig rig = rig_at(5);
    rig.drive({.throttle = -1}, 6);
    EXPECT_LT(rig.now().forward_speed_mps, -2);
    EXPECT_EQ(rig.now().gear, reverse_gear);
    rig.drive({.throttle = -0.3f, .steer = 0.1f}, 1);
    EXPECT_LT(rig.now().yaw_rate_radps, 0);
}

TEST_P(AnyCarModel, IsStoppedAndHeldByEitherBrake) {
    for (const Controls& controls : {Controls{.brake = 1}, Controls{.handbrake = 1}}) {
        Rig rig = rig_at(10, World());
        rig.world.set_gravity({0.5f, 0, -standard_gravity_mps2}).value();
        rig.drive(controls, 12);
        const Point3 stopped_m = rig.now().position_m;
        rig.drive(controls, 5);
        EXPECT_LT(distance(rig.now().position_m, stopped_m), 1e-3) << controls.brake;
    }
}

TEST_P(AnyCarModel, HeedsItsMultipliers) {
    const auto speed_after = [](const Multipliers& multipliers, double seconds) {
        Rig rig = rig_at(0);
        rig.world.set_multipliers(rig.id, multipliers).value();
        rig.drive({.throttle = 1}, seconds);
        return rig.speed();
    };
    EXPECT_LT(speed_after({.power = 0.4f}, 4), 0.7 * speed_after({}, 4));
    EXPECT_THAT(speed_after({.top_speed = 0.5f}, 150), within_percent(5, speed_after({}, 150) / 2));

    const auto slide_m = [](float grip) {
        Rig rig = rig_at(0);
        rig.world.set_multipliers(rig.id, {.front_grip = grip, .rear_grip = grip}).value();
        rig.world.set_velocity(rig.id, {0, 3, 0}).value();
        rig.drive({}, 3);
        return rig.now().position_m.y;
    };
    EXPECT_GT(slide_m(0.2f), 2 * slide_m(1));
}

TEST_P(AnyCarModel, SlidesFurtherOnIce) {
    const auto slide_m = [](float friction) {
        Rig rig = rig_at(0, level_world(friction));
        rig.world.set_velocity(rig.id, {0, 3, 0}).value();
        rig.drive({}, 3);
        return rig.now().position_m.y;
    };
    EXPECT_GT(slide_m(0.2f), 2 * slide_m(1));
}

TEST_P(AnyCarModel, ReportsItsEngineAndWheels) {
    Rig rig = rig_at(20);
    rig.drive({.throttle = 0.4f, .steer = 0.02f}, 2);
    const Telemetry now = rig.now();
    EXPECT_GT(now.gear, 1);
    EXPECT_THAT(now.engine_rpm, testing::AllOf(testing::Gt(1500), testing::Lt(6500)));
    EXPECT_THAT(now.engine_load, testing::AllOf(testing::Gt(0.1), testing::Lt(0.7)));

    const std::vector<Wheel> wheels = rig.wheels();
    ASSERT_EQ(wheels.size(), 4U);
    EXPECT_GT(wheels[0].steer_rad, 0);
    rig.step(now.controls);
    double load_n = 0;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const Wheel& wheel = wheels[i];
        EXPECT_THAT(wheel.spin_radps * wheel.radius_m, within_percent(3, now.forward_speed_mps));
        EXPECT_THAT(wrap_angle(rig.wheels()[i].rolled_rad - wheel.rolled_rad),
                    within_percent(3, wheel.spin_radps / 60));
        EXPECT_NEAR(wheel.pose.position_m.z, wheel.radius_m, 0.01);
        EXPECT_EQ(wheel.skid, 0);
        load_n += wheel.load_n;
    }
    EXPECT_THAT(load_n, within_percent(3, now.mass_kg * standard_gravity_mps2));

    rig.world.set_velocity(rig.id, {0, 15, 0}).value();
    rig.step({});
    EXPECT_GT(rig.wheels()[2].skid, 0.9);
}

TEST(FlatModels, GainNoEnergyWithoutDrive) {
    Dice dice(4);
    for (int run = 0; run < 200; ++run) {
        Car car = reference_car();
        car.classic.side_damping_ns_per_m = dice.scale(1, 1e12f);
        car.classic.rolling_damping_ns_per_m = dice.scale(0.1f, 1e4f);
        const Model model = std::array{Model::classic, Model::classic, Model::ship,
                                       Model::brick}[static_cast<std::size_t>(run % 4)];
        Rig rig(car, {.model = model, .speed_mps = dice.scale(0.1f, 90)});
        rig.rate_hz = dice.scale(2, 1000);
        rig.world.apply_impulse(rig.id, {.impulse_ns = {0, dice.between(-9000, 9000), 0}, .at_m = {2, 0, 0}})
            .value();
        const auto energy_j = [&] {
            return (ref::mass * std::pow(rig.speed(), 2) + 2028 * std::pow(rig.now().yaw_rate_radps, 2)) / 2;
        };
        for (int step = 0; step < 50; ++step) {
            Controls controls = random_controls(dice);
            controls.throttle = 0;
            if (model == Model::ship) controls.steer = 0;  // Its steering is a drive.
            const double before_j = energy_j();
            rig.step(controls);
            ASSERT_LE(energy_j(), before_j * (1 + 1e-5) + 1e-12) << run << " " << step;
        }
    }
}

}  // namespace
}  // namespace camber::test
