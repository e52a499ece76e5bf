// These are most telling under the thread sanitizer, which cannot see into TBB: hence plain threads.

#include <gmock/gmock.h>

#include <thread>

#include "camber/track.h"
#include "support/busy_game.h"
#include "support/levels.h"

namespace camber::test {
namespace {

void on_a_thread_each(std::size_t count, const RangeJob& job) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::size_t i = 0; i < count; ++i) threads.emplace_back(job, i, i + 1);
}

/// Of what const calls give. Its rays are enough to make the world index its vehicles.
double read_all(const World& world) {
    Snapshot snapshot;
    world.save(snapshot);
    auto sum = static_cast<double>(world.to_bytes().size() + world.hash() % 1000);
    for (const VehicleId id : world.vehicles()) {
        const Point3 at_m = world.telemetry(id)->position_m;
        sum += world.cast_ray({.from_m = at_m, .direction = {1, 0.1f, -0.02f}})->distance_m +
               world.ground_at({at_m.x, at_m.y}).height_m + static_cast<double>(world.wheels(id)->size());
    }
    return sum;
}

TEST(Threads, StepAndReadABusyGameAsOneThreadDoes) {
    const auto [heightfield, mesh] = both_kinds(field_of(80, 8, [](double x, double) { return x / 100; }));
    const std::vector<TrackPoint> points{{{-20, 0}}, {{20, 0}}, {{0, 40}}};
    for (const Ground& ground : {*Ground::track(*Track::create(points)), heightfield, mesh}) {
        BusyGame alone(ground);
        BusyGame shared(ground, on_a_thread_each);
        for (BusyGame* game : {&alone, &shared}) {
            for (int i = 0; i < 24; ++i)
                game->world.spawn({}, {.position_m = {-6.0 * (i % 3), 2.5 * i - 25}, .speed_mps = 15})
                    .value();
        }
        for (int frame = 0; frame < BusyGame::frames; ++frame) {
            for (BusyGame* game : {&alone, &shared}) {
                game->act(frame);
                game->world.step(BusyGame::dt_s).value();
            }
            if (frame % 15 != 14) continue;
            const double expected = read_all(alone.world);
            on_a_thread_each(3,
                             [&](std::size_t, std::size_t) { EXPECT_EQ(read_all(shared.world), expected); });
        }
    }
}

}  // namespace
}  // namespace camber::test
