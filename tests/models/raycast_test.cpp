#include <algorithm>
#include <array>

#include "camber/fields.h"
#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr Spawn at_rest{.model = Model::raycast};
constexpr Spawn at_speed(float speed_mps) { return {.model = Model::raycast, .speed_mps = speed_mps}; }

/// The reference car, with one grip at every slip and no rolling friction.
Car gripping(float fraction) {
    Car car = reference_car();
    car.raycast = {
        .front_grip_curve = {{0, fraction}}, .rear_grip_curve = {{0, fraction}}, .rolling_friction_n = 0};
    return car;
}

/// The same, too low to lean.
Car low(float fraction) {
    Car car = gripping(fraction);
    car.center_of_mass_height_m = 0.01f;
    return car;
}

void shove_sideways(Rig& rig, float speed_mps) {
    rig.world.apply_impulse(rig.id, {{0, rig.now().mass_kg * speed_mps, 0}}).value();
}

/// Of the point where a wheel that is not steered meets the ground.
double sliding_mps(const Rig& rig, std::size_t wheel) {
    const Motion motion = *rig.world.motion(rig.id);
    const Point3 at = rig.wheels()[wheel].contact_m;
    const Vec3 spin = motion.angular_velocity_radps;
    return motion.velocity_mps.y + spin.z * (at.x - motion.position_m.x) -
           spin.x * (at.z - motion.position_m.z);
}

TEST(RaycastSpring, CarriesTheWeightAtTheCarsOwnHeightHoweverStrong) {
    for (const float strength : {8000.0f, 30000.0f, 1e10f}) {
        Car car = reference_car();
        car.raycast.strength_n_per_m = strength;
        Rig rig(car, {.model = Model::raycast, .z_m = 0.6});
        rig.drive({}, 8);
        EXPECT_NEAR(rig.now().position_m.z, ref::height, 1e-4) << strength;
        for (const Wheel& wheel : rig.wheels()) {
            EXPECT_THAT(wheel.load_n, within_percent(0.5, ref::wheel_load));
            EXPECT_NEAR(wheel.pose.position_m.z, ref::radius, 1e-4);
        }
    }
}

TEST(RaycastSpring, SinksByALoadOverItsStrength) {
    Rig rig(reference_car(), at_rest);
    rig.world.add_load(rig.id, {300}).value();
    rig.drive({}, 4);
    EXPECT_THAT(ref::height - rig.now().position_m.z,
                within_percent(0.5, 300 * ref::g / (4 * ref::stiffness)));
}

TEST(RaycastSpring, BouncesAsADampedOscillator) {
    const double decay = 2 * ref::damping / ref::mass;
    const double radps = std::sqrt(4 * ref::stiffness / ref::mass - decay * decay);
    Rig rig(reference_car(), {.model = Model::raycast, .z_m = ref::height + 0.05});
    rig.rate_hz = 480;
    for (int tenths = 1; tenths < 10; ++tenths) {
        const double t = tenths / 10.0;
        rig.drive({}, 0.1);
        const double expected =
            0.05 * std::exp(-decay * t) * (std::cos(radps * t) + decay / radps * std::sin(radps * t));
        EXPECT_NEAR(rig.now().position_m.z - ref::height, expected, 5e-4) << t;
    }
}

TEST(RaycastSpring, PullsOnlyWithinItsReach) {
    const double rest_m = ref::height + ref::wheel_load / ref::stiffness;
    const auto after_a_step = [&](double above_rest_m, float pull) {
        Car car = reference_car();
        car.raycast = {.damping_ns_per_m = 0, .reach_m = 0.2f, .pull = pull};
        Rig rig(car, {.model = Model::raycast, .z_m = rest_m + above_rest_m});
        rig.rate_hz = 1000;
        rig.step({});
        return std::pair{rig.wheels()[0], rig.now().air_time_s};
    };
    EXPECT_THAT(after_a_step(0.1, 0.5f).first.load_n, within_percent(1, -0.5 * 0.1 * ref::stiffness));
    EXPECT_EQ(after_a_step(0.1, 0).first.load_n, 0);
    EXPECT_TRUE(after_a_step(0.1, 0).first.on_ground);
    const auto [out_of_reach, air_time_s] = after_a_step(0.21, 1);
    EXPECT_EQ(out_of_reach.load_n, 0);
    EXPECT_FALSE(out_of_reach.on_ground);
    EXPECT_FLOAT_EQ(air_time_s, 0.001f);
}

