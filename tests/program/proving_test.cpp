#include <nlohmann/json.hpp>

#include "camber/io/car_file.h"
#include "program.h"
#include "support/expect.h"

namespace camber::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

using MeasureCommand = Program;
using ShowCommand = Program;
using FitCommand = Program;

TEST_F(MeasureCommand, PrintsTheContractsKeysAndNullForWhatACarNeverReaches) {
    const json fast = json::parse(output_of("measure roadster --json"));
    for (const char* key : {"zero_to_100_s", "top_speed_kmh", "braking_100_to_0_m", "skidpad_g"})
        EXPECT_GT(fast.at(key).get<double>(), 0) << key;
    const json slow = json::parse(output_of("measure tipper --model raycast --json"));
    EXPECT_TRUE(slow.at("zero_to_100_s").is_null());
    EXPECT_THAT(slow.at("top_speed_kmh").get<double>(), within_percent(1, 25 * 3.6));
    EXPECT_THAT(slow.at("findings").at(0).at("problem").get<std::string>(), HasSubstr("Tips over"));
}

TEST_F(MeasureCommand, SetsCarsAndModelsSideBySideAndKeepsNamesAsText) {
    folder.write("odd.toml", "name = \"<script>alert(1)</script>\\u001b\"\ncenter_of_mass_height_m = 1");
    const std::string table = output_of("measure odd.toml hatchback --report page.html");
    EXPECT_THAT(table,
                testing::AllOf(mentions("Pipit 1.4", "Skid pad", "Tips over"), Not(HasSubstr("\x1b"))));
    EXPECT_THAT(read("page.html"), testing::AllOf(mentions("&#60;script&#62;alert", "Slalom", "<polyline"),
                                                  Not(HasSubstr("<script>alert")), Not(HasSubstr("http"))));
    const json both = json::parse(output_of("measure hatchback --model planar --model Arcade --json"));
    EXPECT_EQ(both.at(1).at("model"), "arcade");
}

TEST_F(MeasureCommand, RefusesWhatItCannotDriveAndAReportOverTheCar) {
    folder.write("car.toml", "mass_kg = 900");
    EXPECT_THAT(error_of("measure car.toml --model brick"), HasSubstr("cannot be driven"));
    EXPECT_THAT(error_of("measure car.toml --report ./car.toml"), HasSubstr("is an input"));
    EXPECT_EQ(read("car.toml"), "mass_kg = 900");
}

TEST_F(ShowCommand, PrintsAFileThatLoadsAsTheSameCarAndMarksWhatWasDerived) {
    const std::string text = output_of("show truck");
    EXPECT_EQ(*parse_car(text), *complete(*load_car("truck")));
    EXPECT_THAT(text, mentions("\nmass_kg = 16000\n", "\nposition_m = 2.8\n", "# power_kw = 320"));
    EXPECT_THAT(text, testing::ContainsRegex("\nwheelbase_m = 5.05[0-9]* +# derived\n"));
    EXPECT_THAT(text, testing::ContainsRegex("\nrestitution = 0.15 +# default\n"));
}

TEST_F(FitCommand, WritesANewFileAndReplacesOneOnlyWhenForced) {
    const std::string original = "# Mine.\nmass_kg = 1000\n\n[engine]\npower_kw = 70  # at the crank\n";
    folder.write("car.toml", original);
    EXPECT_THAT(output_of("fit car.toml --zero-to-100 9"), mentions("engine.power_kw", "car-fitted.toml"));
    const std::string fitted = read("car-fitted.toml");
    EXPECT_THAT(fitted, testing::MatchesRegex(
                            "# Mine.\nmass_kg = 1000\n\n.engine.\npower_kw = [0-9.]+  # at the crank\n"));
    EXPECT_THAT(json::parse(output_of("measure car-fitted.toml --json")).at("zero_to_100_s").get<double>(),
                within_percent(2, 9));

    EXPECT_THAT(error_of("fit car.toml --zero-to-100 8"), mentions("car-fitted.toml exists", "--force"));
    EXPECT_THAT(error_of("fit car.toml --zero-to-100 8 -o car.toml"), HasSubstr("car.toml exists"));
    EXPECT_THAT(error_of("fit car.toml --zero-to-100 9 -o nowhere/car.toml"), HasSubstr("cannot write"));
    EXPECT_EQ(read("car.toml"), original);
    EXPECT_EQ(read("car-fitted.toml"), fitted);
    EXPECT_THAT(output_of("fit car.toml --zero-to-100 9 -o car.toml --force"), HasSubstr("met"));
    EXPECT_EQ(read("car.toml"), fitted);
}

TEST_F(FitCommand, FailsWithTheReasonWhenATargetIsOutOfReach) {
    const Outcome outcome = camber("fit hatchback --zero-to-100 1");
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("MISSED"));
    EXPECT_THAT(outcome.err, HasSubstr("the tires cannot put down more power"));
}

}  // namespace
}  // namespace camber::test
