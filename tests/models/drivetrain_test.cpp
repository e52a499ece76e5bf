#include <algorithm>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr double rpm_per_radps = 30 / pi;

Rig in_the_air(const Car& car) {
    return Rig(car, {.z_m = 100}, *World::create({.gravity_mps2 = {}, .sleep = false}));
}

TEST(WheelInTheAir, SpinsUpByTorqueOverInertiaAndBrakesWithoutReversing) {
    Rig rig = in_the_air(reference_car());
    rig.drive({.throttle = 2 * 100 / ref::motor_torque}, 1);
    EXPECT_THAT(rig.wheels()[2].spin_radps, within_percent(1, 100));
    EXPECT_THAT(rig.now().air_time_s, within_percent(1, 1));

    for (int step = 1; step <= 60; ++step) {
        rig.step({.brake = 4 * 200 / ref::brake_torque});
        const double expected = std::max(100 - 200 * step / 60.0, 0.0);
        EXPECT_NEAR(rig.wheels()[2].spin_radps, expected, step > 30 ? 0 : 0.01);
    }
}

TEST(WheelInTheAir, GivesItsMomentumToTheCarOnLanding) {
    Rig rig;
    for (int wheel = 0; wheel < 4; ++wheel) rig.world.set_wheel_spin(rig.id, {wheel, 100}).value();
    rig.drive({}, 3);
    const double speed = 4 * ref::wheel_inertia * 100 / (ref::radius * ref::rolling_mass);
    EXPECT_THAT(rig.speed(), within_percent(3, speed));
    EXPECT_THAT(rig.wheels()[0].spin_radps, within_percent(3, speed / ref::radius));
}

TEST(Differential, LockedBringsBothWheelsToTheirMeanWithoutOvershoot) {
    for (const float inertia : {1.0f, 0.1f}) {
        Car car = reference_car();
        car.wheels.inertia_kgm2 = inertia;
        car.differential.kind = DifferentialKind::locked;
        Rig rig = in_the_air(car);
        rig.world.set_wheel_spin(rig.id, {2, 10}).value();
        rig.world.set_wheel_spin(rig.id, {3, 20}).value();
        double energy = 10 * 10 + 20 * 20;
        for (int step = 0; step < 60; ++step) {
            rig.step({});
            const double left = rig.wheels()[2].spin_radps;
            const double right = rig.wheels()[3].spin_radps;
            ASSERT_LE(left, right + 1e-4);
            ASSERT_LE(left * left + right * right, energy * (1 + 1e-6));
            energy = left * left + right * right;
        }
        EXPECT_THAT(rig.wheels()[2].spin_radps, within_percent(1, 15));
        EXPECT_THAT(rig.wheels()[3].spin_radps, within_percent(1, 15));
    }
}

class Drivetrain : public testing::TestWithParam<Model> {
protected:
    static Rig rig_of(const Car& car, float speed_mps = 0) {
        return Rig(car, {.model = GetParam(), .speed_mps = speed_mps});
    }

    /// The torque that reaches the road, from 400 N·m of drive, with some wheels on perfect ice.
    static double torque_past_ice(const Car& car, std::initializer_list<int> icy_wheels) {
        Rig rig = rig_of(car);
        for (const int wheel : icy_wheels)
            rig.world.set_wheel_controls(rig.id, {.wheel = wheel, .grip = 0}).value();
        rig.drive({.throttle = 400 / ref::motor_torque}, 2);
        return rig.speed() / 2 * ref::rolling_mass * ref::radius;
    }
};

INSTANTIATE_TEST_SUITE_P(Slipping, Drivetrain, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Drivetrain, ADifferentialSendsItsLockedShareToTheWheelThatGrips) {
    Car car = reference_car();
    EXPECT_THAT(torque_past_ice(car, {2}), within_percent(2, 200));
    car.differential = {.preload_nm = 40, .drive_lock = 0.5f};
    EXPECT_THAT(torque_past_ice(car, {2}), within_percent(2, 200 + (40 + 0.5 * 400) / 2));
    car.differential = {.kind = DifferentialKind::locked};
    EXPECT_THAT(torque_past_ice(car, {2}), within_percent(2, 400));
}

