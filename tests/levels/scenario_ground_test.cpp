#include "camber/io/scenario_file.h"
#include "camber/surface_presets.h"
#include "level_files.h"

namespace camber::test {
namespace {

Result<Scenario> with_ground(const std::string& keys,
                             const std::filesystem::path& folder = std::filesystem::path(CAMBER_SOURCE_DIR) /
                                                                   "examples") {
    return parse_scenario("[ground]\n" + keys, "my.toml", folder);
}

const std::string ice = "\n[[ground.surface]]\nname = 'Ice'\nfriction = 0.25\n";

TEST(ScenarioGround, AMeshTakesItsScaleAndSurfaces) {
    const Ground ground =
        with_ground("kind = 'Mesh'\nfile = 'yard.obj'\nup = 'Z'\nscale = 2\nfriction = 0.5" + ice)
            ->world.ground;
    EXPECT_EQ(ground.sample({0, 0}).surface.friction, 0.5f);
    EXPECT_EQ(ground.sample({90, 0}).surface.friction, 0.25f);
    EXPECT_NEAR(ground.sample({90, 0}).height_m, 2, 1e-5);
}

TEST(ScenarioGround, ALevelThatNamesAPresetGetsItUnasked) {
    EXPECT_EQ(with_ground("kind = 'mesh'\nfile = 'yard.obj'")->world.ground.sample({45, 0}).surface,
              ice_surface);
    EXPECT_EQ(with_ground("kind = 'map'\nfile = 'yard.tmx'")->zones.at(0).surface, ice_surface);
}

TEST(ScenarioGround, AMapsWallsStopACar) {
    const Scenario scenario =
        *with_ground("kind = 'map'\nfile = 'yard.tmx'\nscale = 0.1\nwall_layers = ['walls']" + ice +
                     "[[vehicle]]\nposition_m = [5, 4]\ncontrols = [{throttle = 0.5}]");
    EXPECT_EQ(scenario.zones.at(0).surface.friction, 0.25f);
    ScenarioRunner runner = *ScenarioRunner::create(scenario);
    while (!runner.finished()) runner.step().value();
    EXPECT_NEAR(runner.world().motion(runner.vehicles()[0])->position_m.x, 48, 1);
}

TEST(ScenarioGround, ARefusalNamesTheLineAndTheCause) {
    EXPECT_THAT(message_of(with_ground("kind = 'mesh'")), mentions("my.toml:1:", "needs file"));
    EXPECT_THAT(message_of(with_ground("kind = 'mesh'\nfile = 'no.obj'")), mentions("my.toml:3:", "no.obj"));
    EXPECT_THAT(message_of(with_ground("kind = 'mesh'\nfile = 'yard.obj'\nup = 'x'")),
                mentions("my.toml:4:", "\"y\""));
    EXPECT_THAT(message_of(with_ground("kind = 'map'\nfile = 'yard.tmx'\nup = 'y'")),
                mentions("my.toml:4:", "up"));
    EXPECT_THAT(message_of(with_ground("kind = 'heightfield'\nfile = 'a.png'")),
                mentions("my.toml:1:", "size_m = [x, y]"));
}

TEST_F(RealLevels, AScenarioTakesAHeightfield) {
    const Ground ground =
        with_ground("kind = 'heightfield'\nfile = 'bump64.png'\nsize_m = [100, 64]\nheight_m = [10, 14]",
                    levels / "chrono_terrain")
            ->world.ground;
    EXPECT_NEAR(ground.sample({49, -31}).height_m, 12, 2.001);
    EXPECT_FALSE(ground.sample({49, -33}).found);
}

}  // namespace
}  // namespace camber::test
