// Vehicles against each other.

#include <algorithm>
#include <array>

#include "support/dice.h"
#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr double car_length = 4;

Car bouncy(float restitution, float friction = 0) {
    Car car = reference_car();
    car.body.restitution = restitution;
    car.body.friction = friction;
    return car;
}

void run(World& world, double seconds, float rate_hz = 60) {
    for (long steps = std::lround(seconds * rate_hz); steps > 0; --steps) world.step(1 / rate_hz).value();
}

Telemetry now(const World& world, VehicleId id) { return *world.telemetry(id); }

class Crash : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(Any, Crash, testing::Values(Model::full, Model::planar, Model::brick),
                         testing::PrintToStringParamName());

TEST_P(Crash, HeadOnThereIsNoCrossingNoSpinAndMomentumIsKept) {
    for (const float rate : {20.0f, 30.0f, 60.0f, 240.0f}) {
        for (int phase = 0; phase < 10; ++phase) {
            SCOPED_TRACE(testing::Message() << rate << " Hz, phase " << phase);
            World world = level_world();
            const double start = 10 + 0.17 * phase;
            const VehicleId a = *world.spawn(
                reference_car(), {.model = GetParam(), .position_m = {-start, 0}, .speed_mps = 50});
            const VehicleId b = *world.spawn(
                reference_car(),
                {.model = GetParam(), .position_m = {start, 0}, .heading_rad = pi, .speed_mps = 50});
            double nearest = 100;
            while (world.time_s() < 0.5) {
                world.step(1 / rate).value();
                nearest = std::min(nearest, now(world, b).position_m.x - now(world, a).position_m.x);
                ASSERT_NEAR(now(world, a).velocity_mps.x + now(world, b).velocity_mps.x, 0, 0.05);
            }
            EXPECT_THAT(nearest - car_length,
                        testing::AllOf(testing::Gt(-0.03), testing::Lt(rate < 30 ? 0.5 : 0.03)));
            EXPECT_NEAR(now(world, a).yaw_rate_radps, 0, 0.01);
            EXPECT_NEAR(now(world, b).angles.roll_rad, 0, 0.01);
        }
    }
}

TEST(Crash, BricksPartAtTheSpeedsThatRestitutionAndMomentumGive) {
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        World world = level_world();
        Car heavy = bouncy(restitution);
        heavy.mass_kg = 3600;
        const VehicleId a = *world.spawn(heavy, {.model = Model::brick, .speed_mps = 12, .tag = 7});
        const VehicleId b =
            *world.spawn(bouncy(0), {.model = Model::brick, .position_m = {9.07, 0}, .tag = 8});
        std::vector<ContactEvent> events;
        for (int step = 0; step < 60; ++step) {
            world.step(1.0f / 60).value();
            events.insert(events.end(), world.events().contacts.begin(), world.events().contacts.end());
        }
        const double kicked = 12 * (1 + restitution) * 3600 / 4800;
        EXPECT_THAT(now(world, b).velocity_mps.x, within_percent(0.1, kicked));
        EXPECT_THAT(now(world, a).velocity_mps.x, within_percent(0.1, 12 - kicked / 3));

        ASSERT_EQ(events.size(), 1U);
        EXPECT_THAT(events[0],
                    testing::FieldsAre(a, 7, Obstacle::vehicle, b, 8, testing::_, testing::_, testing::_));
        EXPECT_NEAR(events[0].normal.x, -1, 1e-5);
        EXPECT_THAT(events[0].impulse_ns, within_percent(0.1, ref::mass * kicked));
        EXPECT_NEAR(events[0].point_m.x, 9.07 - car_length / 2, 0.2);
        EXPECT_NEAR(events[0].point_m.y, 0, 0.01);
    }
}

TEST(Crash, AnyTwoBricksKeepTheirMomentaAndGainNoEnergy) {
    Dice dice(1);
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        World world = level_world();
        const Car car = bouncy(dice.between(0, 1), dice.between(0, 1));
        std::array<VehicleId, 2> ids;
        for (std::size_t i = 0; i < 2; ++i) {
            const float sign = i == 0 ? 1 : -1;
            ids[i] = *world.spawn(car, {.model = Model::brick,
                                        .position_m = {-4 * sign, dice.between(-1.5f, 1.5f)},
                                        .heading_rad = dice.between(-3, 3)});
            world
                .apply_impulse(ids[i], {.impulse_ns = {1200 * sign * dice.scale(2, 40), 0, 0},
                                        .angular_nms = {0, 0, 2028 * dice.between(-2, 2)}})
                .value();
        }
        const auto totals = [&] {
            std::array<double, 3> sum{};
            for (const VehicleId id : ids) {
                const Telemetry t = now(world, id);
                sum[0] += t.velocity_mps.x;
                sum[1] += t.velocity_mps.y;
                sum[2] +=
                    ref::mass * std::pow(length(t.velocity_mps), 2) + 2028 * std::pow(t.yaw_rate_radps, 2);
            }
            return sum;
        };
        const auto before = totals();
        run(world, 2);
        const auto after = totals();
        ASSERT_NEAR(after[0], before[0], 1e-3) << trial;
        ASSERT_NEAR(after[1], before[1], 1e-3) << trial;
        ASSERT_LT(after[2], 1.02 * before[2]) << trial;
        hits += after[2] < 0.999 * before[2] ? 1 : 0;
    }
    EXPECT_GT(hits, 250);
}

