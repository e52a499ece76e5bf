#include <array>
#include <numbers>

#include "support/expect.h"
#include "support/hull.h"
#include "support/random_car.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

Wall wall_at_x(double x_m, float friction = 0, float restitution = 0) {
    return {{x_m, -500}, {x_m, 500}, friction, restitution};
}

/// Along the x axis, in pieces of which every other one is drawn backward.
void add_chain(World& world, double from_x_m, double piece_m, int pieces) {
    for (int i = 0; i < pieces; ++i) {
        Wall wall{{from_x_m + i * piece_m, 0}, {from_x_m + (i + 1) * piece_m, 0}};
        if (i % 2 == 1) std::swap(wall.from_m, wall.to_m);
        world.add_wall(wall).value();
    }
}

void add_ring(World& world, double radius_m, int pieces, float friction = 0, float restitution = 0) {
    const auto at = [&](int i) {
        const double angle = 2 * std::numbers::pi * (i % pieces) / pieces;
        return Point2{radius_m * std::cos(angle), radius_m * std::sin(angle)};
    };
    for (int i = 0; i < pieces; ++i) world.add_wall({at(i), at(i + 1), friction, restitution}).value();
}

class TiresAtWalls : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Slipping, TiresAtWalls, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(TiresAtWalls, ACarPushingAWallStandsStillAndStoresNothingUp) {
    Rig rig(reference_car(), {.model = GetParam()});
    const WallId wall = *rig.world.add_wall(wall_at_x(ref::half_length + 0.01));
    const Controls push{.throttle = 2 * 300 / ref::motor_torque};
    rig.drive(push, 5);
    EXPECT_LT(rig.speed(), 0.01);
    EXPECT_NEAR(hull_reach(rig, {1, 0, 0}), ref::half_length + 0.01, 0.002);
    rig.world.remove_wall(wall).value();
    rig.drive(push, 1);
    EXPECT_THAT(rig.speed(), within_percent(5, 2 * 300 / ref::radius / ref::rolling_mass));
}

TEST_P(TiresAtWalls, GrazingAChainOfPiecesIsLikeGrazingOneWall) {
    for (const double piece_m : {1.0, 0.1, 0.37, 5.0}) {
        const Spawn spawn{
            .model = GetParam(), .position_m = {0, 1.4}, .heading_rad = -10 * degree, .speed_mps = 20};
        Rig chain(reference_car(), spawn);
        Rig whole(reference_car(), spawn);
        add_chain(chain.world, -5, piece_m, static_cast<int>(40 / piece_m));
        add_chain(whole.world, -5, 40, 1);
        for (int step = 0; step < 75; ++step) {
            for (Rig* rig : {&chain, &whole}) rig->step({});
            ASSERT_GT(chain.now().velocity_mps.x, 0.95 * 20 * std::cos(10 * degree)) << piece_m;
            ASSERT_LT(hull_reach(chain, {0, -1, 0}), 0.02) << piece_m;
        }
        EXPECT_GT(chain.now().position_m.x, 22);
        EXPECT_LT(distance(chain.now().position_m, whole.now().position_m), 0.02) << piece_m;
    }
}

class Walls : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Every, Walls, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Walls, NothingPassesAThinWall) {
    for (int offset = 0; offset < 100; ++offset) {
        Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 100});
        rig.rate_hz = 30;
        const double wall_x_m = 5 + offset / 30.0;
        rig.world.add_wall(wall_at_x(wall_x_m)).value();
        for (int step = 0; step < (offset % 25 == 0 ? 900 : 15); ++step) {
            rig.step({.throttle = 1});
            ASSERT_LT(hull_reach(rig, {1, 0, 0}), wall_x_m + 0.02) << offset << " " << step;
        }
    }
}

TEST_P(Walls, RandomDrivingNeverLeavesAPen) {
    Dice dice(1);
    for (const int sides : {3, 4, 7, 300}) {
        World world = level_world();
        add_ring(world, 40, sides, dice.between(0, 1), dice.between(0, 1));
        std::vector<VehicleId> ids;
        while (ids.size() < 12) {
            ids.push_back(*world.spawn(random_car(dice), {.model = GetParam(),
                                                          .heading_rad = dice.between(-pi, pi),
                                                          .speed_mps = dice.scale(5, 150)}));
        }
        for (int step = 0; step < 400; ++step) {
            world.set_controls(ids[static_cast<std::size_t>(dice.below(12))], random_controls(dice)).value();
            world.step(1.0f / 30).value();
            for (const VehicleId id : ids) {
                const Point3 at_m = world.motion(id)->position_m;
                ASSERT_LT(std::hypot(at_m.x, at_m.y), 40) << sides << " " << id.index << " " << step;
            }
        }
    }
}

TEST_P(Walls, AWallThatIsNotTouchedChangesNoBit) {
    const Spawn spawn{.model = GetParam(), .speed_mps = 60};
    Rig open(reference_car(), spawn);
    Rig narrow(reference_car(), spawn);
    narrow.world.add_wall({{-10, 0.91}, {500, 0.91}, 1, 1}).value();
    for (double x_m = 5; x_m < 100; x_m += 1.3)
        narrow.world.add_wall({{x_m, -0.91}, {x_m, -9}, 1, 1}).value();
    for (Rig* rig : {&open, &narrow}) rig->drive({.throttle = 0.2f}, 1.5);
    EXPECT_EQ(narrow.world.hash(), open.world.hash());
}

