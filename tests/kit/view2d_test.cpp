#include "camber/view2d.h"

#include <gtest/gtest.h>

#include <cmath>

#include "camber/world.h"

namespace camber {
namespace {

TEST(View2d, EveryModelGivesBackTheMotionThatWasSet) {
    for (const Model model : all_models()) {
        World world;
        const VehicleId id = world.spawn(Car{}, {.model = model, .heading_rad = 1}).value();
        const double z_m = world.motion(id)->position_m.z;
        ASSERT_TRUE(set_motion_2d(world, id, {{30, -40}, -2.5f, {3, 4}, 0.5f}).ok());

        const Motion2 motion = motion_2d(world, id).value();
        EXPECT_EQ(motion.position_m, (Point2{30, -40}));
        EXPECT_NEAR(motion.angle_rad, -2.5, 1e-5);
        EXPECT_EQ(motion.velocity_mps, (Vec2{3, 4}));
        EXPECT_NEAR(motion.spin_radps, 0.5, 1e-6);
        EXPECT_NEAR(pose_2d(world, id)->angle_rad, -2.5, 1e-5);
        EXPECT_NEAR(world.motion(id)->position_m.z, z_m, 1e-6);
    }
}

TEST(View2d, PushesObeyNewton) {
    World world;
    const Car car{.mass_kg = 1000, .body{.inertia_kgm2 = Vec3{500, 2000, 2000}, .drag_area_m2 = 0}};
    const VehicleId id = world.spawn(car, {.model = Model::brick, .heading_rad = pi / 2}).value();
    ASSERT_TRUE(apply_impulse_2d(world, id, {.impulse_ns{0, 1000}, .at_m{2, 0}, .frame = Frame::body}).ok());
    EXPECT_NEAR(motion_2d(world, id)->velocity_mps.x, -1, 1e-5);
    EXPECT_NEAR(motion_2d(world, id)->spin_radps, 1, 1e-5);

    ASSERT_TRUE(apply_force_2d(world, id, {.force_n{0, 50'000}, .torque_nm = -100'000}).ok());
    world.step(0.01f);
    EXPECT_NEAR(motion_2d(world, id)->velocity_mps.y, 0.5, 0.01);
    EXPECT_NEAR(motion_2d(world, id)->spin_radps, 0.5, 0.01);
}

TEST(View2d, AWheelPointsTheWayItIsSteeredHoweverFarItHasRolled) {
    World world;
    const VehicleId id =
        world.spawn(Car{}, {.model = Model::planar, .heading_rad = 2, .speed_mps = 5}).value();
    world.set_controls(id, {.steer = 0.4f});
    for (int step = 0; step < 30; ++step) {
        world.step(1.0f / 60);
        const Wheel wheel = world.wheels(id)->front();
        ASSERT_NEAR(wrap_angle(to_2d(wheel).angle_rad - pose_2d(world, id)->angle_rad), wheel.steer_rad,
                    1e-4);
    }
}

TEST(View2d, RefusesAStaleIdAndAMotionThatIsNotFinite) {
    World world;
    EXPECT_EQ(pose_2d(world, {}).error().code, ErrorCode::stale_id);
    EXPECT_EQ(set_motion_2d(world, {}, {}).error().code, ErrorCode::stale_id);
    const VehicleId id = world.spawn(Car{}).value();
    EXPECT_FALSE(set_motion_2d(world, id, {.angle_rad = std::nanf("")}).ok());
}

}  // namespace
}  // namespace camber
