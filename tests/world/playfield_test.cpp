#include "support/expect.h"
#include "support/hull.h"
#include "support/random_car.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

Playfield square(float restitution) { return {{-10, -10}, {10, 10}, restitution}; }

double farthest_reach(const Rig& rig) {
    return std::max({hull_reach(rig, {1, 0, 0}), hull_reach(rig, {-1, 0, 0}), hull_reach(rig, {0, 1, 0}),
                     hull_reach(rig, {0, -1, 0})});
}

TEST(Playfield, AFlatHitBouncesWithoutSpinOrFriction) {
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        Rig rig = sliding_brick({5, 0}, pi / 2, {20, 3});
        rig.world.set_playfield(square(restitution)).value();
        rig.drive({}, 0.5);
        EXPECT_NEAR(rig.now().velocity_mps.x, -20 * restitution, 1e-4);
        EXPECT_EQ(rig.now().velocity_mps.y, 3);
        EXPECT_NEAR(rig.now().yaw_rate_radps, 0, 1e-4);
    }
}

TEST(Playfield, ACornerHitSpinsTheBodyAsAnImpulseAtThatCornerWould) {
    constexpr float heading = 1;
    Rig rig = sliding_brick({8.1, 0}, heading, {10, 0});
    rig.world.set_playfield(square(0.5f)).value();
    rig.step({});
    const double lever = ref::half_length * std::sin(heading) - ref::half_width * std::cos(heading);
    const double impulse = 1.5 * 10 / (1 / ref::mass + lever * lever / ref::yaw_inertia);
    EXPECT_THAT(rig.now().velocity_mps.x, within_percent(0.01, 10 - impulse / ref::mass));
    EXPECT_THAT(rig.now().yaw_rate_radps, within_percent(0.01, impulse * lever / ref::yaw_inertia));
}

TEST(Playfield, TwoEdgesAtOnceSendABodyStraightBack) {
    for (const auto& [heading, start] : {std::pair{0.0f, Point2{4, 5.1}}, {pi / 4, Point2{4, 4}}}) {
        Rig rig = sliding_brick(start, heading, {9, 9});
        rig.world.set_playfield(square(1)).value();
        rig.drive({}, 1);
        EXPECT_NEAR(rig.now().velocity_mps.x, rig.now().velocity_mps.y, 1e-3);
        EXPECT_LT(rig.now().velocity_mps.x, -8.999);
        EXPECT_NEAR(rig.now().yaw_rate_radps, 0, 1e-3);
    }
}

TEST(Playfield, EnergyIsConservedAtRestitutionOne) {
    Dice dice(1);
    for (int run = 0; run < 40; ++run) {
        Rig rig = sliding_brick({5, 5}, dice.between(-pi, pi), {dice.scale(0.2f, 60), dice.scale(0.2f, 60)});
        rig.world.set_playfield(square(1)).value();
        const double energy = kinetic_energy(rig);
        rig.drive({}, 30);
        EXPECT_NE(rig.now().yaw_rate_radps, 0);
        EXPECT_THAT(kinetic_energy(rig), within_percent(0.01, energy)) << run;
    }
}

TEST(Playfield, AtRestitutionOneABodyKeepsBouncingToTheHeightItFellFrom) {
    for (const float heading : {0.0f, 0.4f, 1.0f}) {
        Rig rig = sliding_brick({}, heading, {}, *World::create({.gravity_mps2 = {0, -9.81f, 0}}));
        rig.world.set_playfield(square(1)).value();
        rig.drive({}, 30);
        const double fall_j = ref::mass * ref::g * 10;
        const double height_m = rig.now().position_m.y - rig.now().velocity_mps.y / (2 * rig.rate_hz);
        EXPECT_NEAR(kinetic_energy(rig), -ref::mass * ref::g * height_m, 0.02 * fall_j) << heading;
    }
}

TEST(Playfield, UnderGravityInThePlaneABodyComesToRestOnTheBottomEdge) {
    Dice dice(2);
    for (int run = 0; run < 200; ++run) {
        Rig rig =
            sliding_brick({}, dice.between(-pi, pi), {}, *World::create({.gravity_mps2 = {0, -9.81f, 0}}));
        rig.rate_hz = run % 2 == 0 ? 30 : 240;
        rig.world.set_playfield(square(dice.between(0, 0.8f))).value();
        rig.drive({}, 30);
        EXPECT_TRUE(rig.now().asleep) << run;
        EXPECT_NEAR(hull_reach(rig, {0, -1, 0}), 10, 1e-4) << run;
        EXPECT_NEAR(std::sin(2 * rig.now().angles.yaw_rad), 0, 1e-3) << run;

        rig.world.set_playfield({}).value();
        rig.drive({}, 1);
        EXPECT_THAT(rig.speed(), within_percent(0.1, ref::g));
    }
}

TEST(Playfield, ABodyThatDoesNotFitIsCentered) {
    Rig rig = sliding_brick({50, 0}, 0, {5, 0});
    rig.world.set_playfield(Playfield{{1, -9}, {2, 9}}).value();
    rig.drive({}, 1);
    EXPECT_NEAR(rig.now().position_m.x, 1.5, 1e-6);
}

class Barriers : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Every, Barriers, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Barriers, NoStepEndsOutsideAtAnySpeed) {
    Dice dice(3);
    for (int run = 0; run < 20; ++run) {
        Rig rig(reference_car(), {.model = GetParam(),
                                  .position_m = {dice.between(-30, 30), 0},
                                  .heading_rad = dice.between(-pi, pi),
                                  .speed_mps = dice.scale(5, max_speed_mps)});
        rig.world.set_playfield(square(dice.between(0, 1))).value();
        for (int step = 0; step < 60; ++step) {
            rig.rate_hz = dice.scale(5, 240);
            rig.step(random_controls(dice));
            ASSERT_LT(farthest_reach(rig), 10 + 1e-4) << run << " " << step;
        }
    }
}

TEST(Playfield, BadOnesAreRefusedWithTheCause) {
    World world;
    EXPECT_THAT(message_of(world.set_playfield(Playfield{{0, 5}, {9, 1}})), HasSubstr("inside out"));
    EXPECT_THAT(message_of(world.set_playfield(Playfield{})), HasSubstr("empty"));
    EXPECT_THAT(message_of(world.set_playfield(Playfield{{}, {std::nan(""), 1}})),
                HasSubstr("max_m.x is NaN"));
    EXPECT_THAT(message_of(world.set_playfield(square(1.5f))), HasSubstr("restitution is 1.5"));
}

}  // namespace
}  // namespace camber::test
