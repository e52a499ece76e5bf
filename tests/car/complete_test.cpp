#include <algorithm>

#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::AllOf;

TEST(Complete, ChangesNothingTheSecondTime) {
    Dice dice(1);
    for (int i = 0; i < 500; ++i) {
        const Result<Car> once = complete(random_car(dice));
        ASSERT_TRUE(once) << message_of(once);
        const Result<Car> twice = complete(*once);
        ASSERT_TRUE(twice) << message_of(twice);
        ASSERT_TRUE(*twice == *once) << i;
    }
}

TEST(Complete, StaticLoadsBalanceTheWeightOnAnyAxles) {
    Dice dice(2);
    for (int i = 0; i < 100; ++i) {
        const Car car = *complete(random_car(dice));
        double force = 0;
        double moment = 0;
        for (std::size_t a = 0; a < car.axles.size(); ++a) {
            force += 2 * static_wheel_load_n(car, a);
            moment += 2 * static_wheel_load_n(car, a) * *car.axles[a].position_m;
        }
        EXPECT_THAT(force, within_percent(0.001, car.mass_kg * 9.81));
        EXPECT_NEAR(moment / force / *car.wheelbase_m, 0, 1e-5);
    }
}

TEST(Complete, TheTorqueCurvePeaksWhereTheBrochureSays) {
    // A revving petrol engine, a turbo with a plateau, and a truck's diesel.
    for (const Engine& brochure :
         {Engine{135e3f, 7000, 205, 4000, 7500}, Engine{375e3f, 6250, 650, 2750, 7200},
          Engine{330e3f, 1800, 2200, 1000, 2100}}) {
        const Curve curve = complete({.engine = brochure})->engine.torque_curve_nm;
        const auto power_w = [&](float rpm) { return curve_at(curve, rpm) * rpm * pi / 30; };
        EXPECT_THAT(curve_at(curve, *brochure.torque_rpm), within_percent(0.1, *brochure.torque_nm));
        EXPECT_THAT(power_w(*brochure.power_rpm), within_percent(0.1, *brochure.power_w));
        for (int percent = 10; percent <= 100; ++percent) {
            const float rpm = *brochure.redline_rpm * static_cast<float>(percent) / 100;
            EXPECT_LE(curve_at(curve, rpm), *brochure.torque_nm);
            EXPECT_LE(power_w(rpm), 1.005 * *brochure.power_w);
        }
    }
}

TEST(Complete, ReadsATireSizeHoweverItIsWritten) {
    const double unloaded_m = 17 * 0.0254 / 2 + 0.205 * 0.45;
    for (const char* size : {"205/45 R17", "205/45r17", "P205/45ZR17 88W", "205 / 45 - 17"}) {
        const float radius_m = *complete({.tires = {.size = size}})->axles[0].wheels.radius_m;
        EXPECT_THAT(radius_m, AllOf(testing::Gt(0.95 * unloaded_m), testing::Lt(unloaded_m))) << size;
    }
    EXPECT_THAT(*complete({.tires = {.size = "315/80 R22.5"}})->axles[0].wheels.radius_m,
                within_percent(0.01, 0.97 * (22.5 * 0.0254 / 2 + 0.315 * 0.8)));
}

TEST(Complete, FrequencyAndDampingRatioAreThoseOfTheMassOnEachWheel) {
    const Car car = *complete({.mass_kg = 1000,
                               .front_weight_fraction = 0.6f,
                               .suspension = {.frequency_hz = 2, .damping_ratio = 0.5f}});
    EXPECT_THAT(*car.axles[0].suspension.stiffness_n_per_m, within_percent(0.01, 300 * std::pow(4 * pi, 2)));
    EXPECT_THAT(*car.axles[1].suspension.damping_ns_per_m, within_percent(0.01, 200 * 4 * pi));
}

TEST(Complete, AnAxlesOwnSettingsWinOverTheCars) {
    Car car = reference_car();
    car.axles = {{.drive_share = 0.3f},
                 {.suspension = {.frequency_hz = 1}, .tires = {.size = "305/30 R21", .friction = 1.2f}}};
    const Car whole = *complete(car);
    EXPECT_EQ(whole.axles[0].suspension.stiffness_n_per_m, 30000);
    EXPECT_THAT(*whole.axles[1].suspension.stiffness_n_per_m,
                within_percent(0.01, 300 * std::pow(2 * pi, 2)));
    EXPECT_GT(*whole.axles[1].wheels.radius_m, 0.34);
    EXPECT_FLOAT_EQ(*whole.axles[1].tires.sliding_friction, 1.2f);
    EXPECT_FLOAT_EQ(*whole.axles[1].drive_share, 0.7f);
}