TEST(RaycastGrip, RemovesItsFractionEachSixtiethOfASecondAtAnyRate) {
    for (const float fraction : {0.05f, 0.3f, 0.7f}) {
        for (const float rate_hz : {30.0f, 60.0f, 240.0f}) {
            Rig rig(low(fraction), at_speed(10));
            rig.rate_hz = rate_hz;
            shove_sideways(rig, 2);
            rig.drive({}, 2.0 / 60);
            EXPECT_THAT(rig.now().lateral_speed_mps, within_percent(0.5, 2 * std::pow(1 - fraction, 2)))
                << rate_hz;
        }
    }
}

TEST(RaycastGrip, ReadsItsCurveAtSidewaysOverTotalSpeed) {
    Car car = low(0);
    car.raycast.front_grip_curve = car.raycast.rear_grip_curve = {{0, 0.8f}, {0.4f, 0.5f}, {0.8f, 0.1f}};
    Rig rig(car, at_speed(4));
    shove_sideways(rig, 3);
    rig.step({});
    EXPECT_THAT(rig.now().lateral_speed_mps, within_percent(0.5, 3 * (1 - 0.3)));  // 3 of 5 is 0.6.
}

TEST(RaycastGrip, AllOfItStopsTheSlideWithoutOvershootWhateverTheLoad) {
    for (const Load& load : {Load{0.001f}, Load{600, {1, 0.2f, 0.3f}}, Load{900, {-0.6f, 0, 0}}}) {
        Rig rig(gripping(1), at_rest);
        rig.world.add_load(rig.id, load).value();
        rig.drive({.brake = 1}, 4);
        shove_sideways(rig, 0.5f);
        for (int step = 0; step < 60; ++step) {
            rig.step({});
            for (const std::size_t wheel : {0U, 3U}) ASSERT_NEAR(sliding_mps(rig, wheel), 0, 0.01) << step;
        }
    }
}

TEST(RaycastGrip, FirmTiresThatPointApartDoNotStopTheCar) {
    Car car = gripping(1);
    car.steering.ackermann = 0;
    Rig rig(car, at_speed(3));
    rig.drive({.steer = 0.5f}, 2);
    EXPECT_GT(rig.speed(), 2.5);
    EXPECT_THAT(rig.now().yaw_rate_radps,
                within_percent(5, rig.speed() * std::tan(ref::max_steer / 2) / ref::wheelbase));
}

TEST(RaycastGrip, SurfacesMultipliersAndTheHandbrakeScaleIt) {
    const auto forces_n = [](float friction, const Multipliers& multipliers, float handbrake) {
        Car car = low(0.02f);
        car.raycast.handbrake_grip = 0.25f;
        car.raycast.handbrake_force_n = 0;
        Rig rig(car, at_speed(10), level_world(friction));
        rig.world.set_multipliers(rig.id, multipliers).value();
        shove_sideways(rig, 1);
        rig.step({.handbrake = handbrake});
        return std::array{rig.wheels()[0].side_force_n, rig.wheels()[2].side_force_n};
    };
    const auto shares = [](double front, double rear) {
        const double whole_n = -ref::mass / 4 * 0.02 * 60;
        return testing::ElementsAre(within_percent(1, front * whole_n), within_percent(1, rear * whole_n));
    };
    EXPECT_THAT(forces_n(1, {}, 0), shares(1, 1));
    EXPECT_THAT(forces_n(0.5f, {}, 0), shares(0.5, 0.5));
    EXPECT_THAT(forces_n(1, {.front_grip = 0.1f, .rear_grip = 2}, 0), shares(0.1, 2));
    EXPECT_THAT(forces_n(1, {}, 1), shares(1, 0.25));
}

Car driven() {
    Car car = gripping(1);
    car.raycast.engine_force_n = 6000;
    car.raycast.drive_curve = {{0, 0.5f}, {0.5f, 1}, {1, 0}};
    car.raycast.top_speed_mps = 20;
    car.raycast.reverse_speed_mps = 5;
    return car;
}

TEST(RaycastDrive, IsEngineForceTimesThrottleTimesItsCurveAtTheDrivenWheels) {
    for (const auto& [speed_mps, share] : {std::pair{0.0f, 0.5}, {10.0f, 1.0}, {15.0f, 0.5}}) {
        Rig rig(driven(), at_speed(speed_mps));
        rig.world.set_multipliers(rig.id, {.power = 2}).value();
        rig.step({.throttle = 0.25f});
        EXPECT_EQ(rig.wheels()[0].forward_force_n, 0);
        EXPECT_THAT(rig.wheels()[2].forward_force_n, within_percent(0.1, 2 * 6000 * 0.25 * share / 2));
        EXPECT_THAT(rig.now().velocity_mps.x - speed_mps,
                    within_percent(1, 2 * 6000 * 0.25 * share / ref::mass / 60));
    }
}

