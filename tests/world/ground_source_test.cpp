#include "camber/ground_source.h"

#include <limits>

#include "support/expect.h"
#include "support/rig.h"

namespace camber::test {
namespace {

/// One plane, whatever is asked.
struct Deck final : GroundSource {
    void find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) override {
        ++calls;
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const Point3 at_m = queries[i].from_m;
            answers[i] = ground;
            answers[i].point_m = {at_m.x, at_m.y,
                                  ground.point_m.z - at_m.x * ground.normal.x / ground.normal.z};
        }
    }

    WheelGround ground{.found = true, .point_m = {0, 0, 100}};
    int calls = 0;
};

TEST(GroundSource, EveryModelDrivesOnAGivenPlaneAsOnTheWorldsOwn) {
    constexpr float slope_rad = 0.1f;
    const Surface surface{.friction = 0.8f, .drag_per_s = 0.05f};
    Deck deck;
    deck.ground.normal = {-std::sin(slope_rad), 0, std::cos(slope_rad)};
    deck.ground.surface = surface;
    for (const Model model : all_models()) {
        const Spawn spawn{.model = model, .heading_rad = 1, .speed_mps = 5};
        Rig given(Car{}, spawn, *World::create({.ground_source = &deck}));
        Rig own(Car{}, spawn, *World::create({.ground = *Ground::plane({slope_rad, 100, surface})}));
        for (Rig* rig : {&given, &own}) rig->drive({.throttle = 0.3f, .steer = 0.1f}, 3);
        EXPECT_LT(distance(given.now().position_m, own.now().position_m), 0.01) << model_name(model);
    }
}

TEST(GroundSource, OneCallServesAllVehicles) {
    Deck deck;
    World world = *World::create({.ground_source = &deck});
    for (double y_m = 0; y_m < 400; y_m += 10) world.spawn(Car{}, {.position_m = {0, y_m}}).value();
    deck.calls = 0;
    world.step(1.0f / 60).value();
    EXPECT_EQ(deck.calls, 1);
}

TEST(GroundSource, OnlyACarOnMovableGroundStaysAwakeForIt) {
    for (const bool movable : {true, false}) {
        Deck deck;
        deck.ground.movable = movable;
        Rig rig(reference_car(), {}, *World::create({.ground_source = &deck}));
        rig.drive({.brake = 1}, 2);
        deck.ground.velocity_mps = {0, 1, 0};
        rig.drive({.brake = 1}, 3);
        EXPECT_NEAR(rig.now().velocity_mps.y, movable ? 1 : 0, 0.01);
    }
}

TEST(GroundSource, AnAnswerThatMakesNoSenseIsNoGround) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const WheelGround& nonsense :
         {WheelGround{.found = true, .point_m = {0, 0, nan}},
          WheelGround{.found = true, .normal = {0, 0, -1}},
          WheelGround{.found = true, .point_m = {0, 0, 100}, .velocity_mps = {nan, 0, 0}},
          WheelGround{.found = true, .point_m = {0, 0, 100}, .surface = {.friction = nan}}}) {
        Deck deck;
        Rig rig(reference_car(), {}, *World::create({.ground_source = &deck}));
        deck.ground = nonsense;
        rig.drive({}, 1);
        EXPECT_THAT(rig.now().velocity_mps.z, within_percent(0.1, -ref::g));
    }
}

}  // namespace
}  // namespace camber::test