TEST_P(Drivetrain, ACenterDifferentialDoesTheSameBetweenAxles) {
    Car car = reference_car();
    car.drive = Drive::all;
    car.center_differential = {.kind = DifferentialKind::open};
    EXPECT_THAT(torque_past_ice(car, {0, 1}), within_percent(3, 200));
    car.center_differential = {.preload_nm = 40, .drive_lock = 0.5f};
    EXPECT_THAT(torque_past_ice(car, {0, 1}), within_percent(3, 200 + (40 + 0.5 * 400) / 2));
    car.center_differential = {.kind = DifferentialKind::locked};
    EXPECT_THAT(torque_past_ice(car, {0, 1}), within_percent(2, 400));
}

TEST_P(Drivetrain, AnEngineThroughLockedDifferentialsPullsSteadilyOnOneWheel) {
    Car car = geared_car(60);
    car.drive = Drive::all;
    car.differential.kind = car.center_differential.kind = DifferentialKind::locked;
    Rig rig = rig_of(car, 9);
    for (const int wheel : {0, 1, 2})
        rig.world.set_wheel_controls(rig.id, {.wheel = wheel, .grip = 0.05f}).value();
    rig.drive({.throttle = 1, .gear = 2}, 1);
    float force = rig.wheels()[3].forward_force_n;
    for (int step = 0; step < 30; ++step) {
        rig.step({.throttle = 1, .gear = 2});
        ASSERT_THAT(rig.wheels()[3].forward_force_n, within_percent(2, force));
        ASSERT_THAT(rig.wheels()[0].spin_radps, within_percent(0.1, rig.wheels()[3].spin_radps));
        force = rig.wheels()[3].forward_force_n;
    }
}

TEST_P(Drivetrain, TheLimiterDoesNotKeepALightEngineFromShifting) {
    Car car = geared_car(250);
    car.engine.inertia_kgm2 = 0.02f;
    car.gearbox.shift_up_rpm = 6430;
    car.body.drag_area_m2 = 0.7f;
    Rig rig = rig_of(car);
    rig.drive({.throttle = 1}, 40);
    EXPECT_EQ(rig.now().gear, 4);
}

