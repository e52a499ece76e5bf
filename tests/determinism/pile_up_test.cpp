#include <algorithm>
#include <array>
#include <thread>

#include "support/expect.h"
#include "support/levels.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

/// Different cars of every model, packed inside walls and driving hard.
class PileUp {
public:
    explicit PileUp(const WorldOptions& options = {}) : world(*World::create(options)) {
        Dice dice(2);
        constexpr double half = 21;
        const std::array<Point2, 5> corners{
            {{-half, -half}, {half, -half}, {half, half}, {-half, half}, {-half, -half}}};
        for (std::size_t i = 0; i < 4; ++i) world.add_wall({corners[i], corners[i + 1], 0.2f, 0.2f}).value();
        for (int i = 0; i < 49; ++i) {
            const Model model = all_models()[static_cast<std::size_t>(i) % all_models().size()];
            const Car car{.mass_kg = dice.between(700, 1800), .drive = static_cast<Drive>(i % 3)};
            const int row = i / 7;
            const Point2 at{5.8 * (i % 7 - 3), 5.8 * (row - 3)};
            ids.push_back(*world.spawn(
                car,
                {.model = model, .position_m = at, .heading_rad = dice.between(-3, 3), .speed_mps = 10}));
        }
    }

    void drive(unsigned seed, double seconds) {
        Dice dice(seed);
        for (long step = 0; step < std::lround(seconds * 60); ++step) {
            world.set_controls(ids[static_cast<std::size_t>(dice.below(49))], random_controls(dice)).value();
            world.step(1.0f / 60).value();
            for (const ContactEvent& event : world.events().contacts)
                events = events * 31 + event.vehicle.index + 1;
        }
    }

    World world;
    std::vector<VehicleId> ids;
    std::uint64_t events = 0;  ///< A digest of their order.
};

TEST(PileUp, KeepsOneHashOnEveryGroundInstructionSetAndThreadCount) {
    const ParallelFor two_threads = [](std::size_t count, const RangeJob& job) {
        std::thread other([&] { job(0, count / 2); });
        job(count / 2, count);
        other.join();
    };
    const auto [heightfield, mesh] = both_kinds(
        field_of(30, 2, [](double x, double y) { return 0.2 * std::sin(x / 2) * std::cos(y / 3); }));
    for (const Ground& ground : {Ground(), heightfield, mesh}) {
        PileUp first({.ground = ground});
        first.drive(3, 3);
        ASSERT_NE(first.events, 0U);
        for (const std::string_view simd : available_simd()) {
            PileUp again({.ground = ground, .parallel_for = two_threads, .simd = std::string(simd)});
            again.drive(3, 3);
            EXPECT_EQ(again.world.hash(), first.world.hash()) << simd;
            EXPECT_EQ(again.events, first.events) << simd;
        }
    }
}

void change_one(World& world, VehicleId id, int change, const Placement& placement) {
    if (change == 0) world.teleport(id, placement).value();
    if (change == 1) world.clone(id).value();
    if (change == 2 || change == 3) world.remove(id).value();
}

// A restore makes a world search for crashes afresh, so it knows nothing of who came, went or strayed.
TEST(PileUp, ComingsAndGoingsLeaveNoTraceInTheSearchForCrashes) {
    World kept;
    World afresh;
    Snapshot snapshot;
    Dice dice(5);
    std::size_t contacts = 0;
    const auto somewhere = [&] { return Point2{dice.between(-90, 90), dice.between(-90, 90)}; };
    const auto spawn = [&] {
        const Car car{.mass_kg = dice.chance(0.05f) ? 30'000.0f : 1000.0f};
        const Spawn where{.model = Model::arcade,
                          .position_m = somewhere(),
                          .heading_rad = dice.between(-3, 3),
                          .speed_mps = dice.chance(0.1f) ? dice.between(5, 60) : 0,
                          .filter = dice.chance(0.1f) ? ghost : CollisionFilter{}};
        for (World* world : {&kept, &afresh}) world->spawn(car, where).value();
    };
    for (int i = 0; i < 400; ++i) spawn();
    for (int step = 0; step < 600; ++step) {
        const VehicleId id = kept.vehicles()[static_cast<std::size_t>(dice.below(200))];
        const Placement placement{.position_m = somewhere(), .speed_mps = 30};
        const int change = dice.below(6);
        for (World* world : {&kept, &afresh}) change_one(*world, id, change, placement);
        if (change >= 3 && dice.chance(0.7f)) spawn();
        afresh.save(snapshot);
        afresh.restore(snapshot).value();
        for (World* world : {&kept, &afresh}) world->step(1.0f / 60).value();
        contacts += kept.events().contacts.size();
        ASSERT_EQ(kept.hash(), afresh.hash()) << step;
    }
    EXPECT_GT(contacts, 200U);
}

TEST(PileUp, ReplaysExactlyFromASnapshotAndNobodyEscapes) {
    PileUp pile;
    for (unsigned round = 0; round < 10; ++round) {
        Snapshot snapshot;
        pile.world.save(snapshot);
        pile.drive(round, 2);
        const std::uint64_t first_run = pile.world.hash();
        pile.world.restore(snapshot).value();
        pile.drive(round, 2);
        ASSERT_EQ(pile.world.hash(), first_run) << round;
        for (const VehicleId id : pile.ids) {
            const Point3 at = pile.world.telemetry(id)->position_m;
            ASSERT_LT(std::max(std::abs(at.x), std::abs(at.y)), 21);
            ASSERT_THAT(at.z, testing::AllOf(testing::Gt(0.1), testing::Lt(3)));
            for (const VehicleId other : pile.ids) {
                ASSERT_TRUE(other == id || distance(at, pile.world.telemetry(other)->position_m) > 0.9)
                    << model_name(pile.world.telemetry(id)->model) << " in "
                    << model_name(pile.world.telemetry(other)->model);
            }
        }
    }
}

}  // namespace
}  // namespace camber::test
