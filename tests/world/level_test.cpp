// Every model on heightfields and meshes.

#include "support/expect.h"
#include "support/levels.h"
#include "support/rig.h"

namespace camber::test {
namespace {

double hills_m(double x, double y) { return 1.5 * std::sin(0.11 * x) * std::cos(0.07 * y); }

/// Open ground at z = 0, and from x = 10 a ramp to a bridge at z = 4. The bridge's tag is 7.
Mesh bridge() {
    Mesh mesh = road({{-200, 0}, {200, 0}});
    mesh.surfaces.push_back({.tag = 7});
    add_road(mesh, {{10, 0}, {30, 4}, {200, 4}}, 1);
    return mesh;
}

/// The kinematic model goes at once to the throttle's share of the top speed, so it needs one.
Car modest_car() {
    Car car = reference_car();
    car.motor.power_w = 30'000;
    car.body.drag_area_m2 = 0.7f;
    return car;
}

class OnALevel : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Models, OnALevel, testing::ValuesIn(all_models()),
                         testing::PrintToStringParamName());

TEST_P(OnALevel, FollowsHillsAlikeOnAHeightfieldAndAMesh) {
    std::vector<Point3> ends_m;
    for (const Ground& ground : both_kinds(field_of(100, 2, hills_m))) {
        Rig rig(modest_car(), {.model = GetParam(), .heading_rad = 0.4f, .speed_mps = 10}, world_on(ground));
        for (int i = 0; i < 180; ++i) {
            rig.step({.throttle = 0.2f, .steer = 0.02f});
            const Point3 at_m = rig.now().position_m;
            ASSERT_NEAR(at_m.z - ground.sample({at_m.x, at_m.y}).height_m, ref::height,
                        is_flat(GetParam()) ? 0.02 : 0.06);
        }
        ends_m.push_back(rig.now().position_m);
    }
    EXPECT_LT(distance(ends_m[0], ends_m[1]), 1e-3);
}

TEST_P(OnALevel, KeepsToItsLayer) {
    const auto end_of = [](Point2 from_m, std::optional<double> z_m) {
        Rig rig(modest_car(), {.model = GetParam(), .position_m = from_m, .z_m = z_m, .speed_mps = 15},
                world_on(bridge()));
        for (int i = 0; i < 600 && rig.now().position_m.x < 80; ++i) rig.step({.throttle = 0.3f});
        for (const Wheel& wheel : rig.wheels()) EXPECT_EQ(wheel.surface_tag, wheel.contact_m.z > 2 ? 7U : 0U);
        return rig.now().position_m.z - ref::height;
    };
    EXPECT_NEAR(end_of({0, 0}, {}), 4, 0.05) << "up the ramp";
    EXPECT_NEAR(end_of({50, 0}, {}), 4, 0.05) << "set down on the top layer";
    EXPECT_NEAR(end_of({50, 0}, 0.6), 0, 0.05) << "under the bridge";
}

TEST_P(OnALevel, FallsOffTheEdgeUnlessItIs2D) {
    Rig rig(reference_car(), {.model = GetParam(), .speed_mps = 20}, world_on(road({{-10, 3}, {5, 3}})));
    rig.drive({.throttle = 0.5f}, 2);
    if (is_flat(GetParam())) {
        EXPECT_NEAR(rig.now().position_m.z, 3 + ref::height, 1e-4);
    } else {
        EXPECT_NEAR(rig.now().velocity_mps.z, -ref::g * (2 - 5.0 / 20), 0.5);
    }
}

TEST_P(OnALevel, FeelsCellsAndZonesAsItDoesOnThePlane) {
    const Surface mud{.friction = 0.3f, .drag_per_s = 0.8f};
    const auto coast = [](World world) {
        Rig rig(modest_car(), {.model = GetParam(), .speed_mps = 10}, std::move(world));
        rig.drive({.throttle = 0.2f}, 1);
        return rig.speed();
    };
    const double expected_mps = coast(world_on(*Ground::plane({.surface = mud})));
    Heightfield field = field_of(10, 10, [](double, double) { return 0; });
    for (const Ground& ground : both_kinds(field)) {
        World world = world_on(ground);
        world.add_zone({{{-40, -40}, {40, -40}, {40, 40}, {-40, 40}}, mud}).value();
        EXPECT_NEAR(coast(std::move(world)), expected_mps, 1e-3);
    }
    field.surfaces.push_back(mud);
    field.cell_surfaces.assign(100, 1);
    EXPECT_NEAR(coast(world_on(*Ground::heightfield(field))), expected_mps, 1e-3);
}

TEST_P(OnALevel, GivesTheSameBitsAloneOrInACrowdOnAnyInstructionSet) {
    // Cells this small give a wheel more triangles than it takes in at once.
    const Ground ground = *Ground::mesh(
        mesh_of(field_of(120, 0.15, [](double x, double y) { return hills_m(30 * x, 30 * y) / 50; })));
    const auto hash_of = [&](std::string_view simd, int others) {
        World world = *World::create({.ground = ground, .simd = std::string(simd)});
        world.add_platform({.pose = {{2, 0, 0}}, .size_m = {2, 4, 0.1f}, .velocity_mps = {0, 0.5f, 0}})
            .value();
        for (int i = 0; i < others; ++i) {
            world
                .spawn(modest_car(), {.model = GetParam(), .position_m = {-5, 5.5 + 100 * i}, .speed_mps = 2})
                .value();
        }
        const VehicleId id = *world.spawn(
            modest_car(), {.model = GetParam(), .position_m = {-3, 0}, .heading_rad = 0.1f, .speed_mps = 5});
        for (int i = 0; i < 60; ++i) world.step(1.0f / 60).value();
        return *world.hash({&id, 1});
    };
    const std::uint64_t alone = hash_of({}, 0);
    for (const std::string_view simd : available_simd()) EXPECT_EQ(hash_of(simd, 2), alone) << simd;
}

TEST(Level, A2DModelClimbsASteepBankWithoutBeingThrown) {
    const Ground ground = *Ground::heightfield(
        field_of(100, 1, [](double x, double) { return std::clamp(1.5 * x, 0.0, 15.0); }));
    Rig rig(modest_car(), {.model = Model::kinematic, .position_m = {-5, 0}}, world_on(ground));
    for (int i = 0; i < 600 && rig.now().position_m.x < 11; ++i) rig.step({.throttle = 0.5f});
    EXPECT_NEAR(rig.now().position_m.z, 15 + ref::height, 1e-3);
    EXPECT_EQ(rig.now().velocity_mps.z, 0);
}

TEST(Level, ACarIsSetDownLevelWithTheGroundUnderItsWheels) {
    Rig rig(reference_car(), {.position_m = {0.5, 0}},
            world_on(road({{-50, 0}, {0, 0}, {0, 0.2}, {50, 0.2}})));
    EXPECT_NEAR(rig.now().angles.pitch_rad, -0.2 / ref::wheelbase, 0.002);
    rig.step({.brake = 1});
    for (const Wheel& wheel : rig.wheels()) EXPECT_THAT(wheel.load_n, within_percent(5, ref::wheel_load));
}

TEST(Level, AChangeOfModelKeepsTheLayer) {
    Rig rig(reference_car(), {.position_m = {50, 0}, .z_m = 0.5}, world_on(bridge()));
    for (const Model model : {Model::planar, Model::full}) {
        rig.world.set_model(rig.id, model).value();
        rig.drive({}, 0.2);
        EXPECT_NEAR(rig.now().position_m.z, ref::height, 0.005);
    }
}

TEST(Level, ABrakedCarHoldsStillOnASlope) {
    for (const double slope : {std::tan(15 * pi / 180), std::tan(20 * pi / 180)}) {
        for (const Ground& ground : both_kinds(field_of(8, 5, [&](double x, double) { return slope * x; }))) {
            for (const float heading_rad : {0.0f, pi / 2}) {
                Rig rig(reference_car(), {.heading_rad = heading_rad}, world_on(ground));
                rig.drive({.brake = 1}, 5);
                const Point3 start_m = rig.now().position_m;
                rig.drive({.brake = 1}, 60);
                EXPECT_LT(distance(rig.now().position_m, start_m), 1e-4);
            }
        }
    }
}

TEST(Level, ACarCoastsSmoothlyFarAwayAndOnHugeTriangles) {
    constexpr Point3 far_m{1e5, -1e5, 3000};
    for (const double cell_m : {0.5, 2000.0}) {
        for (const Ground& ground :
             both_kinds(field_of(20, cell_m, [](double, double) { return 0; }, far_m))) {
            Rig rig(reference_car(),
                    {.position_m = {far_m.x, far_m.y}, .heading_rad = 0.6f, .speed_mps = 0.1f},
                    world_on(ground));
            const Point3 start_m = rig.now().position_m;
            for (int i = 0; i < 600; ++i) {
                rig.step({});
                ASSERT_THAT(rig.wheels()[0].load_n, within_percent(0.1, ref::wheel_load));
            }
            EXPECT_THAT(distance(rig.now().position_m, start_m), within_percent(1, 1));
        }
    }
}

}  // namespace
}  // namespace camber::test
