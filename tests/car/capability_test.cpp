#include "camber/capability.h"

#include <gtest/gtest.h>

#include <cmath>

#include "camber/world.h"
#include "support/rig.h"

namespace camber {
namespace {

constexpr double g = standard_gravity_mps2;
constexpr double height_over_wheelbase = 0.5 / 2.6;

Capability reference_with(const auto& change) {
    Car car = test::reference_car();
    change(car);
    return capability_of(car).value();
}

TEST(Capability, TractionGainsOrLosesTheLoadThatMovesRearward) {
    const auto traction = [](Drive drive) {
        return traction_mps2(reference_with([drive](Car& car) { car.drive = drive; }), 0);
    };
    EXPECT_NEAR(traction(Drive::rear), g / 2 / (1 - height_over_wheelbase), 0.01);
    EXPECT_NEAR(traction(Drive::front), g / 2 / (1 + height_over_wheelbase), 0.01);
}

TEST(Capability, AWeakMotorAlsoHasToSpinTheWheels) {
    const Capability car = reference_with([](Car& weak) { weak.motor.torque_nm = 600; });
    EXPECT_NEAR(acceleration_mps2(car, 5), 600 / 0.3 / (1200 + 4 / 0.09), 0.01);
}

TEST(Capability, BrakingEndsWhenTheFirstAxleLocksOrThePedalIsDown) {
    const auto braking = [](Brakes brakes) {
        return braking_mps2(reference_with([brakes](Car& car) { car.brakes = brakes; }), 20);
    };
    EXPECT_NEAR(braking({8000, 0.5f}), g / 2 / (0.5 + height_over_wheelbase), 0.01);
    EXPECT_NEAR(braking({8000, 0.9f}), g / 2 / (0.9 - height_over_wheelbase), 0.01);
    EXPECT_NEAR(braking({1600, 0.5f}), 1600 / 0.3 / (1200 + 4 / 0.09), 0.01);
}

TEST(Capability, CorneringFollowsFrictionDownforceAndLoadSensitivity) {
    EXPECT_NEAR(cornering_mps2(reference_with([](Car&) {}), 20), g, 0.01);

    const Capability winged = reference_with([](Car& car) {
        car.body.downforce_area_m2 = 3;
        car.body.downforce_front_fraction = 0.5f;
    });
    EXPECT_NEAR(cornering_mps2(winged, 50), g + air_density_kg_per_m3 / 2 * 3 * 50 * 50 / 1200, 0.01);

    // A share x = (a / g) 2h / T of each wheel's load moves, which costs sensitivity × x² of the grip.
    const double a = cornering_mps2(reference_with([](Car& car) { car.tires.load_sensitivity = 0.2f; }), 20);
    EXPECT_NEAR(a, g * (1 - 0.2 * std::pow(a / g * 2 * 0.5 / 1.5, 2)), 0.01);
}

TEST(Capability, ATallCarTipsBeforeItSlides) {
    const float limit_mps2 =
        cornering_mps2(reference_with([](Car& car) { car.center_of_mass_height_m = 1; }), 20);
    EXPECT_LT(limit_mps2, g * 1.5 / 2);
    EXPECT_GT(limit_mps2, 0.59 * g);
}

TEST(Capability, TopSpeedIsWherePowerMeetsDrag) {
    const Capability car = reference_with([](Car& limited) {
        limited.motor.power_w = 100e3;
        limited.body.drag_area_m2 = 0.7f;
    });
    EXPECT_NEAR(top_speed_mps(car), std::cbrt(100e3 / (air_density_kg_per_m3 / 2 * 0.7)), 0.05);
}

TEST(Capability, ForetellsTheTopSpeedOfACarWithAGearbox) {
    const Car car{.engine{.power_w = 120e3}};
    World world;
    const VehicleId id = world.spawn(car, {.model = Model::planar, .speed_mps = 30}).value();
    world.set_controls(id, {.throttle = 1});
    for (int second = 0; second < 120; ++second) world.step(1);
    const float reached_mps = world.telemetry(id)->forward_speed_mps;
    EXPECT_NEAR(top_speed_mps(capability_of(car).value()), reached_mps, 0.02 * reached_mps);
}

}  // namespace
}  // namespace camber
