// Walls, crashes, and what a game may do to a vehicle's body, in any engine.

#include <array>

#include "stage.h"
#include "support/expect.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

constexpr double half_length_m = 2;

std::size_t add_wall_at_x(Stage& stage, double x_m) {
    return stage.add_wall(std::array{Point2{x_m, -20}, Point2{x_m, 20}});
}

/// Along the x axis, of pieces a meter long.
void add_long_wall(Stage& stage) {
    std::vector<Point2> points_m;
    for (int x_m = -5; x_m <= 80; ++x_m) points_m.push_back({static_cast<double>(x_m), 0});
    stage.add_wall(points_m);
}

class AtWalls : public testing::TestWithParam<Model> {
protected:
    std::unique_ptr<Stage> stage = make_stage({.sleep = true});
};
INSTANTIATE_TEST_SUITE_P(Hosted, AtWalls, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(AtWalls, ACarPushingAWallStandsStillAndStoresNothingUp) {
    const VehicleId id = *stage->world.spawn(bare_car(), {.model = GetParam()});
    const std::size_t wall = add_wall_at_x(*stage, half_length_m + 0.03);
    stage->drive(id, {.throttle = 2 * 300 / ref::motor_torque}, 5);
    EXPECT_LT(stage->speed(id), 0.01);
    EXPECT_LT(std::abs(stage->world.wheels(id)->back().spin_radps * ref::radius), 0.01);
    stage->remove(wall);
    stage->run(1);
    EXPECT_THAT(stage->speed(id), within_percent(5, 2 * 300 / ref::radius / ref::rolling_mass));
}

TEST_P(AtWalls, GrazingAChainOfPiecesKeepsTheSpeed) {
    add_long_wall(*stage);
    const VehicleId id = *stage->world.spawn(
        bare_car(),
        {.model = GetParam(), .position_m = {0, 1.4}, .heading_rad = -10 * degree, .speed_mps = 20});
    while (stage->now(id).position_m.x < 22) {
        stage->step();
        ASSERT_GT(stage->now(id).velocity_mps.x, 0.95 * 20 * std::cos(10 * degree));
    }
    EXPECT_GT(stage->now(id).position_m.y, 0.85);
}

TEST_P(AtWalls, NothingPassesAThinWall) {
    for (int offset = 0; offset < 100; offset += 3) {
        stage = make_stage();
        stage->rate_hz = 30;
        const VehicleId id = *stage->world.spawn(bare_car(), {.model = GetParam(), .speed_mps = 100});
        const double wall_x_m = 5 + offset / 30.0;
        add_wall_at_x(*stage, wall_x_m);
        stage->drive(id, {.throttle = 1}, offset == 0 ? 30 : 0.5);
        ASSERT_LT(stage->now(id).position_m.x + half_length_m, wall_x_m + 0.025) << offset;
    }
}

TEST_P(AtWalls, TwoCarsHeadOnKeepTheirMomentumAndTheirSides) {
    const VehicleId east =
        *stage->world.spawn(bare_car(), {.model = GetParam(), .position_m = {-10, 0}, .speed_mps = 50});
    const VehicleId west = *stage->world.spawn(
        bare_car(), {.model = GetParam(), .position_m = {10, 0}, .heading_rad = pi, .speed_mps = 50});
    stage->run(0.5);
    EXPECT_LT(stage->now(east).position_m.x + 2 * half_length_m, stage->now(west).position_m.x + 0.05);
    EXPECT_NEAR(stage->now(east).velocity_mps.x + stage->now(west).velocity_mps.x, 0, 0.5);
    EXPECT_NEAR(stage->now(east).angles.yaw_rad, 0, stage->crash_spin_rad);
}

TEST(Hosted, AnArcadeCarSlidesAlongAWall) {
    const auto pressed_along = [](World& world, auto step) {
        const VehicleId id = *world.spawn(
            bare_car(),
            {.model = Model::arcade, .position_m = {0, 2.2}, .heading_rad = -30 * degree, .speed_mps = 8});
        world.set_controls(id, {.throttle = 1, .steer = -0.1f}).value();
        for (int i = 0; i < 180; ++i) step();
        return *world.telemetry(id);
    };
    const auto stage = make_stage();
    add_long_wall(*stage);
    const Telemetry hosted = pressed_along(stage->world, [&] { stage->step(); });
    World world = level_world();
    world.add_wall({{-5, 0}, {80, 0}}).value();
    const Telemetry built_in = pressed_along(world, [&] { world.step(1.0f / 60); });

    EXPECT_GT(hosted.velocity_mps.x, 8);
    EXPECT_NEAR(hosted.position_m.y, 1, 0.3);
    EXPECT_THAT(hosted.position_m.x, within_percent(10, built_in.position_m.x));
}

TEST(Hosted, ACarWithNoTiresIsShovedAsideByAHeavierOne) {
    for (const Model model : {Model::arcade, Model::kinematic, Model::bicycle}) {
        const auto stage = make_stage({.sleep = true});
        const VehicleId light =
            *stage->world.spawn(Car{.mass_kg = 800}, {.model = model, .heading_rad = pi / 2});
        stage->run(2);
        const VehicleId heavy = *stage->world.spawn(
            Car{.mass_kg = 4000}, {.model = Model::arcade, .position_m = {-6, 0}, .speed_mps = 12});
        stage->drive(heavy, {.throttle = 1}, 1.5);
        EXPECT_GT(stage->now(light).position_m.x, 4) << model_name(model);
        EXPECT_GT(stage->now(heavy).position_m.x, 0) << model_name(model);
    }
}

TEST(Hosted, ACarScattersCrates) {
    const auto stage = make_stage();
    const std::size_t crate = stage->add({.center_m = {5, 0, 0.5}, .mass_kg = 20});
    const VehicleId id = *stage->world.spawn(bare_car(), {.speed_mps = 10});
    stage->run(0.4);
    EXPECT_GT(stage->motion(crate).velocity_mps.x, 8);
    EXPECT_THAT(stage->speed(id), within_percent(1, 10 * ref::rolling_mass / (ref::rolling_mass + 20)));
}

TEST(Hosted, PushesByHandReachTheBody) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(bare_car(), {.model = Model::brick});
    stage->world.apply_impulse(id, {.impulse_ns = {2400, 0, 0}}).value();
    stage->world.apply_force(id, {.force_n = {0, 1200 * 60, 0}}).value();
    stage->run(0.5);
    EXPECT_NEAR(stage->now(id).velocity_mps.x, 2, 0.001);
    EXPECT_NEAR(stage->now(id).velocity_mps.y, 1, 0.001);
    stage->world.set_velocity(id, {}).value();
    stage->run(0.5);
    EXPECT_LT(stage->speed(id), 0.001);
}