TEST(Complete, RefusesAnImpossibleCarAndNamesTheSetting) {
    const std::vector<std::pair<Car, std::string>> cases{
        {{.wheelbase_m = 2600},
         "wheelbase_m is 2600 m; it must be from 0.05 to 40 m (if that was in millimeters, write 2.6;"},
        {{.track_m = 152},
         "track_m is 152 m; it must be from 0.03 to 10 m (if that was in millimeters, write 0.152; if in "
         "centimeters, write 1.52; if in inches, write 3.8608)"},
        {{.engine = {.power_w = 75e6f}}, "engine.power_kw is 75000 kW, and mass_kg is 1300 kg"},
        {{.suspension = {.travel_m = 8}}, "suspension.travel_m is 8 m, more than the wheelbase"},
        {{.steering = {.max_angle_rad = 0.6f * degree}}, "steering.max_angle_deg is 0.6 °; it must be 0, or"},
        {{.body = {.height_m = 30}}, "center_of_mass_height_m is 11.4 m"},
        {{.front_weight_fraction = 55}, "front_weight_fraction is 55"},
        {{.center_of_mass_height_m = 2, .body = {.height_m = 1.5f}}, "center_of_mass_height_m is 2 m"},
        {{.body = {.inertia_kgm2 = Vec3{0.1f, 2000, 2000}}}, "body.inertia_kgm2 has 0.1"},
        {{.suspension = {.stiffness_n_per_m = 30}}, "suspension.stiffness_n_per_m is 30 N/m"},
        {{.suspension = {.stiffness_n_per_m = 3e4f, .frequency_hz = 2}}, "suspension.frequency_hz and"},
        {{.tires = {.size = "big"}}, "tires.size is \"big\""},
        {{.tires = {.friction = 0.5f, .sliding_friction = 1}}, "tires.sliding_friction is 1"},
        {{.tires = {.forward_curve = {{0, 0}, {0.1f, 1}}}}, "tires.side_curve_deg is missing"},
        {{.motor = {.torque_nm = 100}, .engine = {.power_w = 1e5f}}, "motor.torque_nm is given beside"},
        {{.engine = {.power_w = 3e5f, .torque_nm = 100}}, "engine.torque_nm is 100"},
        {{.engine = {.power_rpm = 7000, .redline_rpm = 6000}}, "engine.redline_rpm is 6000"},
        {{.engine = {.torque_curve_nm = {{2000, 100}, {1000, 100}}}},
         "engine.torque_curve_nm has the point [1000, 100]"},
        {{.gearbox = {.ratios = {1, 2}}}, "gearbox.ratios has 2 after 1"},
        {{.differential = {.kind = DifferentialKind::locked, .drive_lock = 1}}, "differential.kind is not"},
        {{.assists = {.abs = 2}}, "assists.abs is 2"},
        {{.axles = {{}}}, "axle is given 1 times"},
        {{.axles = {{}, {.wheels = {.radius_m = -0.3f}}}}, "axle[1].wheels.radius_m is -0.3 m"},
        {{.axles = {{.position_m = 1}, {.position_m = 2}, {}}}, "axle[1].position_m is 2 m"},
        {{.wheelbase_m = 3, .axles = {{.position_m = 1}, {.position_m = -1}}}, "wheelbase_m is 3 m"},
        {{.axles = {{.drive_share = 1}, {.drive_share = 1}}}, "axle[1].drive_share is 1, which brings"},
        {{.brakes = {.front_fraction = 0.7f}, .axles = {{}, {.brake_share = 0.6f}}},
         "axle[1].brake_share is 0.6"},
        {{.wheels = {.radius_m = 2.9f}}, "wheels.radius_m gives wheels of 2.9 m"},
        {{.wheels = {.radius_m = 0.033f}}, "wheels.radius_m gives wheels of 0.033 m"},
        {{.mass_kg = 2, .tires = {.size = "205/45 R17"}}, "tires.size gives wheels of"},
        {{.wheels = {.mass_kg = 18000}}, "wheels.mass_kg gives each wheel a mass of 18000 kg"},
        {{.axles = {{}, {.wheels = {.inertia_kgm2 = 1e-4f}}}},
         "axle[1].wheels.inertia_kgm2 gives each wheel"},
        {{.axles = {{.drive_share = 0}, {}}}, "axle[0].drive_share is 0"}};
    for (const auto& [car, start] : cases) {
        const Result<Car> result = complete(car);
        ASSERT_THAT(message_of(result), testing::StartsWith(start));
        EXPECT_EQ(result.error().field, start.substr(0, start.find(' ')));
    }
}

TEST(Defaults, AnyDerivedCarStandsLevelDrivesOffAndStopsStraight) {
    for (const float mass_kg : {1.0f, 30.0f, 700.0f, 1300.0f, 2500.0f, 12'000.0f, 60'000.0f}) {
        for (const Drive drive : {Drive::front, Drive::rear, Drive::all}) {
            SCOPED_TRACE(mass_kg);
            Rig rig({.mass_kg = mass_kg, .drive = drive}, {}, World());
            rig.drive({}, 1);
            EXPECT_TRUE(rig.now().asleep);
            EXPECT_NEAR(rig.now().angles.pitch_rad, 0, 1e-4);
            rig.drive({.throttle = 1}, 10);
            EXPECT_GT(rig.speed(), 15);
            rig.drive({.brake = 1, .steer = 0.02f}, 8);
            EXPECT_LT(rig.speed(), 1e-3);
            EXPECT_LT(std::abs(rig.now().angles.yaw_rad), 0.3);
        }
    }
}

}  // namespace
}  // namespace camber::test
