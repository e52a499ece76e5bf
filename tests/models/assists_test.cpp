#include <algorithm>

#include "support/expect.h"
#include "support/levels.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr double sliding_friction = 0.75;

constexpr Assists every_assist{.counter_steer = 1, .air_control = 1, .sticking = 1, .self_righting = 1};

/// The reference car, on tires that grip less when they slide, with one assist.
Car car_with(Figure Assists::* assist, float strength = 1) {
    Car car = reference_car();
    car.tires.sliding_friction = static_cast<float>(sliding_friction);
    car.assists.*assist = strength;
    return car;
}

/// Positive with the nose to the left of the course.
double slide_rad(const Rig& rig) {
    const Telemetry now = rig.now();
    return -std::atan2(now.lateral_speed_mps, now.forward_speed_mps);
}

/// Returns the largest slide on the way.
double drive_and_watch(Rig& rig, const Controls& controls, double seconds) {
    double most_rad = 0;
    for (long steps = std::lround(seconds * rig.rate_hz); steps > 0; --steps) {
        rig.step(controls);
        if (rig.speed() > 3) most_rad = std::max(most_rad, std::abs(slide_rad(rig)));
    }
    return most_rad;
}

double stopping_m(Rig rig) {
    while (rig.speed() > 0.01 && rig.world.time_s() < 30) rig.step({.brake = 1});
    return rig.now().position_m.x;
}

/// Ice under the left wheels.
World split_world() {
    World world = level_world();
    world.add_zone({.outline_m = {{-50, 0}, {500, 0}, {500, 50}, {-50, 50}}, .surface = {0.2f}}).value();
    return world;
}