TEST_P(Walls, FarSceneryComingAndGoingChangesNoBitOfACrash) {
    Dice dice(2);
    const Spawn spawn{.model = GetParam(), .heading_rad = 0.3f, .speed_mps = 45};
    Rig calm(reference_car(), spawn, sloped_world(0.1f));
    Rig busy(reference_car(), spawn, sloped_world(0.1f));
    for (Rig* rig : {&calm, &busy}) {
        add_ring(rig->world, 30, 9, 0.8f, 0.6f);
        rig->world.set_playfield(Playfield{{-25, -40}, {40, 40}}).value();
    }
    for (int step = 0; step < 600; ++step) {
        // Each change makes every vehicle look around afresh.
        busy.world.add_wall(wall_at_x(100 + step)).value();
        const Controls controls = random_controls(dice);
        for (Rig* rig : {&calm, &busy}) rig->step(controls);
        ASSERT_EQ(busy.world.hash(), calm.world.hash()) << step;
    }
}

TEST_P(Walls, AWallAddedThroughASleeperEasesItOut) {
    Rig rig(reference_car(), {.model = GetParam()}, World());
    const VehicleId far = *rig.world.spawn(reference_car(), {.model = GetParam(), .position_m = {0, 50}});
    rig.drive({.brake = 1}, 2);
    ASSERT_TRUE(rig.now().asleep);
    rig.world.add_wall({{-10, 0.5}, {10, 0.5}}).value();
    for (int step = 0; step < 120; ++step) {
        rig.step({.brake = 1});
        ASSERT_LT(rig.speed(), 0.01);
        ASSERT_TRUE(rig.world.telemetry(far)->asleep);
    }
    EXPECT_NEAR(hull_reach(rig, {0, 1, 0}), 0.5, 0.002);
    EXPECT_TRUE(rig.now().asleep);
}

TEST(Wall, ABounceLeavesFromTheWallAtTheRestitutionTimesTheSpeed) {
    for (const float restitution : {0.0f, 0.3f, 1.0f}) {
        for (const float speed : {2.0f, -30.0f, 100.0f}) {
            const double side = speed > 0 ? 1 : -1;
            Rig rig = sliding_brick({}, 0, {speed, 0});
            rig.world.add_wall(wall_at_x(side * 4.01, 0, restitution)).value();
            double farthest = 0;
            for (int step = 0; step < 90; ++step) {
                rig.step({});
                farthest = std::max(farthest, hull_reach(rig, {side, 0, 0}));
            }
            EXPECT_NEAR(farthest, 4.01, 1e-4);
            EXPECT_NEAR(rig.now().velocity_mps.x, -restitution * speed, 1e-3);
            EXPECT_NEAR(rig.now().yaw_rate_radps, 0, 1e-4);
        }
    }
}

TEST(Wall, FrictionSlowsASlideAsCoulombSays) {
    Rig rig = sliding_brick({0, ref::half_width}, 0, {10, 0}, *World::create({.gravity_mps2 = {0, -5, 0}}));
    rig.world.add_wall({{-10, 0}, {100, 0}, 0.4f}).value();
    rig.drive({}, 2);
    EXPECT_THAT(rig.speed(), within_percent(0.1, 10 - 0.4 * 5 * 2));
    rig.drive({}, 4);
    EXPECT_TRUE(rig.now().asleep);
    EXPECT_THAT(rig.now().position_m.x, within_percent(1, 10 * 10 / (2 * 0.4 * 5)));
}

TEST(Wall, AWallShorterThanTheFaceOrSeenEndOnStopsACar) {
    for (const Model model : {Model::brick, Model::planar, Model::full}) {
        for (const Wall& wall : {Wall{{6, -0.2}, {6, 0.2}}, Wall{{6, 0}, {30, 0}}}) {
            Rig rig(reference_car(), {.model = model, .speed_mps = 100});
            rig.world.add_wall(wall).value();
            for (int step = 0; step < 20; ++step) {
                rig.step({});
                ASSERT_LT(hull_reach(rig, {1, 0, 0}), 6.02) << model_name(model) << " " << step;
            }
        }
    }
}

TEST(Wall, AnEndThatStrikesOffCenterSpinsTheBodyAsAnImpulseThereWould) {
    constexpr double lever = 0.5;
    Rig rig = sliding_brick({}, 0, {10, 0});
    rig.world.add_wall({{2.1, lever}, {9, lever}, 0, 1}).value();
    rig.step({});
    const double impulse = 2 * 10 / (1 / ref::mass + lever * lever / ref::yaw_inertia);
    EXPECT_THAT(rig.now().velocity_mps.x, within_percent(0.1, 10 - impulse / ref::mass));
    EXPECT_THAT(rig.now().yaw_rate_radps, within_percent(0.1, impulse * lever / ref::yaw_inertia));
}

