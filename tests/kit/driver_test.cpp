#include "camber/driver.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>
#include <vector>

#include "camber/world.h"
#include "support/rig.h"

namespace camber {
namespace {

using testing::HasSubstr;

static_assert(std::is_trivially_copyable_v<Driver>);

constexpr double g = standard_gravity_mps2;

Path straight(double length_m) { return Path::open(std::vector<Point2>{{0, 0}, {length_m, 0}}).value(); }

Path circle(double radius_m) {
    return Path::closed(
               std::vector<Point2>{{0, 0}, {radius_m, radius_m}, {0, 2 * radius_m}, {-radius_m, radius_m}})
        .value();
}

/// The reference car and its driver, alone on a plane.
struct Outing {
    Outing(const Path& path, const PlanOptions& options, const Spawn& spawn)
        : plan(Plan::create(path, test::reference_car(), options).value()),
          id(world.spawn(test::reference_car(), spawn).value()) {}

    void step(float dt_s = 1.0f / 60) {
        world.set_controls(id, driver.drive(plan, now(), dt_s)).value();
        world.step(dt_s).value();
    }
    void run_until(double time_s) {
        while (world.time_s() < time_s) step();
    }
    [[nodiscard]] Telemetry now() const { return world.telemetry(id).value(); }

    World world;
    Plan plan;
    VehicleId id;
    Driver driver;
};

class Driving : public testing::TestWithParam<Model> {};

TEST_P(Driving, RegainsItsLineWithoutOvershootAtAnySpeedAndRate) {
    for (const float rate_hz : {30.0f, 60.0f, 240.0f}) {
        for (const float speed_mps : {5.0f, 14.0f, 40.0f}) {
            SCOPED_TRACE(testing::Message() << speed_mps << " m/s at " << rate_hz << " Hz");
            Outing outing(straight(1000), {.speed_limit_mps = speed_mps},
                          {.model = GetParam(), .position_m{0, 1}, .speed_mps = speed_mps});
            while (outing.world.time_s() < 10) {
                outing.step(1 / rate_hz);
                const double offset_m = outing.now().position_m.y;
                ASSERT_GT(offset_m, -0.2);
                ASSERT_TRUE(outing.world.time_s() < 5 || std::abs(offset_m) < 0.1) << offset_m;
            }
            EXPECT_NEAR(outing.now().forward_speed_mps, speed_mps, 0.01 * speed_mps);
        }
    }
}

TEST_P(Driving, SlowsForABendToTheSpeedThatItsShareOfGripAllows) {
    constexpr double radius_m = 30;
    std::vector<Point2> points;
    for (int x = -200; x < 0; ++x) points.push_back({static_cast<double>(x), 0});
    for (int arc_m = 0; arc_m < 160; ++arc_m) {
        points.push_back(
            {radius_m * std::sin(arc_m / radius_m), radius_m * (1 - std::cos(arc_m / radius_m))});
    }
    for (const float rate_hz : {30.0f, 60.0f, 240.0f}) {
        Outing outing(Path::open(points).value(), {.grip_share = 0.8f, .speed_limit_mps = 30},
                      {.model = GetParam(), .position_m{-200, 0}, .speed_mps = 30});
        while (outing.now().position_m.x < 0 && outing.world.time_s() < 20) outing.step(1 / rate_hz);
        const double expected_mps = std::sqrt(0.8 * g * radius_m);
        EXPECT_NEAR(outing.now().forward_speed_mps, expected_mps, 0.05 * expected_mps);

        for (const double end_s = outing.world.time_s() + 7; outing.world.time_s() < end_s;) {
            outing.step(1 / rate_hz);
            const Point3 at_m = outing.now().position_m;
            ASSERT_NEAR(std::hypot(at_m.x, at_m.y - radius_m), radius_m, 0.5) << rate_hz;
        }
    }
}

TEST_P(Driving, StopsAtTheEndOfAnOpenPath) {
    Outing outing(straight(150), {}, {.model = GetParam()});
    outing.run_until(20);
    EXPECT_NEAR(outing.now().position_m.x, 150, 0.5);
    EXPECT_NEAR(outing.now().forward_speed_mps, 0, 0.01);
}

TEST_P(Driving, TurnsAroundToJoinAPathFromAfar) {
    Outing outing(straight(2000), {.speed_limit_mps = 40},
                  {.model = GetParam(), .position_m{100, 30}, .heading_rad = 3});
    outing.run_until(25);
    EXPECT_NEAR(outing.now().position_m.y, 0, 0.1);
    EXPECT_NEAR(outing.now().velocity_mps.x, 40, 0.4);
}

INSTANTIATE_TEST_SUITE_P(Models, Driving, testing::Values(Model::full, Model::planar),
                         [](const auto& model) { return std::string(model_name(model.param)); });

TEST(Driver, TimesLapsFromTheLineToAFractionOfAStep) {
    // The telemetry is made up, so that the true times are known: 10 m/s around a 50 m circle.
    const Plan plan = Plan::create(circle(50), test::reference_car()).value();
    for (const double start_m : {0.0, -12.3, -200.0}) {
        Driver driver;
        for (int step = 0; step < 360; ++step) {
            const PathPoint point = plan.path().at(start_m + 2.5 * step);
            driver.drive(plan,
                         {.position_m{point.position_m.x, point.position_m.y, 0},
                          .angles{.yaw_rad = angle_of(point.direction)}},
                         0.25f);
        }
        const double lap_s = plan.path().length_m() / 10;
        const Progress& progress = driver.progress();
        EXPECT_EQ(progress.laps, 2);
        EXPECT_NEAR(progress.best_lap_s, lap_s, 1e-3);
        EXPECT_NEAR(progress.lap_began_s, 2 * lap_s - start_m / 10, 1e-3);
        EXPECT_NEAR(progress.race_distance_m, start_m + 2.5 * 359, 0.01);
    }
}

TEST(Driver, CountsNoLapForRockingOverTheLine) {
    const Plan plan = Plan::create(circle(50), test::reference_car()).value();
    Driver driver;
    for (const double x_m : {-3, 3, -3, 3, -3, 3}) driver.drive(plan, {.position_m{x_m, 0, 0}}, 1);
    EXPECT_EQ(driver.progress().laps, 0);
}

TEST(Driver, RollsBackWithTheWorld) {
    Outing outing(circle(40), {}, {});
    outing.run_until(3);
    Snapshot snapshot;
    outing.world.save(snapshot);
    const Driver saved = outing.driver;
    outing.run_until(6);
    const std::uint64_t first = outing.world.hash();

    outing.world.restore(snapshot).value();
    outing.driver = saved;
    outing.run_until(6);
    EXPECT_EQ(outing.world.hash(), first);
}

TEST(Plan, TakesACircleAtTheSpeedThatItsShareOfGripHolds) {
    const Plan plan = Plan::create(circle(50), test::reference_car(), {.grip_share = 0.5f}).value();
    const double speed_mps = std::sqrt(0.5 * g * 50);
    EXPECT_NEAR(plan.speed_mps(40), speed_mps, 0.01 * speed_mps);
    EXPECT_NEAR(plan.lap_time_s(), 2 * std::numbers::pi * 50 / speed_mps, 0.2);
}

TEST(Plan, NamesWhatItCannotWorkWith) {
    const auto fault = [](const Car& car, const PlanOptions& options = {}) {
        const Result<Plan> plan = Plan::create(straight(100), car, options);
        return plan ? "" : plan.error().message;
    };
    EXPECT_THAT(fault({}, {.grip_share = 90}), HasSubstr("grip_share"));
    EXPECT_THAT(fault({}, {.speed_limit_mps = std::nanf("")}), HasSubstr("speed_limit_mps"));
    EXPECT_THAT(fault({.mass_kg = -1}), HasSubstr("mass_kg"));
    EXPECT_THAT(fault({.brakes{.torque_nm = 0}}), HasSubstr("brakes"));
    EXPECT_THAT(fault({.motor{.torque_nm = 0.01f}}), HasSubstr("more power"));
}

}  // namespace
}  // namespace camber
