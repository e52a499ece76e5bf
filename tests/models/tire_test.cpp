// What `full` and `planar` share: tires, brakes and steering.

#include <algorithm>
#include <deque>

#include "support/dice.h"
#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

class Tires : public testing::TestWithParam<Model> {
protected:
    static Rig rig_at(float speed_mps, const Car& car = reference_car(), float friction = 1) {
        return Rig(car, {.model = GetParam(), .speed_mps = speed_mps}, level_world(friction));
    }
};

INSTANTIATE_TEST_SUITE_P(Slipping, Tires, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Tires, TorqueAcceleratesTheRollingMass) {
    Rig rig = rig_at(0);
    rig.drive({.throttle = 2 * 300 / ref::motor_torque}, 5);
    EXPECT_THAT(rig.speed(), within_percent(1, 5 * 2 * 300 / (ref::radius * ref::rolling_mass)));
    EXPECT_EQ(rig.now().position_m.y, 0) << "left and right are treated exactly alike";
}

TEST_P(Tires, GripLimitsAcceleration) {
    Car car = reference_car();
    car.drive = Drive::all;
    Rig rig = rig_at(0, car, 0.5f);
    rig.drive({.throttle = 1}, 3);
    EXPECT_THAT(rig.speed() / 3, within_percent(3, 0.5 * ref::g));
}

TEST_P(Tires, TopSpeedOnASkidPadIsTheRootOfFrictionGravityRadius) {
    constexpr double radius = 50;
    Rig rig(reference_car(), {.model = GetParam(), .position_m = {0, -radius}, .speed_mps = 15});
    double fastest = 0;
    double outside_sum = 0;
    while (rig.world.time_s() < 100) {
        const Telemetry now = rig.now();
        const double distance = std::hypot(now.position_m.x, now.position_m.y);
        const double outside = distance - radius;
        if (std::abs(outside) > 1) break;
        fastest = std::max(fastest, rig.speed());
        const double outward =
            (now.position_m.x * now.velocity_mps.x + now.position_m.y * now.velocity_mps.y) / distance;
        outside_sum += outside / rig.rate_hz;
        const double angle = ref::wheelbase / radius + 0.02 * outside + 0.03 * outward + 0.005 * outside_sum +
                             0.4 * (rig.speed() / radius - now.yaw_rate_radps);
        const double wanted_speed = 15 + 0.1 * rig.world.time_s();
        rig.step({.throttle = static_cast<float>(0.3 * (wanted_speed - rig.speed())),
                  .steer = static_cast<float>(angle / ref::max_steer)});
    }
    const double limit = std::sqrt(ref::g * radius);
    EXPECT_THAT(fastest, testing::AllOf(testing::Gt(0.93 * limit), testing::Lt(1.01 * limit)));
}

TEST_P(Tires, NoMixOfControlsLeavesTheFrictionCircle) {
    Dice dice(1);
    double most = 0;
    for (int run = 0; run < 60; ++run) {
        Car car = reference_car();
        car.drive = static_cast<Drive>(run % 3);
        Rig rig = rig_at(dice.between(5, 45), car);
        std::deque<Vec3> velocities;
        for (int change = 0; change < 6; ++change) {
            const Controls controls{.throttle = dice.chance(0.5f) ? dice.between(-1, 1) : 0,
                                    .brake = dice.chance(0.5f) ? dice.between(0, 1) : 0,
                                    .handbrake = dice.chance(0.2f) ? 1.0f : 0,
                                    .steer = dice.between(-1, 1)};
            for (int step = 0; step < 40; ++step) {
                rig.step(controls);
                velocities.push_back(rig.now().velocity_mps);
                if (velocities.size() <= 30) continue;
                most = std::max<double>(most, std::hypot(velocities.back().x - velocities.front().x,
                                                         velocities.back().y - velocities.front().y) /
                                                  0.5);
                velocities.pop_front();
            }
        }
    }
    EXPECT_THAT(most / ref::g, testing::AllOf(testing::Gt(0.97), testing::Lt(1.05)));
}

TEST_P(Tires, BrakingDistanceAndLoadTransferDoNotDependOnTheStep) {
    const double deceleration = 4 * 400 / (ref::radius * ref::rolling_mass);
    const double transfer = ref::mass * deceleration * ref::height / ref::wheelbase / 2;
    Dice dice(2);
    for (const float rate : {20.0f, 30.0f, 60.0f, 240.0f, 0.0f}) {
        SCOPED_TRACE(rate);
        Rig rig = rig_at(20);
        rig.world.set_controls(rig.id, {.brake = 4 * 400 / ref::brake_torque}).value();
        const auto run_until = [&](double time_s) {
            while (rig.world.time_s() < time_s)
                rig.world.step(rate > 0 ? 1 / rate : dice.between(0.001f, 0.06f)).value();
        };
        run_until(2);
        EXPECT_THAT(rig.wheels()[0].load_n, within_percent(2, ref::wheel_load + transfer));
        EXPECT_THAT(rig.wheels()[3].load_n, within_percent(2, ref::wheel_load - transfer));
        run_until(7);
        EXPECT_THAT(rig.now().position_m.x, within_percent(2, 20 * 20 / (2 * deceleration)));
    }
}