TEST_P(Crash, ANearMissAtSpeedChangesNoBit) {
    const auto hash_of_pass = [](bool alone) {
        World world = level_world();
        const VehicleId id =
            *world.spawn(reference_car(), {.model = GetParam(), .position_m = {-20.3, 0}, .speed_mps = 60});
        if (!alone)
            world
                .spawn(reference_car(),
                       {.model = GetParam(), .position_m = {20, 1.81}, .heading_rad = pi, .speed_mps = 60})
                .value();
        run(world, 1);
        return *world.hash({&id, 1});
    };
    EXPECT_EQ(hash_of_pass(false), hash_of_pass(true));
}

class Pushing : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(Slipping, Pushing, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Pushing, OneCarPushesAnotherAsOneMass) {
    World world = level_world();
    const VehicleId pusher = *world.spawn(reference_car(), {.model = GetParam()});
    const VehicleId pushed =
        *world.spawn(reference_car(), {.model = GetParam(), .position_m = {car_length, 0}});
    world.set_controls(pusher, {.throttle = 0.15f}).value();
    run(world, 5);
    const double speed = 5 * 600 / (ref::radius * 2 * ref::rolling_mass);
    EXPECT_THAT(now(world, pusher).forward_speed_mps, within_percent(1, speed));
    EXPECT_THAT(now(world, pushed).forward_speed_mps, within_percent(1, speed));
    EXPECT_NEAR(now(world, pushed).position_m.x - now(world, pusher).position_m.x, car_length, 0.02);
    EXPECT_TRUE(world.events().contacts.empty());
}

TEST_P(Pushing, ABrakedCarHoldsAgainstAPushWithoutCreepOrJitter) {
    for (const float rate : {30.0f, 60.0f, 240.0f}) {
        World world = level_world();
        const VehicleId pusher = *world.spawn(reference_car(), {.model = GetParam()});
        const VehicleId braked =
            *world.spawn(reference_car(), {.model = GetParam(), .position_m = {car_length + 0.3, 0}});
        world.set_controls(pusher, {.throttle = 0.3f}).value();
        world.set_controls(braked, {.brake = 1}).value();
        run(world, 6, rate);
        const Point3 held = now(world, braked).position_m;
        while (world.time_s() < 20) {
            world.step(1 / rate).value();
            ASSERT_LT(length(now(world, pusher).velocity_mps), 2e-3) << rate;
        }
        EXPECT_LT(distance(now(world, braked).position_m, held), 1e-3) << rate;
    }
}

