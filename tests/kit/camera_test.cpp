#include "camber/camera.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace camber {
namespace {

TEST(Camera, ATrailingNumberFollowsTheLawOfAFirstOrderLagAtAnyFrameRate) {
    for (const int frames : {1, 9, 72}) {
        Trailing trailing;
        double value = trailing.follow(0, 0.2f, 0);
        for (int frame = 1; frame <= frames; ++frame) {
            value = trailing.follow(3.0 * frame / frames, 0.2f, 0.3f / static_cast<float>(frames));
        }
        EXPECT_NEAR(value, 3 - 10 * 0.2 * (1 - std::exp(-0.3 / 0.2)), 1e-6) << frames;
    }
}

TEST(Camera, TopDownHoldsStillInsideItsDeadZone) {
    TopDownCamera camera({.dead_zone_m = 2});
    EXPECT_EQ(camera.follow({100, 50}, 0, 0.1f).center_m, (Point2{100, 50}));
    EXPECT_EQ(camera.follow({101, 51}, 0, 0.1f).center_m, (Point2{100, 50}));
}

TEST(Camera, TopDownSettlesBehindAMovingCarAndZoomsOutAtAnyFrameRate) {
    for (const int rate : {20, 60, 240}) {
        TopDownCamera camera({.dead_zone_m = 2, .lag_s = 0.1f, .height_m = 40, .zoom_out_s = 1});
        CameraView view = camera.follow({0, 0}, 0, 0);
        for (int frame = 1; frame <= 10 * rate; ++frame) {
            view = camera.follow({30.0 * frame / rate, 0}, 30, 1 / static_cast<float>(rate));
        }
        EXPECT_NEAR(view.center_m.x, 300 - 2 - 30 * 0.1, 1e-3);
        EXPECT_NEAR(view.height_m, 70, 1e-3);
    }
}

TEST(Camera, AViewOfAllPlayersJustFitsThemOnTheScreen) {
    const std::array<Point2, 3> players{{{0, 0}, {180, 10}, {50, -20}}};
    const Vec2 size_px{800, 400};
    const Screen screen = screen_for(view_of_all(players, size_px, 10), size_px);
    EXPECT_FLOAT_EQ(screen.pixels_per_m, 4);
    EXPECT_EQ(to_screen(screen, players[0]), (Vec2{40, 180}));
    EXPECT_EQ(to_screen(screen, players[1]), (Vec2{760, 140}));
}

TEST(Camera, ChaseLagsATurningCarByASteadyAngleThroughWholeTurns) {
    for (const int rate : {20, 60, 240}) {
        ChaseCamera camera({.distance_m = 6, .height_m = 2, .swing_lag_s = 0.25f});
        for (int frame = 0; frame <= 10 * rate; ++frame) {
            const float yaw_rad = 2 * static_cast<float>(frame) / static_cast<float>(rate);
            const Pose car{{5, 7, 1}, to_quat({.roll_rad = 0.3f, .yaw_rad = yaw_rad})};
            const Shot shot = camera.follow(car, 1 / static_cast<float>(rate));
            if (frame < 4 * rate) continue;
            ASSERT_NEAR(shot.eye_m.x, 5 - 6 * std::cos(yaw_rad - 2 * 0.25), 1e-3);
            ASSERT_NEAR(shot.eye_m.y, 7 - 6 * std::sin(yaw_rad - 2 * 0.25), 1e-3);
            ASSERT_NEAR(shot.eye_m.z, 3, 1e-9);
        }
    }
}

}  // namespace
}  // namespace camber