TEST_P(Tires, LockedWheelsSlideAtTheSlidingFrictionAndDoNotSteer) {
    Car car = reference_car();
    car.tires.sliding_friction = 0.7f;
    car.tires.slip_stiffness = 35;
    car.brakes.torque_nm = 40000;
    Rig rig = rig_at(30, car);
    rig.drive({.brake = 1}, 0.5);
    rig.drive({.brake = 1, .steer = 0.5f}, 6);
    EXPECT_THAT(rig.now().position_m.x, within_percent(2, 30 * 30 / (2 * 0.7 * ref::g)));
    EXPECT_LT(std::abs(rig.now().position_m.y), 0.05);
}

TEST_P(Tires, ThePathIsTheSameAtAnyRate) {
    const auto end_at = [](float rate) {
        Rig rig = rig_at(0);
        rig.rate_hz = rate;
        rig.drive({.throttle = 0.15f}, 3);
        rig.drive({.throttle = 0.15f, .steer = 0.03f / ref::max_steer}, 7);
        return rig.now().position_m;
    };
    const double path = 0.15 * ref::motor_torque / (ref::radius * ref::rolling_mass) * 10 * 10 / 2;
    const Point3 finest = end_at(1920);
    for (const float rate : {30.0f, 50.0f, 60.0f, 120.0f, 144.0f, 240.0f}) {
        EXPECT_LT(distance(end_at(rate), finest), 0.0025 * path) << rate;
    }
}

TEST_P(Tires, ABrakedCarComesToRestAndStaysThere) {
    Rig rig = rig_at(0.5f);
    rig.drive({.brake = 1}, 3);
    while (rig.world.time_s() < 60) {
        rig.step({.brake = 1});
        ASSERT_LT(rig.speed(), 1e-3);
        for (const Wheel& wheel : rig.wheels()) ASSERT_EQ(wheel.spin_radps, 0);
    }
}

TEST_P(Tires, ACarCoastsFreelyFarFromTheOrigin) {
    const Point2 start{100'000, -100'000};
    Rig rig(reference_car(),
            {.model = GetParam(), .position_m = start, .heading_rad = 0.7f, .speed_mps = 0.1f});
    while (rig.world.time_s() < 9.999) {
        rig.step({});
        for (const Wheel& wheel : rig.wheels())
            ASSERT_THAT(wheel.load_n, within_percent(0.1, ref::wheel_load));
    }
    EXPECT_THAT(distance(rig.now().position_m, {start.x, start.y, ref::height}), within_percent(1, 1));
}

TEST_P(Tires, OppositeRearSteerHalvesTheTurningRadius) {
    Car car = reference_car();
    car.axles = {{.steer_share = 1}, {.steer_share = -1}};
    Rig rig = rig_at(2, car);
    rig.drive({.steer = 0.2f / ref::max_steer}, 3);
    EXPECT_THAT(rig.speed() / rig.now().yaw_rate_radps,
                within_percent(3, ref::wheelbase / (2 * std::tan(0.2))));
}

TEST_P(Tires, AckermannTurnsTheInnerWheelFurther) {
    const auto angles = [](float ackermann, float steer) {
        Car car = reference_car();
        car.steering.ackermann = ackermann;
        Rig rig = rig_at(0, car);
        rig.step({.steer = steer});
        return std::vector<float>{rig.wheels()[0].steer_rad, rig.wheels()[1].steer_rad,
                                  rig.wheels()[2].steer_rad};
    };
    const auto near = [](double left, double right) {
        return testing::Pointwise(testing::DoubleNear(1e-5), std::vector<double>{left, right, 0});
    };
    const double lock = ref::max_steer;
    const double radius = ref::wheelbase / std::tan(lock);
    EXPECT_THAT(angles(exact_ackermann, 1), near(std::atan(ref::wheelbase / (radius - ref::track / 2)),
                                                 std::atan(ref::wheelbase / (radius + ref::track / 2))));
    EXPECT_THAT(angles(0, 1), near(lock, lock));
    const double bow = 0.15 * (1 - std::cos(pi / 4));
    EXPECT_THAT(angles(0.15f, -0.5f), near(lock * (-0.5 + bow), lock * (-0.5 - bow)));
}

