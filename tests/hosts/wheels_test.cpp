// Wheels off the ground, and at the limit of grip, in any engine.

#include "camber/blend.h"
#include "camber/driver.h"
#include "stage.h"

namespace camber::test {
namespace {

double spin_radps(const Stage& stage, VehicleId id, std::size_t wheel) {
    return (*stage.world.wheels(id))[wheel].spin_radps;
}

TEST(HostedWheels, InTheAirSpinUpByTorqueOverInertiaAndBrakeWithoutReversing) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(bare_car(), {.z_m = 100});
    stage->drive(id, {.throttle = 2 * 100 / ref::motor_torque}, 1);
    EXPECT_THAT(spin_radps(*stage, id, 2), within_percent(1, 100));
    for (int step = 1; step <= 60; ++step) {
        stage->drive(id, {.brake = 4 * 200 / ref::brake_torque}, 1.0 / 60);
        EXPECT_NEAR(spin_radps(*stage, id, 2), std::max(100 - 200 * step / 60.0, 0.0), 0.01);
    }
}

TEST(HostedWheels, GiveTheirMomentumToTheCarOnLanding) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(bare_car());
    for (int wheel = 0; wheel < 4; ++wheel) stage->world.set_wheel_spin(id, {wheel, 100}).value();
    stage->run(3);
    EXPECT_THAT(stage->speed(id),
                within_percent(3, 4 * ref::wheel_inertia * 100 / (ref::radius * ref::rolling_mass)));
}

TEST(HostedWheels, OnALockedAxleComeToTheirMeanWithoutOvershoot) {
    for (const float inertia_kgm2 : {1.0f, 0.1f}) {
        Car car = bare_car();
        car.wheels.inertia_kgm2 = inertia_kgm2;
        car.differential.kind = DifferentialKind::locked;
        const auto stage = make_stage();
        const VehicleId id = *stage->world.spawn(car, {.z_m = 100});
        stage->world.set_wheel_spin(id, {2, 10}).value();
        stage->world.set_wheel_spin(id, {3, 20}).value();
        for (int step = 0; step < 60; ++step) {
            stage->step();
            ASSERT_LE(spin_radps(*stage, id, 2), spin_radps(*stage, id, 3) + 1e-4);
        }
        EXPECT_THAT(spin_radps(*stage, id, 2), within_percent(1, 15));
        EXPECT_THAT(spin_radps(*stage, id, 3), within_percent(1, 15));
    }
}

TEST(HostedWheels, AreDrawnOnTheBodyBetweenSteps) {
    constexpr float dt_s = 1.0f / 60;
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(bare_car(), {.heading_rad = 1, .speed_mps = 70});
    stage->step();
    const Pose body_before = *stage->world.pose(id);
    const Wheel before = stage->world.wheels(id)->front();
    stage->step();
    const Wheel after = stage->world.wheels(id)->front();

    const Pose body = blend(body_before, *stage->world.pose(id), 0.5f);
    const Wheel wheel = blend(before, after, 0.5f, body, dt_s);
    EXPECT_THAT(wrap_angle(wheel.rolled_rad - before.rolled_rad),
                within_percent(1, 70 / ref::radius * dt_s / 2));
    EXPECT_LT(distance(wheel.pose.position_m, point_on(body, after.hub_m)), 1e-3);
}

class AtTheLimit : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Hosted, AtTheLimit, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(AtTheLimit, ADriverSlowsForABendAndStaysOnIt) {
    constexpr double radius_m = 30;
    std::vector<Point2> points_m;
    for (int x_m = -200; x_m < 0; ++x_m) points_m.push_back({static_cast<double>(x_m), 0});
    for (int arc_m = 0; arc_m < 160; ++arc_m)
        points_m.push_back(
            {radius_m * std::sin(arc_m / radius_m), radius_m * (1 - std::cos(arc_m / radius_m))});
    const Plan plan = *Plan::create(*Path::open(points_m), reference_car(),
                                    {.model = GetParam(), .grip_share = 0.8f, .speed_limit_mps = 30});
    const auto stage = make_stage();
    const VehicleId id =
        *stage->world.spawn(reference_car(), {.model = GetParam(), .position_m = {-200, 0}, .speed_mps = 30});
    Driver driver;
    const auto step = [&] { stage->drive(id, driver.drive(plan, stage->now(id), 1.0f / 60), 1.0 / 60); };

    while (stage->now(id).position_m.x < 0 && stage->world.time_s() < 20) step();
    EXPECT_THAT(stage->speed(id), within_percent(5, std::sqrt(0.8 * ref::g * radius_m)));
    for (int i = 0; i < 7 * 60; ++i) {
        step();
        const Point3 at_m = stage->now(id).position_m;
        ASSERT_NEAR(std::hypot(at_m.x, at_m.y - radius_m), radius_m, 0.5);
    }
}

TEST_P(AtTheLimit, ADriftHoldsThirtyDegreesAndEndsStraight) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(reference_car(), {.model = GetParam(), .speed_mps = 13});
    const auto slide_rad = [&] {
        return -std::atan2(stage->now(id).lateral_speed_mps, stage->now(id).forward_speed_mps);
    };
    const Controls drifting{.throttle = 0.3f, .steer = 1, .drift = 1};
    stage->drive(id, drifting, 2);
    for (int step = 0; step < 10 * 60; ++step) {
        stage->step();
        ASSERT_NEAR(slide_rad(), 30 * degree, 5 * degree) << step;
    }
    stage->drive(id, {.throttle = 0.1f}, 2);
    EXPECT_NEAR(slide_rad(), 0, degree);
}

}  // namespace
}  // namespace camber::test
