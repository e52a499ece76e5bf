// The bundled cars as the raycast model: road cars against `full`, and each tune's character.

#include <algorithm>
#include <array>

#include "camber/capability.h"
#include "camber/io/car_file.h"
#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

Rig rig_of(const char* name, float speed_mps = 0, World world = level_world()) {
    return Rig(load_car(name).value(), {.model = Model::raycast, .speed_mps = speed_mps}, std::move(world));
}

double uprightness(const Rig& rig) { return to_world(rig.world.motion(rig.id)->orientation, {0, 0, 1}).z; }

/// Between where the car points and where it goes.
double drift_rad(const Rig& rig) {
    return std::abs(std::atan2(rig.now().lateral_speed_mps, rig.now().forward_speed_mps));
}

Controls holding(const Rig& rig, double speed_mps, float steer) {
    const auto short_mps = static_cast<float>(speed_mps - rig.speed());
    return {.throttle = std::clamp(short_mps, 0.0f, 1.0f),
            .brake = std::clamp(-short_mps, 0.0f, 1.0f),
            .steer = steer};
}

struct RoadTest {
    double zero_to_100_s = 0, top_speed_mps = 0, turning_radius_m = 0;
};

RoadTest road_test(const Car& car, Model model) {
    RoadTest result;
    Rig straight(car, {.model = model});
    while (straight.speed() < 100 / 3.6 && straight.world.time_s() < 200) straight.step({.throttle = 1});
    result.zero_to_100_s = straight.world.time_s();
    straight.drive({.throttle = 1}, 150);
    result.top_speed_mps = straight.speed();

    Rig circle(car, {.model = model, .speed_mps = 2});
    for (int step = 0; step < 600; ++step) circle.step(holding(circle, 2, 1));
    result.turning_radius_m = circle.speed() / circle.now().yaw_rate_radps;
    return result;
}

/// The bundled ones, and some that are given by a few figures.
std::vector<Car> road_cars() {
    std::vector<Car> cars{{.name = "default"},
                          {.name = "city car", .mass_kg = 900, .engine = {.power_w = 45e3f}},
                          {.name = "van",
                           .mass_kg = 2800,
                           .center_of_mass_height_m = 0.85f,
                           .drive = Drive::rear,
                           .engine = {.power_w = 110e3f}},
                          {.name = "off-roader",
                           .mass_kg = 2200,
                           .center_of_mass_height_m = 0.75f,
                           .drive = Drive::all,
                           .engine = {.power_w = 200e3f}},
                          {.name = "hot hatchback", .mass_kg = 1400, .engine = {.power_w = 230e3f}}};
    for (const char* name : {"electric", "hatchback", "racer", "rally", "roadster", "truck"})
        cars.push_back(load_car(name).value());
    return cars;
}

TEST(RaycastRoadCars, PerformLikeFullWithNothingTuned) {
    for (const Car& car : road_cars()) {
        const RoadTest full = road_test(car, Model::full);
        const RoadTest raycast = road_test(car, Model::raycast);
        EXPECT_THAT(raycast.zero_to_100_s, within_percent(15, full.zero_to_100_s)) << car.name;
        EXPECT_THAT(raycast.top_speed_mps, within_percent(15, full.top_speed_mps)) << car.name;
        EXPECT_THAT(raycast.turning_radius_m, within_percent(15, full.turning_radius_m)) << car.name;
    }
}

TEST(RaycastRoadCars, StayUprightFromLockToLockAtAnySpeed) {
    for (const Car& car : road_cars()) {
        for (const float speed_mps : {8.0f, 15.0f, 30.0f, 70.0f}) {
            for (const double swing_s : {0.4, 0.8, 3.0}) {
                Rig rig(car, {.model = Model::raycast, .speed_mps = speed_mps});
                double least = 1;
                while (rig.world.time_s() < 6) {
                    rig.step({.throttle = 0.3f,
                              .steer = std::fmod(rig.world.time_s() / swing_s, 2) < 1 ? 1.0f : -1.0f});
                    least = std::min(least, uprightness(rig));
                }
                EXPECT_GT(least, std::cos(0.3))
                    << car.name << " at " << speed_mps << " m/s, every " << swing_s;
            }
        }
    }
}

TEST(RaycastRoadCars, CornerAboutAsHardAsTheirTires) {
    for (const Car& car : road_cars()) {
        double hardest_mps2 = 0;
        for (const float steer : {0.1f, 0.2f, 0.3f}) {
            Rig rig(car, {.model = Model::raycast, .speed_mps = 20});
            for (int step = 0; step < 300; ++step) rig.step(holding(rig, 20, steer));
            hardest_mps2 = std::max(hardest_mps2, rig.speed() * rig.now().yaw_rate_radps);
            EXPECT_LT(drift_rad(rig), 0.15) << car.name;
        }
        EXPECT_THAT(hardest_mps2, within_percent(25, cornering_mps2(capability_of(car).value(), 20)))
            << car.name;
    }
}

