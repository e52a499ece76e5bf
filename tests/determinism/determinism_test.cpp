#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>

#include "camber/io/threads.h"
#include "camber/level.h"
#include "camber/version.h"
#include "scene.h"
#include "support/busy_game.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace camber::test {
namespace {

/// The cast with 1,000 others among it, so that every actor has strangers in the lanes beside its own.
std::vector<Actor> crowd() {
    constexpr std::size_t stranger_count = 1000;
    const std::vector<Actor> actors = cast();
    std::vector<Actor> all;
    for (std::size_t i = 0; i < stranger_count; ++i) {
        Actor stranger = actors[i % actors.size()];
        stranger.spawn.position_m.x -= 256.0 * static_cast<double>(i + 1);
        stranger.seed = static_cast<std::uint32_t>(1000 + i);
        all.push_back(stranger);
        if (i % 7 == 0 && i / 7 < actors.size()) all.push_back(actors[i / 7]);
    }
    return all;
}

class Determinism : public testing::TestWithParam<Course> {
protected:
    /// Each actor's own hash, so that a failure points at the ones that differ.
    static std::vector<std::uint64_t> hashes(WorldOptions options = {}) {
        options.ground = make_ground(GetParam());
        return play(cast(), options).actor_hashes;
    }
};

TEST_P(Determinism, TheSceneDrivesEveryCarAndTheWallStopsThoseThatPushIt) {
    const std::vector<Actor> actors = cast();
    const Outcome outcome = play(actors, {.ground = make_ground(GetParam())});
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Telemetry& end = outcome.telemetries[i];
        EXPECT_EQ(end.model, actors[i].later_model) << i;
        if (actors[i].seed != 0) {
            EXPECT_GT(std::hypot(end.position_m.x, end.position_m.y - actors[i].spawn.position_m.y), 5) << i;
        } else if (is_car(end.model)) {
            EXPECT_GT(end.position_m.x, wall_x_m - 3) << i;
            EXPECT_LT(end.position_m.x, wall_x_m) << i;
        }
    }
}

TEST_P(Determinism, EveryInstructionSetGivesTheSameBits) {
    const auto expected = hashes();
    for (const std::string_view simd : available_simd()) {
        EXPECT_EQ(hashes({.simd = std::string(simd)}), expected) << simd;
    }
}

TEST_P(Determinism, TwoThreadsGiveTheSameBitsAsOne) {
    const std::vector<Actor> actors = crowd();
    const Ground ground = make_ground(GetParam());
    EXPECT_EQ(play(actors, {.ground = ground, .parallel_for = thread_pool(2)}).world_hash,
              play(actors, {.ground = ground}).world_hash);
}

TEST_P(Determinism, TheOrderOfParallelWorkChangesNoBit) {
    const ParallelFor backward = [](std::size_t count, const RangeJob& job) {
        for (std::size_t end = count; end > 0; --end) job(end - 1, end);
    };
    EXPECT_EQ(hashes({.parallel_for = backward}), hashes());
}

TEST_P(Determinism, ACarAloneEndsOnTheSameBitsAsAmongAThousandOthers) {
    const std::vector<Actor> everyone = crowd();
    const WorldOptions options{.ground = make_ground(GetParam())};
    const Outcome together = play(everyone, options);
    for (const Actor& actor : cast()) {
        const auto place = [](const Actor& other) { return other.spawn.position_m; };
        const auto index =
            static_cast<std::size_t>(std::ranges::find(everyone, place(actor), place) - everyone.begin());
        EXPECT_EQ(play({&actor, 1}, options).actor_hashes.front(), together.actor_hashes.at(index))
            << model_name(actor.spawn.model) << ", " << actor.car.name;
    }
}

TEST_P(Determinism, TheCallersRoundingModeChangesNoBitAndIsKept) {
    const auto expected = hashes();
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        std::fesetround(mode);
        const auto actual = hashes();
        const int mode_after = std::fegetround();
        std::fesetround(FE_TONEAREST);
        EXPECT_EQ(actual, expected) << mode;
        EXPECT_EQ(mode_after, mode);
    }
}

#ifdef __SSE__
TEST_P(Determinism, TheCallersDenormalModeChangesNoBitAndIsKept) {
    constexpr unsigned flush_denormals = 0x8040;  // Flush-to-zero and denormals-are-zero.
    const auto expected = hashes();
    const unsigned before = _mm_getcsr();
    _mm_setcsr(before | flush_denormals);
    const auto actual = hashes();
    const unsigned after = _mm_getcsr();
    _mm_setcsr(before);
    EXPECT_EQ(actual, expected);
    EXPECT_EQ(after & flush_denormals, flush_denormals);
}
#endif

/// Of the scene on both courses, and of a snapshot's bytes all through a game with crashes on uneven ground.
std::uint64_t fingerprint() {
    std::uint64_t sum = 0;
    const auto add = [&](std::uint64_t word) { sum = (sum ^ word) * 0x100000001b3; };
    for (const Course course : {Course::slope, Course::track})
        add(play(cast(), {.ground = make_ground(course)}).world_hash);

    BusyGame game(*Ground::heightfield({.columns = 3,
                                        .rows = 2,
                                        .heights_m = {0, 2, 0, 1, -1, 0},
                                        .cell_m = {100, 200},
                                        .origin_m = {-100, -100, 0}}));
    for (int frame = 0; frame < BusyGame::frames; ++frame) {
        game.act(frame);
        game.world.step(BusyGame::dt_s).value();
        if (frame % 10 != 9) continue;
        for (const std::byte byte : game.world.to_bytes()) add(std::to_integer<std::uint64_t>(byte));
    }
    return sum;
}

TEST(SimulationVersion, RisesWhenAnyBitChanges) {
    // One for each version, from 1. Add to the end, and change none that has been released.
    constexpr std::array fingerprints{0xeb8b1043cafddbe3ULL};
    EXPECT_EQ(fingerprints.size(), simulation_version);
    const std::uint64_t now = fingerprint();
    EXPECT_EQ(now, fingerprints.back()) << "The physics or a snapshot's bytes have changed, so older "
                                           "recordings and snapshots no longer re-run. If that "
                                           "is meant, raise simulation_version in camber/version.h, and then "
                                           "add the fingerprint that this test gives. "
                                           "It is now 0x"
                                        << std::hex << now;
}

INSTANTIATE_TEST_SUITE_P(On, Determinism, testing::Values(Course::slope, Course::track),
                         [](const auto& test) { return test.param == Course::slope ? "ASlope" : "ATrack"; });

}  // namespace
}  // namespace camber::test