/// How far the hull of a flat reference car would have to move to be clear of a wall.
double overlap(const Rig& rig, const Wall& wall) {
    const double yaw = rig.now().angles.yaw_rad;
    const double slant = std::atan2(wall.to_m.y - wall.from_m.y, wall.to_m.x - wall.from_m.x);
    double least = 1e9;
    for (const double angle : {yaw, yaw + pi / 2, slant + pi / 2}) {
        for (const double side : {1, -1}) {
            const Point3 to{side * std::cos(angle), side * std::sin(angle), 0};
            const auto along = [&](Point2 at) { return at.x * to.x + at.y * to.y; };
            least = std::min(least, hull_reach(rig, to) - std::min(along(wall.from_m), along(wall.to_m)));
        }
    }
    return least;
}

TEST(Wall, NoHitOnAnEndOrASideDigsInOrAddsEnergy) {
    Dice dice(3);
    int hits = 0;
    for (int run = 0; run < 400; ++run) {
        const float speed = dice.scale(3, 30);
        Rig rig = sliding_brick({-2.3 - dice.between(0, 1), dice.between(-2, 2)}, dice.between(-pi, pi),
                                {speed, 0});
        const Vec2 toward = direction_of(dice.between(-pi / 2, pi / 2));
        const float length_m = dice.scale(0.05f, 10);
        const Wall wall{{0, 0},
                        {toward.x * length_m, toward.y * length_m},
                        dice.chance(0.5f) ? 0 : dice.between(0, 2),
                        dice.chance(0.5f) ? 0 : dice.between(0, 1)};
        rig.world.add_wall(wall).value();
        for (int step = 0; step < 40; ++step) {
            const double before = kinetic_energy(rig);
            rig.step({});
            ASSERT_LT(kinetic_energy(rig), before * (1 + 1e-5) + 1e-6) << run;
            // About one hit in 200 overlaps by more than 2 cm: a hard spin bends the path of an end.
            ASSERT_LT(overlap(rig, wall), speed < 10 ? 0.02 : 0.1) << run << " " << step;
        }
        hits += rig.now().velocity_mps.x < speed ? 1 : 0;
    }
    EXPECT_GT(hits, 200);
}

TEST(Wall, ABodyWedgedInAFunnelComesToRest) {
    Rig rig = sliding_brick({}, 0.05f, {20, 0}, *World::create({.gravity_mps2 = {5, 0, 0}}));
    for (const double side : {1, -1}) rig.world.add_wall({{0, 3 * side}, {15, 0}, 0.2f}).value();
    rig.drive({}, 5);
    EXPECT_TRUE(rig.now().asleep);
    EXPECT_NEAR(rig.now().position_m.x + ref::half_length, 15 * (1 - ref::half_width / 3), 0.2);
}

TEST(Wall, RemovingOneWakesWhatRestedOnItAndASnapshotBringsItBack) {
    Rig rig = sliding_brick({}, 0, {}, *World::create({.gravity_mps2 = {5, 0, 0}}));
    const WallId wall = *rig.world.add_wall(wall_at_x(3));
    rig.drive({}, 2);
    ASSERT_TRUE(rig.now().asleep);
    Snapshot snapshot;
    rig.world.save(snapshot);

    rig.world.remove_wall(wall).value();
    EXPECT_EQ(rig.world.remove_wall(wall).error().code, ErrorCode::stale_id);
    rig.drive({}, 1);
    EXPECT_THAT(rig.speed(), within_percent(0.1, 5));

    rig.world.restore(snapshot).value();
    rig.world.set_velocity(rig.id, {9, 0, 0}).value();
    rig.drive({}, 1);
    EXPECT_NEAR(rig.now().position_m.x, 1, 1e-3);
    EXPECT_TRUE(rig.world.remove_wall(wall));
}

TEST(Wall, StopsACarAsWellFarFromTheOrigin) {
    Rig rig = sliding_brick({9e6, -9e6}, 0, {50, 0});
    rig.world.add_wall({{9e6 + 10, -1e7}, {9e6 + 10, 1e7}}).value();
    rig.drive({}, 1);
    EXPECT_NEAR(rig.now().position_m.x, 9e6 + 8, 1e-3);
}

TEST(Wall, BadOnesAreRefusedWithTheCause) {
    World world;
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_THAT(message_of(world.add_wall({{1, 2}, {1, 2}})), HasSubstr("starts and ends at (1, 2)"));
    EXPECT_THAT(message_of(world.add_wall({{0, nan}, {1, 2}})), HasSubstr("from_m.y is NaN"));
    EXPECT_THAT(message_of(world.add_wall({{0, 0}, {1e8, 2}})), HasSubstr("to_m.x is 1e+08"));
    EXPECT_THAT(message_of(world.add_wall(wall_at_x(0, -1))), HasSubstr("friction is -1"));
    EXPECT_THAT(message_of(world.add_wall(wall_at_x(0, 0, 2))), HasSubstr("restitution is 2"));
    world.add_wall(wall_at_x(0)).value();
    EXPECT_THAT(message_of(world.remove_wall({})), HasSubstr("not in this world"));
}

}  // namespace
}  // namespace camber::test
