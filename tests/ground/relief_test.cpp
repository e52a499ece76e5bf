#include "ground/terrain.h"
#include "support/dice.h"
#include "support/expect.h"
#include "support/levels.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

std::vector<Facet> facets_in(const Terrain& terrain, const Box& box, bool walls_only = false) {
    std::vector<Facet> all;
    terrain.for_each_obstacle(box, walls_only, [&](const Facet& facet) { all.push_back(facet); });
    std::ranges::sort(all, {}, &Facet::index);
    return all;
}

/// The x of each edge that runs along y and sticks out, seen from above (1) or from below (-1).
std::vector<double> convex_edges_x_m(const Terrain& terrain, double side) {
    std::vector<double> places_m;
    for (const Facet& facet : facets_in(terrain, Box::around({}, {99, 99, 99}))) {
        const unsigned flags =
            terrain.edges_of(facet) >> (area_normal(facet.corners_m).z * side > 0 ? 0U : 3U);
        for (std::size_t k = 0; k < 3; ++k) {
            const double x_m = facet.corners_m[k].x;
            if ((flags >> k & 1U) != 0 && x_m == facet.corners_m[(k + 1) % 3].x) places_m.push_back(x_m);
        }
    }
    std::ranges::sort(places_m);
    places_m.erase(std::ranges::unique(places_m).begin(), places_m.end());
    return places_m;
}

TEST(Relief, SamplesTheSlopeThatItWasGiven) {
    Dice dice(1);
    for (const Ground& ground :
         both_kinds(field_of(30, 0.5, [](double x, double y) { return x / 4 - y / 2; }))) {
        for (int i = 0; i < 200; ++i) {
            const Point2 at_m{dice.between(-7.5, 7.5), dice.between(-7.5, 7.5)};
            const GroundSample sample = ground.sample(at_m);
            ASSERT_NEAR(sample.height_m, at_m.x / 4 - at_m.y / 2, 1e-9);
            ASSERT_NEAR(sample.normal.y / sample.normal.z, 0.5, 1e-6);
        }
        EXPECT_TRUE(ground.sample({7.5, -7.5}).found);
        EXPECT_FALSE(ground.sample({7.6, 0}).found);
        EXPECT_FALSE(ground.sample({NAN, 0}).found);
    }
}

TEST(Relief, SamplesLayersAndLetsTheLaterOfTwoTwinsCount) {
    Mesh mesh = road({{0, 0}, {10, 0}});
    mesh.surfaces.push_back({.tag = 1});
    add_road(mesh, {{0, 5}, {10, 5}});
    add_road(mesh, {{0, 5}, {10, 5}}, 1);
    add_road(mesh, {{3, 9}, {3, 9}});
    const Ground ground = *Ground::mesh(mesh);
    EXPECT_EQ(ground.sample({3, 0}).height_m, 5);
    EXPECT_EQ(ground.sample({3, 0}).surface.tag, 1U);
    EXPECT_EQ(ground.sample({3, 0}, 4.9).height_m, 0);
    EXPECT_FALSE(ground.sample({3, 0}, -1).found);
}

