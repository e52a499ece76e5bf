#include "camber/level_of_detail.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <vector>

#include "camber/world.h"

namespace camber {
namespace {

constexpr float tick_s = 1.0f / 60;

struct Detail : testing::Test {
    VehicleId add(const Spawn& spawn) {
        const VehicleId id = world.spawn(Car{}, spawn).value();
        detail.enroll(world, id).value();
        return id;
    }

    std::vector<VehicleId> add_far_row(int count) {
        std::vector<VehicleId> ids;
        for (int i = 0; i < count; ++i) ids.push_back(add({.position_m = {1000, 10.0 * i}}));
        return ids;
    }

    void look_from(double x_m) { detail.update(world, std::array{Point2{x_m, 0}}).value(); }

    void run(int steps, double from_x_m) {
        for (int i = 0; i < steps; ++i) {
            world.step(tick_s);
            look_from(from_x_m);
        }
    }

    [[nodiscard]] Model model_of(VehicleId id) const { return world.telemetry(id)->model; }

    [[nodiscard]] auto count_of(Model model) const {
        return std::ranges::count(world.vehicles(), model, [&](VehicleId id) { return model_of(id); });
    }

    World world;
    LevelOfDetail detail;
};

TEST_F(Detail, TheNearestPointOfInterestDecides) {
    const VehicleId near_first = add({.model = Model::bicycle, .position_m = {50, 0}});
    const VehicleId between = add({.position_m = {0, 200}});
    const VehicleId far = add({.position_m = {500, 0}});
    const VehicleId near_second = add({.model = Model::planar, .position_m = {990, 0}});
    ASSERT_TRUE(detail.update(world, std::array{Point2{0, 0}, Point2{1000, 0}}).ok());
    EXPECT_EQ(model_of(near_first), Model::full);
    EXPECT_EQ(model_of(between), Model::planar);
    EXPECT_EQ(model_of(far), Model::bicycle);
    EXPECT_EQ(model_of(near_second), Model::full);

    ASSERT_TRUE(detail.update(world, {}).ok());
    EXPECT_EQ(count_of(Model::bicycle), 4);
}

TEST_F(Detail, AVehicleNearABoundaryKeepsItsModel) {
    const VehicleId id = add({});
    const std::vector<std::pair<double, Model>> walk{
        {99, Model::full},     {101, Model::planar},  {81, Model::planar},  {319, Model::planar},
        {321, Model::bicycle}, {301, Model::bicycle}, {299, Model::planar}, {79, Model::full}};
    for (const auto& [distance_m, model] : walk) {
        look_from(distance_m);
        EXPECT_EQ(model_of(id), model) << distance_m;
    }
}

TEST_F(Detail, ACarDrivesPastThroughEveryLevelWithoutAJolt) {
    const VehicleId id = add({.model = Model::bicycle, .position_m = {-400, 0}, .speed_mps = 25});
    world.set_controls(id, {.throttle = 0.3f});
    std::vector<Model> seen{Model::bicycle};
    while (world.motion(id)->position_m.x < 400 && world.time_s() < 60) {
        const float before_mps = world.telemetry(id)->forward_speed_mps;
        run(1, 0);
        ASSERT_NEAR(world.telemetry(id)->forward_speed_mps, before_mps,
                    0.3f * standard_gravity_mps2 * tick_s);
        if (model_of(id) != seen.back()) seen.push_back(model_of(id));
    }
    EXPECT_EQ(seen, (std::vector{Model::bicycle, Model::planar, Model::full, Model::planar, Model::bicycle}));
}

TEST_F(Detail, ACarInTheAirLandsBeforeItIsSimplified) {
    const VehicleId id = add({.z_m = 2});
    run(20, 1000);
    EXPECT_EQ(model_of(id), Model::full);
    run(200, 1000);
    EXPECT_EQ(model_of(id), Model::bicycle);
}

TEST_F(Detail, ASlideEndsBeforeItIsSimplified) {
    for (const Model model : {Model::full, Model::planar}) {
        const VehicleId id = add({.model = model, .filter = ghost});
        world.set_velocity(id, {0, 10, 0});
        run(30, 1000);
        EXPECT_EQ(model_of(id), model);
        run(200, 1000);
        EXPECT_EQ(model_of(id), Model::bicycle);
    }
}

TEST_F(Detail, ACarOnItsRoofStaysThere) {
    const VehicleId id = add({});
    world.set_motion(id, {.position_m = {0, 0, 1.2}, .orientation = to_quat({.roll_rad = pi})});
    run(200, 1000);
    EXPECT_EQ(model_of(id), Model::full);
}

TEST_F(Detail, OtherVehiclesAndOtherModelsAreLeftAlone) {
    const VehicleId stranger = world.spawn(Car{}).value();
    const VehicleId brick = add({.model = Model::brick});
    const VehicleId released = add({});
    detail.enroll(world, released).value();
    detail.release(released);
    look_from(1000);
    EXPECT_EQ(model_of(stranger), Model::full);
    EXPECT_EQ(model_of(brick), Model::brick);
    EXPECT_EQ(model_of(released), Model::full);
}

TEST_F(Detail, EachUpdateTakesItsShare) {
    detail = LevelOfDetail::create({.vehicles_per_update = 4}).value();
    add_far_row(10);
    for (const int simplified : {4, 8, 10}) {
        look_from(0);
        EXPECT_EQ(count_of(Model::bicycle), simplified);
    }
}

TEST_F(Detail, RemovedVehiclesAreDroppedAndTheirSuccessorsAreNotEnrolled) {
    const std::vector<VehicleId> ids = add_far_row(3);
    world.remove(ids).value();
    const VehicleId enrolled = add({.position_m = {1000, 0}});
    const VehicleId stranger = world.spawn(Car{}, {.position_m = {1000, 10}}).value();
    for (const VehicleId id : ids) detail.release(id);
    add_far_row(1);
    world.remove(add_far_row(5)).value();
    look_from(0);
    EXPECT_EQ(detail.vehicle_count(), 2);
    EXPECT_EQ(model_of(enrolled), Model::bicycle);
    EXPECT_EQ(model_of(stranger), Model::full);
}

TEST_F(Detail, NoVehicleMissesItsTurnWhenOthersAreReleased) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 50; ++trial) {
        world = World();
        detail = LevelOfDetail::create({.vehicles_per_update = 1}).value();
        std::vector<VehicleId> ids = add_far_row(12);
        std::ranges::shuffle(ids, random);
        for (int turn = 0; turn < 12; ++turn) {
            look_from(0);
            if (random() % 2 == 0 && !ids.empty()) {
                detail.release(ids.back());
                ids.pop_back();
            }
        }
        EXPECT_EQ(detail.vehicle_count(), ids.size());
        for (const VehicleId id : ids) EXPECT_EQ(model_of(id), Model::bicycle);
    }
}

