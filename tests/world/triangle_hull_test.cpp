#include "support/dice.h"
#include "support/expect.h"
#include "support/hull.h"
#include "support/levels.h"

namespace camber::test {
namespace {

constexpr std::uint16_t slick = 1;
constexpr std::uint64_t slick_tag = 7;

/// Level road, with a second surface to build frictionless things of.
Mesh yard() {
    Mesh mesh = road({{-400, 0}, {400, 0}});
    mesh.surfaces = {default_road, {.friction = 0, .tag = slick_tag}};
    return mesh;
}

void add_wall(Mesh& mesh, Point2 a, Point2 b, double low_m = 0, double high_m = 3) {
    add_quad(mesh, {{{a.x, a.y, low_m}, {b.x, b.y, low_m}, {b.x, b.y, high_m}, {a.x, a.y, high_m}}}, slick);
}

void add_building(Mesh& mesh, const std::vector<Point2>& outline) {
    for (std::size_t i = 0; i < outline.size(); ++i)
        add_wall(mesh, outline[i], outline[(i + 1) % outline.size()]);
}

Heightfield level_field(double cell_m) {
    return field_of(160, cell_m, [](double, double) { return 0; });
}

class TriangleHull : public testing::TestWithParam<Model> {
protected:
    static Rig dropped(const Ground& ground, const Motion& motion) {
        Rig rig(reference_car(), {.model = GetParam()}, *World::create({.ground = ground}));
        rig.world.set_motion(rig.id, motion).value();
        return rig;
    }

    static void fall(Rig& rig, double seconds) { fall_on_level_ground(rig, seconds, 0.02); }
};

INSTANTIATE_TEST_SUITE_P(Solid, TriangleHull, testing::Values(Model::full, Model::raycast),
                         testing::PrintToStringParamName());

TEST_P(TriangleHull, ADropOfThreeMetersEndsAsleepOnTheWheelsTheRoofOrASide) {
    const std::array<std::pair<Angles, double>, 3> landings{
        {{{}, ref::height},
         {{.roll_rad = pi - 0.1f, .pitch_rad = 0.15f, .yaw_rad = 1}, ref::roof_above_center},
         {{.roll_rad = pi / 2, .pitch_rad = 0.05f, .yaw_rad = 2}, ref::half_width}}};
    for (const double cell_m : {0.7, 5.0}) {
        for (const Ground& ground : both_kinds(level_field(cell_m))) {
            for (const auto& [angles, rest_m] : landings) {
                SCOPED_TRACE(testing::Message() << cell_m << " " << rest_m);
                Rig rig = dropped(ground, {{0, 0, 3.5}, to_quat(angles)});
                fall(rig, 8);
                EXPECT_NEAR(rig.now().position_m.z, rest_m, 0.005);
                EXPECT_TRUE(rig.now().asleep);
            }
        }
    }
}

TEST_P(TriangleHull, AnyTumbleComesToRestAboveTheGround) {
    Dice dice(1);
    const auto any = [&](float most) { return dice.between(-most, most); };
    const Ground ground = *Ground::mesh(mesh_of(level_field(2)));
    for (int run = 0; run < 15; ++run) {
        SCOPED_TRACE(run);
        Rig rig = dropped(ground, {{0, 0, 4},
                                   to_quat({any(pi), any(pi), any(pi)}),
                                   {any(15), any(15), any(15)},
                                   {any(8), any(8), any(8)}});
        fall(rig, 15);
        EXPECT_TRUE(rig.now().asleep);
    }
}

TEST_P(TriangleHull, NoFallGoesThroughAThinFloor) {
    const Ground ground = *Ground::mesh(mesh_of(level_field(1)));
    for (int offset = 0; offset < 20; ++offset) {
        Rig rig = dropped(ground, {{0, 0, 5 + offset / 6.0}, to_quat({.roll_rad = pi}), {0, 0, -100}});
        rig.rate_hz = 30;
        fall(rig, 0.5);
        EXPECT_NEAR(rig.now().position_m.z, ref::roof_above_center, 0.005);
    }
}

TEST_P(TriangleHull, ARoofSlidesOverSeamsAgainstFrictionAlone) {
    Heightfield field = level_field(0.5);
    field.surfaces = {{.friction = 0.5f}};
    Rig rig =
        dropped(*Ground::heightfield(field),
                {{0, 0, ref::roof_above_center}, to_quat({.roll_rad = pi, .yaw_rad = 0.6f}), {6, 8, 0}});
    rig.drive({}, 2);
    constexpr double bodywork_friction = 0.6;
    EXPECT_THAT(rig.speed(), within_percent(1, 10 - 2 * 0.5 * bodywork_friction * ref::g));
}

TEST_P(TriangleHull, ACarPutIntoTheGroundRisesWithoutBeingThrown) {
    Rig rig = dropped(*Ground::heightfield(level_field(1)), {{0, 0, 0.1}, to_quat({.roll_rad = pi})});
    for (int step = 0; step < 120; ++step) {
        rig.step({});
        ASSERT_LT(rig.now().position_m.z, ref::roof_above_center + 1e-3);
    }
    EXPECT_LT(distance(rig.now().position_m, {0, 0, ref::roof_above_center}), 0.005);
    EXPECT_TRUE(rig.now().asleep);
}

TEST_P(TriangleHull, ABellyRestsOnRidgesBetweenTheWheels) {
    Mesh mesh = yard();
    for (const double x_m : {-0.5, 0.5}) add_road(mesh, {{x_m - 0.2, 0}, {x_m, 1}, {x_m + 0.2, 0}});
    Rig rig = dropped(*Ground::mesh(mesh), {{0, 0, 2}, to_quat({.yaw_rad = 0.1f})});
    rig.drive({.brake = 1}, 5);
    EXPECT_NEAR(hull_reach(rig, {0, 0, -1}), -1, 0.005);
    EXPECT_LT(rig.speed(), 0.001);
}

TEST_P(TriangleHull, ARoofRidesAPlatform) {
    Rig rig = dropped({}, {{0, 0, 2.1 + ref::roof_above_center}, to_quat({.roll_rad = pi})});
    rig.world.add_platform({.pose = {{0, 0, 2}}, .velocity_mps = {2, 0, 1}}).value();
    rig.drive({}, 3);
    EXPECT_NEAR(rig.now().velocity_mps.x, 2, 0.01);
    EXPECT_NEAR(rig.now().position_m.z, 5.1 + ref::roof_above_center, 0.005);
}

class MeshWalls : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Every, MeshWalls, testing::ValuesIn(all_models()),
                         testing::PrintToStringParamName());

TEST_P(MeshWalls, NothingPassesAThinWall) {
    for (int offset = 0; offset < 100; ++offset) {
        const double wall_x_m = 5 + offset / 30.0;
        Mesh mesh = yard();
        add_wall(mesh, {wall_x_m, -100}, {wall_x_m, 100});
        Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 100}, world_on(mesh));
        rig.rate_hz = 30;
        for (int step = 0; step < (offset % 50 == 0 ? 900 : 10); ++step) {
            rig.step({.throttle = 1});
            ASSERT_LT(hull_reach(rig, {1, 0, 0}), wall_x_m + 0.02) << offset << " " << step;
        }
    }
}

