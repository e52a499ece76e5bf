#include "support/dice.h"
#include "support/expect.h"
#include "support/levels.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

/// A world's first ray looks at every vehicle. Later ones use an index.
RayHit first_ray_in_a_copy_of(const World& world, const Ray& ray) {
    Snapshot snapshot;
    world.save(snapshot);
    World copy;
    copy.restore(snapshot).value();
    return *copy.cast_ray(ray);
}

TEST(Ray, MeetsASlopedPlaneAndItsZones) {
    World world = sloped_world(pi / 4);
    world.add_zone({{{2, -1}, {4, -1}, {3, 5}}, {.tag = 9}}).value();
    const RayHit hit = *world.cast_ray({.from_m = {0, 0, 3}, .direction = {5, 0, 0}});
    EXPECT_EQ(hit.kind, HitKind::ground);
    EXPECT_NEAR(hit.distance_m, 3, 1e-5);
    EXPECT_NEAR(hit.normal.x, -std::sqrt(0.5), 1e-6);
    EXPECT_EQ(hit.tag, 9U);

    const RayHit miss = *world.cast_ray({.from_m = {0, 0, 3}, .direction = {0, 1, 0}, .reach_m = 7});
    EXPECT_FALSE(miss);
    EXPECT_EQ(miss.point_m, (Point3{0, 7, 3}));
}

TEST(Ray, FindsTheNearestOfWhatItIsAskedFor) {
    World world = world_on(road({{-50, 0}, {40, 0}, {40, 10}}));
    const VehicleId own = *world.spawn(reference_car(), {.position_m = {5, 0}});
    const VehicleId other =
        *world.spawn(reference_car(), {.position_m = {10, 0}, .heading_rad = pi / 2, .tag = 1});
    world.add_wall({.from_m = {20, -1}, .to_m = {20, 1}, .tag = 2}).value();
    world.add_wall({.from_m = {1, 0.1}, .to_m = {2, 5}}).value();
    world.add_platform({.pose = {{35, 0, 0}}, .size_m = {10, 2, 4}, .tag = 3}).value();

    Ray ray{.from_m = {0, 0, 1}, .direction = {1, 0, 0}, .ignored = own};
    const auto expect = [&](HitKind kind, double distance_m, std::uint64_t tag) {
        const RayHit hit = *world.cast_ray(ray);
        EXPECT_EQ(hit.kind, kind);
        EXPECT_NEAR(hit.distance_m, distance_m, 1e-4);
        EXPECT_NEAR(hit.normal.x, -1, 1e-5);
        EXPECT_EQ(hit.tag, tag);
        EXPECT_EQ(hit.vehicle, kind == HitKind::vehicle ? other : VehicleId{});
    };
    expect(HitKind::vehicle, 10 - 1.8 / 2, 1);
    ray.targets.vehicles = false;
    expect(HitKind::wall, 20, 2);
    ray.targets.walls = false;
    expect(HitKind::platform, 30, 3);
    ray.targets.platforms = false;
    expect(HitKind::ground, 40, 0);
}

TEST(Ray, CannotSlipThroughAnEdgeOrACorner) {
    const auto bowl_m = [](double x, double y) { return (x * x + y * y) / 100; };
    const Heightfield field = field_of(40, 0.7, bowl_m);
    const Mesh mesh = mesh_of(field);
    constexpr Point3 eye_m{0.3, -1.1, 9};
    std::vector<Ray> rays;
    std::vector<double> distances_m;
    for (const Point3& at_m : mesh.vertices_m) {
        if (std::max(std::abs(at_m.x), std::abs(at_m.y)) > 13.5) continue;
        rays.push_back(
            {.from_m = eye_m,
             .direction = {static_cast<float>(at_m.x - eye_m.x), static_cast<float>(at_m.y - eye_m.y),
                           static_cast<float>(at_m.z - eye_m.z)}});
        distances_m.push_back(distance(at_m, eye_m));
        rays.push_back({.from_m = {at_m.x, at_m.y, 9}});
        distances_m.push_back(9 - at_m.z);
    }
    for (const Ground& ground : both_kinds(field)) {
        std::vector<RayHit> hits(rays.size());
        world_on(ground).cast_ray(rays, hits).value();
        for (std::size_t i = 0; i < hits.size(); ++i)
            ASSERT_NEAR(hits[i].distance_m, distances_m[i], 1e-4) << i;
    }
}