TEST_P(Tires, UndersteerFollowsTheDifferenceInCorneringStiffness) {
    Car car = reference_car();
    car.axles = {{.tires = {.cornering_stiffness_per_rad = 10}}, {}};
    Rig rig = rig_at(20, car);
    constexpr double angle = 0.01;
    rig.drive({.steer = angle / ref::max_steer}, 3);
    const double speed = rig.speed();
    const double gradient = (1.0 / 10 - 1.0 / 20) / ref::g;
    EXPECT_THAT(rig.now().yaw_rate_radps,
                within_percent(2, speed * angle / (ref::wheelbase + gradient * speed * speed)));
}

TEST_P(Tires, ACarsOwnCurvesGiveItsForces) {
    Car car = reference_car();
    car.tires.forward_curve = {{0, 0}, {0.1f, 0.5f}, {0.3f, 1}, {0.8f, 0.6f}};
    car.tires.side_curve_rad = {{0, 0}, {0.05f, 0.4f}, {0.2f, 1}};
    car.brakes.torque_nm = 40000;

    Rig driving = rig_at(20, car);
    driving.drive({.throttle = 0.35f}, 2);
    const Wheel rear = driving.wheels()[2];
    EXPECT_GT(rear.slip_ratio, 0.1);
    EXPECT_THAT(rear.forward_force_n / rear.load_n,
                within_percent(2, curve_at(car.tires.forward_curve, rear.slip_ratio)));

    Rig turning = rig_at(20, car);
    turning.drive({.steer = 0.08f}, 3);
    const Wheel front = turning.wheels()[1];
    EXPECT_GT(-front.slip_angle_rad, 0.05);
    EXPECT_THAT(front.side_force_n / front.load_n,
                within_percent(2, curve_at(car.tires.side_curve_rad, -front.slip_angle_rad)));

    Rig locked = rig_at(20, car);
    locked.drive({.brake = 1}, 2);
    EXPECT_THAT((20 - locked.speed()) / 2, within_percent(2, 0.6 * ref::g));
}

TEST_P(Tires, AHeavierLoadGripsLessInProportion) {
    Car car = reference_car();
    car.tires.load_sensitivity = 0.2f;
    car.center_of_mass_height_m = 0.01f;  // So that braking moves no load.
    car.body.ground_clearance_m = 0.3f;
    car.brakes.torque_nm = 40000;
    Rig rig = rig_at(30, car);
    rig.world.add_load(rig.id, {.mass_kg = 1200}).value();
    rig.drive({}, 3);
    rig.drive({.brake = 1}, 2);
    EXPECT_THAT((30 - rig.speed()) / 2, within_percent(2, 0.8 * ref::g));
}

TEST_P(Tires, DragAndRollingResistanceSlowACoastingCar) {
    Car car = reference_car();
    car.body.drag_area_m2 = 0.7f;
    car.tires.rolling_resistance = 0.015f;
    Rig rig = rig_at(40, car);
    rig.drive({}, 1);
    const double speed = (40 + rig.speed()) / 2;
    const double force = 1.225 / 2 * 0.7 * speed * speed + 0.015 * ref::mass * ref::g;
    EXPECT_THAT(40 - rig.speed(), within_percent(1, force / ref::rolling_mass));
}

TEST_P(Tires, TheHandbrakeLocksTheRearAloneAndSwingsItOut) {
    Rig rig = rig_at(20);
    rig.drive({.handbrake = 1, .steer = 0.2f}, 0.8);
    const std::vector<Wheel> wheels = rig.wheels();
    EXPECT_GT(wheels[1].spin_radps, 10);
    EXPECT_EQ(wheels[2].spin_radps, 0);
    EXPECT_EQ(wheels[3].skid, 1);
    EXPECT_LT(rig.now().lateral_speed_mps, -5);
}

TEST_P(Tires, OneWheelCanBeBrakedDrivenOrOiled) {
    Rig braked = rig_at(20);
    braked.world.set_wheel_controls(braked.id, {.wheel = 0, .brake_torque_nm = 300}).value();
    braked.drive({}, 1);
    EXPECT_THAT(20 - braked.speed(), within_percent(3, 300 / (ref::radius * ref::rolling_mass)));
    EXPECT_GT(braked.now().yaw_rate_radps, 0);

    Rig oiled = rig_at(0);
    oiled.world.set_wheel_controls(oiled.id, {.wheel = 3, .drive_torque_nm = 50, .grip = 0}).value();
    oiled.drive({}, 1);
    EXPECT_THAT(oiled.wheels()[3].spin_radps, within_percent(1, 50 / ref::wheel_inertia));
    EXPECT_LT(oiled.speed(), 1e-4);
}

}  // namespace
}  // namespace camber::test