class SpinningWheels : public testing::TestWithParam<Model> {};
class Sliding : public testing::TestWithParam<Model> {};
class Flying : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(In, SpinningWheels, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(In, Sliding, testing::Values(Model::full, Model::planar, Model::raycast),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(In, Flying, testing::Values(Model::full, Model::raycast),
                         testing::PrintToStringParamName());

TEST_P(SpinningWheels, AbsStopsNearTheLimitOfGripWhereLockedWheelsSlideOn) {
    const Spawn spawn{.model = GetParam(), .speed_mps = 30};
    for (const float surface : {1.0f, 0.3f}) {
        const auto distance_m = [&](float strength) {
            return stopping_m(Rig(car_with(&Assists::abs, strength), spawn, level_world(surface)));
        };
        const double shortest_m = 30 * 30 / (2 * surface * ref::g);
        EXPECT_THAT(distance_m(1), within_percent(2, 1.02 * shortest_m));
        EXPECT_THAT(distance_m(0), within_percent(2, shortest_m / sliding_friction));
        EXPECT_THAT(distance_m(0.3f), testing::AllOf(testing::Gt(distance_m(1)), testing::Lt(distance_m(0))));
    }
}

TEST_P(SpinningWheels, WithAbsACarSteersWhileBrakingFully) {
    for (const bool assisted : {true, false}) {
        Rig rig(car_with(&Assists::abs, assisted ? 1 : 0), {.model = GetParam(), .speed_mps = 25});
        rig.drive({.brake = 1}, 0.3);
        const double slide = drive_and_watch(rig, {.brake = 1, .steer = 0.2f}, 1.5);
        EXPECT_EQ(rig.now().assists.abs, assisted);
        EXPECT_LT(slide, 10 * degree);
        EXPECT_EQ(rig.now().position_m.y > 2, assisted);
        EXPECT_EQ(std::abs(rig.now().position_m.y) < 0.2, !assisted);
    }
}

TEST_P(SpinningWheels, TractionControlPullsAwayAtTheLimitOfGrip) {
    constexpr float surface = 0.5f;
    // The driven axle gains m a h / L of load.
    const auto acceleration_mps2 = [](double friction) {
        return friction * ref::g / 2 / (1 - friction * ref::height / ref::wheelbase);
    };
    for (Car car : {reference_car(), geared_car(600)}) {
        car.tires.sliding_friction = static_cast<float>(sliding_friction);
        for (const bool assisted : {true, false}) {
            car.assists.traction_control = assisted ? 1 : 0;
            Rig rig(car, {.model = GetParam()}, level_world(surface));
            rig.drive({.throttle = 1}, 4);
            EXPECT_THAT(rig.speed() / 4,
                        within_percent(5, acceleration_mps2(surface * (assisted ? 1 : sliding_friction))));
            EXPECT_EQ(rig.now().assists.traction_control, assisted);
        }
    }
}

TEST_P(SpinningWheels, TractionControlWorksInReverseToo) {
    Rig rig(car_with(&Assists::traction_control), {.model = GetParam()}, level_world(0.5f));
    rig.drive({.throttle = -1}, 3);
    EXPECT_THAT(-rig.now().forward_speed_mps / 3,
                within_percent(4, 0.5 * ref::g / 2 / (1 + 0.5 * ref::height / ref::wheelbase)));
}

TEST_P(SpinningWheels, TractionControlBrakesAWheelOnIceSoThatTheOtherCanPull) {
    const auto speed_mps = [](float strength) {
        Car car = geared_car(250);
        car.assists.traction_control = strength;
        Rig rig(car, {.model = GetParam()}, split_world());
        rig.drive({.throttle = 1}, 3);
        return rig.speed();
    };
    EXPECT_GT(speed_mps(1), 1.5 * speed_mps(0));
}

TEST_P(SpinningWheels, ARoadCarStopsWithoutSpinningWithOneSideOnIce) {
    Rig rig(Car{}, {.model = GetParam(), .speed_mps = 25}, split_world());
    EXPECT_LT(drive_and_watch(rig, {.brake = 1}, 8), 15 * degree);
    EXPECT_LT(rig.speed(), 0.01);
}

struct Swerve {
    double aside_m = 0;  ///< After 1.07 s.
    double largest_slide_rad = 0;
    double last_yaw_radps = 0;  ///< A second after the steering ends.
};

/// A sine of 0.7 Hz from 80 km/h, held for half a second at its second peak.
Swerve sine_with_dwell(const Car& car, Model model, float amplitude) {
    constexpr double period_s = 1 / 0.7;
    Rig rig(car, {.model = model, .speed_mps = 80 / 3.6f});
    Swerve swerve;
    while (rig.world.time_s() < period_s + 0.5 + 1) {
        const double t_s = rig.world.time_s();
        const double phase_s = std::min(std::max(std::min(t_s, 0.75 * period_s), t_s - 0.5), period_s);
        rig.step({.steer = amplitude * static_cast<float>(std::sin(2 * pi * phase_s / period_s))});
        if (t_s < 1.07) swerve.aside_m = std::abs(rig.now().position_m.y);
        swerve.largest_slide_rad = std::max(swerve.largest_slide_rad, std::abs(slide_rad(rig)));
    }
    swerve.last_yaw_radps = std::abs(rig.now().yaw_rate_radps);
    return swerve;
}

TEST_P(SpinningWheels, StabilityControlSurvivesASineWithDwellThatSpinsTheCarWithout) {
    for (const float amplitude : {0.3f, -0.4f}) {
        const Swerve bare = sine_with_dwell(car_with(&Assists::stability_control, 0), GetParam(), amplitude);
        EXPECT_GT(bare.largest_slide_rad, 45 * degree);
        const Swerve assisted = sine_with_dwell(car_with(&Assists::stability_control), GetParam(), amplitude);
        EXPECT_LT(assisted.largest_slide_rad, 10 * degree);
        EXPECT_LT(assisted.last_yaw_radps, 0.1);
        EXPECT_GT(assisted.aside_m, 1.83) << "it must still get around an obstacle";
    }
}

TEST(StabilityControl, KeepsATallCarOnItsWheels) {
    for (const bool assisted : {true, false}) {
        Car car{.center_of_mass_height_m = 0.9f, .assists = {.stability_control = assisted ? 1 : 0}};
        car.track_m = 1.55f;
        Rig rig(car, {.speed_mps = 25});
        for (int i = 0; i < 240; ++i) rig.step({.steer = static_cast<float>(i) / 480});
        EXPECT_EQ(std::abs(rig.now().angles.roll_rad) < 0.3, assisted);
    }
}

TEST_P(Sliding, StabilityControlAndCounterSteerEachCatchASlideFromABlow) {
    const auto turned_rad = [](const Car& car, bool AssistLights::* light, bool lit) {
        Rig rig(car, {.model = GetParam(), .speed_mps = 25});
        rig.world.apply_impulse(rig.id, {.angular_nms = {0, 0, 3500}}).value();
        rig.drive({}, 0.25);
        EXPECT_EQ(rig.now().assists.*light, lit);
        rig.drive({}, 1);
        return rig.now().angles.yaw_rad;
    };
    const double bare_rad =
        turned_rad(car_with(&Assists::counter_steer, 0), &AssistLights::counter_steer, false);
    EXPECT_LT(turned_rad(car_with(&Assists::counter_steer), &AssistLights::counter_steer, true),
              0.8 * bare_rad);
    EXPECT_LT(turned_rad(car_with(&Assists::stability_control), &AssistLights::stability_control, true),
              0.9 * bare_rad);
}

TEST_P(Sliding, CounterSteerShowsInTheWheelsAndNotInTheControls) {
    Rig rig(car_with(&Assists::counter_steer), {.model = GetParam(), .speed_mps = 20});
    rig.world.set_velocity(rig.id, {20, -8, 0}).value();
    rig.step({});
    EXPECT_LT(rig.wheels()[0].steer_rad, -0.2);
    EXPECT_EQ(rig.now().controls.steer, 0);
}

TEST_P(Sliding, TheHandbrakeStillSwingsARoadCarsTailOut) {
    Rig rig(Car{}, {.model = GetParam(), .speed_mps = 18});
    EXPECT_GT(drive_and_watch(rig, {.handbrake = 1, .steer = 0.5f}, 1.5), 35 * degree);
}

TEST_P(Sliding, ADriftHoldsThirtyDegreesNearATwentyMeterCircleAndEndsStraight) {
    for (const float side : {1.0f, -1.0f}) {
        Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 13});
        float throttle = 0.3f;
        double path_m = 0;
        double turned_rad = 0;
        for (int i = 0; i < 12 * 60; ++i) {
            // The throttle widens the circle.
            const double radius_m = rig.speed() / std::max(std::abs(rig.now().yaw_rate_radps), 0.1f);
            const auto tight = static_cast<float>(i < 120 ? 0 : 20 - radius_m);
            throttle += 0.03f * tight / 60;
            rig.step(
                {.throttle = std::clamp(throttle + 0.06f * tight, 0.01f, 1.0f), .steer = side, .drift = 1});
            if (i < 120) continue;
            ASSERT_NEAR(side * slide_rad(rig), 30 * degree, 5 * degree) << i;
            path_m += rig.speed() / 60;
            turned_rad += side * rig.now().yaw_rate_radps / 60;
        }
        EXPECT_NEAR(path_m / turned_rad, 20, 2);
        EXPECT_TRUE(rig.now().assists.drift);
        rig.drive({.throttle = 0.1f}, 2);
        EXPECT_NEAR(slide_rad(rig), 0, degree);
        EXPECT_NEAR(rig.now().yaw_rate_radps, 0, 0.02);
        EXPECT_EQ(rig.now().assists, AssistLights{});
    }
}