TEST(RaycastDrive, EndsAtTheTopSpeedInEachDirection) {
    Rig rig(driven(), at_rest);
    rig.drive({.throttle = 1}, 20);
    EXPECT_THAT(rig.now().forward_speed_mps, within_percent(0.1, 20));
    EXPECT_GT(rig.now().gear, 0);
    EXPECT_GT(rig.now().engine_rpm, 0);
    EXPECT_THAT(rig.wheels()[0].spin_radps, within_percent(0.1, 20 / ref::radius));
    rig.world.set_multipliers(rig.id, {.top_speed = 1.5f}).value();
    rig.drive({.throttle = 1}, 30);
    EXPECT_THAT(rig.now().forward_speed_mps, within_percent(0.1, 30));
    rig.drive({.throttle = -1}, 30);
    EXPECT_THAT(rig.now().forward_speed_mps, within_percent(0.1, -7.5));
}

TEST(RaycastBrakes, StopInTheDistanceThatTheirLimitPredictsAndNeverReverse) {
    Car car = gripping(1);
    car.raycast.brake_force_n = 5400;
    car.raycast.rolling_friction_n = 600;
    for (const auto& [brake, force_n] : {std::pair{1.0f, 6000.0}, {0.0f, 600.0}}) {
        Rig rig(car, at_speed(10));
        rig.drive({.brake = brake}, 25);
        EXPECT_THAT(rig.now().position_m.x, within_percent(1.5, ref::mass * 10 * 10 / (2 * force_n)));
        EXPECT_LT(rig.speed(), 1e-4);
    }
}

