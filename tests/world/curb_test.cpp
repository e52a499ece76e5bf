// Round wheels on what they are hardest for: gaps, curbs, seams, walls and loops.

#include <algorithm>
#include <numbers>

#include "support/dice.h"
#include "support/expect.h"
#include "support/levels.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr double curb_m = 0.1;

Mesh curb_at_origin(double height_m = curb_m) {
    return road({{-100, 0}, {0, 0}, {0, height_m}, {100, height_m}});
}

Controls holding(const Rig& rig, double speed_mps) {
    return {.throttle =
                static_cast<float>(std::clamp(5 * (speed_mps - rig.now().forward_speed_mps), -1.0, 1.0))};
}

/// Of motion, height, spinning wheels and springs, for the reference car.
double energy_j(const Rig& rig) {
    const Motion motion = *rig.world.motion(rig.id);
    const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
    double total_j = ref::mass * (std::pow(rig.speed(), 2) / 2 + ref::g * motion.position_m.z) +
                     (450 * spin.x * spin.x + 2028 * (spin.y * spin.y + spin.z * spin.z)) / 2;
    for (const Wheel& wheel : rig.wheels()) {
        total_j += (ref::wheel_inertia * std::pow(wheel.spin_radps, 2) +
                    ref::stiffness * std::pow(wheel.compression_m, 2)) /
                   2;
    }
    return total_j;
}

double deepest_dip_m(const Car& car) {
    Rig rig(car, {.position_m = {-2, 0}, .speed_mps = 1},
            world_on(road({{-50, 0}, {0, 0}, {0, -0.05}, {0.2, -0.05}, {0.2, 0}, {50, 0}})));
    double dip_m = 0;
    for (int i = 0; i < 240; ++i) {
        rig.step(holding(rig, 1));
        dip_m = std::max(dip_m, ref::radius - rig.wheels()[0].pose.position_m.z);
    }
    EXPECT_GT(rig.now().position_m.x, 1.6);
    return dip_m;
}

TEST(RoundWheel, BridgesAGapThatARayFallsInto) {
    Car car = reference_car();
    EXPECT_NEAR(deepest_dip_m(car), ref::radius - std::sqrt(ref::radius * ref::radius - 0.1 * 0.1), 0.0028);
    car.wheels.shape = WheelShape::ray;
    EXPECT_NEAR(deepest_dip_m(car), 0.05, 0.002);
}

TEST(RoundWheel, StartsUpACurbWhereItsRimMeetsTheEdge) {
    Rig rig(reference_car(), {.position_m = {-2, 0}, .speed_mps = 1}, world_on(curb_at_origin()));
    for (int i = 0; i < 100 && rig.wheels()[0].pose.position_m.z < ref::radius + 0.002; ++i)
        rig.step(holding(rig, 1));
    EXPECT_NEAR(-rig.wheels()[0].pose.position_m.x, std::sqrt(curb_m * (2 * ref::radius - curb_m)), 0.03);

    for (int i = 0; i < 5; ++i) rig.step(holding(rig, 1));
    const Wheel wheel = rig.wheels()[0];
    EXPECT_LT(distance(wheel.contact_m, {0, ref::track / 2, curb_m}), 0.005);
    EXPECT_NEAR(wheel.normal.x, wheel.pose.position_m.x / ref::radius, 0.02);

    for (int i = 0; i < 360; ++i) rig.step(holding(rig, 1));
    EXPECT_NEAR(rig.now().position_m.z, ref::height + curb_m, 0.002);
}

TEST(RoundWheel, TakesACurbAtSpeedWithoutALaunch) {
    Car car = reference_car();
    car.suspension.max_damper_force_n = 2500;
    for (const float rate_hz : {60.0f, 240.0f}) {
        for (int phase = 0; phase < 8; ++phase) {
            Rig rig(car, {.position_m = {-3 - 10 / rate_hz * phase / 8.0, 0}, .speed_mps = 10},
                    world_on(curb_at_origin()));
            rig.rate_hz = rate_hz;
            const double start_j = energy_j(rig);
            while (rig.world.time_s() < 1.5) {
                const float before_mps = rig.now().velocity_mps.z;
                rig.step({});
                ASSERT_LT((rig.now().velocity_mps.z - before_mps) * rate_hz, ref::g)
                    << rate_hz << " Hz, phase " << phase;
                ASSERT_EQ(rig.now().air_time_s, 0);
                ASSERT_LT(energy_j(rig), start_j + 100) << rate_hz << " Hz, phase " << phase;
            }
        }
    }
}

TEST(RoundWheel, IsNotKickedSidewaysByACurbMetAtAGlance) {
    constexpr float heading_rad = 1.4f;
    Rig rig(reference_car(), {.position_m = {-2, -20}, .heading_rad = heading_rad, .speed_mps = 10},
            world_on(curb_at_origin()));
    rig.drive({}, 3);
    EXPECT_NEAR(rig.now().position_m.z, ref::height + curb_m, 0.005);
    EXPECT_NEAR(rig.now().angles.yaw_rad, heading_rad, 0.03);
}