TEST_P(Sliding, ADriftTakesTheAngleAskedForAndChangesSides) {
    Car car{.drive = Drive::rear, .engine = {.power_w = 300e3}, .assists = {.drift_angle_rad = 0.7f}};
    Rig rig(car, {.model = GetParam(), .speed_mps = 18});
    for (const auto& [steer, drift] : {std::pair{1.0f, 0.5f}, {-1.0f, 0.5f}, {-0.3f, 0.8f}}) {
        rig.drive({.throttle = 0.8f, .steer = steer, .drift = drift}, 3);
        EXPECT_NEAR(slide_rad(rig), std::copysign(0.7 * drift, steer), 5 * degree) << steer;
    }
}

TEST_P(SpinningWheels, FrontAndAllWheelDriveDriftOnTheHandbrake) {
    for (const Drive drive : {Drive::front, Drive::all}) {
        Rig rig({.drive = drive}, {.model = GetParam(), .speed_mps = 25});
        EXPECT_NEAR(drive_and_watch(rig, {.throttle = 1, .steer = 1, .drift = 1}, 2), 30 * degree,
                    6 * degree);
    }
}

Motion tilted(Angles angles, double z_m, Vec3 velocity_mps = {}) {
    return {.position_m = {0, 0, z_m}, .orientation = to_quat(angles), .velocity_mps = velocity_mps};
}