TEST(Hosted, BodiesComeAndGoWithTheirVehicles) {
    const auto stage = make_stage();
    const int bare = stage->body_count();
    const VehicleId id = *stage->world.spawn(bare_car());
    const VehicleId twin = *stage->world.clone(id);
    EXPECT_EQ(stage->body_count(), bare + 2);
    stage->world.remove(std::array{id, twin, id}).value();
    EXPECT_EQ(stage->body_count(), bare);
    stage->step();
}

TEST(Hosted, AVehicleWhoseBodyIsSpoiledIsRemovedAndReported) {
    for (const BodyFault fault : {BodyFault::destroyed, BodyFault::not_dynamic, BodyFault::no_mass}) {
        const auto stage = make_stage();
        const VehicleId id = *stage->world.spawn(bare_car(), {.speed_mps = 5, .tag = 42});
        const VehicleId other = *stage->world.spawn(bare_car(), {.position_m = {0, 10}, .speed_mps = 5});
        stage->step();
        stage->spoil(id, fault);
        // It may take the place in memory of the one that was destroyed.
        const std::size_t newcomer = stage->add({.center_m = {0, -10, 0.5}, .mass_kg = 1200});
        const int bodies = stage->body_count();
        stage->world.teleport(id, {.position_m = {50, 0}}).value();
        stage->world.add_load(id, {.mass_kg = 10}).value();
        stage->step();

        ASSERT_EQ(stage->world.events().losses.size(), 1);
        const LossEvent loss = stage->world.events().losses[0];
        EXPECT_TRUE(loss.vehicle == id && loss.tag == 42 && loss.fault == fault);
        EXPECT_EQ(stage->world.set_controls(id, {}).error().code, ErrorCode::stale_id);
        EXPECT_EQ(stage->body_count(), bodies);
        stage->run(0.5);
        EXPECT_TRUE(stage->world.events().losses.empty());
        EXPECT_NEAR(stage->speed(other), 5, 0.01);
        EXPECT_NEAR(stage->motion(newcomer).position_m.x, 0, 0.001);
    }
}

