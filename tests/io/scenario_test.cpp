#include <cmath>

#include "camber/io/scenario_file.h"
#include "camber/surface_presets.h"
#include "support/files.h"

namespace camber::test {
namespace {

std::string scenario_refusal(const std::string& text) { return message_of(parse_scenario(text, "my.toml")); }

ScenarioRunner start(const std::string& text) {
    return ScenarioRunner::create(parse_scenario(text).value()).value();
}

Telemetry vehicle(const ScenarioRunner& runner, std::size_t index = 0) {
    return runner.world().telemetry(runner.vehicles()[index]).value();
}

ScenarioRunner play(const std::string& text) {
    ScenarioRunner runner = start(text);
    while (!runner.finished()) runner.step().value();
    return runner;
}

TEST(ScenarioFile, EveryKeyIsOptional) {
    const Scenario scenario = parse_scenario("[ground]\n[[vehicle]]\ncontrols = [{}]").value();
    EXPECT_EQ(scenario.duration_s, 10);
    EXPECT_EQ(scenario.rate_hz, 60);
    EXPECT_EQ(scenario.world.ground, Ground{});
    EXPECT_EQ(scenario.groups.at(0).car, Car{});
    EXPECT_TRUE(play("").vehicles().empty());
}

TEST(ScenarioFile, PathsAreRelativeToTheFileAndControlsHoldUntilChanged) {
    const Scenario scenario = load_scenario(test_data("scenario.toml")).value();
    EXPECT_EQ(scenario.walls.at(0).to_m, (Point2{200, 50}));
    const VehicleGroup& group = scenario.groups.at(0);
    EXPECT_EQ(group.car.name, "Reference");
    EXPECT_EQ(group.rows.at(1).controls, (Controls{.throttle = 0.15f, .steer = 0.2f}));
    EXPECT_EQ(group.rows.at(2).model, Model::planar);
    EXPECT_EQ(group.rows.at(3).controls, (Controls{.brake = 1, .steer = 0.2f}));
    EXPECT_FALSE(group.rows.at(3).model);
}

TEST(ScenarioFile, ReadsEveryControlInAnyLetterCase) {
    const Scenario scenario = parse_scenario(R"([[Vehicle]]
        Model = "PLANAR"
        controls = [{ Handbrake = 1, clutch = 0.5, gear = 2 }, { gear = "Reverse" }, { gear = "auto" }])")
                                  .value();
    const VehicleGroup& group = scenario.groups.at(0);
    EXPECT_EQ(group.spawn.model, Model::planar);
    EXPECT_EQ(group.rows.at(0).controls, (Controls{.handbrake = 1, .clutch = 0.5f, .gear = 2}));
    EXPECT_EQ(group.rows.at(1).controls.gear, reverse_gear);
    EXPECT_EQ(group.rows.at(2).controls.gear, automatic_gear);
}

TEST(ScenarioFile, ErrorsNameTheLineTheValueAndTheRule) {
    EXPECT_THAT(scenario_refusal("\nduraton_s = 3"), mentions("my.toml:2:", "\"duration_s\""));
    EXPECT_THAT(scenario_refusal("rate_hz = 0"), mentions("my.toml:1:", "rate_hz is 0", "must be"));
    EXPECT_THAT(scenario_refusal("duration_s = inf"), mentions("my.toml:1:", "inf"));
    EXPECT_THAT(scenario_refusal("gravity_mps2 = -9.81"), mentions("my.toml:1:", "[x, y, z]"));
    EXPECT_THAT(scenario_refusal("[ground]\nkind = 'voxels'\nscale = 2"),
                mentions("my.toml:2:", "voxels", "\"track\""));
    EXPECT_THAT(scenario_refusal("[ground]\nfile = 'a.csv'"), mentions("my.toml:2:", "kind = \"track\""));
    EXPECT_THAT(scenario_refusal("[ground]\nkind = 'track'\nfile = 'a.csv'"),
                mentions("my.toml:3:", "a.csv"));
    EXPECT_THAT(scenario_refusal("\n[[wall]]\nfrom_m = [nan, 0]"), mentions("my.toml:"));
    EXPECT_THAT(scenario_refusal("[[zone]]\noutline_m = [[0, 0], [1, 1]]"), mentions("my.toml:2:"));
    EXPECT_THAT(scenario_refusal("[vehicle]"), mentions("my.toml:1:", "[[vehicle]]"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncar = 'van'"), mentions("my.toml:2:", "van", "truck"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\nmodel = 'boat'"), mentions("my.toml:2:", "boat", "full"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncount = 2.5"), mentions("my.toml:2:", "2.5", "whole"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncount = 1e12"), mentions("my.toml:2:", "4000000"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\nposition_m = [1e9, 0]"), mentions("my.toml:2:"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncount = 9\nspacing_m = 9e6"), mentions("my.toml:3:"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncontrols = [\n{ throttle = nan }]"),
                mentions("my.toml:3:", "throttle is nan"));
    EXPECT_THAT(scenario_refusal("[[vehicle]]\ncontrols = [{ t_s = 2 },\n{ t_s = 1 }]"),
                mentions("my.toml:3:", "at least 2"));
}

TEST(ScenarioFile, AFaultInACarNamesBothFiles) {
    const ScratchFolder folder;
    folder.write("car.toml", "\n\nmass_kg = -1");
    EXPECT_THAT(message_of(parse_scenario("[[vehicle]]\ncar = 'car.toml'", "my.toml", folder.path())),
                mentions("my.toml:2:", "car.toml:3:"));
}

TEST(ScenarioRunner, ARowActsOnTheStepThatStartsAtItsTimeAtAnyRate) {
    for (const int rate_hz : {7, 30, 50, 60, 100, 144, 1000}) {
        // Times are typed to six decimals, so most of them miss the step's start on one side or the other.
        std::string rows;
        for (int step = 0; step < 100; ++step) {
            rows += "{ t_s = " + std::to_string(1.0 * step / rate_hz) +
                    ", gear = " + std::to_string(1 + step % 2) + " },";
        }
        ScenarioRunner runner =
            start("rate_hz = " + std::to_string(rate_hz) + "\n[[vehicle]]\ncontrols = [" + rows + "]");
        for (int step = 0; step < 100; ++step) {
            runner.step().value();
            ASSERT_EQ(vehicle(runner).controls.gear, 1 + step % 2) << rate_hz << " Hz, step " << step;
        }
    }
}

TEST(ScenarioRunner, ARowBetweenStepsWaitsForTheNextAndMaySwitchModel) {
    ScenarioRunner runner =
        start("rate_hz = 10\n[[vehicle]]\n[[vehicle]]\ncontrols = [{ t_s = 0.05, model = 'brick' }]");
    runner.step().value();
    EXPECT_EQ(vehicle(runner, 1).model, Model::full);
    runner.step().value();
    EXPECT_EQ(vehicle(runner, 1).model, Model::brick);
    EXPECT_EQ(vehicle(runner, 0).model, Model::full);
}

TEST(ScenarioRunner, EndsExactlyAtItsDuration) {
    EXPECT_EQ(play("duration_s = 1.1\nrate_hz = 100").time_s(), 1.1);  // 1.1 * 100 rounds to above 110.
    EXPECT_EQ(play("duration_s = 0").time_s(), 0);
}

TEST(ScenarioRunner, LaysAGroupOutInASquareGrid) {
    const ScenarioRunner runner =
        start("[[vehicle]]\ncount = 5\nspacing_m = 20\nposition_m = [1, 2, 30]\nheading_deg = 90");
    ASSERT_EQ(runner.vehicles().size(), 5U);
    EXPECT_EQ(vehicle(runner, 2).position_m, (Point3{41, 2, 30}));
    EXPECT_EQ(vehicle(runner, 4).position_m, (Point3{21, 22, 30}));
    EXPECT_NEAR(vehicle(runner, 4).angles.yaw_rad, pi / 2, 1e-5);
}

TEST(ScenarioRunner, VehiclesFallInTheScenariosGravity) {
    for (const std::string gravity : {"1.62", "[0, 0, -1.62]"}) {
        const ScenarioRunner runner =
            play("duration_s = 1\ngravity_mps2 = " + gravity + "\n[[vehicle]]\nposition_m = [0, 0, 50]");
        EXPECT_NEAR(vehicle(runner).velocity_mps.z, -1.62, 0.01);
    }
}

TEST(ScenarioRunner, BuildsTheGroundAndItsZones) {
    const ScenarioRunner slope = start(
        "[ground]\nslope_deg = 45\nfriction = 0.5\n"
        "[[zone]]\noutline_m = [[0, 0], [9, 0], [0, 9]]\nfriction = 0.25");
    EXPECT_NEAR(slope.world().ground_at({10, 0}).height_m, 10, 1e-4);
    EXPECT_EQ(slope.world().ground_at({10, 0}).surface.friction, 0.5f);
    EXPECT_EQ(slope.world().ground_at({1, 1}).surface.friction, 0.25f);

    const ScenarioRunner track = start("[ground]\nkind = 'track'\nfriction = 0.5");
    EXPECT_EQ(track.world().ground_at({0, 0}).surface.friction, 0.5f);
    EXPECT_EQ(track.world().ground_at({0, 50}).surface.friction, 0.5f * default_grass.friction);
}

TEST(ScenarioRunner, WallsAndThePlayfieldStopVehicles) {
    for (const std::string barrier : {"[[wall]]\nfrom_m = [20, -50]\nto_m = [20, 50]",
                                      "[playfield]\nmin_m = [-20, -20]\nmax_m = [20, 20]"}) {
        EXPECT_LT(vehicle(play("duration_s = 3\n[[vehicle]]\nmodel = 'planar'\nspeed_mps = 20\n" + barrier))
                      .position_m.x,
                  20);
    }
}

TEST(ScenarioRunner, RefusesAScenarioBuiltInCodeWithAnImpossibleRate) {
    EXPECT_THAT(message_of(ScenarioRunner::create({.rate_hz = std::nan("")})), mentions("rate_hz"));
}

TEST(ScenarioFile, AVehicleThatDoesNotCollideIsAGhost) {
    const Scenario scenario = parse_scenario("[[vehicle]]\ncollide = false\n[[vehicle]]").value();
    EXPECT_EQ(scenario.groups.at(0).spawn.filter, ghost);
    EXPECT_EQ(scenario.groups.at(1).spawn.filter, CollisionFilter{});
}

TEST(ScenarioFile, ASurfaceMayBeAPresetWithFiguresOfItsOwn) {
    const std::string zone = "[[zone]]\noutline_m = [[0, 0], [9, 0], [0, 9]]\n";
    const Scenario scenario =
        *parse_scenario("[ground]\npreset = 'Wet'\n" + zone + "preset = 'snow'\nfriction = 0.2");
    EXPECT_EQ(scenario.world.ground.sample({0, 0}).surface, wet_surface);
    EXPECT_EQ(scenario.zones.at(0).surface, (Surface{0.2f, snow_surface.drag_per_s, snow_surface.tag}));
    EXPECT_THAT(scenario_refusal(zone + "preset = 'mud'"), mentions("my.toml:3:", "\"mud\"", "gravel"));
}

}  // namespace
}  // namespace camber::test