double uprightness(const Rig& rig) { return to_world(rig.world.motion(rig.id)->orientation, {0, 0, 1}).z; }

TEST_P(Flying, AirControlLevelsACarForLandingAndLetsItTurn) {
    for (const bool assisted : {true, false}) {
        Rig rig(car_with(&Assists::air_control, assisted ? 1 : 0), {.model = GetParam()});
        rig.world.set_motion(rig.id, tilted({.roll_rad = 2, .pitch_rad = 0.5f}, 5, {20, 0, 10})).value();
        rig.drive({}, 1.5);
        EXPECT_EQ(uprightness(rig) > std::cos(5 * degree), assisted);
        rig.drive({.steer = 1}, 0.5);
        EXPECT_EQ(rig.now().yaw_rate_radps > 1, assisted);
        EXPECT_EQ(rig.now().assists.air_control, assisted);
        EXPECT_NEAR(rig.now().velocity_mps.z, 10 - 2 * ref::g, 1e-3) << "it only turns the car";
    }
}

TEST_P(Flying, StickingHoldsACarToACrestThatWouldThrowIt) {
    // At 25 m/s, to follow a radius of 30 m takes 2.1 g.
    std::vector<Point2> profile_m;
    for (int i = 0; i <= 40; ++i)
        profile_m.push_back({30 * std::sin(i * 0.02), 30 * (std::cos(i * 0.02) - 1)});
    profile_m.insert(profile_m.begin(), {-50, 0});
    for (const bool assisted : {true, false}) {
        Rig rig(car_with(&Assists::sticking, assisted ? 1 : 0),
                {.model = GetParam(), .position_m = {-5, 0}, .speed_mps = 25}, world_on(road(profile_m)));
        float air_time_s = 0;
        while (rig.now().position_m.x < 18) {
            rig.step({});
            air_time_s = std::max(air_time_s, rig.now().air_time_s);
        }
        EXPECT_EQ(air_time_s < 0.1, assisted) << air_time_s;
        EXPECT_EQ(rig.now().assists.sticking, assisted);
    }
}

TEST_P(Flying, WithStickingACarDrivesUpAWallAndParksThere) {
    Car car = reference_car();
    car.body.ground_clearance_m = 0.4f;
    car.assists = every_assist;
    Rig rig(car, {.model = GetParam(), .position_m = {-3, 0}, .heading_rad = 0.5f, .speed_mps = 10},
            world_on(road_up_a_wall()));
    rig.drive({.throttle = 0.05f}, 3);
    rig.drive({.brake = 1}, 5);
    EXPECT_GT(rig.now().position_m.z, 12);
    EXPECT_LT(rig.speed(), 1e-3);
    double load_n = 0;
    for (const Wheel& wheel : rig.wheels()) load_n += wheel.load_n;
    EXPECT_THAT(load_n, within_percent(2, ref::mass * ref::g));
}

TEST_P(Flying, SelfRightingPutsAnyCarBackOnItsWheelsToSleep) {
    Dice dice(5);
    for (int run = 0; run < 24; ++run) {
        Car car = random_car(dice);
        car.suspension = {};
        car.assists.self_righting = run == 0 ? 0 : dice.between(0.1f, 1);
        Rig rig(car, {.model = GetParam()}, World());
        const float roll_rad = run % 3 == 0 ? pi : (run % 3 == 1 ? pi : -pi) / 2;
        rig.world.set_motion(rig.id, tilted({.roll_rad = roll_rad}, 0.5 * *car.wheelbase_m)).value();
        rig.drive({.brake = 1}, 15);
        EXPECT_EQ(uprightness(rig) > 0.99, run > 0) << run;
        EXPECT_TRUE(rig.now().asleep) << run;
    }
}