TEST(Hosted, ABodyKeepsItsCarsMass) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(bare_car());
    stage->double_mass(id);
    stage->drive(id, {.throttle = 2 * 300 / ref::motor_torque}, 1);
    EXPECT_THAT(stage->speed(id), within_percent(1, 2 * 300 / ref::radius / ref::rolling_mass));
}

TEST(Hosted, AnAdoptedBodyDrivesOnAndOutlastsItsVehicle) {
    const auto stage = make_stage();
    const std::size_t box = stage->add({.center_m = {7, 3, 0.5}, .size_m = {4, 1.8f, 0.4f}, .mass_kg = 5});
    stage->set_velocity(box, {10, 0, 0});
    const VehicleId id = *stage->adopt(box, bare_car(), {});
    stage->drive(id, {.throttle = 2 * 300 / ref::motor_torque}, 1);
    EXPECT_THAT(stage->motion(box).velocity_mps.x,
                within_percent(0.5, 10 + 2 * 300 / ref::radius / ref::rolling_mass));

    EXPECT_THAT(message_of(stage->adopt(box, bare_car(), {})), HasSubstr("belongs to a vehicle already"));
    EXPECT_THAT(message_of(stage->adopt(stage->add({.center_m = {0, 50, 0}}), bare_car(), {})),
                HasSubstr("must be dynamic"));
    const int bodies = stage->body_count();
    stage->world.remove(id).value();
    EXPECT_EQ(stage->body_count(), bodies);
    EXPECT_THAT(message_of(stage->adopt(box, Car{.mass_kg = -1}, {})), HasSubstr("mass_kg"));
    EXPECT_TRUE(stage->world.spawn(bare_car(), {.position_m = {0, -50}}));
    EXPECT_EQ(stage->body_count(), bodies + 1);
}

TEST(Hosted, ASnapshotPutsTheBodiesBack) {
    const auto stage = make_stage();
    World& world = stage->world;
    const VehicleId id = *world.spawn(geared_car(600), {.speed_mps = 15});
    const VehicleId leaver = *world.spawn(bare_car(), {.model = Model::arcade, .position_m = {0, -60}});
    stage->drive(id, {.throttle = 1, .steer = 0.2f}, 1);
    Snapshot snapshot;
    world.save(snapshot);
    const int bodies = stage->body_count();
    stage->run(2);
    const Point3 first_m = stage->now(id).position_m;

    world.add_load(id, {.mass_kg = 500, .position_m = {1, 0, 0}}).value();
    world.remove(leaver).value();
    for (const double y_m : {-70, -80}) world.spawn(bare_car(), {.position_m = {0, y_m}}).value();
    world.restore(snapshot).value();
    EXPECT_EQ(stage->body_count(), bodies);
    stage->run(2);
    EXPECT_LT(distance(stage->now(id).position_m, first_m), 0.005);
    EXPECT_NEAR(stage->origin_m(leaver).y, -60, 0.001);
}

}  // namespace
}  // namespace camber::test
