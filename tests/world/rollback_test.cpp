#include <memory_resource>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr Controls power_slide{.throttle = 1, .steer = 0.15f};

class Rollback : public testing::TestWithParam<Model> {
protected:
    /// A car that is sliding, in the middle of a shift.
    static Rig in_mid_shift() {
        Rig rig(geared_car(600), {.model = GetParam(), .speed_mps = 8}, World());
        rig.drive(power_slide, 0.8);
        for (int gear = rig.now().gear; rig.now().gear == gear && rig.world.time_s() < 20;)
            rig.step(power_slide);
        EXPECT_GT(rig.wheels()[2].skid, 0.5);
        EXPECT_LT(rig.world.time_s(), 20);
        return rig;
    }
};

INSTANTIATE_TEST_SUITE_P(Slipping, Rollback, testing::Values(Model::full, Model::planar),
                         testing::PrintToStringParamName());

TEST_P(Rollback, ARestoredWorldRerunsToTheBit) {
    Rig rig = in_mid_shift();
    Snapshot snapshot;
    rig.world.save(snapshot);
    const std::uint64_t saved = rig.world.hash();
    rig.drive(power_slide, 2);
    const std::uint64_t first_run = rig.world.hash();
    const double end_s = rig.world.time_s();
    ASSERT_NE(first_run, saved);

    rig.world.restore(snapshot).value();
    EXPECT_EQ(rig.world.hash(), saved);
    rig.drive(power_slide, 2);
    EXPECT_EQ(rig.world.hash(), first_run);
    EXPECT_EQ(rig.world.time_s(), end_s);
}

TEST_P(Rollback, SoDoesOneVehicleFromItsStateOrItsClone) {
    Rig rig = in_mid_shift();
    const VehicleState state = *rig.world.state(rig.id);
    const VehicleId twin = *rig.world.clone(rig.id);
    rig.drive(power_slide, 2);
    const std::uint64_t first_run = *rig.world.hash({&rig.id, 1});
    EXPECT_EQ(*rig.world.hash({&twin, 1}), first_run);

    rig.world.remove(twin).value();
    rig.world.set_state(rig.id, state).value();
    rig.drive(power_slide, 2);
    EXPECT_EQ(rig.world.hash(), first_run);
}

TEST_P(Rollback, UndoesSpawnsRemovalsRetuningAndLoads) {
    Rig rig = in_mid_shift();
    const VehicleId parked = *rig.world.spawn({}, {.position_m = {0, -500}});
    rig.drive(power_slide, 1);
    Snapshot snapshot;
    rig.world.save(snapshot);
    const VehicleId next = *rig.world.spawn({}, {.position_m = {0, 500}});
    rig.drive(power_slide, 1);
    const std::uint64_t first_run = rig.world.hash();

    rig.world.remove(parked).value();
    rig.world.retune(rig.id, {.axles = {{}, {}, {}}}).value();
    rig.world.add_load(rig.id, {.mass_kg = 500}).value();
    rig.world.set_gravity({0, 0, -1}).value();
    rig.world.restore(snapshot).value();
    EXPECT_TRUE(rig.world.telemetry(parked)->asleep);
    EXPECT_FALSE(rig.world.contains(next));
    EXPECT_EQ(*rig.world.spawn({}, {.position_m = {0, 500}}), next);
    rig.drive(power_slide, 1);
    EXPECT_EQ(rig.world.hash(), first_run);
}

TEST(Snapshot, OutlivesItsWorldAndFitsAnotherOnAnyInstructionSet) {
    Snapshot snapshot;
    std::uint64_t first_run = 0;
    {
        std::pmr::unsynchronized_pool_resource memory;
        Rig rig(geared_car(300), {.speed_mps = 10}, *World::create({.memory = &memory}));
        rig.drive(power_slide, 1);
        rig.world.save(snapshot);
        rig.drive(power_slide, 1);
        first_run = rig.world.hash();
    }
    for (const std::string_view simd : available_simd()) {
        World world = *World::create({.simd = std::string(simd)});
        world.restore(snapshot).value();
        for (int step = 0; step < 60; ++step) world.step(1.0f / 60).value();
        EXPECT_EQ(world.hash(), first_run) << simd;
    }
}

TEST(Snapshot, IsRefusedByOtherGroundAndWhenEmpty) {
    Rig rig;
    Snapshot snapshot;
    EXPECT_THAT(message_of(rig.world.restore(snapshot)), testing::HasSubstr("empty"));
    sloped_world(0.1f).save(snapshot);
    EXPECT_THAT(message_of(rig.world.restore(snapshot)), testing::HasSubstr("other ground"));
    EXPECT_TRUE(rig.world.contains(rig.id));
}

/// Counts what a world asks of its allocator.
class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t bytes_held = 0;
    int allocations = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        bytes_held += bytes;
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
        bytes_held -= bytes;
        std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

TEST(Memory, AVehicleTakesUnderAKilobyteAndAStepAllocatesNothing) {
    for (const Model model : all_models()) {
        CountingMemory memory;
        World world = *World::create({.memory = &memory});
        std::vector<VehicleId> ids;
        while (ids.size() < 2100) {
            ids.push_back(*world.spawn(
                {}, {.model = model, .position_m = {0, 20.0 * static_cast<double>(ids.size())}}));
            if (ids.size() >= 1000) {
                ASSERT_LE(memory.bytes_held, 1024 * ids.size()) << model_name(model) << " " << ids.size();
            }
        }
        world.step(1.0f / 60).value();
        const int allocations = memory.allocations;
        for (int step = 0; step < 40; ++step) world.step(1.0f / 60).value();
        ASSERT_TRUE(world.telemetry(ids[7])->asleep);
        for (const VehicleId id : ids) world.set_controls(id, {.throttle = 1}).value();
        world.step(1.0f / 60).value();
        EXPECT_EQ(memory.allocations, allocations) << model_name(model);
    }
}

}  // namespace
}  // namespace camber::test
