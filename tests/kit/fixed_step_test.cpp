#include "camber/fixed_step.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "camber/input.h"
#include "camber/world.h"
#include "support/dice.h"

namespace camber {
namespace {

/// Plays 300 steps of one script, in frames of the lengths given.
std::uint64_t play(Model model, const std::function<double()>& next_frame_s) {
    World world;
    const VehicleId car = world.spawn(Car{}, {.model = model, .speed_mps = 10}).value();
    FixedStep clock;
    InputShaper shaper;
    for (int played = 0; played < 300;) {
        for (int due = clock.advance(next_frame_s()); due > 0 && played < 300; --due, ++played) {
            const PlayerInput keys{.accelerate = 1, .steer = key_axis(played > 100, played < 200)};
            world.set_controls(car,
                               shaper.shape(keys, world.telemetry(car)->forward_speed_mps, clock.step_s()));
            world.step(clock.step_s());
        }
    }
    return world.hash();
}

TEST(FixedStep, EveryModelEndsOnTheSameBitsAtAnyFrameRateAndAcrossAPause) {
    test::Dice dice(3);
    for (const Model model : all_models()) {
        const std::uint64_t expected = play(model, [] { return 1.0 / 60; });
        EXPECT_EQ(play(model, [] { return 1.0 / 23; }), expected);
        EXPECT_EQ(play(model, [] { return 1.0 / 144; }), expected);
        EXPECT_EQ(play(model, [&] { return dice.between(0, 0.4f); }), expected);
        int frame = 0;
        EXPECT_EQ(play(model, [&] { return ++frame / 100 % 2 == 1 ? 0 : 0.01; }), expected);
    }
}

TEST(FixedStep, EachSecondHasSixtyStepsAtAnyFrameRate) {
    for (const int rate : {7, 30, 60, 75, 144, 240}) {
        FixedStep clock;
        for (int second = 0; second < 100; ++second) {
            int steps = 0;
            for (int frame = 0; frame < rate; ++frame) steps += clock.advance(1.0 / rate);
            ASSERT_EQ(steps, 60) << rate;
        }
    }
}

TEST(FixedStep, TheTimeLeftOverIsTheShareToBlendBy) {
    FixedStep clock = FixedStep::create(0.01).value();
    EXPECT_EQ(clock.advance(0.0325), 3);
    EXPECT_NEAR(clock.blend_share(), 0.25, 1e-6);
}

TEST(FixedStep, DropsTheRestOfALongFrameAndIgnoresABadOne) {
    FixedStep clock;
    EXPECT_EQ(clock.advance(10), 15);
    EXPECT_EQ(clock.advance(-1), 0);
    EXPECT_EQ(clock.advance(std::nan("")), 0);
    EXPECT_EQ(clock.advance(1.0 / 60), 1);
}

TEST(FixedStep, RefusesAStepThatIsNotATime) {
    EXPECT_FALSE(FixedStep::create(0).ok());
    EXPECT_FALSE(FixedStep::create(std::nan("")).ok());
    EXPECT_FALSE(FixedStep::create(0.01, -1).ok());
}

}  // namespace
}  // namespace camber
