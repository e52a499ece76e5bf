// Bad input is refused with its cause, and leaves the world as it was.

#include <array>
#include <limits>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

class Refusal : public testing::Test {
protected:
    void SetUp() override {
        world.step(0.1f).value();
        before_ = world.hash();
    }
    void TearDown() override {
        EXPECT_EQ(world.hash(), before_);
        EXPECT_EQ(world.time_s(), 0.1f);
    }

    World world;
    VehicleId id = *world.spawn({}, {.speed_mps = 10});
    VehicleId other = *world.spawn({}, {.model = Model::brick, .position_m = {0, 50}});

private:
    std::uint64_t before_ = 0;
};

TEST_F(Refusal, OfABadStep) {
    for (const float dt : {-0.01f, nan, infinity, 61.0f})
        EXPECT_THAT(message_of(world.step(dt)), HasSubstr("dt_s is"));
    EXPECT_TRUE(world.step(0));
}

TEST_F(Refusal, OfAControlThatIsNotFinite) {
    EXPECT_THAT(message_of(world.set_controls(id, {.throttle = 1, .steer = nan})), HasSubstr("steer is NaN"));
    EXPECT_THAT(message_of(world.set_controls(id, {.brake = infinity})), HasSubstr("brake is inf"));
    EXPECT_THAT(message_of(world.set_controls(id, {.gear = -2})), HasSubstr("gear is -2"));
}

TEST_F(Refusal, OfAWholeBulkCallForOneBadEntry) {
    const std::array ids{id, other};
    const std::array<Controls, 2> controls{{{.throttle = 1}, {.throttle = nan}}};
    EXPECT_THAT(message_of(world.set_controls(ids, controls)), HasSubstr("entry 1: throttle is NaN"));
    EXPECT_THAT(message_of(world.set_controls(ids, std::span(controls).first(1))),
                HasSubstr("2 ids and 1 values"));
    EXPECT_FALSE(world.remove(std::array{id, VehicleId{}}));

    const std::array<Spawn, 2> spawns{{{}, {.heading_rad = nan}}};
    std::array<VehicleId, 2> spawned{};
    EXPECT_THAT(message_of(world.spawn({}, spawns, spawned)), HasSubstr("entry 1: heading_rad"));
    std::array<Wheel, 3> wheels{};
    EXPECT_THAT(message_of(world.wheels(ids, wheels)), HasSubstr("4 wheels"));
}

TEST_F(Refusal, OfAStaleIdEvenAfterItsSlotIsReused) {
    const VehicleId gone = *world.spawn({});
    world.remove(gone).value();
    const VehicleId heir = *world.spawn({});
    ASSERT_EQ(heir.index, gone.index);
    for (const VehicleId stale : {gone, VehicleId{}, VehicleId{99, 1}}) {
        EXPECT_EQ(world.set_controls(stale, {}).error().code, ErrorCode::stale_id);
        EXPECT_FALSE(world.pose(stale));
        EXPECT_FALSE(world.wheels(stale));
        EXPECT_FALSE(world.teleport(stale, {}));
        EXPECT_FALSE(world.retune(stale, {}));
        EXPECT_FALSE(world.clone(stale));
        EXPECT_FALSE(world.remove(stale));
    }
    world.remove(heir).value();
}

TEST_F(Refusal, OfOtherValuesOutOfRange) {
    EXPECT_THAT(message_of(world.spawn({}, {.position_m = {1e9, 0}})), HasSubstr("position_m.x is 1e+09"));
    EXPECT_THAT(message_of(world.spawn({}, {.model = static_cast<Model>(99)})), HasSubstr("model is 99"));
    EXPECT_THAT(message_of(world.spawn({.mass_kg = -1})), HasSubstr("mass_kg is -1 kg"));
    EXPECT_THAT(message_of(world.retune(id, {.wheelbase_m = nan})), HasSubstr("wheelbase_m is NaN"));
    EXPECT_THAT(message_of(world.apply_force(id, {.force_n = {0, nan, 0}})), HasSubstr("force_n.y"));
    EXPECT_THAT(message_of(world.apply_impulse(id, {.at_m = {0, 0, infinity}})), HasSubstr("at_m.z"));
    EXPECT_THAT(message_of(world.set_gravity({0, 0, nan})), HasSubstr("gravity"));
    EXPECT_THAT(message_of(world.add_load(id, {.mass_kg = -5})), HasSubstr("mass_kg is -5"));
    EXPECT_THAT(message_of(world.set_motion(id, {.orientation = {}})), HasSubstr("orientation"));
    EXPECT_THAT(message_of(world.set_multipliers(id, {.top_speed = 0})), HasSubstr("top_speed"));
    EXPECT_THAT(message_of(world.set_wheel_controls(id, {.wheel = 4})), HasSubstr("from 0 to 3"));
    EXPECT_THAT(message_of(world.set_wheel_spin(other, {})), HasSubstr("use full or planar"));
    EXPECT_THAT(message_of(World::create({.simd = "mmx"})), HasSubstr(std::string(available_simd().front())));
}

TEST_F(Refusal, OfAStateThatDoesNotFit) {
    EXPECT_THAT(message_of(world.set_state(id, *world.state(other))), HasSubstr("another model"));
    VehicleState state = *world.state(id);
    state.values[3] = nan;
    EXPECT_THAT(message_of(world.set_state(id, state)), HasSubstr("not finite"));
}

TEST(Controls, AreClampedToTheirRanges) {
    Rig rig;
    rig.step({.throttle = -7, .brake = -1, .handbrake = 2, .steer = 3});
    EXPECT_EQ(rig.now().controls, (Controls{.throttle = -1, .handbrake = 1, .steer = 1}));
}

TEST(VehicleState, HasRoomForTheMostAxles) {
    for (const Model model : all_models()) {
        Rig rig({.axles = std::vector<Axle>(max_axles)}, {.model = model});
        EXPECT_TRUE(rig.world.set_state(rig.id, *rig.world.state(rig.id)));
    }
}

}  // namespace
}  // namespace camber::test
