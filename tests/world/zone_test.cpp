#include <numbers>

#include "support/dice.h"
#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

Zone rectangle(Point2 min, Point2 max, Surface surface) {
    return {{min, {max.x, min.y}, max, {min.x, max.y}}, surface};
}

/// By adding up the angles that the edges span, which shares nothing with the library's way.
bool surrounds(const Zone& zone, Point2 at) {
    double angle = 0;
    Point2 a = zone.outline_m.back();
    for (const Point2 b : zone.outline_m) {
        const Point2 u{a.x - at.x, a.y - at.y};
        const Point2 v{b.x - at.x, b.y - at.y};
        angle += std::atan2(u.x * v.y - u.y * v.x, u.x * v.x + u.y * v.y);
        a = b;
    }
    return std::abs(angle) > 1;
}

Zone random_star(Dice& dice, std::uint64_t tag) {
    const Point2 center{dice.between(-100, 100), dice.between(-100, 100)};
    const float size = dice.scale(2, 80);
    const int points = 3 + dice.below(20);
    const double turn = (dice.chance(0.5f) ? 2 : -2) * std::numbers::pi / points;
    Zone zone{.surface = {.tag = tag}};
    for (int i = 0; i < points; ++i) {
        const double radius = size * dice.between(0.2f, 1);
        zone.outline_m.push_back(
            {center.x + radius * std::cos(turn * i), center.y + radius * std::sin(turn * i)});
    }
    return zone;
}

TEST(Zone, TheLatestThatHoldsAPlaceWinsAsZonesComeAndGo) {
    Dice dice(1);
    World world;
    std::vector<std::pair<ZoneId, Zone>> zones;
    for (std::uint64_t tag = 1; tag < 400; ++tag) {
        const Zone zone = random_star(dice, tag);
        zones.emplace_back(*world.add_zone(zone), zone);
        if (dice.chance(0.6f)) {
            const auto gone = zones.begin() + dice.below(static_cast<int>(zones.size()));
            ASSERT_TRUE(world.remove_zone(gone->first));
            ASSERT_EQ(world.remove_zone(gone->first).error().code, ErrorCode::stale_id);
            zones.erase(gone);
        }
        for (int probe = 0; probe < 5; ++probe) {
            const Point2 at{dice.between(-120, 120), dice.between(-120, 120)};
            std::uint64_t expected = 0;
            for (const auto& [id, each] : zones) expected = surrounds(each, at) ? each.surface.tag : expected;
            ASSERT_EQ(world.ground_at(at).surface.tag, expected);
        }
    }
}

TEST(Zone, TilesLeaveNoCrackOnTheirEdges) {
    World world;
    for (double x = 0; x < 4; ++x) {
        for (double y = 0; y < 4; ++y) world.add_zone(rectangle({x, y}, {x + 1, y + 1}, {.tag = 7})).value();
    }
    for (int x = 1; x < 8; ++x) {
        for (int y = 1; y < 8; ++y) EXPECT_EQ(world.ground_at({x / 2.0, y / 2.0}).surface.tag, 7);
    }
}

TEST(Zone, ASnapshotKeepsTheZonesItSaw) {
    World world;
    const ZoneId old = *world.add_zone(rectangle({0, 0}, {1, 1}, {.tag = 1}));
    Snapshot snapshot;
    world.save(snapshot);
    world.remove_zone(old).value();
    world.add_zone(rectangle({0, 0}, {9, 9}, {.tag = 2})).value();
    world.restore(snapshot).value();
    EXPECT_EQ(world.ground_at({0.5, 0.5}).surface.tag, 1);
    EXPECT_EQ(world.ground_at({5, 5}).surface.tag, 0);
}

class Zones : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Every, Zones, testing::ValuesIn(all_models()), testing::PrintToStringParamName());

TEST_P(Zones, AZoneActsAsGroundOfThatSurfaceWould) {
    const Surface mud{.friction = 0.4f, .drag_per_s = 0.5f};
    const Spawn spawn{.model = GetParam(), .speed_mps = 20};
    Rig zoned(reference_car(), spawn);
    Rig muddy(reference_car(), spawn, *World::create({.ground = *Ground::plane({.surface = mud})}));
    Rig dry(reference_car(), spawn);
    zoned.world.add_zone(rectangle({-500, -500}, {500, 500}, mud)).value();
    for (Rig* rig : {&zoned, &muddy, &dry}) rig->drive({.throttle = 0.3f, .steer = 0.1f}, 2);
    EXPECT_LT(distance(zoned.now().position_m, muddy.now().position_m), 0.01);
    EXPECT_LT(zoned.speed(), 0.9 * dry.speed());
}

TEST_P(Zones, EachWheelReportsItsOwnSurface) {
    Rig rig(reference_car(), {.model = GetParam()});
    rig.world.add_zone(rectangle({-9, 0}, {9, 9}, {.tag = 5})).value();
    const std::vector<Wheel> wheels = rig.wheels();
    ASSERT_EQ(wheels.size(), is_car(GetParam()) ? 4 : 0);
    for (std::size_t i = 0; i < wheels.size(); ++i) EXPECT_EQ(wheels[i].surface_tag, i % 2 == 0 ? 5 : 0);
}

TEST(Zone, IceLaidUnderASleeperOnASlopeSendsItSliding) {
    constexpr float slope = 0.2f;
    Rig rig(reference_car(), {}, *World::create({.ground = *Ground::plane({.slope_rad = slope})}));
    rig.drive({.brake = 1}, 5);
    ASSERT_TRUE(rig.now().asleep);
    rig.world.add_zone(rectangle({-50, -50}, {50, 50}, {.friction = 0})).value();
    rig.drive({.brake = 1}, 2);
    EXPECT_THAT(rig.speed(), within_percent(2, 2 * ref::g * std::sin(slope)));
}

TEST(Zone, BadOnesAreRefusedWithTheCause) {
    World world;
    const auto refusal = [&](const Zone& zone) { return message_of(world.add_zone(zone)); };
    EXPECT_THAT(refusal({{{0, 0}, {1, 1}}}), HasSubstr("has 2 points"));
    EXPECT_THAT(refusal({{{0, 0}, {1, 1}, {3, 3}}}), HasSubstr("on one line"));
    EXPECT_THAT(refusal({{{1, 1}, {1, 1}, {1, 1}}}), HasSubstr("on one line"));
    EXPECT_THAT(refusal({{{0, 0}, {1, 1}, {std::nan(""), 3}}}),
                HasSubstr("entry 2: the zone's outline_m.x is NaN"));
    EXPECT_THAT(refusal(rectangle({0, 0}, {1, 1}, {.friction = -1})), HasSubstr("friction is -1"));
    EXPECT_EQ(world.add_zone({std::vector<Point2>(max_zone_points + 1)}).error().code,
              ErrorCode::limit_exceeded);
    EXPECT_EQ(world.ground_at({0.5, 0.5}).surface, default_road);
}

}  // namespace
}  // namespace camber::test