TEST_P(MeshWalls, APoleOrTheCornerOfABuildingStopsACarAndIsReported) {
    for (const double size_m : {0.02, 10.0}) {
        Mesh mesh = yard();
        add_building(mesh, {{9, 0}, {9 + size_m, size_m}, {9 + size_m, -size_m}});
        Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 40}, world_on(mesh));
        std::vector<ContactEvent> blows;
        for (int step = 0; step < 30; ++step) {
            rig.step({.throttle = 40 / max_speed_mps});  // A kinematic car goes as fast as it is asked.
            std::ranges::copy(rig.world.events().contacts, std::back_inserter(blows));
            ASSERT_LT(rig.now().position_m.x, 9 - ref::half_length + 0.05) << size_m;
        }
        ASSERT_FALSE(blows.empty());
        EXPECT_EQ(blows[0].other, Obstacle::ground);
        EXPECT_EQ(blows[0].other_tag, slick_tag);
        EXPECT_THAT(blows[0].impulse_ns, within_percent(5, ref::mass * 40));
    }
}

TEST_P(MeshWalls, WhatIsNotTouchedChangesNoBit) {
    Mesh tunnel = yard();
    add_wall(tunnel, {10, 0.93}, {60, 0.93});
    add_building(tunnel, {{30, -0.93}, {31, -2}, {29, -2}});
    add_wall(tunnel, {40, -5}, {40, 5}, 1.4, 3);
    const Spawn spawn{.model = GetParam(), .speed_mps = 60};
    Rig open(reference_car(), spawn, world_on(yard()));
    Rig narrow(reference_car(), spawn, world_on(tunnel));
    for (Rig* rig : {&open, &narrow}) rig->drive({}, 1.5);
    EXPECT_EQ(narrow.now().position_m, open.now().position_m);
}

TEST_P(MeshWalls, APlatformShovesACarAside) {
    Rig rig(reference_car(), {.model = GetParam()}, World());
    rig.world.add_platform({.pose = {{0, -40, 1}}, .size_m = {20, 2, 2}, .velocity_mps = {0, 10, 0}}).value();
    for (int step = 1; step <= 300; ++step) {
        rig.step({});
        ASSERT_LT(hull_reach(rig, {0, -1, 0}), 39.02 - step / 6.0) << step;
    }
}