TEST(RaycastBrakes, HoldACarOnASlopeWhicheverWayItFaces) {
    for (const Car& car : {gripping(1), reference_car(), Car{.mass_kg = 1}, Car{.mass_kg = 60'000}}) {
        for (const float heading_rad : {0.0f, 0.8f, pi / 2}) {
            for (const Controls& parked : {Controls{.brake = 1}, Controls{.handbrake = 1, .steer = 1}}) {
                Rig rig(car, {.model = Model::raycast, .heading_rad = heading_rad},
                        sloped_world(parked.brake > 0 ? 0.35f : 0.26f));
                rig.drive(parked, 10);
                const Point3 start_m = rig.now().position_m;
                rig.drive(parked, 60);
                EXPECT_LT(distance(rig.now().position_m, start_m), 1e-4) << car.mass_kg << " " << heading_rad;
            }
        }
    }
}

TEST(RaycastBrakes, AnUnbrakedCarRollsDownASlope) {
    Rig rig(gripping(1), at_rest, sloped_world(0.02f));
    rig.drive({}, 5);
    EXPECT_THAT(rig.speed(), within_percent(1, 5 * ref::g * std::sin(0.02)));
}

TEST(RaycastBrakes, ASurfacesDragSlowsTheCar) {
    Rig rig(gripping(1), at_speed(10),
            *World::create({.ground = *Ground::plane({.surface = {.drag_per_s = 0.5f}})}));
    rig.drive({}, 2);
    EXPECT_THAT(rig.speed(), within_percent(1, 10 * std::exp(-1)));
}

TEST(Raycast, AnyParkedCarFallsAsleep) {
    Dice dice(1);
    World world = *World::create({.ground = *Ground::plane({.slope_rad = 0.15f})});
    for (int i = 0; i < 100; ++i) {
        const Spawn spawn{
            .model = Model::raycast, .heading_rad = dice.between(-pi, pi), .speed_mps = 1, .filter = ghost};
        world.set_controls(*world.spawn(random_car(dice), spawn), {.brake = 1}).value();
    }
    for (int step = 0; step < 30 * 60; ++step) world.step(1.0f / 60).value();
    for (const VehicleId id : world.vehicles()) EXPECT_TRUE(world.telemetry(id)->asleep) << id.index;
}

TEST(Raycast, EnergyNeverGrowsWithoutDrive) {
    Dice dice(2);
    for (int run = 0; run < 200; ++run) {
        Car car = low(dice.chance(0.3f) ? 1 : dice.scale(0.001f, 1));
        car.center_of_mass_height_m = dice.between(0.2f, 0.5f);
        car.body.ground_clearance_m = 1;  // Only the wheels touch.
        const float strength = dice.scale(2e4f, 1e6f);
        car.raycast.strength_n_per_m = strength;
        car.raycast.damping_ns_per_m = dice.chance(0.3f) ? 0 : dice.scale(100, 1e5f);
        car.raycast.reach_m = 1;
        car.raycast.pull = 1;
        Rig rig(car, at_speed(dice.scale(0.1f, 10)));
        const auto energy_j = [&] {
            const Motion motion = *rig.world.motion(rig.id);
            const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
            double twice = ref::mass * std::pow(rig.speed(), 2) + 450 * spin.x * spin.x +
                           2028 * (spin.y * spin.y + spin.z * spin.z);
            for (const Wheel& wheel : rig.wheels()) {
                const Point3 hub_m = wheel.pose.position_m;
                const double cosine = to_world(motion.orientation, {0, 0, 1}).z;
                twice += strength * std::pow(wheel.compression_m - 1 + ref::radius - hub_m.z / cosine, 2);
            }
            return twice / 2 + ref::mass * ref::g * motion.position_m.z;
        };
        double least_j = energy_j();
        for (int change = 0; change < 20; ++change) {
            Controls controls = random_controls(dice);
            controls.throttle = 0;
            for (int step = 0; step < 15; ++step) {
                rig.step(controls);
                ASSERT_LT(energy_j(), least_j * (1 + 1e-4)) << run << " at " << rig.world.time_s();
                least_j = std::min(least_j, energy_j());
            }
        }
    }
}

/// Any value that passes checking, and often the most or the least.
FieldValue wild_value(Dice& dice, const Field& field) {
    const auto number = [&] {
        if (dice.chance(0.4f)) return dice.chance(0.5f) ? field.min : field.max;
        return std::clamp<double>(field.max * dice.scale(field.max > 1e3 ? 1e-8f : 1e-3f, 1), field.min,
                                  field.max);
    };
    if (field.kind == FieldKind::flag) return dice.chance(0.5f);
    if (field.kind == FieldKind::number) return number();
    return std::vector<Point2>{{0, number()}, {dice.between(0.01f, 0.99f), number()}, {1, number()}};
}

TEST(Raycast, NoSettingMakesACoastingCarGainSpeed) {
    Dice dice(3);
    for (int run = 0; run < 400; ++run) {
        Car car = random_car(dice);
        car.body.downforce_area_m2 = 0;
        for (const Field& field : car_fields()) {
            if (field.key.starts_with("raycast.") && dice.chance(0.6f))
                set_field(car, field.key, wild_value(dice, field)).value();
        }
        Rig rig(car, at_speed(10));
        const double height_m = rig.now().position_m.z;
        for (int change = 0; change < 10; ++change) {
            Controls controls = random_controls(dice);
            controls.throttle = 0;
            rig.rate_hz = dice.scale(20, 240);
            rig.drive(controls, 0.3);
            const double fallen_m = std::max(height_m - rig.now().position_m.z, height_m);
            ASSERT_LT(rig.speed(), 1.02 * std::sqrt(10 * 10 + 2 * ref::g * fallen_m)) << run;
        }
    }
}

TEST(Raycast, ASwitchToOrFromFullInABendDoesNotJolt) {
    for (const auto& [from, to] : {std::pair{Model::full, Model::raycast}, {Model::raycast, Model::full}}) {
        Rig rig(Car{}, {.model = from, .speed_mps = 30});
        const Controls cruise{.throttle = 0.25f, .steer = 0.02f};
        rig.drive(cruise, 3);
        const Telemetry before = rig.now();
        rig.world.set_model(rig.id, to).value();
        EXPECT_EQ(rig.now().velocity_mps, before.velocity_mps);
        for (int step = 0; step < 6; ++step) {
            rig.step(cruise);
            EXPECT_THAT(rig.speed(), within_percent(1, length(before.velocity_mps)));
            EXPECT_THAT(rig.now().yaw_rate_radps, within_percent(10, before.yaw_rate_radps));
            EXPECT_NEAR(rig.now().velocity_mps.z, 0, 0.02);
        }
    }
}

TEST(RaycastTuning, ASettingThatIsGivenIsKeptAndTheRestAreDerived) {
    const RaycastTuning derived = complete({})->raycast;
    RaycastTuning expected = derived;
    expected.engine_force_n = 123;
    EXPECT_EQ(complete({.raycast = {.engine_force_n = 123}})->raycast, expected);
    EXPECT_EQ(derived.tire_limits, true);
    EXPECT_EQ(complete({.raycast = {.rear_grip_curve = {{0, 0.1f}}}})->raycast.tire_limits, false);
}

TEST(RaycastTuning, IsInRangeForCarsThatCanHardlyMoveOrAreAbsurdlyStrong) {
    for (const Car& car : {Car{.motor = {.torque_nm = 0}}, Car{.mass_kg = 5e5f, .motor = {.torque_nm = 1e8f}},
                           Car{.tires = {.friction = 10}, .brakes = {.torque_nm = 1e8f}},
                           Car{.tires = {.friction = 0.01f, .rolling_resistance = 1}}}) {
        const Car whole = complete(car).value();
        EXPECT_EQ(message_of(complete({.raycast = whole.raycast})), "(no error)");
    }
}

}  // namespace
}  // namespace camber::test
