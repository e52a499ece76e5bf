#include <algorithm>
#include <numbers>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

TEST(Suspension, SagsByWeightOverStiffnessAndTwiceAsFarUnderTwiceTheMass) {
    const double sag = ref::wheel_load / ref::stiffness;
    Rig rig;
    rig.drive({}, 3);
    for (const Wheel& wheel : rig.wheels()) EXPECT_THAT(wheel.compression_m, within_percent(1, sag));

    rig.world.add_load(rig.id, {.mass_kg = 1200}).value();
    rig.drive({}, 5);
    for (const Wheel& wheel : rig.wheels()) EXPECT_THAT(wheel.compression_m, within_percent(1, 2 * sag));
    EXPECT_NEAR(rig.now().position_m.z, ref::height - sag, 0.001);
}

TEST(Suspension, BouncesLikeADampedSpring) {
    const double omega = std::sqrt(4 * ref::stiffness / ref::mass);
    const double zeta = 4 * ref::damping / (2 * ref::mass * omega);
    const double damped = std::sqrt(1 - zeta * zeta);
    constexpr double lift = 0.05;

    Rig rig(reference_car(), {.z_m = ref::height + lift});
    rig.rate_hz = 240;
    double lowest = 0;
    double when = 0;
    while (rig.world.time_s() < 0.6) {
        rig.step({});
        if (const double z = rig.now().position_m.z - ref::height; z < lowest) {
            lowest = z;
            when = rig.world.time_s();
        }
    }
    EXPECT_NEAR(-lowest / lift, std::exp(-std::numbers::pi * zeta / damped), 0.025);
    EXPECT_THAT(when, within_percent(5, std::numbers::pi / (omega * damped)));
}

TEST(Suspension, ThreeAxlesShareTheWeightEqually) {
    Car car = reference_car();
    car.axles = {{}, {.position_m = 0}, {}};
    Rig rig(car);
    rig.drive({}, 3);
    ASSERT_EQ(rig.wheels().size(), 6U);
    for (const Wheel& wheel : rig.wheels())
        EXPECT_THAT(wheel.load_n, within_percent(1, ref::mass * ref::g / 6));
}

TEST(Suspension, ALoadOverOneWheelIsCarriedByTheLeverRule) {
    for (const Model model : {Model::full, Model::planar}) {
        Rig rig(reference_car(), {.model = model});
        const Pose before = *rig.world.pose(rig.id);
        rig.world.add_load(rig.id, {.mass_kg = 200, .position_m = {-1.3f, 0.75f, 0}}).value();
        EXPECT_LT(distance(rig.world.pose(rig.id)->position_m, before.position_m), 1e-5);
        rig.drive({.brake = 1}, 5);

        const std::vector<Wheel> wheels = rig.wheels();
        EXPECT_THAT(wheels[2].load_n + wheels[3].load_n,
                    within_percent(1, 2 * ref::wheel_load + 200 * ref::g));
        EXPECT_THAT(wheels[0].load_n + wheels[2].load_n,
                    within_percent(2, 2 * ref::wheel_load + 200 * ref::g));
        EXPECT_EQ(rig.now().mass_kg, 1400);
    }
}

TEST(Suspension, AnAntiRollBarCutsRollByItsShareOfTheStiffness) {
    constexpr float sideways_g = 0.3f;
    for (const float bar : {0.0f, 15000.0f, 60000.0f}) {
        Car car = reference_car();
        car.suspension.anti_roll_n_per_m = bar;
        Rig rig(car);
        rig.world.set_gravity({0, sideways_g * 9.81f, -9.81f}).value();
        rig.drive({.brake = 1}, 5);
        // The weight leans with the body, which takes m g h off the roll stiffness.
        const double tipping = ref::mass * ref::g * ref::height;
        const double stiffness = (ref::stiffness + 2 * bar) * ref::track * ref::track - tipping;
        EXPECT_THAT(-rig.now().angles.roll_rad, within_percent(3, sideways_g * tipping / stiffness)) << bar;
    }
}

TEST(Suspension, AnOverloadRestsOnTheStopsWithoutSinkingThrough) {
    Car car = reference_car();
    car.body.ground_clearance_m = 0.3f;
    Rig rig(car);
    rig.world.add_load(rig.id, {.mass_kg = 12000}).value();
    rig.drive({}, 10);
    const double room = 0.3 - ref::wheel_load / ref::stiffness;
    EXPECT_NEAR(rig.now().position_m.z, ref::height - room, 0.3 / 10);
    EXPECT_THAT(rig.wheels()[0].load_n, within_percent(1, 11 * ref::wheel_load));
    EXPECT_LT(rig.speed(), 1e-3);
}