// Setting a vehicle's state drops all that it has learned of its surroundings.
TEST_P(MeshWalls, NoResultDependsOnWhatIsRememberedOfTheGround) {
    Dice dice(2);
    const Ground hills = *Ground::heightfield(field_of(200, 2, [&](double x, double y) {
        return 2 * std::sin(x / 9) * std::cos(y / 7) + (dice.chance(0.01f) ? 5 : dice.between(0, 0.1f));
    }));
    for (int run = 0; run < 5; ++run) {
        const Spawn spawn{.model = GetParam(), .heading_rad = dice.between(-pi, pi), .speed_mps = 20};
        Rig kept(reference_car(), spawn, world_on(hills));
        Rig dropped(reference_car(), spawn, world_on(hills));
        const Controls controls{.throttle = 0.3f, .steer = dice.between(-0.1f, 0.1f)};
        for (int step = 0; step < 300; ++step) {
            dropped.world.set_state(dropped.id, *dropped.world.state(dropped.id)).value();
            for (Rig* rig : {&kept, &dropped}) rig->step(controls);
            ASSERT_EQ(kept.now().position_m, dropped.now().position_m) << run << " " << step;
        }
    }
}

TEST(MeshWalls2D, ARampLeadsOverTheWallThatHoldsItUp) {
    Mesh mesh = yard();
    add_road(mesh, {{10, 0}, {20, 3}, {90, 3}});
    add_wall(mesh, {20, -100}, {20, 100});
    Rig rig = sliding_brick({}, 0, {20, 0}, world_on(mesh));
    rig.drive({}, 2);
    EXPECT_GT(rig.now().position_m.x, 30);
    EXPECT_NEAR(rig.now().position_m.z, 3 + ref::height, 0.001);
}

TEST(MeshWalls2D, ACarStaysOnARoofUntilItsWholeHullIsOff) {
    Mesh mesh = yard();
    add_road(mesh, {{-20, 3}, {0, 3}});
    add_wall(mesh, {0, -100}, {0, 100});
    Rig rig = sliding_brick({-3, 0}, 0, {2, 0}, world_on(mesh));
    for (int step = 0; step < 240; ++step) {
        rig.step({});
        const auto [x_m, y_m, z_m] = rig.now().position_m;
        if (std::abs(x_m - ref::half_length) < 0.05) continue;
        ASSERT_NEAR(z_m, ref::height + (x_m < ref::half_length ? 3 : 0), 0.01) << x_m;
    }
    EXPECT_NEAR(rig.now().position_m.x, 5, 1e-3);

    Rig timid = sliding_brick({-3, 0}, 0, {2, 0}, world_on(mesh));
    timid.drive({}, 2);
    timid.world.set_velocity(timid.id, {-2, 0, 0}).value();
    timid.drive({}, 2);
    EXPECT_LT(distance(timid.now().position_m, {-3, 0, 3 + ref::height}), 1e-3);
}

TEST(MeshWalls2D, AFastCarStopsAtTheFootOfACliff) {
    for (const Ground& ground :
         both_kinds(field_of(80, 0.5, [](double x, double) { return x > 0.1 ? 5 : 0; }))) {
        for (int offset = 0; offset < 20; ++offset) {
            Rig rig = sliding_brick({-10 - offset / 4.0, 0}, 0, {150, 0}, world_on(ground));
            rig.rate_hz = 30;
            for (int step = 0; step < 6; ++step) {
                rig.step({});
                ASSERT_NEAR(rig.now().position_m.z, ref::height, 1e-3) << offset;
                ASSERT_LT(rig.now().position_m.x, 0) << offset;
            }
        }
    }
}

class TiresAtMeshWalls : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Slipping, TiresAtMeshWalls, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(TiresAtMeshWalls, GrazingPiecesIsLikeGrazingOneWall) {
    const Spawn spawn{
        .model = GetParam(), .position_m = {0, 1.4}, .heading_rad = -10 * degree, .speed_mps = 20};
    Mesh whole = yard();
    add_wall(whole, {-5, 0}, {45, 0});
    Mesh welded = yard();
    Mesh overlapping = yard();
    Mesh terrace = yard();
    for (int piece = -5; piece < 45; ++piece) {
        const double x_m = piece;
        add_wall(welded, {x_m, 0}, {x_m + 1, 0});
        add_wall(overlapping, {x_m, 0}, {x_m + 1.1, 0});
        add_building(terrace, {{x_m, 0}, {x_m + 1, 0}, {x_m + 1, -3}, {x_m, -3}});
    }
    Rig smooth(reference_car(), spawn, world_on(whole));
    smooth.drive({}, 1.25);
    for (const Mesh* mesh : {&welded, &overlapping, &terrace}) {
        Rig rig(reference_car(), spawn, world_on(*mesh));
        for (int step = 0; step < 75; ++step) {
            rig.step({});
            ASSERT_GT(rig.now().velocity_mps.x, 0.95 * 20 * std::cos(10 * degree)) << mesh->triangles.size();
            ASSERT_LT(hull_reach(rig, {0, -1, 0}), 0.02);
        }
        EXPECT_LT(distance(rig.now().position_m, smooth.now().position_m), 0.05);
    }
}

}  // namespace
}  // namespace camber::test
