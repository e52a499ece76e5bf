#include "support/hull.h"

#include "support/dice.h"
#include "support/expect.h"

namespace camber::test {
namespace {

std::vector<Model> solid_models() {
    std::vector<Model> models;
    std::ranges::remove_copy_if(all_models(), std::back_inserter(models), is_flat);
    return models;
}

class Hull : public testing::TestWithParam<Model> {
protected:
    static Rig dropped(double height_m, Angles angles, World world = World()) {
        Rig rig(reference_car(), {.model = GetParam()}, std::move(world));
        rig.world.set_motion(rig.id, {{0, 0, height_m}, to_quat(angles)}).value();
        return rig;
    }

    static void fall(Rig& rig, double seconds) { fall_on_level_ground(rig, seconds, 0.01); }
};

INSTANTIATE_TEST_SUITE_P(Solid, Hull, testing::ValuesIn(solid_models()), testing::PrintToStringParamName());

TEST_P(Hull, ADropOfThreeMetersEndsOnTheWheels) {
    for (const float rate_hz : {30.0f, 60.0f, 240.0f}) {
        Rig rig = dropped(3 + ref::height, {});
        rig.rate_hz = rate_hz;
        fall(rig, 8);
        EXPECT_NEAR(rig.now().position_m.z, ref::height, 0.005);
        EXPECT_TRUE(rig.now().asleep);
    }
}

TEST_P(Hull, ACarThatLandsOnItsRoofFallsAsleepThere) {
    Rig rig = dropped(3, {.roll_rad = pi - 0.1f, .pitch_rad = 0.15f, .yaw_rad = 1});
    fall(rig, 5);
    EXPECT_NEAR(rig.now().position_m.z, ref::roof_above_center, 0.002);
    EXPECT_TRUE(rig.now().asleep);
}

TEST_P(Hull, ACarThatLandsOnItsSideFallsAsleepThere) {
    Rig rig = dropped(3, {.roll_rad = pi / 2, .pitch_rad = 0.05f, .yaw_rad = 2});
    fall(rig, 5);
    EXPECT_NEAR(rig.now().position_m.z, ref::half_width, 0.002);
    EXPECT_TRUE(rig.now().asleep);
}

TEST_P(Hull, AnyTumbleComesToRestAboveTheGround) {
    Dice dice(1);
    const auto any = [&](float most) { return dice.between(-most, most); };
    for (int run = 0; run < 30; ++run) {
        SCOPED_TRACE(run);
        Rig rig = dropped(4, {});
        rig.world
            .set_motion(rig.id, {{0, 0, 4},
                                 to_quat({any(pi), any(pi), any(pi)}),
                                 {any(15), any(15), any(15)},
                                 {any(8), any(8), any(8)}})
            .value();
        fall(rig, 15);
        EXPECT_TRUE(rig.now().asleep);
    }
}

TEST_P(Hull, TheFastestFallDoesNotGoThrough) {
    Rig rig = dropped(20, {.roll_rad = pi});
    rig.world.set_velocity(rig.id, {0, 0, -max_speed_mps}).value();
    fall(rig, 1);
    EXPECT_NEAR(rig.now().position_m.z, ref::roof_above_center, 0.002);
}

TEST_P(Hull, ARoofHoldsOnASlopeWithoutCreep) {
    constexpr float slope = 20 * pi / 180;
    Rig rig = dropped(1.2, {.roll_rad = pi, .pitch_rad = -0.3f, .yaw_rad = 0.5f}, sloped_world(slope));
    rig.drive({}, 4);
    const Point3 settled = rig.now().position_m;
    rig.drive({}, 60);
    EXPECT_LT(distance(rig.now().position_m, settled), 1e-4);
}

TEST_P(Hull, ARoofSlidesAgainstTheFrictionOfItsZone) {
    Rig rig = dropped(ref::roof_above_center, {.roll_rad = pi, .yaw_rad = 0.6f});
    rig.world.add_zone({{{-99, -99}, {99, -99}, {0, 99}}, {.friction = 0.5f}}).value();
    rig.world.set_velocity(rig.id, {6, 8, 0}).value();
    rig.drive({}, 2);
    constexpr double bodywork_friction = 0.6;
    EXPECT_THAT(rig.speed(), within_percent(1, 10 - 2 * 0.5 * bodywork_friction * ref::g));
}

TEST_P(Hull, ACarPutIntoTheGroundRisesWithoutBeingThrown) {
    Rig rig = dropped(0.3, {.roll_rad = pi});
    for (int step = 0; step < 120; ++step) {
        rig.step({});
        ASSERT_LT(rig.now().position_m.z, ref::roof_above_center + 1e-3);
    }
    EXPECT_NEAR(rig.now().position_m.z, ref::roof_above_center, 0.002);
    EXPECT_TRUE(rig.now().asleep);
}

}  // namespace
}  // namespace camber::test