TEST_F(Detail, ACopyRollsBackWithTheWorld) {
    detail = LevelOfDetail::create({.vehicles_per_update = 3}).value();
    for (int i = 0; i < 20; ++i) add({.position_m = {20.0 * i, 5.0 * i}, .speed_mps = 30});
    run(5, 0);
    Snapshot snapshot;
    world.save(snapshot);
    const LevelOfDetail saved = detail;
    run(90, 0);
    const std::uint64_t first_try = world.hash();

    world.restore(snapshot).value();
    detail = saved;
    run(90, 0);
    EXPECT_EQ(world.hash(), first_try);
}

TEST_F(Detail, BadInputIsRefused) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(LevelOfDetail::create({.full_within_m = nan}).ok());
    EXPECT_FALSE(LevelOfDetail::create({.full_within_m = 50, .planar_within_m = 40}).ok());
    EXPECT_FALSE(LevelOfDetail::create({.hysteresis_m = -1}).ok());
    EXPECT_FALSE(LevelOfDetail::create({.vehicles_per_update = 0}).ok());
    EXPECT_EQ(detail.enroll(world, {}).error().code, ErrorCode::stale_id);

    const VehicleId id = add({});
    EXPECT_FALSE(detail.update(world, std::array{Point2{nan, 0}}).ok());
    EXPECT_EQ(model_of(id), Model::full);
}

}  // namespace
}  // namespace camber
