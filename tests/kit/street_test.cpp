// The driver among other cars, lights and walls.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "camber/driver.h"
#include "camber/world.h"
#include "support/rig.h"

namespace camber {
namespace {

constexpr float dt_s = 1.0f / 60;
constexpr float town_mps = 14;
constexpr Vec2 car_m{4, 1.8f};

Path street(Point2 from_m = {0, 0}, Point2 to_m = {3000, 0}) {
    return Path::open(std::vector{from_m, to_m}).value();
}

/// The most that two rectangles are apart along any of their sides; negative if they overlap.
double clearance_m(const Footprint& a, const Footprint& b) {
    double most_m = std::numeric_limits<double>::lowest();
    for (const double axis_rad :
         {a.heading_rad, a.heading_rad + pi / 2, b.heading_rad, b.heading_rad + pi / 2}) {
        const auto reach_m = [&](const Footprint& one) {
            const double angle_rad = one.heading_rad - axis_rad;
            return (one.size_m.x * std::abs(std::cos(angle_rad)) +
                    one.size_m.y * std::abs(std::sin(angle_rad))) /
                   2;
        };
        const double apart_m = (a.position_m.x - b.position_m.x) * std::cos(axis_rad) +
                               (a.position_m.y - b.position_m.y) * std::sin(axis_rad);
        most_m = std::max(most_m, std::abs(apart_m) - reach_m(a) - reach_m(b));
    }
    return most_m;
}

/// One driven car, in each model, among footprints that keep their velocities.
class Street : public testing::TestWithParam<Model> {
protected:
    void start(const Path& path, Spawn spawn = {}, std::span<const SpeedLimit> limits = {}) {
        spawn.model = GetParam();
        id = world.spawn(test::reference_car(), spawn).value();
        plan = Plan::create(path, skill, limits).value();
    }

    void run(double time_s, const std::function<Controls()>& controls = {}) {
        for (const double end_s = world.time_s() + time_s; world.time_s() < end_s;) {
            world
                .set_controls(id,
                              controls ? controls() : driver.drive(plan, now(), dt_s, {others, stop_at_m}))
                .value();
            world.step(dt_s).value();
            for (Footprint& other : others) {
                other.position_m.x += other.velocity_mps.x * dt_s;
                other.position_m.y += other.velocity_mps.y * dt_s;
                nearest_m = std::min(nearest_m, clearance_m(footprint_of(now(), car_m), other));
            }
            widest_m = std::max(widest_m, std::abs(now().position_m.y));
            least_mps = std::min(least_mps, now().forward_speed_mps);
        }
    }

    [[nodiscard]] Telemetry now() const { return world.telemetry(id).value(); }

