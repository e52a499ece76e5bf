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
/// be near its plan: within 10% for a flying lap in `full`. Plans leave out the standing start, and what the
/// simple models lose to drifting, so other laps get 15%. Returns those laps.
std::vector<double> clean_laps_s(const Track& track, const std::vector<Car>& cars,
                                 const Outing& outing = {}) {
    SCOPED_TRACE(model_name(outing.model));
    const Path line = driving_line(track).value();
    World world = World::create({.ground = Ground::track(track).value()}).value();
    const PathPoint grid = line.at(-20);
    const double aside_m = track.points().front().right_width_m / 10;
    const Spawn spawn{.model = outing.model,
                      .position_m{grid.position_m.x - grid.direction.y * aside_m,
                                  grid.position_m.y + grid.direction.x * aside_m},
                      .heading_rad = angle_of(grid.direction),
                      .filter = ghost};
    std::vector<Plan> plans;
    std::vector<VehicleId> ids;
    for (const Car& car : cars) {
        plans.push_back(Plan::create(line, car, {.model = outing.model}).value());
        ids.push_back(world.spawn(car, spawn).value());
    }

    const double time_limit_s =
        60 + 1.15 * outing.laps * std::ranges::max(plans, {}, &Plan::lap_time_s).lap_time_s();
    std::vector<Driver> drivers(cars.size());
    const auto is_racing = [&](const Driver& driver) { return driver.progress().laps < outing.laps; };
    while (std::ranges::any_of(drivers, is_racing) && world.time_s() < time_limit_s) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            const Telemetry now = world.telemetry(ids[i]).value();
            if (!track.on_road({now.position_m.x, now.position_m.y})) {
                ADD_FAILURE() << cars[i].name << " left the road at " << drivers[i].progress().distance_m
                              << " m";
                return std::vector<double>(cars.size());
            }
            world.set_controls(ids[i], drivers[i].drive(plans[i], now, 1 / outing.rate_hz));
        }
        world.step(1 / outing.rate_hz);
    }
    std::vector<double> laps_s;
    for (std::size_t i = 0; i < cars.size(); ++i) {
        laps_s.push_back(drivers[i].progress().best_lap_s);
        EXPECT_NEAR(laps_s.back() / plans[i].lap_time_s(), 1,
                    outing.model == Model::full && outing.laps > 1 ? 0.1 : 0.15)
            << cars[i].name;
    }
    return laps_s;
}

std::vector<Car> bundled(std::initializer_list<const char*> names) {
    std::vector<Car> cars;
    for (const char* name : names) cars.push_back(load_car(name).value());
    return cars;
}

std::vector<Car> road_cars() {
    return bundled({"electric", "hatchback", "racer", "rally", "roadster", "truck"});
}

class RealCircuit : public testing::TestWithParam<const char*> {};

TEST_P(RealCircuit, IsLappedByFrontRearAndAllWheelDriveCars) {
    const std::filesystem::path file =
        test::outside_data() / "tracks" / "centrelines" / (GetParam() + std::string(".csv"));
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "needs " << file;
    std::vector<Car> cars = test::production_cars();
    cars.push_back(test::reference_car());
    clean_laps_s(load_track(file).value(), cars, {.laps = 2});
}

INSTANTIATE_TEST_SUITE_P(All, RealCircuit,
                         testing::Values("Austin", "BrandsHatch", "Budapest", "Hockenheim", "IMS", "Monza",
                                         "Norisring", "Oschersleben", "Silverstone", "Spa", "Suzuka",
                                         "Zandvoort"),
                         [](const auto& circuit) { return circuit.param; });

TEST(Circuit, EveryRoadCarLapsInEachModelAndAtAnyRate) {
    const Track track = load_track(default_track).value();
    for (const Model model : all_models()) {
        if (is_car(model)) clean_laps_s(track, road_cars(), {.model = model, .rate_hz = 30, .laps = 2});
    }
    clean_laps_s(track, road_cars(), {.rate_hz = 240});
}

TEST(Circuit, PlanarLapsWithinThreePercentOfFull) {
    const Track track = load_track(default_track).value();
    const std::vector<Car> cars = road_cars();
    const std::vector<double> full_s = clean_laps_s(track, cars);
    const std::vector<double> planar_s = clean_laps_s(track, cars, {.model = Model::planar});
    for (std::size_t i = 0; i < cars.size(); ++i)
        EXPECT_NEAR(planar_s[i] / full_s[i], 1, 0.03) << cars[i].name;
}

TEST(Circuit, CarsTunedByHandLapToPlansOfTheirOwn) {
    const Track track = load_track(default_track).value();
    clean_laps_s(track, bundled({"arcade"}), {.model = Model::arcade});
    clean_laps_s(track, bundled({"classic"}), {.model = Model::classic});
    clean_laps_s(track, bundled({"donut", "slider", "tipper", "valet"}), {.model = Model::raycast});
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
    clean_laps_s(load_track(default_track).value(), cars, {.laps = 2});
}

TEST(Circuit, AToyLapsATrackATenthOfFullSize) {
    const Track full_size = load_track(default_track).value();
    std::vector<TrackPoint> points;
    for (const TrackPoint& point : full_size.points()) {
        points.push_back({{point.position_m.x / 10, point.position_m.y / 10},
                          point.right_width_m / 10,
                          point.left_width_m / 10});
    }
    clean_laps_s(Track::create(points).value(), {test::toy_car()});
}

/// Holds keys down at random, on an open plain.
void mash_keys(const Car& car, Model model, test::Dice& dice) {
    SCOPED_TRACE(car.name + " in " + std::string(model_name(model)));
    test::Rig rig(car, {.model = model, .speed_mps = dice.between(10, 35)});
    for (int press = 0; press < 20; ++press) {
        const int pedal = dice.below(5);
        const Controls keys{.throttle = pedal < 3 ? 1.0f : 0.0f,
                            .brake = pedal == 3 ? 1.0f : 0.0f,
                            .steer = static_cast<float>(dice.below(3) - 1)};
        for (int tenths = 2 + dice.below(15); tenths > 0; --tenths) {
            rig.drive(keys, 0.1);
            const Telemetry now = rig.now();
            // At a crawl on full lock, the middle of a car moves sideways with no slide at all.
            ASSERT_LT(std::abs(now.lateral_speed_mps), 3 + 0.15f * now.forward_speed_mps) << "it spins";
            ASSERT_LT(std::abs(now.angles.roll_rad), 0.25f) << "it tips";
        }
    }
}

TEST(Keyboard, NoRoadCarSpinsOrTipsOnFullThrottleBrakeAndLock) {
    test::Dice dice(12);
    std::vector<Car> cars = road_cars();
    for (const Car& car : test::production_cars()) cars.push_back(car);
    for (const Car& car : cars) {
        for (const Model model : {Model::full, Model::full, Model::planar, Model::raycast})
            mash_keys(car, model, dice);
    }
}

}  // namespace
}  // namespace camber
