#include "camber/drawing.h"

#include <gtest/gtest.h>

#include <cmath>

#include "camber/blend.h"
#include "camber/world.h"

namespace camber {
namespace {

constexpr float step_s = 1.0f / 60;

template <class T>
double distance(Vector3<T> a, Vector3<T> b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

TEST(Blend, APoseTurnsSteadilyTheShortWayAround) {
    const Pose before{{1e6, 0, 0}, to_quat({.yaw_rad = 2.6f})};
    const Pose after{{1e6 + 0.004, 8, 0}, to_quat({.yaw_rad = -2.6f})};
    const double expected_rad = 2.6 + (2 * pi - 5.2) / 4;
    EXPECT_LT(distance(blend(before, after, 0.25f).position_m, {1e6 + 0.001, 2, 0}), 1e-6);
    EXPECT_NEAR(to_angles(blend(before, after, 0.25f).orientation).yaw_rad, expected_rad, 1e-5);
    EXPECT_NEAR(blend(to_2d(before), to_2d(after), 0.25f).angle_rad, expected_rad, 1e-5);
}

TEST(Blend, AFastWheelRollsOnThroughMoreThanHalfATurnAndStaysOnTheBody) {
    World world;
    const Car car{.wheels{.radius_m = 0.3f}, .motor{.torque_nm = 1000}};
    const VehicleId id = world.spawn(car, {.heading_rad = 1, .speed_mps = 70}).value();
    world.set_controls(id, {.steer = 0.002f});
    world.step(step_s);
    const Pose body_before = world.pose(id).value();
    const std::vector<Wheel> before = world.wheels(id).value();
    world.step(step_s);
    const std::vector<Wheel> after = world.wheels(id).value();

    const Pose body = blend(body_before, world.pose(id).value(), 0.5f);
    for (std::size_t i = 0; i < after.size(); ++i) {
        const Wheel wheel = blend(before[i], after[i], 0.5f, body, step_s);
        const float expected_rad = 70 / 0.3f * step_s / 2;
        EXPECT_NEAR(wrap_angle(wheel.rolled_rad - before[i].rolled_rad), expected_rad, 0.01 * expected_rad);
        EXPECT_LT(distance(wheel.pose.position_m, point_on(body, after[i].hub_m)), 1e-3);

        const Pose at_the_end = blend(before[i], after[i], 1, world.pose(id).value(), step_s).pose;
        EXPECT_LT(distance(point_on(at_the_end, {1, 1, 1}), point_on(after[i].pose, {1, 1, 1})), 1e-4);
    }
}

TEST(Screen, MapsMetersToPixelsAndBack) {
    const Screen screen{.size_px{800, 600}, .center_m{1e6, 20}, .pixels_per_m = 10};
    EXPECT_EQ(to_screen(screen, {1e6 + 3, 22}), (Vec2{430, 280}));
    EXPECT_EQ(from_screen(screen, {430, 280}), (Point2{1e6 + 3, 22}));
}

TEST(Screen, ASpritesNosePointsWhereTheCarGoesWhicheverWayItWasDrawn) {
    for (const bool y_down : {true, false}) {
        for (const float artwork_rad : {faces_right, faces_up, faces_left, faces_down, 0.4f}) {
            const Screen screen{.pixels_per_m = 1, .y_down = y_down};
            const float turn_rad = to_sprite(screen, {.angle_rad = 2}, artwork_rad).rotation_rad;
            const Vec2 nose{std::cos(artwork_rad), std::sin(y_down ? -artwork_rad : artwork_rad)};
            const Vec2 ahead = to_screen(screen, {std::cos(2.0), std::sin(2.0)});
            EXPECT_NEAR(nose.x * std::cos(turn_rad) - nose.y * std::sin(turn_rad), ahead.x, 1e-5);
            EXPECT_NEAR(nose.x * std::sin(turn_rad) + nose.y * std::cos(turn_rad), ahead.y, 1e-5);
        }
    }
}

// Every engine rotates a vector by a quaternion with the formula of `to_world`, whatever its hand.
TEST(EngineAxes, WheelsRollForwardAndLeftSteerTurnsLeftInEveryConvention) {
    World world;
    const VehicleId id = world.spawn(Car{}, {.speed_mps = 3}).value();
    world.set_controls(id, {.steer = 0.5f});
    for (int step = 0; step < 6; ++step) world.step(step_s);

    for (const EngineAxes& axes : {EngineAxes{}, gltf_axes, godot_axes, unity_axes, unreal_axes}) {
        const Pose body = to_engine(axes, world.pose(id).value());
        EXPECT_GT(dot(to_world(body.orientation, axes.forward), axes.left), 0.01);
        EXPECT_GT(dot(to_world(body.orientation, axes.up), axes.up), 0.99);

        const std::vector<Wheel> wheels = world.wheels(id).value();
        const Quat front_left = to_engine(axes, wheels[0].pose).orientation;
        const Quat rear_left = to_engine(axes, wheels[2].pose).orientation;
        EXPECT_GT(dot(to_world(rear_left, axes.up), axes.forward), 0.5) << "its top has gone forward";
        EXPECT_LT(dot(to_world(front_left, axes.left), axes.forward), -0.25) << "its outer face looks back";
    }
}

TEST(EngineAxes, APoseComesBackFromAnEngineAsItWent) {
    const Pose pose{{1, 2, 3}, to_quat({0.3f, -0.5f, 2})};
    EXPECT_EQ(to_engine(unreal_axes, pose).position_m, (Point3{100, -200, 300}));
    EXPECT_EQ(to_engine(godot_axes, pose).position_m, (Point3{-2, 3, -1}));
    for (const EngineAxes& axes : {gltf_axes, godot_axes, unity_axes, unreal_axes}) {
        const Pose back = from_engine(axes, to_engine(axes, pose));
        EXPECT_LT(distance(back.position_m, pose.position_m), 1e-12);
        EXPECT_EQ(back.orientation, pose.orientation);
    }
}

}  // namespace
}  // namespace camber