TEST_P(Drivetrain, AMotorsPowerLimitsItsForce) {
    Car car = reference_car();
    car.motor.power_w = 50'000;
    Rig rig = rig_of(car, 25);
    rig.drive({.throttle = 1}, 5);
    const double gained_j = ref::rolling_mass / 2 * (rig.speed() * rig.speed() - 25 * 25);
    EXPECT_THAT(gained_j, within_percent(2, 5 * 50'000));
}

TEST_P(Drivetrain, InGearTheEngineAndItsInertiaActThroughTheRatio) {
    Car car = geared_car(200);
    car.engine.inertia_kgm2 = 0.3f;
    car.gearbox.efficiency = 0.8f;
    Rig rig = rig_of(car, 12);
    rig.drive({.throttle = 1, .gear = 2}, 1);
    const double before = rig.speed();
    rig.drive({.throttle = 1, .gear = 2}, 2);

    const double gearing = 2 * 3.5 / ref::radius;
    EXPECT_THAT((rig.speed() - before) / 2,
                within_percent(1, 0.8 * 200 * gearing / (ref::rolling_mass + 0.3 * gearing * gearing)));
    EXPECT_THAT(rig.now().engine_rpm,
                within_percent(0.01, rig.wheels()[2].spin_radps * 2 * 3.5 * rpm_per_radps));
}

TEST_P(Drivetrain, ShiftsUpAndNeverDownDespiteWheelspin) {
    Rig rig = rig_of(geared_car(600));
    int gear = rig.now().gear;
    float most_slip = 0;
    while (rig.speed() < 25) {
        ASSERT_LT(rig.world.time_s(), 10);
        rig.step({.throttle = 1});
        ASSERT_GE(rig.now().gear, gear);
        ASSERT_LE(rig.now().engine_rpm, 6501);
        gear = rig.now().gear;
        most_slip = std::max(most_slip, rig.wheels()[2].slip_ratio);
    }
    EXPECT_GT(most_slip, 1);
    EXPECT_GE(gear, 2);
}

TEST_P(Drivetrain, ShiftsDownAsItStopsAndIdlesWithoutCreeping) {
    Rig rig = rig_of(geared_car(250), 40);
    EXPECT_EQ(rig.now().gear, 4);
    rig.drive({.brake = 0.3f}, 10);
    const Point3 stopped = rig.now().position_m;
    rig.drive({}, 10);
    EXPECT_EQ(rig.now().gear, 1);
    EXPECT_THAT(rig.now().engine_rpm, within_percent(0.1, *rig.world.car(rig.id)->engine.idle_rpm));
    EXPECT_LT(distance(rig.now().position_m, stopped), 1e-3);
}

TEST_P(Drivetrain, TheLightestThrottleMovesACarThatNothingHoldsBack) {
    Rig rig = rig_of(geared_car(250));
    rig.drive({.throttle = 0.01f}, 5);
    EXPECT_GT(rig.speed(), 0.1);
}

TEST_P(Drivetrain, TheLimiterHoldsAChosenGearAtTheRedline) {
    Rig rig = rig_of(geared_car(250));
    rig.drive({.throttle = 1, .gear = 1}, 10);
    EXPECT_EQ(rig.now().gear, 1);
    EXPECT_THAT(rig.speed(), within_percent(1, 6500 / rpm_per_radps / (3 * 3.5) * ref::radius));
}

TEST_P(Drivetrain, TheClutchPedalAndNeutralFreeTheEngine) {
    for (const Controls controls :
         {Controls{.throttle = 1, .clutch = 1, .gear = 2}, Controls{.throttle = 1, .gear = neutral_gear}}) {
        Rig rig = rig_of(geared_car(250), 10);
        rig.drive(controls, 3);
        EXPECT_THAT(rig.speed(), within_percent(0.1, 10));
        EXPECT_THAT(rig.now().engine_rpm, within_percent(0.5, 6500));
    }
}

TEST_P(Drivetrain, EngineBrakingIsInProportionToRevs) {
    Car car = geared_car(250);
    car.engine.braking_torque_nm = 60;
    car.engine.inertia_kgm2 = 0.2f;
    Rig rig = rig_of(car, 20);
    rig.drive({.gear = 2}, 1);
    const double before = rig.speed();
    rig.drive({.gear = 2}, 3);
    const double gearing = 2 * 3.5 / ref::radius;
    const double per_s =
        60 / (6500 / rpm_per_radps) * gearing * gearing / (ref::rolling_mass + 0.2 * gearing * gearing);
    EXPECT_THAT(std::log(before / rig.speed()) / 3, within_percent(2, per_s));
}

TEST_P(Drivetrain, NegativeThrottleSlowsThenReversesAndPositiveUndoesIt) {
    for (const Car& car : {reference_car(), geared_car(250)}) {
        Rig rig = rig_of(car, 10);
        rig.drive({.throttle = -0.3f}, 0.5);
        EXPECT_THAT(rig.now().forward_speed_mps, testing::AllOf(testing::Gt(0), testing::Lt(9)));
        rig.drive({.throttle = -0.3f}, 6);
        EXPECT_LT(rig.now().forward_speed_mps, -3);
        EXPECT_EQ(rig.now().gear, reverse_gear);
        rig.drive({.throttle = 0.4f}, 8);
        EXPECT_GT(rig.now().forward_speed_mps, 3);
        EXPECT_GT(rig.now().gear, 0);
    }
}

TEST_P(Drivetrain, MultipliersScaleForceTopSpeedAndGrip) {
    const auto speed_after = [](double seconds, const Multipliers& multipliers) {
        Rig rig = rig_of({});
        rig.world.set_multipliers(rig.id, multipliers).value();
        rig.drive({.throttle = 1}, seconds);
        return rig.speed();
    };
    const double top_speed = speed_after(200, {});
    EXPECT_THAT(speed_after(200, {.top_speed = 0.5f}), within_percent(1, top_speed / 2));
    EXPECT_THAT(speed_after(300, {.top_speed = 1.5f}), within_percent(1, top_speed * 1.5));
    EXPECT_LT(speed_after(5, {.power = 0}), 1e-3);
    EXPECT_LT(speed_after(5, {.front_grip = 0}), 1e-3);

    Rig boosted = rig_of(reference_car());
    boosted.world.set_multipliers(boosted.id, {.power = 2}).value();
    boosted.drive({.throttle = 0.1f}, 2);
    EXPECT_THAT(boosted.speed(), within_percent(1, 2 * 2 * 400 / (ref::radius * ref::rolling_mass)));
}

}  // namespace
}  // namespace camber::test