TEST(Suspension, ASpringTooSoftForItsTravelStillHoldsTheRideHeight) {
    Car car = reference_car();
    car.suspension.travel_m = 0.08f;
    Rig rig(car, {.z_m = ref::height + 0.2});
    rig.drive({}, 6);
    EXPECT_NEAR(rig.now().position_m.z, ref::height, 1e-3);
}

TEST(Suspension, DownforceAddsHalfRhoAreaSpeedSquared) {
    for (const Model model : {Model::full, Model::planar}) {
        Car car = reference_car();
        car.body.downforce_area_m2 = 2;
        car.body.downforce_front_fraction = 0.25f;
        Rig rig(car, {.model = model, .speed_mps = 50});
        rig.drive({}, 3);
        const double downforce = 1.225 / 2 * 2 * 50 * 50;
        EXPECT_THAT(rig.wheels()[0].load_n - ref::wheel_load, within_percent(4, downforce * 0.25 / 2));
        EXPECT_THAT(rig.wheels()[2].load_n - ref::wheel_load, within_percent(4, downforce * 0.75 / 2));
    }
}

TEST(Slope, ABrakedCarDoesNotCreep) {
    for (const float slope : {15 * degree, 20 * degree}) {
        for (const float heading : {0.0f, pi / 2, 2.3f, pi}) {
            Rig rig(reference_car(), {.position_m = {300, -200}, .heading_rad = heading},
                    sloped_world(slope));
            rig.drive({.brake = 1}, 5);
            const Point3 parked = rig.now().position_m;
            rig.drive({.brake = 1}, 60);
            EXPECT_LT(distance(rig.now().position_m, parked), 1e-4) << slope << " " << heading;
        }
    }
}

TEST(Slope, ACarSlidesWhereFrictionCannotHoldIt) {
    const float slope = 20 * degree;
    for (const float heading : {0.0f, pi / 2}) {
        Rig rig(reference_car(), {.heading_rad = heading}, sloped_world(slope, 0.2f));
        rig.drive({.brake = 1}, 1);
        const double before = rig.speed();
        rig.drive({.brake = 1}, 3);
        EXPECT_THAT((rig.speed() - before) / 3,
                    within_percent(3, ref::g * (std::sin(slope) - 0.2 * std::cos(slope))));
    }
}

TEST(Slope, AFreeCarRollsDownTheSlightestOne) {
    const float slope = 0.1f * degree;
    Rig rig(reference_car(), {}, sloped_world(slope));
    rig.drive({}, 10);
    EXPECT_THAT(-rig.now().forward_speed_mps,
                within_percent(1, 10 * ref::g * std::sin(slope) * ref::mass / ref::rolling_mass));
}

/// Winds on full lock over 20 s at 30 m/s, and gives the sideways acceleration in g at which both inner
/// wheels are first off the ground, or 0.
double lifts_at_g(Rig& rig) {
    for (int step = 0; step < 1200; ++step) {
        const Vec3 before = rig.now().velocity_mps;
        rig.step({.steer = static_cast<float>(step) / 1200});
        const Vec3 after = rig.now().velocity_mps;
        if (!rig.wheels()[0].on_ground && !rig.wheels()[2].on_ground) {
            return std::hypot(after.x - before.x, after.y - before.y) * rig.rate_hz / ref::g;
        }
    }
    return 0;
}

TEST(Rollover, ALowCarSlidesUpright) {
    Rig rig(reference_car(), {.speed_mps = 30});
    EXPECT_EQ(lifts_at_g(rig), 0);
    EXPECT_LT(std::abs(rig.now().angles.roll_rad), 0.15);
}

TEST(Rollover, ATallCarLiftsItsInnerWheelsNearTrackOverTwiceTheHeight) {
    Car car = reference_car();
    car.center_of_mass_height_m = 1;
    Rig rig(car, {.speed_mps = 30});
    // A rigid car would lift at 0.75 g. One that leans lifts sooner.
    EXPECT_THAT(lifts_at_g(rig), testing::AllOf(testing::Gt(0.59), testing::Lt(0.79)));
}

}  // namespace
}  // namespace camber::test