TEST(RaycastCars, EndAManeuverInOnePlaceAtAnyRate) {
    for (const std::string_view name : bundled_cars()) {
        const auto drive_at = [&](float rate_hz) {
            Rig rig(load_car(name).value(), {.model = Model::raycast, .speed_mps = 8});
            rig.rate_hz = rate_hz;
            double path_m = 0;
            for (const Controls& controls : {Controls{.throttle = 0.2f},
                                             {.steer = 0.08f},
                                             {.throttle = 0.1f, .steer = -0.05f},
                                             {.throttle = 0.1f, .steer = 0.05f},
                                             {.brake = 0.1f}}) {
                path_m += 2 * rig.speed();
                rig.drive(controls, 2);
            }
            return std::pair{rig.now().position_m, path_m};
        };
        const auto [finest_m, path_m] = drive_at(240);
        for (const float rate_hz : {30.0f, 50.0f, 60.0f, 144.0f}) {
            EXPECT_LT(distance(drive_at(rate_hz).first, finest_m), 0.01 * path_m)
                << name << " at " << rate_hz;
        }
    }
}

TEST(RaycastTunes, TheHovercraftFloatsAndSlidesOnAsItWasShoved) {
    Rig rig = rig_of("hovercraft", 5);
    rig.world.apply_impulse(rig.id, {{0, 3 * rig.now().mass_kg, 0}}).value();
    rig.drive({.steer = 1}, 5);
    EXPECT_NEAR(rig.now().velocity_mps.x, 5, 1e-3);
    EXPECT_NEAR(rig.now().velocity_mps.y, 3, 1e-3);
    EXPECT_NEAR(rig.now().position_m.z, 0.6, 1e-3);
    rig.drive({.throttle = 1, .steer = 1}, 1);
    EXPECT_GT(rig.now().yaw_rate_radps, 0.3);
}

TEST(RaycastTunes, TheSoapboxOnlyMovesDownhillAndSteersThere) {
    Rig level = rig_of("soapbox");
    level.drive({.throttle = 1}, 3);
    EXPECT_LT(level.speed(), 1e-4);

    Rig hill = rig_of("soapbox", 0, sloped_world(-0.15f));
    hill.drive({}, 4);
    EXPECT_THAT(hill.speed(), within_percent(8, 4 * ref::g * std::sin(0.15)));
    hill.drive({.steer = 0.5f}, 1);
    EXPECT_GT(hill.now().angles.yaw_rad, 0.5);
    EXPECT_LT(drift_rad(hill), 0.12);
}

TEST(RaycastTunes, TheTipperTipsOverWhereStaticsSaysItMust) {
    const auto least_uprightness = [](double share_of_tipping) {
        constexpr double speed_mps = 15;
        const double tipping_mps2 = ref::g * 1.5 / 2 / 0.9;
        const double steer = std::atan(2.5 * share_of_tipping * tipping_mps2 / (speed_mps * speed_mps)) / 0.6;
        Rig rig = rig_of("tipper", speed_mps);
        double least = 1;
        for (int step = 0; step < 300; ++step) {
            rig.step(holding(rig, speed_mps, static_cast<float>(steer * std::min(step / 120.0, 1.0))));
            least = std::min(least, uprightness(rig));
        }
        return least;
    };
    EXPECT_GT(least_uprightness(0.7), 0.95);
    EXPECT_LT(least_uprightness(1.2), 0.2);
}

TEST(RaycastTunes, TheSliderHoldsALongSlideAndDoesNotSpin) {
    Rig rig = rig_of("slider", 15);
    rig.drive({.throttle = 1, .steer = 1}, 2);
    for (int second = 0; second < 8; ++second) {
        rig.drive({.throttle = 1, .steer = 1}, 1);
        EXPECT_GT(drift_rad(rig), 0.2);
        EXPECT_LT(drift_rad(rig), 0.8);
        EXPECT_GT(rig.wheels()[2].skid, 0.3);
    }
    rig.drive({.throttle = 1}, 3);
    EXPECT_LT(drift_rad(rig), 0.02);
}

TEST(RaycastTunes, TheDonutCarCirclesOnTheSpotWithItsTailOut) {
    Rig rig = rig_of("donut");
    rig.drive({.throttle = 1, .steer = 1}, 6);
    const Point3 start_m = rig.now().position_m;
    for (int second = 0; second < 8; ++second) {
        rig.drive({.throttle = 1, .steer = 1}, 1);
        EXPECT_LT(distance(rig.now().position_m, start_m), 2 * 2.5);
        EXPECT_GT(rig.now().yaw_rate_radps, 2);
        EXPECT_GT(std::abs(rig.wheels()[2].slip_angle_rad), 0.5);
    }
}

TEST(RaycastTunes, TheValetCarBouncesAfterADropAndThenSettles) {
    Rig rig(load_car("valet").value(), {.model = Model::raycast, .z_m = 0.6});
    int bounces = 0;
    while (rig.world.time_s() < 10) {
        const bool falling = rig.now().velocity_mps.z < 0;
        rig.step({});
        if (falling && rig.now().velocity_mps.z >= 0 && rig.now().position_m.z < 0.39) ++bounces;
    }
    EXPECT_GE(bounces, 4);
    EXPECT_LT(rig.speed(), 1e-3);
}

TEST(RaycastTunes, AllButTheTipperStayOnTheirWheelsUnderRandomControls) {
    for (const char* name : {"hovercraft", "soapbox", "slider", "donut", "valet"}) {
        Dice dice(1);
        Rig rig = rig_of(name, 10);
        for (int change = 0; change < 200; ++change) {
            rig.drive(random_controls(dice), dice.between(0.2f, 2));
            ASSERT_GT(uprightness(rig), 0.7) << name << " at " << rig.world.time_s();
        }
    }
}

}  // namespace
}  // namespace camber::test