TEST_P(Pushing, ATruckDoesNotDriveThroughACarThatStandsAgainstAWall) {
    World world = level_world();
    world.add_wall({.from_m = {30, -20}, .to_m = {30, 20}}).value();
    const VehicleId car =
        *world.spawn(reference_car(), {.model = GetParam(), .position_m = {29.1, 0}, .heading_rad = pi / 2});
    const VehicleId truck = *world.spawn({.mass_kg = 16'000, .drive = Drive::rear, .body = {.length_m = 8}},
                                         {.model = GetParam(), .speed_mps = 25});
    world.set_controls(truck, {.throttle = 1}).value();
    const std::vector<Axle> axles = world.car(truck)->axles;
    const double nose = 4 + (*axles[0].position_m + *axles[1].position_m) / 2;
    while (world.time_s() < 4) {
        world.step(1.0f / 60).value();
        ASSERT_LT(now(world, car).position_m.x, 30 - 0.8);
        ASSERT_LT(now(world, truck).position_m.x + nose, 30 - 1.8 + 0.2);
    }
}

TEST(Crash, ATruckOfAnyModelThatPinsACarToAWallComesToRest) {
    for (const Model model : all_models()) {
        if (!is_car(model)) continue;
        for (const float rate : {30.0f, 60.0f}) {
            World world = level_world();
            world.add_wall({.from_m = {10, -20}, .to_m = {10, 20}}).value();
            const VehicleId car = *world.spawn(reference_car(), {.position_m = {8, 0}});
            const Car truck_car{.mass_kg = 16'000,
                                .front_weight_fraction = 0.5f,
                                .drive = Drive::rear,
                                .body = {.length_m = 8}};
            const VehicleId truck = *world.spawn(truck_car, {.model = model, .position_m = {1.9, 0}});
            world.set_controls(car, {.brake = 1}).value();
            world.set_controls(truck, {.throttle = model == Model::kinematic ? 0.1f : 1}).value();
            run(world, 8, rate);
            const Point3 held = now(world, truck).position_m;
            EXPECT_NEAR(held.x, 10 - car_length - 4, 0.05) << model_name(model) << rate;
            double farthest = 0;
            while (world.time_s() < 10) {
                world.step(1 / rate).value();
                farthest = std::max(farthest, distance(now(world, truck).position_m, held));
            }
            EXPECT_LT(farthest, 0.005) << model_name(model) << rate;
        }
    }
}

TEST(Crash, ABlowRunsDownARowOfSleepersWithoutOneEnteringAnother) {
    World world;
    std::vector<VehicleId> row;
    for (int i = 0; i < 5; ++i)
        row.push_back(*world.spawn(bouncy(0), {.model = Model::brick, .position_m = {4.05 * i, 0}}));
    run(world, 1);
    ASSERT_TRUE(now(world, row.back()).asleep);
    row.insert(row.begin(),
               *world.spawn(bouncy(0), {.model = Model::brick, .position_m = {-10, 0}, .speed_mps = 30}));
    while (world.time_s() < 3) {
        world.step(1.0f / 60).value();
        for (std::size_t i = 1; i < row.size(); ++i) {
            ASSERT_GT(now(world, row[i]).position_m.x - now(world, row[i - 1]).position_m.x,
                      car_length - 0.1);
        }
    }
    for (const VehicleId id : row) EXPECT_NEAR(now(world, id).velocity_mps.x, 30.0 / 6, 0.3);
}

TEST(Crash, ACarDroppedOnAnotherRestsThereSleepsAndFallsWhenThatOneGoes) {
    World world;
    const VehicleId below = *world.spawn(reference_car());
    const VehicleId above =
        *world.spawn(reference_car(), {.position_m = {0.1, 0.05}, .z_m = 2, .heading_rad = 0.2f});
    world.set_controls(below, {.brake = 1}).value();
    run(world, 10);
    EXPECT_GT(now(world, above).position_m.z, 1.3);
    EXPECT_TRUE(now(world, above).asleep);
    double load = 0;
    for (const Wheel& wheel : *world.wheels(below)) load += wheel.load_n;
    EXPECT_THAT(load, within_percent(1, 2 * ref::mass * ref::g));

    world.remove(below).value();
    run(world, 4);
    EXPECT_NEAR(now(world, above).position_m.z, ref::height, 0.01);
}

TEST(Crash, CarsPutDownInsideEachOtherPartInPeaceAndThenCollide) {
    World world = level_world();
    const VehicleId first = *world.spawn(reference_car());
    const VehicleId twin = *world.clone(first);
    world.set_velocity(twin, {5, 0, 0}).value();
    run(world, 2);
    EXPECT_LT(length(now(world, first).velocity_mps), 1e-4);
    world.teleport(twin, {.position_m = {6, 0}, .speed_mps = -5}).value();
    run(world, 2);
    EXPECT_LT(now(world, first).velocity_mps.x, -2);
}

TEST(Crash, FiltersChooseWhoCollides) {
    const auto collide = [](CollisionFilter a, CollisionFilter b) {
        World world;
        const VehicleId moving = *world.spawn({}, {.speed_mps = 10, .filter = a});
        const VehicleId standing = *world.spawn({}, {.position_m = {8, 0}});
        world.step(0.01f).value();
        world.set_filter(standing, b).value();
        run(world, 2);
        return now(world, moving).position_m.x < now(world, standing).position_m.x;
    };
    EXPECT_TRUE(collide({}, {}));
    EXPECT_TRUE(collide({.layers = 2, .hits = 4}, {.layers = 6, .hits = 2}));
    EXPECT_FALSE(collide(ghost, {}));
    EXPECT_FALSE(collide({.layers = 2}, {.hits = 1}));
    EXPECT_FALSE(collide({.hits = 2}, {}));
}

TEST(Crash, AToyIsFoundAmongTrucksAndATruckAmongToysFarFromTheOrigin) {
    for (const auto& [crowd_kg, loner_kg] : {std::pair{40'000.0f, 1.0f}, {1.0f, 40'000.0f}}) {
        World world;
        const Point2 origin{1e6, -2e6};
        const double spacing = 2 * *complete({.mass_kg = crowd_kg})->body.length_m;
        for (int i = 0; i < 100; ++i) {
            const int row = i / 10;
            world
                .spawn({.mass_kg = crowd_kg},
                       {.model = Model::brick,
                        .position_m = {origin.x + spacing * (i % 10), origin.y + spacing * row}})
                .value();
        }
        world
            .spawn({.mass_kg = loner_kg, .body = {.height_m = 3, .ground_clearance_m = 0.01f}},
                   {.model = Model::brick,
                    .position_m = {origin.x - 20, origin.y + 5 * spacing},
                    .speed_mps = 20})
            .value();
        world.step(2).value();
        EXPECT_FALSE(world.events().contacts.empty()) << crowd_kg;
    }
}

}  // namespace
}  // namespace camber::test
