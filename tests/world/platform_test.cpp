#include "support/expect.h"
#include "support/levels.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

/// Its top is at z = 1.
constexpr Platform deck{.pose = {{0, 0, 0.9}}, .size_m = {60, 20, 0.2f}, .surface = {.tag = 5}};

struct Ferry {
    explicit Ferry(const Spawn& spawn = {}, bool sleep = false)
        : rig(reference_car(), spawn, with_deck(sleep)) {}

    World with_deck(bool sleep) {
        World world = *World::create({.sleep = sleep});
        id = *world.add_platform(deck);
        return world;
    }

    /// Brings the deck's velocities up evenly from rest.
    void speed_up(Vec3 mps2, float yaw_radps2, const Controls& controls, int steps) {
        for (int i = 1; i <= steps; ++i) {
            const float time_s = static_cast<float>(i) / rig.rate_hz;
            Platform platform = *rig.world.platform(id);
            platform.velocity_mps = {mps2.x * time_s, mps2.y * time_s, mps2.z * time_s};
            platform.angular_velocity_radps.z = yaw_radps2 * time_s;
            rig.world.set_platform(id, platform).value();
            rig.step(controls);
        }
    }

    /// The vehicle's place, in the deck's axes.
    [[nodiscard]] Point3 place_m() const {
        const Pose pose = rig.world.platform(id)->pose;
        const Point3 at_m = rig.now().position_m;
        const Vec3 own_m = to_local(pose.orientation, {static_cast<float>(at_m.x - pose.position_m.x),
                                                       static_cast<float>(at_m.y - pose.position_m.y),
                                                       static_cast<float>(at_m.z - pose.position_m.z)});
        return {own_m.x, own_m.y, own_m.z};
    }

    PlatformId id;
    Rig rig;
};

class OnAPlatform : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Models, OnAPlatform,
                         testing::Values(Model::full, Model::raycast, Model::planar, Model::classic,
                                         Model::arcade, Model::bicycle, Model::kinematic),
                         testing::PrintToStringParamName());

TEST_P(OnAPlatform, ABrakedCarGoesAlongAndUp) {
    Ferry ferry({.model = GetParam()});
    ferry.speed_up({1, 0, 0.2f}, 0, {.brake = 1}, 300);
    EXPECT_NEAR(ferry.rig.now().velocity_mps.x, 5, 0.01);
    EXPECT_NEAR(ferry.rig.now().velocity_mps.z, 1, 0.01);
    EXPECT_LT(distance(ferry.place_m(), {0, 0, 0.1 + ref::height}), 0.1);
    EXPECT_EQ(ferry.rig.wheels()[0].surface_tag, 5U);
}

TEST_P(OnAPlatform, ABrakedCarTurnsWithIt) {
    Ferry ferry({.model = GetParam(), .position_m = {5, 0}});
    ferry.speed_up({}, 0.05f, {.brake = 1}, 300);
    ferry.rig.drive({.brake = 1}, 2);
    EXPECT_NEAR(ferry.rig.now().yaw_rate_radps, 0.25, 0.01);
    EXPECT_LT(distance(ferry.place_m(), {5, 0, 0.1 + ref::height}), 0.3);
}

TEST_P(OnAPlatform, WheelsStandStillOnACarThatIsCarried) {
    Ferry ferry({.model = GetParam()});
    ferry.speed_up({2, 0, 0}, 0, {.brake = 1}, 300);
    Rig& rig = ferry.rig;
    rig.world.set_model(rig.id, GetParam() == Model::full ? Model::planar : Model::full).value();
    rig.world.set_model(rig.id, GetParam()).value();
    for (const Wheel& wheel : rig.wheels()) EXPECT_NEAR(wheel.spin_radps, 0, 0.5);
    rig.drive({}, 1);
    EXPECT_NEAR(rig.now().velocity_mps.x, 10, 0.15);
}

TEST_P(OnAPlatform, ACarThatIsWhollyInsideOneIsMovedOutGently) {
    Rig rig(reference_car(), {.model = GetParam()});
    rig.world.add_platform({.pose = {{0, 1, 5}}, .size_m = {20, 8, 10}}).value();
    for (int step = 0; step < 180; ++step) {
        rig.step({.brake = 1});
        ASSERT_LT(rig.speed(), 0.5);
    }
    EXPECT_LT(distance(rig.now().position_m, {0, -3.9, ref::height}), 0.05);
}

TEST(Platform, DrawsAFreeCarAlongOnlyByItsWheelsInertia) {
    for (const Model model : {Model::full, Model::planar}) {
        Ferry ferry({.model = model});
        ferry.speed_up({1, 0, 0}, 0, {}, 300);
        EXPECT_THAT(ferry.rig.now().velocity_mps.x,
                    within_percent(5, 5 * (1 - ref::mass / ref::rolling_mass)));
    }
}

TEST(Platform, CarriesACarAtItsVeryEdgeAtSpeed) {
    Ferry ferry({.position_m = {28.6, 0}});
    ferry.speed_up({2, 0, 0}, 0, {.brake = 1}, 1200);
    EXPECT_LT(distance(ferry.place_m(), {28.6, 0, 0.1 + ref::height}), 0.1);
}

TEST(Platform, CanBeDrivenOntoFromThePlane) {
    Rig rig(reference_car(), {.position_m = {-8, 0}, .speed_mps = 4});
    rig.world.add_platform({.size_m = {10, 10, 0.2f}}).value();
    rig.drive({}, 2.5);
    EXPECT_NEAR(rig.now().position_m.z, ref::height + 0.1, 0.005);
}

TEST(Platform, WakesWhatStandsOnItWhenItMovesOrGoes) {
    for (const Model model : {Model::full, Model::planar}) {
        Ferry ferry({.model = model}, true);
        Rig& rig = ferry.rig;
        rig.drive({.brake = 1}, 2);
        ASSERT_TRUE(rig.now().asleep);
        ferry.speed_up({0, 1, 0}, 0, {.brake = 1}, 60);
        EXPECT_NEAR(rig.now().velocity_mps.y, 1, 0.05);

        ferry.speed_up({}, 0, {.brake = 1}, 400);
        ASSERT_TRUE(rig.now().asleep);
        rig.world.remove_platform(ferry.id).value();
        rig.drive({.brake = 1}, 3);
        EXPECT_NEAR(rig.now().position_m.z, ref::height, 0.005);
    }
}

TEST(Platform, RollsBack) {
    Ferry ferry;
    World& world = ferry.rig.world;
    ferry.speed_up({1, 0, 0}, 0.1f, {.brake = 1}, 60);
    Snapshot snapshot;
    world.save(snapshot);
    ferry.rig.drive({.throttle = 0.2f}, 1);
    const std::uint64_t hash = world.hash();
    world.remove_platform(ferry.id).value();
    world.restore(snapshot).value();
    ferry.rig.drive({.throttle = 0.2f}, 1);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Platform, RefusesBadFiguresAndStaleIds) {
    World world;
    EXPECT_THAT(message_of(world.add_platform({.size_m = {1, 0, 1}})), HasSubstr("size_m.y"));
    EXPECT_THAT(message_of(world.add_platform({.velocity_mps = {NAN, 0, 0}})), HasSubstr("velocity_mps"));
    const PlatformId first = *world.add_platform({.tag = 1});
    const PlatformId second = *world.add_platform({.tag = 2});
    world.remove_platform(first).value();
    EXPECT_EQ(world.set_platform(first, {}).error().code, ErrorCode::stale_id);
    EXPECT_EQ(world.platform(second)->tag, 2U);
}

}  // namespace
}  // namespace camber::test
