#include "camber/world.h"
#include "program.h"

namespace camber::test {
namespace {

using RunCommand = Program;

TEST_F(Program, WithNoCommandShowsHelpAndFails) {
    EXPECT_THAT(error_of(""), mentions("run", "race", "cars"));
}

TEST_F(Program, ListsTheBundledCarsFromAnyFolder) {
    EXPECT_THAT(output_of("cars"),
                testing::ContainsRegex("hatchback +Pipit 1.4 +1240 kg +96 kW +front +2\n"));
}

TEST_F(Program, TheReferencePageIsCurrent) {
    EXPECT_TRUE(output_of("reference") == read_file(CAMBER_SOURCE_DIR "/docs/car-reference.md"))
        << "run: camber reference > docs/car-reference.md";
}

TEST_F(RunCommand, WritesARowForEachVehicleAtTheStartAndAfterEveryStep) {
    folder.write("s.toml", "duration_s = 1\nrate_hz = 10\n[[vehicle]]\ncount = 2\nspeed_mps = 10");
    std::vector<std::string> lines = split(output_of("run s.toml"), '\n');
    lines.pop_back();
    ASSERT_EQ(lines.size(), 1 + 2 * 11U);

    const std::vector<std::string> names = split(lines[0], ',');
    ASSERT_THAT(names, testing::IsSupersetOf(
                           split("t_s vehicle x_m y_m z_m roll_rad pitch_rad yaw_rad vx_mps vy_mps vz_mps "
                                 "forward_speed_mps lateral_speed_mps yaw_rate_radps gear engine_rpm "
                                 "wheel0_spin_radps wheel3_load_n",
                                 ' ')));
    EXPECT_THAT(lines[1], testing::StartsWith("0,0,"));
    EXPECT_THAT(lines[8], testing::StartsWith("0.3,1,"));
    const auto x_column = static_cast<std::size_t>(std::ranges::find(names, "x_m") - names.begin());
    EXPECT_NEAR(std::stod(split(lines.back(), ',')[x_column]), 10 + 10, 0.5)
        << "the spacing, and 1 s of coasting";
}

TEST_F(RunCommand, PlaysTheSampleScenario) {
    EXPECT_EQ(std::ranges::count(output_of("run '" + test_data("scenario.toml").string() + "'"), '\n'),
              1 + 601);
}

TEST_F(RunCommand, TheHashDependsOnTheScenarioAndNotOnTheHardware) {
    const std::string scenario =
        "duration_s = 0.5\n[[vehicle]]\ncount = 1000\ncontrols = [{ throttle = 1, steer = ";
    folder.write("left.toml", scenario + "0.5 }]");
    folder.write("right.toml", scenario + "-0.5 }]");
    const std::string hash = output_of("run left.toml --hash --threads 1");
    EXPECT_THAT(hash, testing::MatchesRegex("[0-9a-f]{16}\n"));
    EXPECT_NE(output_of("run right.toml --hash"), hash);
    for (const std::string_view simd : available_simd()) {
        EXPECT_EQ(output_of("run left.toml --hash --threads 2 --simd " + std::string(simd)), hash);
    }
}

TEST_F(RunCommand, ErrorsGoToStandardError) {
    folder.write("bad.toml", "\nrate_hz = -1");
    folder.write("good.toml", "");
    EXPECT_THAT(error_of("run bad.toml"), mentions("bad.toml:2:", "-1"));
    EXPECT_THAT(error_of("run absent.toml"), mentions("absent.toml", "No such file"));
    EXPECT_THAT(error_of("run ."), mentions("directory"));
    EXPECT_THAT(error_of("run good.toml --simd mmx"), mentions("mmx", std::string(available_simd().front())));
    EXPECT_THAT(error_of("run good.toml --threads -1"), mentions("--threads"));
}

TEST_F(RunCommand, StopsWhenItsReaderDoes) {
    folder.write("endless.toml", "duration_s = 1e7\n[[vehicle]]");
    EXPECT_THAT(camber("run endless.toml | head -n 1").out, testing::StartsWith("t_s,vehicle,"));
}

TEST_F(RunCommand, ReportsAFullDisk) {
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
    folder.write("s.toml", "duration_s = 0\n[[vehicle]]");
    EXPECT_THAT(error_of("run s.toml >/dev/full"), mentions("No space left"));
}

using ReplayCommand = Program;

TEST_F(ReplayCommand, GivesThePosesOfARunAndItsHash) {
    folder.write("s.toml", R"(duration_s = 1
rate_hz = 10
[[wall]]
from_m = [8, -9]
to_m = [9, 9]
[[vehicle]]
count = 2
speed_mps = 10
controls = [{ steer = 0.25 }, { t_s = 0.5, model = "planar" }])");
    const std::vector<std::string> run = split(output_of("run s.toml --record s.camrec"), '\n');
    const std::vector<std::string> replay = split(output_of("replay s.camrec"), '\n');
    ASSERT_EQ(replay.size(), run.size());
    const auto last = [](const std::vector<std::string>& lines, const std::string& name) {
        const std::vector<std::string> names = split(lines[0], ',');
        const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        return std::stod(split(lines[lines.size() - 2], ',').at(column));
    };
    for (const std::string& name : split("t_s vehicle x_m y_m yaw_rad steer wheel3_spin_radps", ' ')) {
        EXPECT_EQ(last(replay, name), last(run, name)) << name;
    }
    EXPECT_THAT(output_of("replay s.camrec --check --threads 2"),
                testing::EndsWith(output_of("run s.toml --hash")));

    folder.write("hill.toml", "[ground]\nslope_deg = 5\n[[vehicle]]");
    EXPECT_THAT(error_of("replay s.camrec --check --ground hill.toml"), mentions("other ground", "--ground"));
    EXPECT_THAT(error_of("replay s.toml"), mentions("s.toml", "not a Camber recording"));
}

TEST_F(ReplayCommand, RerunsARaceWithoutItsTrackFile) {
    folder.write("ring.csv", "40,0\n28,28\n0,40\n-28,28\n-40,0\n-28,-28\n0,-40\n28,-28\n");
    EXPECT_THAT(output_of("race ring.csv --car hatchback --cars 3 --laps 1 --json --record r.camrec"),
                mentions(R"("finished": 3)"));
    std::filesystem::remove(folder.path() / "ring.csv");
    EXPECT_THAT(output_of("replay r.camrec --check"), mentions("matches"));
}

}  // namespace
}  // namespace camber::test
