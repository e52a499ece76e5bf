#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "camber/driver.h"
#include "camber/io/car_file.h"
#include "camber/io/track_file.h"
#include "camber/world.h"
#include "circuits/cars.h"
#include "support/outside_data.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber {
namespace {

struct Outing {
    Model model = Model::full;
    float rate_hz = 60;
    int laps = 1;
};

/// Each car starts at rest behind the line and to one side. It must keep to the road, and its best lap must
/// be within 10% of its plan.
void expect_clean_laps(const Track& track, const std::vector<Car>& cars, const Outing& outing = {}) {
    const Path line = driving_line(track).value();
    World world = World::create({.ground = Ground::track(track).value()}).value();
    const PathPoint grid = line.at(-20);
    const double aside_m = track.points().front().right_width_m / 10;
    const Spawn spawn{.model = outing.model,
                      .position_m{grid.position_m.x - grid.direction.y * aside_m,
                                  grid.position_m.y + grid.direction.x * aside_m},
                      .heading_rad = angle_of(grid.direction)};
    std::vector<Plan> plans;
    std::vector<VehicleId> ids;
    for (const Car& car : cars) {
        plans.push_back(Plan::create(line, car, {.grip_share = 0.9f}).value());
        ids.push_back(world.spawn(car, spawn).value());
    }

    const double time_limit_s =
        60 + 1.1 * outing.laps * std::ranges::max(plans, {}, &Plan::lap_time_s).lap_time_s();
    std::vector<Driver> drivers(cars.size());
    const auto is_racing = [&](const Driver& driver) { return driver.progress().laps < outing.laps; };
    while (std::ranges::any_of(drivers, is_racing) && world.time_s() < time_limit_s) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            const Telemetry now = world.telemetry(ids[i]).value();
            ASSERT_TRUE(track.on_road({now.position_m.x, now.position_m.y}))
                << cars[i].name << " left the road at " << drivers[i].progress().distance_m << " m";
            world.set_controls(ids[i], drivers[i].drive(plans[i], now, 1 / outing.rate_hz));
        }
        world.step(1 / outing.rate_hz);
    }
    for (std::size_t i = 0; i < cars.size(); ++i) {
        EXPECT_NEAR(drivers[i].progress().best_lap_s / plans[i].lap_time_s(), 1, 0.1) << cars[i].name;
    }
}

std::vector<Car> all_bundled_cars() {
    std::vector<Car> cars;
    for (const std::string_view name : bundled_cars()) cars.push_back(load_car(name).value());
    return cars;
}

class RealCircuit : public testing::TestWithParam<const char*> {};

TEST_P(RealCircuit, IsLappedByFrontRearAndAllWheelDriveCars) {
    const std::filesystem::path file =
        test::outside_data() / "tracks" / "centrelines" / (GetParam() + std::string(".csv"));
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "needs " << file;
    std::vector<Car> cars = test::production_cars();
    cars.push_back(test::reference_car());
    expect_clean_laps(load_track(file).value(), cars);
}

INSTANTIATE_TEST_SUITE_P(All, RealCircuit,
                         testing::Values("Austin", "BrandsHatch", "Budapest", "Hockenheim", "IMS", "Monza",
                                         "Norisring", "Oschersleben", "Silverstone", "Spa", "Suzuka",
                                         "Zandvoort"),
                         [](const auto& circuit) { return circuit.param; });

TEST(Circuit, EveryBundledCarLapsInEachModelAndAtAnyRate) {
    const Track track = load_track(default_track).value();
    expect_clean_laps(track, all_bundled_cars(), {.rate_hz = 30});
    expect_clean_laps(track, all_bundled_cars(), {.rate_hz = 240});
    expect_clean_laps(track, all_bundled_cars(), {.model = Model::planar});
}

TEST(Circuit, RandomCarsLapWithOneSetOfSettings) {
    test::Dice dice(11);
    std::vector<Car> cars;
    while (cars.size() < 32) {
        Car car = test::random_car(dice);
        // Springs drawn at random, a long row of fixed axles, or rear wheels that steer with the front ones
        // make a car that nobody could race.
        car.suspension = {};
        car.name = "random car " + std::to_string(cars.size());
        const bool crabs = car.axles.back().steer_share > 0;
        if (car.axles.size() <= 3 && car.wheelbase_m < 7 && !crabs) cars.push_back(car);
    }
    // The weakest take much of their first lap to gather speed.
    expect_clean_laps(load_track(default_track).value(), cars, {.laps = 2});
}

TEST(Circuit, AToyLapsATrackATenthOfFullSize) {
    const Track full_size = load_track(default_track).value();
    std::vector<TrackPoint> points;
    for (const TrackPoint& point : full_size.points()) {
        points.push_back({{point.position_m.x / 10, point.position_m.y / 10},
                          point.right_width_m / 10,
                          point.left_width_m / 10});
    }
    expect_clean_laps(Track::create(points).value(), {test::toy_car()});
}

}  // namespace
}  // namespace camber
