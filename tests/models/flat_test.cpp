// The rules of the kinematic, bicycle, arcade, ship and classic models.

#include "support/dice.h"
#include "support/expect.h"
#include "support/road_test.h"

namespace camber::test {
namespace {

Rig arcade_rig(const ArcadeTuning& tuning, Vec3 velocity_mps = {}) {
    Car car = reference_car();
    car.arcade = tuning;
    if (!tuning.rolling_drag_per_s) car.arcade.rolling_drag_per_s = 0;
    Rig rig(car, {.model = Model::arcade});
    rig.world.set_velocity(rig.id, velocity_mps).value();
    return rig;
}

TEST(Kinematic, FollowsItsControlsAtOnce) {
    Rig rig({.kinematic = {.max_forward_speed_mps = 20,
                           .max_turn_rate_radps = 2,
                           .steering_reference_speed_mps = 5}},
            {.model = Model::kinematic, .speed_mps = 30});
    rig.step({.throttle = 0.5f, .steer = 0.5f});
    EXPECT_NEAR(rig.now().forward_speed_mps, 10, 1e-4);
    EXPECT_NEAR(rig.now().lateral_speed_mps, 0, 1e-4);
    EXPECT_NEAR(rig.now().yaw_rate_radps, 1, 1e-5);
    rig.step({});
    EXPECT_LT(rig.speed(), 1e-4);
    EXPECT_NEAR(rig.now().yaw_rate_radps, 0, 1e-5);
}

TEST(Bicycle, YawsByItsSteeringGeometryForwardBackwardAndAtRest) {
    for (const float throttle : {0.3f, -0.3f, 0.0f}) {
        Rig rig(reference_car(), {.model = Model::bicycle});
        rig.drive({.throttle = throttle, .steer = 0.6f}, 3);
        const Telemetry now = rig.now();
        EXPECT_NEAR(now.yaw_rate_radps,
                    now.forward_speed_mps * std::tan(0.6 * ref::max_steer) / ref::wheelbase, 1e-4);
        EXPECT_NEAR(now.lateral_speed_mps, now.yaw_rate_radps * ref::wheelbase / 2, 1e-4);
    }
}

TEST(Bicycle, KeepsItsRearAxleOnACircle) {
    Rig rig(reference_car(), {.model = Model::bicycle});
    rig.drive({.throttle = 0.2f, .steer = 1}, 10);
    const double radius_m = ref::wheelbase / std::tan(ref::max_steer);
    const Point3 axle_m = point_on(*rig.world.pose(rig.id), {-1.3f, 0, 0});
    EXPECT_NEAR(std::hypot(axle_m.x + 1.3, axle_m.y - radius_m), radius_m, 0.005);
}

TEST(FlatModels, AreStoppedByAWallAndCanBackAway) {
    for (const Model model : {Model::kinematic, Model::bicycle, Model::arcade, Model::classic}) {
        SCOPED_TRACE(model_name(model));
        Rig rig(reference_car(), {.model = model});
        rig.world.add_wall({{10, -50}, {10, 50}}).value();
        rig.drive({.throttle = 0.5f}, 5);
        rig.drive({}, 1);
        EXPECT_NEAR(rig.now().position_m.x, 8, 0.05);
        EXPECT_LT(rig.speed(), 0.05);
        rig.drive({.throttle = -0.5f}, 2);
        EXPECT_LT(rig.now().position_m.x, 7);
    }
}

TEST(FlatModels, SpeedUpHalfAsQuicklyWithTwiceTheMass) {
    for (const Model model : {Model::bicycle, Model::arcade, Model::ship, Model::classic}) {
        Rig empty(Car{}, {.model = model});
        Rig laden(Car{}, {.model = model});
        laden.world.add_load(laden.id, {.mass_kg = Car{}.mass_kg}).value();
        for (Rig* rig : {&empty, &laden}) rig->drive({.throttle = 1}, 0.2);
        EXPECT_THAT(laden.speed(), within_percent(1, empty.speed() / 2)) << model_name(model);
    }
}

TEST(FlatModels, GiveAnyCarItsTopSpeedAndTurningCircle) {
    Dice dice(5);
    for (int run = 0; run < 12; ++run) {
        Car car{.mass_kg = dice.scale(700, 4000), .drive = static_cast<Drive>(run % 3)};
        car.engine.power_w = car.mass_kg * dice.scale(35, 160);
        car.steering.max_angle_rad = dice.between(0.4f, 0.75f);
        if (run % 4 == 0) car.axles = {{}, {.steer_share = -0.3f}};
        const std::array full{zero_to_100_s(car, Model::full), flat_out_mps(car, Model::full),
                              turning_radius_m(car, Model::full)};
        for (const Model model : {Model::arcade, Model::classic}) {
            EXPECT_THAT((std::array{zero_to_100_s(car, model), flat_out_mps(car, model),
                                    turning_radius_m(car, model)}),
                        testing::ElementsAre(within_percent(15, full[0]), within_percent(15, full[1]),
                                             within_percent(15, full[2])))
                << run << " " << model_name(model);
        }
    }
}

TEST(Arcade, RemovesTheSameShareOfASlideAtAnyRate) {
    for (const float rate_hz : {30.0f, 60.0f, 70.0f, 240.0f, 1000.0f}) {
        for (const float grip_per_s : {0.0f, 2.0f, 15.0f, 45.0f, 90.0f}) {
            Rig rig = arcade_rig({.lateral_grip_per_s = grip_per_s}, {0, 10, 0});
            rig.rate_hz = rate_hz;
            rig.drive({}, 0.1);
            EXPECT_THAT(rig.speed(),
                        within_percent(0.01, 10 * std::pow(std::max(1 - grip_per_s / 60.0, 0.0), 6)));
        }
    }
}

TEST(Arcade, LetsABoostFadeInsteadOfVanishing) {
    Rig rig = arcade_rig({.max_forward_speed_mps = 20, .overspeed_decay_per_s = 1}, {30, 0, 0});
    rig.drive({.throttle = 1}, 1);
    EXPECT_NEAR(rig.speed(), 20 + 10 / std::numbers::e, 0.05);
}

TEST(Arcade, BrakesTheSlideOnlyIfAsked) {
    const ArcadeTuning plain{
        .brake_deceleration_mps2 = 5, .handbrake_deceleration_mps2 = 5, .lateral_grip_per_s = 0};
    for (const bool hand : {false, true}) {
        const auto braked = [&](bool option) {
            ArcadeTuning tuning = plain;
            (hand ? tuning.handbrake_slows_slide : tuning.brake_slows_slide) = option;
            Rig rig = arcade_rig(tuning, {8, 6, 0});
            rig.drive(hand ? Controls{.handbrake = 1} : Controls{.brake = 1}, 1);
            return std::array{rig.now().forward_speed_mps, rig.now().lateral_speed_mps};
        };
        EXPECT_THAT(braked(false), testing::Pointwise(testing::FloatNear(1e-3f), {3.0f, 6.0f}));
        EXPECT_THAT(braked(true), testing::Pointwise(testing::FloatNear(1e-3f), {4.0f, 3.0f}));
    }
}

TEST(Arcade, LosesGripUnderTheHandbrake) {
    Rig rig = arcade_rig({.lateral_grip_per_s = 30, .handbrake_grip_factor = 0.2f}, {0, 10, 0});
    rig.step({.handbrake = 1});
    EXPECT_NEAR(rig.speed(), 9, 1e-4);
}

TEST(Arcade, CanGripByForce) {
    Rig damped = arcade_rig({.lateral_grip_ns_per_m = 6 * ref::mass}, {0, 10, 0});
    damped.step({});
    EXPECT_NEAR(damped.speed(), 9, 1e-4);
    Rig limited = arcade_rig({.lateral_grip_per_s = 60, .max_grip_force_n = 4 * ref::mass}, {0, 10, 0});
    limited.drive({}, 1);
    EXPECT_NEAR(limited.speed(), 6, 1e-3);
}

TEST(Arcade, CanTurnOnTheSpotAndKeepItsSenseInReverse) {
    Rig tank =
        arcade_rig({.max_turn_rate_radps = 2, .turn_on_the_spot = true, .invert_steering_in_reverse = false});
    for (const float throttle : {0.0f, -1.0f}) {
        tank.drive({.throttle = throttle, .steer = 1}, 1);
        EXPECT_NEAR(tank.now().yaw_rate_radps, 2, 1e-3);
    }
}

TEST(Arcade, CapsAndDampsTheSpinFromABlow) {
    Rig rig = arcade_rig({.turn_response_per_s = 0, .angular_damping_per_s = 1, .max_yaw_rate_radps = 3});
    rig.world.apply_impulse(rig.id, {.angular_nms = {0, 0, 20 * 2028}}).value();
    rig.step({});
    EXPECT_EQ(rig.now().yaw_rate_radps, 3);
    rig.drive({}, 1);
    EXPECT_THAT(rig.now().yaw_rate_radps, within_percent(1, 3 / std::numbers::e));
}

TEST(Arcade, SlidesAlongAWallWithLessGripThere) {
    const auto along_wall_m = [](float factor) {
        Rig rig = arcade_rig({.max_yaw_rate_radps = 0, .wall_grip_factor = factor});
        rig.world.add_wall({{-92, -100}, {108, 100}}).value();
        rig.drive({.throttle = 0.5f}, 4);
        return rig.now().position_m.y;
    };
    EXPECT_GT(along_wall_m(0.1f), 1.5 * along_wall_m(1));
}

TEST(Arcade, RefusesADriveThatIsGivenTwice) {
    EXPECT_THAT(message_of(complete({.arcade = {.acceleration_mps2 = 5, .drive_force_n = 5000}})),
                testing::AllOf(testing::HasSubstr("arcade.acceleration_mps2"),
                               testing::HasSubstr("arcade.drive_force_n")));
}

TEST(Ship, GainsSpeedByItsThrustAndKeepsIt) {
    Rig rig({.mass_kg = 1000, .ship = {.thrust_n = 5000}}, {.model = Model::ship});
    rig.drive({.throttle = 1}, 2);
    rig.drive({.steer = 1}, 0.5);
    EXPECT_NEAR(rig.now().velocity_mps.x, 10, 1e-3);
    EXPECT_EQ(rig.now().velocity_mps.y, 0);
    EXPECT_GT(rig.now().angles.yaw_rad, 0.3);
}

TEST(Ship, HoversAsALanderWhenThrustEqualsWeight) {
    Rig rig({.mass_kg = 1000, .ship = {.thrust_n = 3240}}, {.model = Model::ship, .heading_rad = pi / 2},
            *World::create({.gravity_mps2 = {0, -1.62f, 0}}));
    rig.drive({.throttle = 0.5f}, 5);
    EXPECT_LT(rig.speed(), 1e-3);
    rig.drive({}, 2);
    EXPECT_NEAR(rig.now().velocity_mps.y, -3.24, 1e-3);
}

TEST(Ship, IsTurnedByASwiveledThruster) {
    Car car = reference_car();
    car.ship = {.thrust_n = 1000,
                .thruster_m = 2,
                .gimbal_rad = pi / 6,
                .turn_torque_nm = 0,
                .angular_damping_per_s = 0};
    Rig rig(car, {.model = Model::ship});
    rig.drive({.throttle = 1, .steer = 1}, 1);
    EXPECT_THAT(rig.now().yaw_rate_radps, within_percent(0.1, 1000 * 0.5 * 2 / 2028));
}

TEST(Classic, EndsASlideAfterTheDistanceThatItsDampersAllow) {
    Car car = reference_car();
    car.classic.side_damping_ns_per_m = 1000;
    Rig rig(car, {.model = Model::classic});
    rig.world.set_velocity(rig.id, {0, 10, 0}).value();
    rig.drive({}, 5);
    EXPECT_THAT(rig.now().position_m.y, within_percent(0.1, ref::mass * 10 / (4 * 1000)));
}

}  // namespace
}  // namespace camber::test