    Skill skill = Skill::create(test::reference_car(),
                                {.model = GetParam(), .grip_share = 0.5f, .speed_limit_mps = town_mps})
                      .value();
    Plan plan = Plan::create(street(), skill).value();
    World world;
    VehicleId id;
    Driver driver;
    std::vector<Footprint> others;
    std::optional<double> stop_at_m;
    double nearest_m = 1000;
    double widest_m = 0;
    float least_mps = 1000;
};

TEST_P(Street, KeepsToTheLimitOfEachStretch) {
    start(street(), {.speed_mps = town_mps}, std::vector<SpeedLimit>{{100, 160, 6}});
    while (now().position_m.x < 100 && world.time_s() < 20) run(dt_s);
    EXPECT_NEAR(now().forward_speed_mps, 5.7, 0.6);
    run(5);
    EXPECT_NEAR(now().forward_speed_mps, 6, 0.1);
    run(15);
    EXPECT_NEAR(now().forward_speed_mps, town_mps, 0.2);
}

TEST_P(Street, WaitsAtARedLightAndGoesOnGreen) {
    start(street(), {.speed_mps = town_mps});
    stop_at_m = 100;
    run(30);
    EXPECT_NEAR(now().position_m.x + car_m.x / 2, 99.8, 0.3);
    EXPECT_NEAR(now().forward_speed_mps, 0, 0.01);
    EXPECT_GT(least_mps, -0.1);
    stop_at_m.reset();
    run(12);
    EXPECT_NEAR(now().forward_speed_mps, town_mps, 0.2);
}

TEST_P(Street, DrivesThroughALightThatChangesTooLate) {
    start(street(), {.speed_mps = town_mps});
    stop_at_m = 5;
    run(3);
    EXPECT_GT(least_mps, 0.9 * town_mps);
}

TEST_P(Street, FollowsTheCarAheadToAStandstillAndMovesOffAgain) {
    start(street(), {.speed_mps = town_mps});
    others = {{{40, 0}, 0, {10, 0}, car_m}};
    run(25);
    EXPECT_NEAR(now().forward_speed_mps, 10, 0.2);
    while (others[0].velocity_mps.x > 0) {
        others[0].velocity_mps.x = std::max(others[0].velocity_mps.x - 5 * dt_s, 0.0f);
        run(dt_s);
    }
    run(15);
    EXPECT_NEAR(now().forward_speed_mps, 0, 0.01);
    EXPECT_NEAR(nearest_m, 1.6, 1);
    EXPECT_GT(least_mps, -0.1);
    others[0].velocity_mps.x = 8;
    run(15);
    EXPECT_NEAR(now().forward_speed_mps, 8, 0.2);
    EXPECT_LT(widest_m, 0.1);
}

TEST_P(Street, DoesNotSlowForTheOncomingLaneOrAParkedRow) {
    start(street(), {.speed_mps = town_mps});
    others = {{{150, 3}, pi, {-town_mps, 0}, car_m}, {{60, -2.6}, 0, {}, car_m}, {{67, -2.6}, 0, {}, car_m}};
    run(10);
    EXPECT_GT(least_mps, 0.95 * town_mps);
}

TEST_P(Street, PassesASlowerCarWhereThereIsRoomAndComesBack) {
    start(street().with_room(1.75f, 5.25f).value(), {.speed_mps = town_mps});
    others = {{{80, 0}, 0, {6, 0}, car_m}};
    run(25);
    EXPECT_GT(now().position_m.x, others[0].position_m.x + 50);
    EXPECT_NEAR(now().position_m.y, 0, 0.1);
    EXPECT_GT(nearest_m, 0.4);
    EXPECT_LT(widest_m, 5.25 - car_m.y / 2);
}

TEST_P(Street, LeavesRoomForACarBeside) {
    start(street().with_room(5, 5).value(), {.speed_mps = town_mps});
    others = {{{-1, 3}, 0, {town_mps, -0.5f}, car_m}};
    run(6);
    EXPECT_GT(nearest_m, 0.2);
    EXPECT_LT(widest_m, 5 - car_m.y / 2);
}

TEST_P(Street, BacksOutFromBehindAWreckAndGoesAround) {
    start(street().with_room(1.75f, 5.25f).value(), {.position_m{20, 0}});
    others = {{{25, 0}, 0, {}, car_m}};
    run(25);
    EXPECT_GT(now().position_m.x, 60);
    EXPECT_GT(nearest_m, 0.1);
}

TEST_P(Street, TurnsAroundWithinARoadNarrowerThanItsTurningCircle) {
    start(street().with_room(3.5f, 3.5f).value(), {.position_m{100, -1}, .heading_rad = 3});
    run(30);
    EXPECT_NEAR(now().velocity_mps.x, town_mps, 0.3);
    EXPECT_LT(widest_m, 3.5);
}

TEST_P(Street, BacksAwayFromAWallThatItCannotSee) {
    world.add_wall({.from_m{0, 5}, .to_m{300, 5}}).value();
    start(street(), {.position_m{100, 2.9}, .heading_rad = 1.7f});
    run(25);
    EXPECT_NEAR(now().velocity_mps.x, town_mps, 0.3);
    EXPECT_NEAR(now().position_m.y, 0, 0.1);
}

TEST_P(Street, RecoversFromASpin) {
    start(street().with_room(5, 5).value(), {.speed_mps = town_mps});
    run(1);
    world.apply_impulse(id, {.impulse_ns{0, 2000, 0}, .angular_nms{0, 0, 16000}}).value();
    run(30);
    EXPECT_NEAR(now().velocity_mps.x, town_mps, 0.3);
    EXPECT_NEAR(now().position_m.y, 0, 0.1);
}

TEST_P(Street, TakesUpANewPathWhileMoving) {
    start(street(), {.speed_mps = town_mps});
    run(20);
    const double x_m = now().position_m.x;
    plan = Plan::create(street({x_m, 3}, {x_m + 100, 3}), skill).value();
    run(2);
    EXPECT_GT(least_mps, 0.9 * town_mps);
    run(13);
    EXPECT_NEAR(now().position_m.x, x_m + 100, 0.5);
    EXPECT_NEAR(now().position_m.y, 3, 0.1);
    EXPECT_NEAR(driver.progress().distance_m, 100, 0.5);
}

TEST_P(Street, RunsDownATargetAndStopsBesideIt) {
    start(street());
    others = {{{-40, 30}, 1, {4, 7}, car_m}};
    const auto chase = [&] { return driver.pursue(skill, now(), dt_s, others[0], 3); };
    run(35, chase);
    EXPECT_LT(clearance_m(footprint_of(now(), car_m), others[0]), 8);
    while (others[0].velocity_mps.y > 0.01f) {
        others[0].velocity_mps = {0.98f * others[0].velocity_mps.x, 0.98f * others[0].velocity_mps.y};
        run(dt_s, chase);
    }
    run(5, chase);
    EXPECT_NEAR(nearest_m, 3, 1);
    EXPECT_NEAR(now().forward_speed_mps, 0, 0.1);
}

TEST_P(Street, RamsATargetThatStandsInsideItsTurningCircle) {
    start(street());
    others = {{{0, 4}, 0, {}, {0.5f, 0.5f}}};
    run(10, [&] { return driver.pursue(skill, now(), dt_s, others[0], -1); });
    EXPECT_LT(nearest_m, 0);
}

TEST_P(Street, TakesNoNoticeOfFiguresThatAreNotNumbers) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    start(street().with_room(4, 4).value(), {.speed_mps = town_mps});
    others = {{{nan, 0}}, {{20, 0}, nan}, {{20, 0}, 0, {nan, 0}}, {{20, 0}, 0, {}, {nan, 1}}};
    stop_at_m = nan;
    run(3);
    EXPECT_NEAR(now().forward_speed_mps, town_mps, 0.2);
}

INSTANTIATE_TEST_SUITE_P(Models, Street,
                         testing::Values(Model::kinematic, Model::bicycle, Model::arcade, Model::classic,
                                         Model::planar, Model::raycast, Model::full),
                         [](const auto& model) { return std::string(model_name(model.param)); });

}  // namespace
}  // namespace camber
