#include <random>

#include "camber/level.h"
#include "camber/track.h"
#include "support/busy_game.h"
#include "support/expect.h"
#include "support/reseal.h"

namespace camber::test {
namespace {

using Bytes = std::vector<std::byte>;
using testing::HasSubstr;

BusyGame game_at(int end, const Ground& ground = {}) {
    BusyGame game(ground);
    for (int frame = 0; frame < end; ++frame) {
        game.act(frame);
        game.world.step(BusyGame::dt_s).value();
    }
    return game;
}

Ground bumpy_ground(float bump_m) {
    return *Ground::heightfield({.columns = 3,
                                 .rows = 3,
                                 .heights_m = {0, 0, 0, 0, bump_m, 0, 0, 0, 0},
                                 .cell_m = {100, 100},
                                 .origin_m = {-100, -100, 0}});
}

TEST(SnapshotBytes, CarryAGameToAnotherWorldAtAnyMoment) {
    BusyGame game;
    std::size_t contacts = 0;
    for (int frame = 0; frame < BusyGame::frames; ++frame) {
        game.act(frame);
        World copy;
        if (frame % 5 == 0) copy.restore(game.world.to_bytes()).value();
        game.world.step(BusyGame::dt_s).value();
        contacts += game.world.events().contacts.size();
        if (frame % 5 != 0) continue;
        copy.step(BusyGame::dt_s).value();
        ASSERT_EQ(copy.hash(), game.world.hash()) << frame;
        ASSERT_TRUE(copy.to_bytes() == game.world.to_bytes()) << frame;
        ASSERT_EQ(copy.events().sensors.size(), game.world.events().sensors.size()) << frame;
    }
    EXPECT_GT(contacts, 5);
}

TEST(SnapshotBytes, KeepTheIdsThatComeNext) {
    BusyGame game = game_at(52);
    World copy;
    copy.restore(game.world.to_bytes()).value();
    EXPECT_FALSE(copy.contains(game.cars[0]));
    EXPECT_EQ(*copy.spawn({}), *game.world.spawn({}));
    EXPECT_EQ(*copy.add_wall({{0, 0}, {1, 0}}), *game.world.add_wall({{0, 0}, {1, 0}}));
    EXPECT_EQ(*copy.add_platform({}), *game.world.add_platform({}));
    EXPECT_EQ(*copy.car(game.cars[3]), *game.world.car(game.cars[3]));
}

TEST(SnapshotBytes, ChangesAreSmallAndFitOnlyTheirOwnMoment) {
    BusyGame game = game_at(20);
    for (int i = 0; i < 200; ++i) game.world.add_wall({{100.0 + i, 0}, {100.0 + i, 1}}).value();
    game.world.step(BusyGame::dt_s).value();
    World copy;
    copy.restore(game.world.to_bytes()).value();
    Snapshot before;
    game.world.save(before);
    game.world.add_wall({{0, 0}, {0, 1}}).value();
    game.world.set_velocity(game.cars[8], {1, 2, 0}).value();

    const Bytes changes = game.world.to_bytes(before);
    EXPECT_LT(changes.size(), 500);
    copy.restore(changes).value();
    EXPECT_TRUE(copy.to_bytes() == game.world.to_bytes());
    EXPECT_THAT(message_of(copy.restore(changes)), HasSubstr("another world or moment"));
}

TEST(SnapshotBytes, AreRefusedByAnotherVersionOrGround) {
    Bytes bytes = BusyGame(bumpy_ground(1)).world.to_bytes();
    EXPECT_THAT(message_of(World().restore(bytes)), HasSubstr("other ground"));
    EXPECT_THAT(message_of(World::create({.ground = bumpy_ground(2)})->restore(bytes)),
                HasSubstr("other ground"));
    World same = *World::create({.ground = bumpy_ground(1)});
    EXPECT_TRUE(same.restore(bytes));

    bytes[4] = std::byte{200};
    EXPECT_THAT(message_of(same.restore(bytes)), HasSubstr("simulation version 200"));
    EXPECT_THAT(message_of(same.restore(Bytes(100))), HasSubstr("not in these bytes"));
}

TEST(SnapshotBytes, ThatAreDamagedChangeNothing) {
    World world = game_at(40).world;
    const Bytes before = world.to_bytes();
    const Bytes other = game_at(60).world.to_bytes();
    for (std::size_t size = 0; size < other.size(); size += 1 + size / 3) {
        Bytes cut(other.begin(), other.begin() + static_cast<std::ptrdiff_t>(size));
        EXPECT_FALSE(world.restore(cut)) << size;
        if (size < 8) continue;
        reseal(cut);
        EXPECT_FALSE(world.restore(cut)) << size;
        Bytes flipped = other;
        flipped[size] ^= std::byte{1};
        EXPECT_THAT(message_of(world.restore(flipped)), HasSubstr("damaged")) << size;
    }
    EXPECT_TRUE(world.to_bytes() == before);
}

TEST(SnapshotBytes, ThatAreForgedAreRefusedOrLeaveAWorldThatRuns) {
    const Ground ground = bumpy_ground(1);
    BusyGame game = game_at(45, ground);
    Snapshot before;
    game.world.save(before);
    const Bytes whole = game.world.to_bytes();
    for (const int frame : {50, 55, 60, 80, 100}) game.act(frame);
    game.world.step(BusyGame::dt_s).value();
    const Bytes changes = game.world.to_bytes(before);

    std::mt19937 random(1);
    int accepted = 0;
    constexpr int forgeries = 300;
    for (int i = 0; i < forgeries; ++i) {
        Bytes forged = i % 4 == 0 ? whole : changes;
        for (int edits = 1 + i % 3; edits > 0; --edits) {
            forged[random() % forged.size()] = static_cast<std::byte>(i % 2 == 0 ? random() : 0x7e);
        }
        reseal(forged);
        game.world.restore(before).value();
        if (!game.world.restore(forged)) continue;
        ++accepted;
        game.world.step(0.1f).value();
        for (const VehicleId id : game.world.vehicles()) {
            const Point3 at_m = game.world.pose(id)->position_m;
            ASSERT_TRUE(std::isfinite(at_m.x + at_m.y + at_m.z)) << i;
            ASSERT_TRUE(game.world.wheels(id).ok() && game.world.telemetry(id).ok());
        }
    }
    EXPECT_GT(accepted, forgeries / 10);
    EXPECT_LT(accepted, forgeries * 9 / 10);
}

TEST(GroundBytes, HoldAPlaneOrATrackButNotALevel) {
    const std::vector<TrackPoint> points{{{0, 0}}, {{100, 0}}, {{50, 80}, 3, 4}};
    for (const Ground& ground : {*Ground::plane({.slope_rad = 0.1f, .height_m = 3, .surface = {0.5f}}),
                                 *Ground::track(*Track::create(points), {0.9f}, {0.2f, 1, 4})}) {
        EXPECT_TRUE(*Ground::from_bytes(ground.to_bytes()) == ground);
    }
    EXPECT_THAT(message_of(Ground::from_bytes(bumpy_ground(1).to_bytes())), HasSubstr("not stored"));
}

}  // namespace
}  // namespace camber::test
