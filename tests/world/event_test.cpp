#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

/// Drives, and gathers one kind of event.
template <class Event>
std::vector<Event> gather(Rig& rig, std::span<const Event> Events::* list, const Controls& controls,
                          double seconds) {
    std::vector<Event> all;
    for (long steps = std::lround(seconds * rig.rate_hz); steps > 0; --steps) {
        rig.step(controls);
        for (const Event& event : rig.world.events().*list) all.push_back(event);
    }
    return all;
}

TEST(Sensor, ARefusalNamesTheSensor) {
    World world;
    EXPECT_THAT(message_of(world.add_sensor({{{0, 0}, {1, 0}, {2, 0}}})),
                testing::HasSubstr("the sensor's outline_m"));
}

TEST(Events, ALandingTellsTheTimeAndSpeedOfTheFall) {
    const double fall = 0.4;
    Rig rig(reference_car(), {.z_m = ref::height + ref::wheel_load / ref::stiffness + fall, .tag = 5});
    rig.rate_hz = 240;
    const double seconds = std::sqrt(2 * fall / ref::g);
    EXPECT_THAT(
        gather(rig, &Events::landings, {}, 3),
        ElementsAre(FieldsAre(rig.id, 5, within_percent(3, seconds), within_percent(3, ref::g * seconds))));
}

TEST(Events, AWallIsStruckOnceWithTheWholeImpulseAndLeaningRaisesNoMore) {
    for (const float restitution : {0.0f, 0.5f}) {
        Rig rig(reference_car(), {.model = Model::brick, .speed_mps = 10, .tag = 5});
        rig.world.add_wall({{7.1, -9}, {7.1, 9}, 0, restitution, 6}).value();
        const std::vector<ContactEvent> events = gather(rig, &Events::contacts, {}, 1);
        ASSERT_THAT(events, ElementsAre(FieldsAre(rig.id, 5, Obstacle::wall, VehicleId{}, 6, testing::_,
                                                  Vec3{-1, 0, 0},
                                                  within_percent(0.1, (1 + restitution) * 10 * ref::mass))));
        EXPECT_LT(distance(events[0].point_m, {7.1, 0, ref::height}), 0.3);
    }
    Rig leaning;
    leaning.world.add_wall({{2, -9}, {2, 9}}).value();
    EXPECT_THAT(gather(leaning, &Events::contacts, {.throttle = 0.2f}, 2), testing::IsEmpty());
}

TEST(Events, ABarrierAndTheGroundAreStruckToo) {
    Rig rig(reference_car(), {.z_m = 6, .speed_mps = 10});
    rig.world.set_playfield(Playfield{{-9, -9}, {5, 9}}).value();
    const std::vector<ContactEvent> events = gather(rig, &Events::contacts, {}, 1.5);
    ASSERT_GE(events.size(), 2U);
    EXPECT_EQ(events[0].other, Obstacle::barrier);
    EXPECT_EQ(events[1].other, Obstacle::ground);
    EXPECT_NEAR(events[1].point_m.z, 0, 0.01);
}

TEST(Events, EachShiftIsToldOnceAlsoWithinOneLongStep) {
    Rig rig(geared_car(200), {.tag = 5});
    const auto shifts =
        ElementsAre(FieldsAre(rig.id, 5, 1, 2), FieldsAre(rig.id, 5, 2, 3), FieldsAre(rig.id, 5, 3, 4));
    EXPECT_THAT(gather(rig, &Events::shifts, {.throttle = 1}, 30), shifts);

    Rig at_once(geared_car(200), {.tag = 5});
    at_once.rate_hz = 1.0f / 30;
    EXPECT_THAT(gather(at_once, &Events::shifts, {.throttle = 1}, 30), shifts);
}

TEST(Events, ASensorTellsOfEnteringAndLeaving) {
    Rig rig(reference_car(), {.speed_mps = 10, .tag = 5});
    const SensorId near = *rig.world.add_sensor({{{5, -2}, {15, -2}, {15, 2}, {5, 2}}, 1});
    const SensorId far = *rig.world.add_sensor({{{10, -2}, {20, -2}, {20, 2}, {10, 2}}, 2});
    rig.world.add_sensor({{{5, 3}, {15, 3}, {15, 9}}, 3}).value();
    EXPECT_THAT(gather(rig, &Events::sensors, {}, 3),
                ElementsAre(FieldsAre(rig.id, 5, near, 1, true), FieldsAre(rig.id, 5, far, 2, true),
                            FieldsAre(rig.id, 5, near, 1, false), FieldsAre(rig.id, 5, far, 2, false)));
}

TEST(Events, ASensorThinnerThanAStepsTravelIsNotMissed) {
    Rig rig(reference_car(), {.speed_mps = 80});
    rig.world.add_sensor({{{50.3, -5}, {50.31, -5}, {50.31, 5}, {50.3, 5}}, 1}).value();
    EXPECT_EQ(gather(rig, &Events::sensors, {}, 1).size(), 2U);
}

TEST(Events, ASleeperStaysInItsSensorUntilOneOfThemIsRemoved) {
    Rig rig(reference_car(), {}, World());
    rig.drive({}, 1);
    const Sensor around{{{-1, -1}, {1, -1}, {0, 1}}, 4};
    const SensorId first = *rig.world.add_sensor(around);
    EXPECT_THAT(gather(rig, &Events::sensors, {}, 1), ElementsAre(FieldsAre(rig.id, 0, first, 4, true)));
    rig.world.remove_sensor(first).value();
    EXPECT_THAT(gather(rig, &Events::sensors, {}, 1), ElementsAre(FieldsAre(rig.id, 0, first, 4, false)));
    EXPECT_FALSE(rig.world.remove_sensor(first));

    const SensorId second = *rig.world.add_sensor(around);
    rig.drive({}, 1);
    rig.world.remove(rig.id).value();
    rig.world.step(0.01f).value();
    EXPECT_THAT(rig.world.events().sensors, ElementsAre(FieldsAre(rig.id, 0, second, 4, false)));
}

}  // namespace
}  // namespace camber::test