TEST_P(Sliding, NoAssistStirsAParkedCar) {
    for (const float slope_rad : {0.0f, 0.3f}) {
        Rig rig({.assists = every_assist}, {.model = GetParam(), .heading_rad = 1},
                *World::create({.ground = *Ground::plane({.slope_rad = slope_rad})}));
        const Controls controls{.brake = 1, .steer = 1, .drift = 1};
        rig.drive(controls, 6);
        EXPECT_TRUE(rig.now().asleep);
        EXPECT_EQ(rig.now().assists, AssistLights{.sticking = slope_rad > 0 && GetParam() != Model::planar});
    }
}

TEST_P(Sliding, AssistsChangeNothingInGentleDriving) {
    Rig bare({.assists = reference_car().assists}, {.model = GetParam(), .speed_mps = 15});
    Rig assisted({.raycast = bare.world.car(bare.id)->raycast}, {.model = GetParam(), .speed_mps = 15});
    for (const Controls& controls :
         {Controls{.throttle = 0.3f, .steer = 0.05f}, Controls{.brake = 0.3f, .steer = -0.05f}}) {
        bare.drive(controls, 2);
        assisted.drive(controls, 2);
        EXPECT_EQ(assisted.now().assists, AssistLights{});
    }
    EXPECT_EQ(assisted.world.hash(), bare.world.hash());
}

TEST_P(Sliding, WithEveryAssistAtWorkThePathDoesNotDependOnTheRate) {
    Dice dice(6);
    for (int run = 0; run < 8; ++run) {
        const Car car{.mass_kg = dice.between(800, 2500),
                      .drive = static_cast<Drive>(run % 3),
                      .motor = {.power_w = dice.between(1e5, 4e5)},
                      .assists = every_assist};
        const float steer = dice.between(0.2f, 1);
        const auto end_at = [&](float rate_hz) {
            Rig rig(car, {.model = GetParam(), .speed_mps = 10});
            rig.rate_hz = rate_hz;
            rig.drive({.throttle = 1}, 1.5);
            rig.drive({.throttle = 1, .steer = steer, .drift = static_cast<float>(run % 2)}, 1.5);
            rig.drive({.brake = 1, .steer = -steer}, 1);
            return rig.now().position_m;
        };
        const Point3 fine_m = end_at(480);
        for (const float rate_hz : {30.0f, 144.0f})
            EXPECT_LT(distance(end_at(rate_hz), fine_m), 0.03 * distance({}, fine_m))
                << run << " at " << rate_hz;
    }
}

TEST_P(SpinningWheels, AnAutomaticDoesNotHuntOnALongClimb) {
    const Car truck{.mass_kg = 12'000,
                    .drive = Drive::rear,
                    .engine = {.power_w = 200e3},
                    .gearbox = {.shift_time_s = 0.5f}};
    for (const Car& car : {Car{}, truck}) {
        World world = level_world();
        std::vector<VehicleId> ids;
        for (int i = 0; i < 32; ++i) {
            const float grade = 0.03f + 0.015f * static_cast<float>(i % 16);
            ids.push_back(*world.spawn(car, {.model = GetParam(), .filter = ghost}));
            world.set_gravity(ids.back(), Vec3{-grade * 9.81f, 0, -9.81f}).value();
            world.set_controls(ids.back(), {.throttle = i < 16 ? 1 : 0.6f}).value();
        }
        for (int step = 0; step < 60 * 30; ++step) {
            world.step(1.0f / 30).value();
            for (const auto& shift : world.events().shifts)
                ASSERT_GT(shift.to_gear, shift.from_gear) << shift.vehicle.index;
        }
        EXPECT_GT(world.telemetry(ids[0])->gear, 2);
    }
}

}  // namespace
}  // namespace camber::test
