#include <algorithm>
#include <array>

#include "support/expect.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

bool is_finite(const World& world, VehicleId id) {
    const Telemetry now = *world.telemetry(id);
    bool finite = std::ranges::all_of(vehicle_channels(),
                                      [&](const auto& channel) { return std::isfinite(channel.read(now)); });
    for (const Wheel& wheel : *world.wheels(id)) {
        for (const Channel<Wheel>& channel : wheel_channels())
            finite = finite && std::isfinite(channel.read(wheel));
    }
    return finite && std::ranges::all_of(world.state(id).value().values,
                                         [](float value) { return std::isfinite(value); });
}

Car random_assisted_car(Dice& dice) {
    Car car = random_car(dice);
    car.assists = random_assists(dice);
    return car;
}

Controls random_drifting_controls(Dice& dice) {
    Controls controls = random_controls(dice);
    controls.drift = dice.chance(0.3f) ? dice.between(0, 1) : 0;
    return controls;
}

class Abuse : public testing::TestWithParam<Model> {};

INSTANTIATE_TEST_SUITE_P(Every, Abuse, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Abuse, AMillionStepsOfRandomControlsLeaveAnyCarFinite) {
    Dice dice(1);
    World world = level_world();
    std::vector<VehicleId> ids{*world.spawn(reference_car(), {.model = GetParam()})};
    while (ids.size() < 200)
        ids.push_back(*world.spawn(random_assisted_car(dice), {.model = GetParam(), .filter = ghost}));
    for (int step = 0; step < 5000; ++step) {
        for (int change = 0; change < 5; ++change) {
            world.set_controls(ids[static_cast<std::size_t>(dice.below(200))], random_drifting_controls(dice))
                .value();
        }
        world.step(dice.chance(0.9f) ? 1.0f / 60 : dice.scale(1e-7f, 0.1f)).value();
    }
    for (const VehicleId id : ids) {
        ASSERT_TRUE(is_finite(world, id)) << id.index;
        EXPECT_GT(world.telemetry(id)->position_m.z, 0) << id.index;
    }
}

TEST_P(Abuse, TheLargestBlowsAndMultipliersLeaveAnyCarFinite) {
    Dice dice(2);
    const auto wild = [&](float most) {
        return Vec3{dice.between(-most, most), dice.between(-most, most), dice.between(-most, most)};
    };
    for (int run = 0; run < 60; ++run) {
        Rig rig(random_assisted_car(dice), {.model = GetParam()});
        for (int blow = 0; blow < 8; ++blow) {
            rig.world.apply_impulse(rig.id, {wild(dice.scale(1, 1e12f)), wild(10)}).value();
            rig.world.apply_force(rig.id, {wild(dice.scale(1, 1e12f)), wild(1000)}).value();
            rig.world.set_gravity(rig.id, wild(dice.scale(1, 1e4f))).value();
            rig.world.add_load(rig.id, {dice.scale(1e-3f, 1e6f), wild(dice.scale(0.1f, 100))}).value();
            rig.world
                .set_multipliers(rig.id,
                                 {dice.scale(0.01f, 99), dice.scale(0.011f, 99), dice.scale(0.01f, 99), 0})
                .value();
            rig.drive(random_drifting_controls(dice), 0.2);
            ASSERT_TRUE(is_finite(rig.world, rig.id)) << run << " " << blow;
        }
    }
}

TEST(ExtremeCars, ThatPassTheChecksStayFiniteInEveryModelAndComeBackFromASnapshot) {
    Dice dice(4 + static_cast<unsigned>(GTEST_FLAG_GET(random_seed)));
    // Now and then, grip and load on this one feed each other without end.
    std::vector<Car> cars(40, {.wheelbase_m = 0.2f,
                               .body = {.width_m = 0.03f},
                               .suspension = {.frequency_hz = 8.5f, .max_damper_force_n = 0},
                               .axles = {{.track_m = 10}, {}}});
    while (cars.size() < 100) cars.push_back(extreme_car(dice, 100));
    World world = level_world();
    for (const Car& car : cars) {
        for (const Model model : all_models())
            world.spawn(car, {.model = model, .speed_mps = dice.scale(0.1f, 1000), .filter = ghost}).value();
    }
    for (int change = 0; change < 20; ++change) {
        for (const VehicleId id : world.vehicles())
            world.set_controls(id, random_drifting_controls(dice)).value();
        world.step(dice.chance(0.8f) ? 0.25f : dice.scale(1e-9f, 0.1f)).value();
    }
    for (const VehicleId id : world.vehicles()) ASSERT_TRUE(is_finite(world, id)) << id.index;
    EXPECT_EQ(message_of(level_world().restore(world.to_bytes())), "(no error)");
}

/// Of the reference car: its body, its height, its wheels and its springs.
double energy_j(const Rig& rig, Model model) {
    const Motion motion = *rig.world.motion(rig.id);
    const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
    double energy = (ref::mass * std::pow(length(motion.velocity_mps), 2) + 450 * spin.x * spin.x +
                     2028 * (spin.y * spin.y + spin.z * spin.z)) /
                        2 +
                    ref::mass * ref::g * motion.position_m.z;
    for (const Wheel& wheel : rig.wheels()) {
        energy += ref::wheel_inertia * std::pow(wheel.spin_radps, 2) / 2;
        if (model == Model::full) energy += ref::stiffness * std::pow(wheel.compression_m, 2) / 2;
    }
    return energy;
}

TEST(Energy, NeverGrowsWithoutDrive) {
    Dice dice(3);
    for (int run = 0; run < 200; ++run) {
        const Model model = run % 2 == 0 ? Model::full : Model::planar;
        Car car = reference_car();
        car.differential.kind = static_cast<DifferentialKind>(dice.below(3));
        Rig rig(car, {.model = model, .speed_mps = dice.scale(0.1f, 60)});
        double least = energy_j(rig, model);
        for (int change = 0; change < 20; ++change) {
            Controls controls = random_controls(dice);
            controls.throttle = 0;
            for (int step = 0; step < 15; ++step) {
                rig.step(controls);
                // Tires that have just stopped a car spring back by a joule or so, as rubber does.
                ASSERT_LT(energy_j(rig, model), least * (1 + 1e-5) + 3)
                    << run << " at " << rig.world.time_s();
                least = std::min(least, energy_j(rig, model));
            }
        }
    }
}

TEST(Energy, ATumbleKeepsItsEnergyAndAngularMomentum) {
    Car car = reference_car();
    car.body.inertia_kgm2 = Vec3{450, 1800, 2100};
    Rig rig(car, {.z_m = 1000}, *World::create({.gravity_mps2 = {}}));
    rig.world.apply_impulse(rig.id, {.angular_nms = {500, 9000, 1000}}).value();
    const auto momentum_and_energy = [&] {
        const Motion motion = *rig.world.motion(rig.id);
        const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
        const Vec3 local{450 * spin.x, 1800 * spin.y, 2100 * spin.z};
        return std::pair{to_world(motion.orientation, local),
                         local.x * spin.x + local.y * spin.y + local.z * spin.z};
    };
    const double energy = momentum_and_energy().second;
    rig.drive({}, 20);
    const auto [momentum, last_energy] = momentum_and_energy();
    EXPECT_THAT(last_energy, within_percent(0.2, energy));
    EXPECT_LT(length({momentum.x - 500, momentum.y - 9000, momentum.z - 1000}), 0.05 * 9000);
}

}  // namespace
}  // namespace camber::test