TEST(Relief, FindsEveryTriangleInABoxWhateverTheirSizes) {
    Dice dice(2);
    const auto near = [&](Point3 at_m, float reach_m) {
        return Point3{at_m.x + dice.between(-reach_m, reach_m), at_m.y + dice.between(-reach_m, reach_m),
                      at_m.z + dice.between(-reach_m, reach_m)};
    };
    Mesh mesh;
    for (std::uint32_t i = 0; i < 2000; ++i) {
        const Point3 center_m = near({5e6, 0, 0}, 30);
        const float size_m = dice.scale(0.01f, i % 50 == 0 ? 1e4f : 10);
        for (int k = 0; k < 3; ++k) mesh.vertices_m.push_back(near(center_m, size_m));
        mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    const Terrain terrain(*Ground::mesh(mesh));
    for (std::uint32_t i = 0; i < mesh.vertices_m.size(); i += 7) {
        const std::vector<Facet> found = facets_in(terrain, Box::around(mesh.vertices_m[i]));
        ASSERT_EQ(std::ranges::count(found, i / 3, &Facet::index), 1);
        ASSERT_LT(found.size(), 60U);
    }
}

TEST(Relief, TellsRidgesFromSeamsAndFoldsOnEitherSide) {
    // Level, up at x = -1, and level again from x = 0.
    const auto step_m = [](double x, double) { return std::clamp(x, -1.0, 0.0); };
    std::vector<Ground> grounds{*Ground::mesh(road({{-2, -1}, {-1, -1}, {0, 0}, {1, 0}, {2, 0}}))};
    for (const Ground& ground : both_kinds(field_of(4, 1, step_m))) grounds.push_back(ground);
    for (const Ground& ground : grounds) {
        EXPECT_THAT(convex_edges_x_m(Terrain(ground), 1), testing::ElementsAre(-2, 0, 2));
        EXPECT_THAT(convex_edges_x_m(Terrain(ground), -1), testing::ElementsAre(-2, -1, 2));
    }
}

TEST(Relief, FindsEveryWallAndNoFloor) {
    Dice dice(3);
    const auto spikes_m = [&](double, double) { return dice.below(100) == 0 ? 5 : 0; };
    for (const Ground& ground : both_kinds(field_of(50, 1, spikes_m))) {
        const Terrain terrain(ground);
        const std::vector<Facet> all = facets_in(terrain, Box::around({}, {99, 99, 99}));
        for (int i = 0; i < 20; ++i) {
            const Box box = Box::around({dice.between(-25, 25), dice.between(-25, 25), 1}, {6, 6, 1});
            const std::vector<Facet> walls = facets_in(terrain, box, true);
            for (const Facet& facet : all) {
                const Box bounds = bounds_of(facet.corners_m);
                const bool is_spike = bounds.max_m.z > bounds.min_m.z;
                if (is_spike && !bounds.overlaps(box)) continue;
                ASSERT_EQ(std::ranges::binary_search(walls, facet.index, {}, &Facet::index), is_spike);
            }
        }
    }
}

TEST(Relief, HasAPlatformsTrianglesFaceOut) {
    Terrain terrain;
    terrain.platforms().add({.size_m = {2, 2, 2}});
    const std::vector<Facet> all = facets_in(terrain, Box::around({}));
    ASSERT_EQ(all.size(), 12U);
    for (const Facet& facet : all) {
        const auto [x, y, z] = area_normal(facet.corners_m);
        EXPECT_EQ(x * facet.corners_m[0].x + y * facet.corners_m[0].y + z * facet.corners_m[0].z, 4);
        EXPECT_FALSE(is_seam(terrain.edges_of(facet), 0));
        EXPECT_TRUE(is_seam(terrain.edges_of(facet), 2));
    }
}

TEST(Relief, FindsPlatformsInOrderAsTheyComeMoveAndGo) {
    Dice dice(4);
    const auto any = [&](float most) { return dice.between(-most, most); };
    Platforms platforms;
    for (int i = 0; i < 300; ++i) {
        platforms.add({.pose = {{any(900), any(900), 0}},
                       .size_m = {i % 50 == 0 ? 3000.0f : 30, 30, 1},
                       .velocity_mps = {any(50), any(50), 0}});
        if (i % 3 == 2) platforms.remove(platforms.decks()[dice.below(std::ssize(platforms.decks()))].id);
        platforms.advance(0.1f);

        const Box box = Box::around({any(900), any(900), 0}, {100, 100, 1});
        std::vector<const Deck*> expected;
        for (const Deck& deck : platforms.decks()) {
            if (deck.reach.overlaps(box)) expected.push_back(&deck);
        }
        std::vector<const Deck*> found;
        platforms.for_each_in(box, [&](const Deck& deck) { found.push_back(&deck); });
        ASSERT_EQ(found, expected);
    }
}

TEST(Relief, IsEqualToWhatWasMadeOfTheSameFigures) {
    Heightfield field = field_of(3, 1, [](double x, double) { return x; });
    const std::array before = both_kinds(field);
    EXPECT_TRUE(both_kinds(field) == before);
    field.heights_m[5] += 0.001f;
    EXPECT_FALSE(both_kinds(field)[0] == before[0]);
    EXPECT_FALSE(both_kinds(field)[1] == before[1]);
    EXPECT_FALSE(before[0] == Ground());
}

TEST(Relief, RefusesABadMeshAndSaysWhy) {
    const auto refusal = [](auto spoil) {
        Mesh mesh = road({{0, 0}, {1, 0}});
        spoil(mesh);
        return message_of(Ground::mesh(mesh));
    };
    EXPECT_THAT(refusal([](Mesh& m) { m = {}; }), HasSubstr("has 0 triangles"));
    EXPECT_THAT(refusal([](Mesh& m) { m.vertices_m[2].z = NAN; }), HasSubstr("vertex 2 is at"));
    EXPECT_THAT(refusal([](Mesh& m) { m.triangles[1][0] = 4; }), HasSubstr("triangle 1 names vertex 4"));
    EXPECT_THAT(refusal([](Mesh& m) { m.vertices_m[2] = m.vertices_m[0]; }), HasSubstr("any area"));
    EXPECT_THAT(refusal([](Mesh& m) { m.triangle_surfaces[1] = 1; }), HasSubstr("names surface 1"));
    EXPECT_THAT(refusal([](Mesh& m) { m.triangle_surfaces.pop_back(); }), HasSubstr("one for each"));
    EXPECT_THAT(refusal([](Mesh& m) { m.surfaces[0].friction = -1; }), HasSubstr("friction"));
}

TEST(Relief, RefusesABadHeightfieldAndSaysWhy) {
    const auto refusal = [](auto spoil) {
        Heightfield field{.columns = 3, .rows = 2, .heights_m = {0, 0, 0, 0, 0, 0}};
        spoil(field);
        return message_of(Ground::heightfield(field));
    };
    EXPECT_THAT(refusal([](Heightfield& f) { f.rows = 1; }), HasSubstr("has 1 rows"));
    EXPECT_THAT(refusal([](Heightfield& f) { f.columns = 1'000'000; }), HasSubstr("to 16385"));
    EXPECT_THAT(refusal([](Heightfield& f) { f.heights_m.pop_back(); }), HasSubstr("need 6"));
    EXPECT_THAT(refusal([](Heightfield& f) { f.heights_m[5] = INFINITY; }), HasSubstr("row 1, column 2"));
    EXPECT_THAT(refusal([](Heightfield& f) { f.cell_m.y = 0; }), HasSubstr("cell_m.y"));
}

}  // namespace
}  // namespace camber::test
