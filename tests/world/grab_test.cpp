#include "support/expect.h"
#include "support/hull.h"
#include "support/random_car.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

double stretch(const Rig& rig, const Grab& grab) {
    const Motion motion = *rig.world.motion(rig.id);
    const Point3 held = point_on({motion.position_m, motion.orientation}, grab.at_m);
    return std::hypot(held.x - grab.target_m.x, held.y - grab.target_m.y);
}

TEST(Grab, MovesAsADampedSpringAtAnyRate) {
    constexpr double omega = 2 * pi;
    constexpr double zeta = 0.3;
    const double ringing = omega * std::sqrt(1 - zeta * zeta);
    for (const float rate_hz : {10.0f, 30.0f, 60.0f, 240.0f}) {
        Rig rig = sliding_brick({}, 0, {});
        rig.rate_hz = rate_hz;
        rig.world.set_grab(rig.id, Grab{.target_m = {0, 1}, .frequency_hz = 1, .damping_ratio = zeta})
            .value();
        for (int step = 1; step < 3 * rate_hz; ++step) {
            rig.step({});
            const double t = step / rate_hz;
            const double left = std::exp(-zeta * omega * t) *
                                (std::cos(ringing * t) + zeta * omega / ringing * std::sin(ringing * t));
            // The integrator runs half a sub-step ahead.
            ASSERT_NEAR(rig.now().position_m.y, 1 - left, 0.5 * omega / std::max(rate_hz, 60.0f)) << rate_hz;
        }
    }
}

TEST(Grab, ABodyHangsBelowThePointHeld) {
    Rig rig = sliding_brick({}, 0, {}, *World::create({.gravity_mps2 = {0, -9.81f, 0}}));
    rig.world.add_zone({{{-99, -99}, {99, -99}, {0, 99}}, {.drag_per_s = 1}}).value();
    const Grab grab{.at_m = {2, 0, 0}, .target_m = {3, 4}};
    rig.world.set_grab(rig.id, grab).value();
    rig.drive({}, 30);
    EXPECT_NEAR(rig.now().angles.yaw_rad, pi / 2, 1e-3);
    EXPECT_THAT(stretch(rig, grab), within_percent(3, ref::g / std::pow(2 * pi * grab.frequency_hz, 2)));
    EXPECT_FALSE(rig.now().asleep);
}

TEST(Grab, SettlesForAnyFrequencyMassPointAndStep) {
    Dice dice(1);
    for (int run = 0; run < 300; ++run) {
        const Car car = random_car(dice);
        Rig rig(car, {.model = Model::brick});
        rig.world.add_zone({{{-9e3, -9e3}, {9e3, -9e3}, {0, 9e3}}, {.drag_per_s = 1}}).value();
        rig.rate_hz = dice.scale(0.5f, 240);
        const float size_m = *car.wheelbase_m;
        const Grab grab{.at_m = {dice.between(-2, 2) * size_m, dice.between(-1, 1) * size_m, 0},
                        .target_m = {dice.scale(0.1f, 100), dice.between(-5, 5)},
                        .frequency_hz = dice.scale(1, 1e6f),
                        .damping_ratio = dice.chance(0.2f) ? 0 : dice.scale(0.05f, 2)};
        rig.world.set_grab(rig.id, grab).value();
        rig.drive({}, 30);
        EXPECT_LT(stretch(rig, grab), 0.01) << run << " " << grab.frequency_hz << " " << grab.damping_ratio;
        EXPECT_LT(rig.speed(), 0.05) << run;
    }
}

class Dragging : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Every, Dragging, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Dragging, WakesAVehicleAndBringsItToThePointer) {
    Rig rig(reference_car(), {.model = GetParam()}, World());
    rig.drive({}, 2);
    ASSERT_TRUE(rig.now().asleep);
    const Grab grab{.at_m = {1, 0, 0}, .target_m = {4, 0}};
    rig.world.set_grab(rig.id, grab).value();
    rig.drive({}, 6);
    EXPECT_LT(stretch(rig, grab), 0.1);
}

TEST_P(Dragging, CannotPullAVehicleThroughAWall) {
    Rig rig(reference_car(), {.model = GetParam()});
    rig.world.add_wall({{5, -500}, {5, 500}}).value();
    rig.world.set_grab(rig.id, Grab{.at_m = {1, 0.5f, 0}, .target_m = {20, 0}, .frequency_hz = 3}).value();
    for (int step = 0; step < 120; ++step) {
        rig.step({});
        ASSERT_LT(hull_reach(rig, {1, 0, 0}), 5.05) << step;
    }
}

TEST(Grab, HoldsOneVehicleAloneAndIsNeitherClonedNorInherited) {
    World world;
    std::vector<VehicleId> ids;
    while (ids.size() < 40) ids.push_back(*world.spawn({}, {.model = Model::brick}));
    for (const std::size_t held : {5, 15, 16, 30})
        world.set_grab(ids[held], Grab{.target_m = {3, 0}}).value();
    world.set_grab(ids[5], std::nullopt).value();
    world.remove(ids[30]).value();
    ids[30] = *world.spawn({}, {.model = Model::brick});
    ids.push_back(*world.clone(ids[15]));
    for (int step = 0; step < 180; ++step) world.step(1.0f / 60).value();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        EXPECT_NEAR(world.motion(ids[i])->position_m.x, i == 15 || i == 16 ? 3 : 0, 1e-3) << i;
    }
}

TEST(Grab, IsPartOfASnapshot) {
    Rig rig = sliding_brick({}, 0, {});
    rig.world.set_grab(rig.id, Grab{.at_m = {1, 1, 0}, .target_m = {3, -7}}).value();
    rig.step({});
    Snapshot snapshot;
    rig.world.save(snapshot);
    rig.drive({}, 1);

    World other = level_world();
    other.restore(snapshot).value();
    for (int step = 0; step < 60; ++step) other.step(1.0f / 60).value();
    EXPECT_EQ(other.hash(), rig.world.hash());
}

TEST(Grab, BadOnesAreRefusedWithTheCause) {
    Rig rig;
    const auto refusal = [&](const Grab& grab) { return message_of(rig.world.set_grab(rig.id, grab)); };
    EXPECT_THAT(refusal({.at_m = {0, 0, 500}}), HasSubstr("at_m.z is 500"));
    EXPECT_THAT(refusal({.target_m = {std::nan(""), 0}}), HasSubstr("target_m.x is NaN"));
    EXPECT_THAT(refusal({.frequency_hz = -1}), HasSubstr("frequency_hz is -1"));
    EXPECT_THAT(refusal({.damping_ratio = -1}), HasSubstr("damping_ratio is -1"));
    EXPECT_EQ(rig.world.set_grab(VehicleId{}, Grab{}).error().code, ErrorCode::stale_id);
}

}  // namespace
}  // namespace camber::test