TEST(Ray, FindsTheWallOfARingInEveryDirection) {
    constexpr int count = 5000;
    World world;
    const auto post_m = [](int i) {
        return Point2{300 * std::cos(i % count * 2.0 * pi / count),
                      300 * std::sin(i % count * 2.0 * pi / count)};
    };
    for (int i = 0; i < count; ++i) world.add_wall({post_m(i), post_m(i + 1)}).value();
    for (int i = 0; i < count; ++i) {
        const Vec3 direction{static_cast<float>(post_m(i).x), static_cast<float>(post_m(i).y), 0};
        ASSERT_NEAR(world.cast_ray({.from_m = {0, 0, 1}, .direction = direction})->distance_m, 300, 1e-3);
    }
}

TEST(Ray, HitsTheSameVehiclesInBulkAsOneByOne) {
    Dice dice(5);
    for (const double far_m : {0.0, 5e6}) {
        World world;
        std::vector<Ray> rays;
        for (int i = 0; i < 200; ++i) {
            const Point2 at_m{far_m + dice.between(-60, 60), dice.between(-60, 60)};
            const VehicleId id =
                *world.spawn(reference_car(), {.position_m = at_m, .heading_rad = dice.between(-3, 3)});
            if (dice.chance(0.2f)) world.clone(id).value();
            rays.push_back({.from_m = {at_m.x, at_m.y, 0.6},
                            .direction = {dice.between(-1, 1), dice.between(-1, 1), 0},
                            .reach_m = 40,
                            .ignored = id});
        }
        std::vector<RayHit> hits(rays.size());
        world.cast_ray(rays, hits).value();
        EXPECT_GT(std::ranges::count(hits, HitKind::vehicle, &RayHit::kind), 100);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const RayHit alone = first_ray_in_a_copy_of(world, rays[i]);
            ASSERT_EQ(hits[i].vehicle, alone.vehicle) << i;
            ASSERT_EQ(hits[i].distance_m, alone.distance_m) << i;
        }
    }
}

TEST(Ray, FindsVehiclesWhereverTheLastChangeLeftThem) {
    World world;
    for (int i = 0; i < 40; ++i) world.spawn(reference_car(), {.position_m = {10.0 * i, 50}}).value();
    const auto found_at = [&](double x_m) {
        RayHit hit;
        for (int i = 0; i < 40; ++i) {
            const RayHit again = *world.cast_ray({.from_m = {x_m, 0, 10}});
            EXPECT_TRUE(i == 0 || again.vehicle == hit.vehicle);
            hit = again;
        }
        return hit.vehicle;
    };
    EXPECT_EQ(found_at(0), VehicleId{});
    const VehicleId car = *world.spawn(reference_car(), {.model = Model::brick, .speed_mps = 20});
    EXPECT_EQ(found_at(0), car);
    Snapshot start;
    world.save(start);
    world.step(1).value();
    EXPECT_EQ(found_at(world.pose(car)->position_m.x), car);
    world.teleport(car, {.position_m = {-40, 0}}).value();
    EXPECT_EQ(found_at(-40), car);
    world.restore(start).value();
    EXPECT_EQ(found_at(0), car);
    const VehicleId twin = *world.clone(car);
    EXPECT_EQ(found_at(0), twin);
    world.remove(twin).value();
    EXPECT_EQ(found_at(0), car);
}

TEST(Ray, RefusesBadFigures) {
    const World world;
    EXPECT_THAT(message_of(world.cast_ray({.direction = {0, 0, 0}})), HasSubstr("direction is zero"));
    EXPECT_THAT(message_of(world.cast_ray({.from_m = {0, 0, NAN}})), HasSubstr("from_m.z"));
    const std::array<Ray, 2> rays{{{}, {.reach_m = -1}}};
    std::array<RayHit, 2> hits;
    EXPECT_THAT(message_of(world.cast_ray(rays, hits)), HasSubstr("entry 1: the ray's reach_m"));
}

}  // namespace
}  // namespace camber::test
