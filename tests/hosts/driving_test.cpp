// How a car drives in any engine.

#include "camber/driver.h"
#include "camber/level_of_detail.h"
#include "stage.h"
#include "support/expect.h"
#include "support/random_car.h"

namespace camber::test {
namespace {

const Controls rear_300_nm{.throttle = 2 * 300 / ref::motor_torque};
constexpr double rear_300_mps2 = 2 * 300 / ref::radius / ref::rolling_mass;

class Tires : public testing::TestWithParam<Model> {
protected:
    void start(const Setting& setting = {}, Spawn spawn = {}, const Car& car = bare_car()) {
        stage = make_stage(setting);
        spawn.model = GetParam();
        id = *stage->world.spawn(car, spawn);
    }
    void drive(const Controls& controls, double seconds) { stage->drive(id, controls, seconds); }
    [[nodiscard]] Telemetry now() const { return stage->now(id); }

    /// A 2D engine's hitch holds no nose up.
    [[nodiscard]] Model trailer_model() const { return stage->is_flat() ? Model::planar : GetParam(); }

    std::unique_ptr<Stage> stage;
    VehicleId id;
};
INSTANTIATE_TEST_SUITE_P(Hosted, Tires, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Tires, TorqueMovesTheRollingMass) {
    start();
    drive(rear_300_nm, 5);
    EXPECT_THAT(now().forward_speed_mps, within_percent(1, 5 * rear_300_mps2));
}

TEST_P(Tires, GripLimitsTheDrive) {
    Car car = bare_car();
    car.drive = Drive::all;
    start({.friction = 0.5f}, {}, car);
    drive({.throttle = 1}, 3);
    EXPECT_THAT(now().forward_speed_mps / 3, within_percent(3, 0.5 * ref::g));
}

TEST_P(Tires, BrakingTakesTheSameDistanceAtAnyRate) {
    const double mps2 = 4 * 400 / ref::radius / ref::rolling_mass;
    for (const float rate_hz : {20.0f, 30.0f, 60.0f, 240.0f}) {
        start({}, {.speed_mps = 20});
        stage->rate_hz = rate_hz;
        const Controls braking{.brake = 4 * 400 / ref::brake_torque};
        drive(braking, 2);
        const double shifted_n = ref::mass * mps2 * ref::height / ref::wheelbase / 2;
        EXPECT_THAT(stage->world.wheels(id)->front().load_n, within_percent(2, ref::wheel_load + shifted_n))
            << rate_hz;
        drive(braking, 3);
        EXPECT_THAT(now().position_m.x, within_percent(2, 20 * 20 / (2 * mps2))) << rate_hz;
    }
}

TEST_P(Tires, NoMixOfControlsLeavesTheFrictionCircle) {
    start({}, {.speed_mps = 30});
    for (const Controls& controls :
         {Controls{.brake = 0.4f, .steer = 0.3f}, Controls{.throttle = 1, .steer = -1},
          Controls{.brake = 1, .steer = 1}}) {
        const Vec3 before_mps = now().velocity_mps;
        drive(controls, 0.5);
        const Vec3 after_mps = now().velocity_mps;
        EXPECT_LT(std::hypot(after_mps.x - before_mps.x, after_mps.y - before_mps.y) / 0.5, 1.05 * ref::g);
    }
}

TEST_P(Tires, TopSpeedOnASkidPadIsTheRootOfFrictionGravityRadius) {
    constexpr double radius_m = 50;
    start({}, {.position_m = {0, -radius_m}, .speed_mps = 18});
    double fastest_mps = 0;
    double outside_sum = 0;
    while (stage->world.time_s() < 60) {
        const Telemetry car = now();
        const double outside_m = std::hypot(car.position_m.x, car.position_m.y) - radius_m;
        if (std::abs(outside_m) > 1) break;
        const double speed_mps = length(car.velocity_mps);
        const double outward_mps =
            (car.position_m.x * car.velocity_mps.x + car.position_m.y * car.velocity_mps.y) / radius_m;
        fastest_mps = std::max(fastest_mps, speed_mps);
        outside_sum += outside_m / 60;
        const double angle_rad = ref::wheelbase / radius_m + 0.02 * outside_m + 0.03 * outward_mps +
                                 0.005 * outside_sum + 0.4 * (speed_mps / radius_m - car.yaw_rate_radps);
        drive({.throttle = static_cast<float>(0.3 * (18 + 0.1 * stage->world.time_s() - speed_mps)),
               .steer = static_cast<float>(angle_rad / ref::max_steer)},
              1.0 / 60);
    }
    EXPECT_THAT(fastest_mps, within_percent(4, 0.97 * std::sqrt(ref::g * radius_m)));
}

TEST_P(Tires, ThePathHardlyDependsOnTheRate) {
    const auto end_m = [&](float rate_hz) {
        start();
        stage->rate_hz = rate_hz;
        drive({.throttle = 0.15f}, 3);
        drive({.throttle = 0.15f, .steer = 0.03f / ref::max_steer}, 7);
        return now().position_m;
    };
    const Point3 exact_m = end_m(960);
    const double path_m = rear_300_mps2 * 10 * 10 / 2;
    // The engine moves a body by its final velocity, which is half a step ahead.
    for (const float rate_hz : {30.0f, 60.0f, 240.0f})
        EXPECT_LT(distance(end_m(rate_hz), exact_m), 0.0025 * path_m + rear_300_mps2 * 10 / rate_hz / 2)
            << rate_hz;
}

TEST_P(Tires, ThreeAxlesShareTheLoadAndOppositeSteeringHalvesTheCircle) {
    Car car = bare_car();
    car.axles.resize(3);
    car.axles[1].position_m = 0;
    car.axles.back().steer_share = -1;
    start({}, {.speed_mps = 2}, car);
    stage->run(0.5);
    for (const Wheel& wheel : *stage->world.wheels(id))
        EXPECT_THAT(wheel.load_n, within_percent(1, ref::mass * ref::g / 6));
    drive({.steer = 0.2f / ref::max_steer}, 2);
    EXPECT_THAT(stage->speed(id) / now().yaw_rate_radps,
                within_percent(3, ref::wheelbase / 2 / std::tan(0.2)));
}

TEST_P(Tires, AGearboxShiftsUpAndNeverDown) {
    start({}, {}, geared_car(600));
    while (stage->speed(id) < 25 && stage->world.time_s() < 20) {
        drive({.throttle = 1}, 1.0 / 60);
        for (const ShiftEvent& shift : stage->world.events().shifts)
            ASSERT_GT(shift.to_gear, shift.from_gear);
    }
    EXPECT_GT(now().gear, 1);
}

TEST_P(Tires, ABrakedCarComesToRestAndStays) {
    start({}, {.speed_mps = 0.5f});
    drive({.brake = 1}, 3);
    for (int second = 3; second < 10; ++second) {
        ASSERT_LT(stage->speed(id), 0.001);
        ASSERT_EQ(stage->world.wheels(id)->back().spin_radps, 0);
        stage->run(1);
    }
}

TEST_P(Tires, ABrakedCarHoldsOnASlope) {
    for (const float slope_rad : {15 * degree, 20 * degree}) {
        for (const float heading_rad : {0.0f, pi / 2}) {
            start({.slope_rad = slope_rad}, {.heading_rad = heading_rad});
            drive({.brake = 1}, 4);
            const Point3 parked_m = now().position_m;
            stage->run(slope_rad > 0.3f ? 60 : 5);
            EXPECT_LT(distance(now().position_m, parked_m), 1e-4) << slope_rad << " " << heading_rad;
        }
    }
}

TEST_P(Tires, ABrakedCarSlidesDownIce) {
    constexpr float slope_rad = 20 * degree;
    start({.slope_rad = slope_rad, .friction = 0.2f});
    drive({.brake = 1}, 1);
    const double before_mps = stage->speed(id);
    stage->run(2);
    // A 2D model on a real slope goes by the level part of each force.
    const bool is_level_part = GetParam() == Model::planar && !stage->is_flat();
    EXPECT_THAT(
        (stage->speed(id) - before_mps) / 2,
        within_percent(is_level_part ? 10 : 3, ref::g * (std::sin(slope_rad) - 0.2 * std::cos(slope_rad))));
}

TEST_P(Tires, ACarSpawnedOrTeleportedAtSpeedGetsNoJolt) {
    start({}, {.speed_mps = 20});
    stage->step();
    EXPECT_THAT(stage->world.wheels(id)->front().spin_radps, within_percent(0.1, 20 / ref::radius));
    stage->world.teleport(id, {.position_m = {300, 400}, .heading_rad = pi / 2}).value();
    for (int step = 0; step < 60; ++step) {
        stage->step();
        for (const Wheel& wheel : *stage->world.wheels(id))
            ASSERT_THAT(wheel.load_n, within_percent(2, ref::wheel_load));
    }
    EXPECT_LT(distance(now().position_m, {300, 420, ref::height}), 0.02);
}

TEST_P(Tires, ACarSleepsInTheEngineAndWakesOnThrottle) {
    start({.sleep = true});
    stage->run(3);
    EXPECT_FALSE(stage->is_awake(id));
    EXPECT_TRUE(now().asleep);
    drive(rear_300_nm, 1);
    EXPECT_THAT(now().forward_speed_mps, within_percent(1, rear_300_mps2));
}

TEST_P(Tires, ACreepingCarIsNotPutToSleep) {
    start({.sleep = true}, {.speed_mps = 0.005f});
    stage->run(4);
    EXPECT_THAT(now().position_m.x, within_percent(2, 4 * 0.005));
}

TEST_P(Tires, APlatformCarriesABrakedCarAndSlipsUnderAFreeOne) {
    for (const float brake : {1.0f, 0.0f}) {
        stage = make_stage({.sleep = true, .surfaces = true});
        const std::size_t deck = stage->add(
            {.center_m = {0, 0, 0.5}, .size_m = {60, 10, 1}, .is_driven = true, .surface = Surface{}});
        id = *stage->world.spawn(bare_car(), {.model = GetParam()});
        drive({.brake = brake}, 3);
        for (int step = 1; step <= 300; ++step) {
            stage->set_velocity(deck, {static_cast<float>(step) / 60, 0, 0});
            stage->step();
        }
        if (brake > 0) {
            EXPECT_NEAR(now().velocity_mps.x, 5, 0.01);
        } else if (GetParam() == Model::full) {
            EXPECT_THAT(now().velocity_mps.x, within_percent(5, 5 * (1 - ref::mass / ref::rolling_mass)));
        }
    }
}

TEST_P(Tires, EachWheelFeelsTheEnginesSurfacesAndTheWorldsZones) {
    stage = make_stage({.surfaces = true});
    stage->add(
        {.center_m = {0, 5, -0.499}, .size_m = {100, 10, 1}, .surface = Surface{.friction = 0.2f, .tag = 7}});
    stage->world.add_zone({{{0, 0}, {5, 0}, {5, -5}, {0, -5}}, {.tag = 9}}).value();
    id = *stage->world.spawn(bare_car(), {.model = GetParam()});
    stage->step();
    std::vector<std::uint64_t> tags;
    for (const Wheel& wheel : *stage->world.wheels(id)) {
        tags.push_back(wheel.surface_tag);
        EXPECT_NEAR(wheel.contact_m.z, 0, 0.002);
    }
    EXPECT_THAT(tags, testing::ElementsAre(7, 9, 7, 0));

    stage->world.teleport(id, {.position_m = {0, 5}, .speed_mps = 10}).value();
    drive({.brake = 1}, 2);
    EXPECT_THAT(now().forward_speed_mps, within_percent(2, 10 - 2 * 0.2 * ref::g));
}

TEST_P(Tires, ALoadMovesTheCenterOfMassAndNotTheBody) {
    Car car = bare_car();
    car.body.origin_m = {-1.3f, 0, -0.5f};
    start({}, {.heading_rad = 1}, car);
    const Point3 origin_m = stage->origin_m(id);
    stage->world.add_load(id, {.mass_kg = 600, .position_m = {-0.9f, 0, 0}}).value();
    const Point3 drawn_m = stage->world.pose(id)->position_m;
    for (const Point3& at_m : {stage->origin_m(id), drawn_m})
        EXPECT_LT(std::hypot(at_m.x - origin_m.x, at_m.y - origin_m.y), 1e-4);
    drive(rear_300_nm, 4);
    EXPECT_THAT(now().forward_speed_mps,
                within_percent(1, 4 * 2 * 300 / ref::radius / (ref::rolling_mass + 600)));
}

TEST_P(Tires, ABrakedCarHoldsAFreeTrailerOnASlope) {
    constexpr float slope_rad = 10 * degree;
    start({.slope_rad = slope_rad});
    const Pose pose = *stage->world.pose(id);
    const Point3 axle_m = point_on(pose, {-4.8f, 0, 0});
    const VehicleId trailer =
        spawn_trailer(stage->world, {.model = trailer_model(), .position_m = {axle_m.x, axle_m.y}});
    stage->hitch(id, trailer, point_on(pose, {-2.3f, 0, 0}));
    drive({.brake = 1}, 6);
    const Point3 parked_m = now().position_m;
    stage->run(10);
    EXPECT_LT(distance(now().position_m, parked_m), 0.001);
}

TEST_P(Tires, ATrailerAddsItsMassAndCutsTheCorner) {
    start();
    const VehicleId trailer =
        spawn_trailer(stage->world, {.model = trailer_model(), .position_m = {-4.8, 0}});
    stage->hitch(id, trailer, {-2.3, 0, 0.5});
    drive(rear_300_nm, 2);
    const double trailer_kg = 600 + ref::rolling_mass - ref::mass;
    EXPECT_THAT(now().forward_speed_mps,
                within_percent(2, 2 * 2 * 300 / ref::radius / (ref::rolling_mass + trailer_kg)));

    drive({.steer = std::atan(2.6f / 10) / ref::max_steer}, 15);
    const double car_mps = now().forward_speed_mps;
    const double car_radius_m = car_mps / now().yaw_rate_radps;
    EXPECT_THAT(car_radius_m, within_percent(3, 10));
    // Each axle's radius is at right angles to its own body, and the two meet at the hitch. A 2D trailer
    // rests no weight on that, so its tires' grip is centered under its mass.
    const double pivot_m = trailer_model() == Model::planar ? 2.25 : 2.5;
    EXPECT_NEAR(stage->now(trailer).forward_speed_mps / car_mps * car_radius_m,
                std::sqrt(car_radius_m * car_radius_m + 1 - pivot_m * pivot_m), 0.05);
}

class Models : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Hosted, Models, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Models, TenSecondsEndWhereTheyDoInTheBuiltInWorld) {
    Car bare = bare_car();
    bare.kinematic.max_forward_speed_mps = 100;  // With no drag it would outrun what an engine allows.
    for (const Car& car : {bare, Car{}}) {
        const Spawn spawn{.model = GetParam(), .position_m = {3, -4}, .heading_rad = 2, .speed_mps = 5};
        Rig built_in(car, spawn);
        const auto stage = make_stage();
        const VehicleId id = *stage->world.spawn(car, spawn);
        double path_m = 0;
        for (int step = 0; step < 600; ++step) {
            const float turn = step < 420 ? 0.06f : -0.04f;
            const Controls controls{.throttle = 0.15f, .steer = step < 180 ? 0 : turn};
            built_in.step(controls);
            stage->drive(id, controls, 1.0 / 60);
            path_m += built_in.speed() / 60;
        }
        EXPECT_LT(distance(stage->now(id).position_m, built_in.now().position_m), 0.01 * path_m) << car.name;
    }
}

TEST_P(Models, SwitchingKeepsPlaceAndSpeedOnASlope) {
    const auto stage = make_stage({.slope_rad = 8 * degree});
    const VehicleId id = *stage->world.spawn(bare_car(), {.heading_rad = 1, .speed_mps = 10});
    stage->run(0.5);
    const Telemetry before = stage->now(id);
    stage->world.set_model(id, GetParam()).value();
    stage->world.set_model(id, Model::planar).value();
    stage->run(0.5);
    stage->world.set_model(id, Model::full).value();
    stage->run(0.5);
    const double slowing_mps2 = ref::g * std::sin(8 * degree) * std::cos(1) * ref::mass / ref::rolling_mass;
    EXPECT_NEAR(stage->now(id).forward_speed_mps, before.forward_speed_mps - slowing_mps2, 0.1);
    EXPECT_NEAR(stage->now(id).angles.yaw_rad, before.angles.yaw_rad, 0.02);
    for (const Wheel& wheel : *stage->world.wheels(id))
        EXPECT_THAT(wheel.load_n, within_percent(15, ref::wheel_load));
}

TEST(Hosted, AnyCarParksAtAnyRate) {
    Dice dice(3);
    for (int trial = 0; trial < 24; ++trial) {
        const auto stage = make_stage({.slope_rad = 5 * degree});
        stage->rate_hz = trial % 2 == 0 ? 30 : 60;
        const Car car = random_car(dice);
        const VehicleId id = *stage->world.spawn(car, {.heading_rad = dice.between(-pi, pi), .speed_mps = 1});
        stage->drive(id, {.brake = 1}, 10);
        EXPECT_LT(stage->speed(id), 0.005)
            << trial << ": " << car.mass_kg << " kg, " << car.suspension.frequency_hz.value_or(0) << " Hz";
    }
}

TEST(Hosted, RandomDrivingAndSwitchingLosesNoVehicle) {
    Dice dice(5);
    const auto stage = make_stage({.sleep = true, .surfaces = true});
    std::vector<VehicleId> ids;
    for (double x_m = 0; x_m < 90; x_m += 15) {
        ids.push_back(
            *stage->world.spawn(random_car(dice), {.model = Model::planar, .position_m = {x_m, 0}}));
        stage->add({.center_m = {x_m, 8, 0.5}, .mass_kg = dice.scale(1, 1000)});
    }
    for (int round = 0; round < 120; ++round) {
        const VehicleId id = ids[static_cast<std::size_t>(dice.below(6))];
        if (dice.chance(0.3f))
            stage->world.set_model(id, all_models()[static_cast<std::size_t>(dice.below(9))]).value();
        stage->rate_hz = dice.scale(20, 240);
        stage->drive(id, random_controls(dice), 0.1);
    }
    EXPECT_EQ(stage->world.vehicle_count(), ids.size());
    for (const VehicleId id : ids) EXPECT_GT(stage->now(id).position_m.z, -0.1);
}

TEST(Hosted, ADriverKeepsItsLineThroughEveryLevelOfDetail) {
    const auto stage = make_stage();
    const VehicleId id = *stage->world.spawn(Car{}, {.position_m = {0, 1}, .speed_mps = 14});
    const Plan plan =
        *Plan::create(*Path::open(std::vector<Point2>{{0, 0}, {900, 0}}), Car{}, {.speed_limit_mps = 14});
    LevelOfDetail detail =
        *LevelOfDetail::create({.full_within_m = 20, .planar_within_m = 50, .hysteresis_m = 5});
    detail.enroll(stage->world, id).value();
    Driver driver;
    std::vector<Model> models{Model::full};
    while (stage->world.time_s() < 14) {
        detail.update(stage->world, std::vector<Point2>{{0, 0}, {200, 0}}).value();
        stage->drive(id, driver.drive(plan, stage->now(id), 1.0f / 60), 1.0 / 60);
        if (stage->now(id).model != models.back()) models.push_back(stage->now(id).model);
        ASSERT_LT(std::abs(stage->now(id).position_m.y), stage->world.time_s() < 5 ? 1.01 : 0.1);
        ASSERT_NEAR(stage->now(id).position_m.z, *stage->world.car(id)->center_of_mass_height_m, 0.02);
    }
    EXPECT_THAT(models,
                testing::ElementsAre(Model::full, Model::planar, Model::bicycle, Model::planar, Model::full));
}

TEST(Hosted, ADriverStopsForTheEnginesCrate) {
    const auto stage = make_stage();
    const std::size_t crate = stage->add({.center_m = {80, 0, 0.5}, .size_m = {1, 6, 1}, .mass_kg = 50});
    const VehicleId id = *stage->world.spawn(Car{}, {.model = Model::planar});
    const Plan plan =
        *Plan::create(*Path::open(std::vector<Point2>{{0, 0}, {300, 0}}), Car{}, {.model = Model::planar});
    Driver driver;
    for (int step = 0; step < 900; ++step) {
        const Point3 at_m = stage->motion(crate).position_m;
        const Footprint seen{.position_m = {at_m.x, at_m.y}, .size_m = {1, 6}};
        stage->drive(id, driver.drive(plan, stage->now(id), 1.0f / 60, {.others = {&seen, 1}}), 1.0 / 60);
    }
    EXPECT_GT(stage->now(id).position_m.x, 60);
    EXPECT_NEAR(stage->motion(crate).position_m.x, 80, 0.01);
}

}  // namespace
}  // namespace camber::test
