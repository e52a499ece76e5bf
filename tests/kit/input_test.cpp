#include "camber/input.h"

#include <gtest/gtest.h>

#include <cmath>

namespace camber {
namespace {

Controls hold(InputShaper& shaper, const PlayerInput& input, float speed_mps, float time_s, int steps = 1) {
    Controls controls;
    for (int i = 0; i < steps; ++i)
        controls = shaper.shape(input, speed_mps, time_s / static_cast<float>(steps));
    return controls;
}

Controls settled(const PlayerInput& input, float speed_mps, const InputSettings& settings = {}) {
    InputShaper shaper(settings);
    return hold(shaper, input, speed_mps, 1);
}

TEST(Input, OpposingKeysCancel) {
    EXPECT_EQ(key_axis(true, true), 0);
    EXPECT_EQ(key_axis(true, false), -1);
    EXPECT_EQ(key_axis(false, true), 1);
}

TEST(Input, ADeadZoneHasNoJumpAtItsEdgeAndKeepsTheFullRange) {
    EXPECT_EQ(without_dead_zone(0.19f, 0.2f), 0);
    EXPECT_NEAR(without_dead_zone(0.201f, 0.2f), 0, 0.002);
    EXPECT_FLOAT_EQ(without_dead_zone(-0.6f, 0.2f), -0.5f);
    EXPECT_EQ(without_dead_zone(1, 0.2f), 1);

    const Vec2 stick = without_dead_zone(Vec2{0.36f, -0.48f}, 0.2f);
    EXPECT_NEAR(stick.x, 0.3, 1e-6);
    EXPECT_NEAR(stick.y, -0.4, 1e-6);
}

TEST(Input, SmoothingDoesNotDependOnTheRate) {
    for (const int steps : {1, 5, 48}) {
        InputShaper shaper({.steer_time_s = 0.4f, .center_time_s = 0.1f, .pedal_time_s = 0.8f});
        const Controls going = hold(shaper, {.accelerate = 1, .steer = 1}, 0, 0.2f, steps);
        EXPECT_NEAR(going.steer, 0.5, 1e-5);
        EXPECT_NEAR(going.throttle, 0.25, 1e-5);
        // It takes 0.05 s back to the middle, which leaves 0.1 s to go the other way.
        EXPECT_NEAR(hold(shaper, {.steer = -1}, 0, 0.15f, steps).steer, -0.25, 1e-5);
    }
}

TEST(Input, WildValuesAreClamped) {
    const Controls controls =
        settled({.accelerate = 7, .brake = -2, .handbrake = std::nanf(""), .steer = -9}, 0);
    EXPECT_EQ(controls, (Controls{.throttle = 1, .steer = -1}));
}

TEST(Input, OneKeyBrakesAndThenReverses) {
    EXPECT_EQ(settled({.brake = 1}, 10), Controls{.brake = 1});
    EXPECT_EQ(settled({.brake = 1}, 0), Controls{.throttle = -1});
    EXPECT_EQ(settled({.accelerate = 1}, -5), Controls{.brake = 1});
    EXPECT_EQ(settled({.accelerate = 1}, 0), Controls{.throttle = 1});
    EXPECT_EQ(settled({.brake = 1}, 0, {.brake_reverses = false}), Controls{.brake = 1});
}

TEST(Input, TheLockShrinksWithSpeed) {
    EXPECT_FLOAT_EQ(settled({.steer = 1}, 10, {.half_lock_speed_mps = 10}).steer, 0.5f);
    EXPECT_FLOAT_EQ(settled({.steer = 1}, -20, {.half_lock_speed_mps = 10}).steer, 0.2f);
    EXPECT_EQ(settled({.steer = 1}, 50, {.half_lock_speed_mps = 0}).steer, 1);
}

}  // namespace
}  // namespace camber