TEST(RoundWheel, ClimbsNoWallAndHoldsNoCeiling) {
    std::vector<Point2> profile_m{{-100, 0}};
    for (int i = 0; i <= 9; ++i) profile_m.push_back({0, 0.05 * i});  // A ladder of edges.
    profile_m.push_back({100, 0.45});
    Mesh mesh = road(profile_m);
    add_road(mesh, {{-100, 1.35}, {0, 1.35}});
    Car car = reference_car();
    car.body.length_m = 2.7f;  // The tires stand out.
    Rig rig(car, {.position_m = {-4, 0}, .z_m = ref::height, .speed_mps = 2}, world_on(mesh));
    for (int i = 0; i < 82; ++i) {
        rig.step({});
        ASSERT_NEAR(rig.wheels()[0].pose.position_m.z, ref::radius, 0.02);
    }
}

TEST(RoundWheel, FeelsNoSeams) {
    for (const Ground& ground : both_kinds(field_of(140, 1, [](double, double) { return 0; }))) {
        for (const float heading_rad : {0.0f, pi / 4, -pi / 4, 0.3f}) {
            // At the first heading, the left wheels run along an edge.
            Rig rig(reference_car(), {.position_m = {0, 0.25}, .heading_rad = heading_rad, .speed_mps = 30},
                    world_on(ground));
            for (int i = 0; i < 120; ++i) {
                rig.step({});
                for (const Wheel& wheel : rig.wheels())
                    ASSERT_THAT(wheel.load_n, within_percent(0.1, ref::wheel_load));
            }
        }
    }
}

TEST(RoundWheel, GainsNoEnergyOnRoughGround) {
    Dice dice(4);
    const Heightfield field =
        field_of(200, 0.4, [&](double x, double) { return x < -30 ? 0 : dice.between(0, 0.1f); });
    for (const float speed_mps : {3.0f, 10.0f, 25.0f}) {
        Rig rig(reference_car(), {.position_m = {-34, 0}, .heading_rad = 0.2f, .speed_mps = speed_mps},
                world_on(*Ground::heightfield(field)));
        double least_j = energy_j(rig);
        for (int i = 0; i < 150; ++i) {
            rig.step({});
            ASSERT_LT(energy_j(rig), least_j + 150) << speed_mps << " m/s, step " << i;
            least_j = std::min(least_j, energy_j(rig));
        }
    }
}

TEST(RoundWheel, CatchesAFastFall) {
    for (int phase = 0; phase < 8; ++phase) {
        Rig rig(reference_car(), {.z_m = 10 + 0.4 * phase}, world_on(road({{-50, 0}, {50, 0}})));
        rig.rate_hz = 30;
        rig.world.set_velocity(rig.id, {0, 0, -100}).value();
        rig.drive({}, 4);
        EXPECT_NEAR(rig.now().position_m.z, ref::height, 0.01);
    }
}

TEST(RoundWheel, StaysOnAllTheWayRoundALoop) {
    constexpr double radius_m = 10;
    std::vector<Point2> profile_m{{-50, 0}};
    for (int i = 0; i <= 60; ++i) {
        const double angle_rad = 2 * std::numbers::pi * i / 64;
        profile_m.push_back({radius_m * std::sin(angle_rad), radius_m * (1 - std::cos(angle_rad))});
    }
    Car car = reference_car();
    car.suspension.stiffness_n_per_m = 150'000;
    car.suspension.damping_ns_per_m = 7000;
    car.body.ground_clearance_m = 0.4f;
    Rig rig(car, {.position_m = {-2, 0}, .z_m = ref::height, .speed_mps = 28}, world_on(road(profile_m)));
    double top_speed_mps = 0;
    while (rig.now().position_m.x > -0.8 * radius_m || rig.now().position_m.z > radius_m / 2) {
        rig.step({});
        for (const Wheel& wheel : rig.wheels()) ASSERT_TRUE(wheel.on_ground) << rig.world.time_s();
        if (rig.now().position_m.x > 0) top_speed_mps = rig.speed();
    }
    const double lossless_mps =
        std::sqrt(28 * 28 - 4 * ref::g * (radius_m - ref::height) * ref::mass / ref::rolling_mass);
    EXPECT_THAT(top_speed_mps, testing::AllOf(testing::Le(lossless_mps), testing::Ge(0.85 * lossless_mps)));
}

TEST(RoundWheel, RidesUpAWallWithGravityTurnedToIt) {
    Car car = reference_car();
    car.body.ground_clearance_m = 0.4f;
    Rig rig(car, {.position_m = {-3, 0}, .heading_rad = 0.5f, .speed_mps = 10}, world_on(road_up_a_wall()));
    for (int i = 0; i < 300; ++i) {
        const Vec3 normal = rig.wheels()[0].normal;
        rig.world.set_gravity(rig.id, Vec3{-9.81f * normal.x, -9.81f * normal.y, -9.81f * normal.z}).value();
        rig.step(holding(rig, 10));
        for (const Wheel& wheel : rig.wheels()) ASSERT_TRUE(wheel.on_ground);
    }
    EXPECT_NEAR(rig.now().position_m.x, 10 - ref::height, 0.01);
    EXPECT_GT(rig.now().position_m.z, 25);
}

}  // namespace
}  // namespace camber::test
