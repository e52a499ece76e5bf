#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "camber/io/car_file.h"
#include "program.h"

namespace camber::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class RaceCommand : public Program {
protected:
    RaceCommand() { write_ring("ring.csv", 6); }

    void write_ring(const std::string& name, double half_width_m) const {
        std::ostringstream text;
        for (int i = 0; i < 120; ++i) {
            const double angle = i * std::numbers::pi / 60;
            text << 40 * std::cos(angle) << ',' << 40 * std::sin(angle) << ',' << half_width_m << ','
                 << half_width_m << '\n';
        }
        folder.write(name, text.str());
    }

    [[nodiscard]] Json race(const std::string& arguments) const {
        return Json::parse(output_of("race --json " + arguments));
    }
};

TEST_F(RaceCommand, EveryBundledRoadCarLapsTheBundledCircuitOnTheRoad) {
    const Json json = race("--laps 1");
    EXPECT_EQ(json["finished"], 6);
    EXPECT_EQ(json["off_track"], 0);
    for (const Json& car : json["results"]) EXPECT_LE(json["best_lap_s"], car["best_lap_s"]);
}

TEST_F(RaceCommand, LapTimeOnARingFollowsFromTheGripThatIsUsed) {
    const Json json =
        race("ring.csv --laps 2 --grip 0.5 --car '" + test_data("reference.toml").string() + "'");
    // v²/r = 0.5 g on tires of friction 1, so a lap takes 2π √(r / 0.5 g).
    const double radius_m = json["lap_length_m"].get<double>() / (2 * std::numbers::pi);
    const double expected_s = 2 * std::numbers::pi * std::sqrt(radius_m / (0.5 * 9.81));
    EXPECT_NEAR(json["best_lap_s"].get<double>(), expected_s, 0.05 * expected_s);
    EXPECT_EQ(json["results"][0]["laps"], 2);
    EXPECT_GT(json["results"][0]["total_s"].get<double>(), 2 * json["best_lap_s"].get<double>());
}

TEST_F(RaceCommand, AFieldLongerThanTheTrackFinishesTheSameOnAnyThreads) {
    const std::string field =
        "ring.csv --car roadster --car rally --model planar --cars 600 --laps 1 --no-collisions --threads ";
    const Json json = race(field + "1");
    EXPECT_EQ(json["finished"], 600);
    EXPECT_EQ(json["off_track"], 0);
    EXPECT_EQ(json["results"].size(), 600U);
    EXPECT_TRUE(race(field + "2") == json);
}

TEST_F(RaceCommand, CarsThatCollideFinishTheSameOnAnyThreads) {
    const std::string field = "--car roadster --car rally --model arcade --cars 40 --laps 1 --threads ";
    const Json json = race(field + "1");
    EXPECT_EQ(json["collisions"], true);
    EXPECT_EQ(json["finished"], 40);
    EXPECT_TRUE(race(field + "2") == json);
}

TEST_F(RaceCommand, AFieldTooLargeToCollideSaysSoAndRacesAnyway) {
    const Outcome outcome = camber("race ring.csv --car roadster --model arcade --cars 100 --laps 1");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, mentions("room for", "--no-collisions"));
    EXPECT_THAT(outcome.out, mentions("100 of 100 finished", "no collisions"));
}

TEST_F(RaceCommand, AFastCarPassesATruckOnlyWhereTheRoadHasRoom) {
    write_ring("lane.csv", 1.6);
    const std::string field = " --car truck --car racer --laps 2";
    const Json wide = race("ring.csv" + field);
    const Json narrow = race("lane.csv" + field);
    EXPECT_EQ(wide["results"][0]["grid"], 2);
    EXPECT_EQ(narrow["results"][0]["grid"], 1);
    for (const Json& json : {wide, narrow}) {
        EXPECT_EQ(json["finished"], 2);
        EXPECT_EQ(json["off_track"], 0);
        EXPECT_EQ(json["contacts"], 0);
    }
}

TEST_F(RaceCommand, CountsCarsThatLeaveTheRoad) {
    write_ring("thread.csv", 0.001);
    EXPECT_EQ(race("thread.csv --car hatchback --cars 2 --laps 1")["off_track"], 2);
}

TEST_F(RaceCommand, EndsWhenACarCannotFinish) {
    folder.write("stiff.toml", "[steering]\nmax_angle_deg = 1");
    const Json json = race("ring.csv --car stiff.toml --laps 1 --report r.html");
    EXPECT_EQ(json["finished"], 0);
    EXPECT_TRUE(json["best_lap_s"].is_null());
    EXPECT_THAT(read("r.html"), mentions("DNF", "No lap was completed"));
}

TEST_F(RaceCommand, PrintsATableInFinishingOrder) {
    folder.write("unnamed.toml", "");
    EXPECT_THAT(output_of("race --car unnamed.toml --car racer ring.csv --laps 1"),
                testing::ContainsRegex("Best lap.*\n +1 +Goshawk GT .*\n +2 +unnamed .*2 of 2 finished"));
}

TEST_F(RaceCommand, RefusesWhatCannotRace) {
    EXPECT_THAT(error_of("race --car van"), mentions("van", "roadster"));
    EXPECT_THAT(error_of("race nowhere"), mentions("nowhere", "heron-park"));
    EXPECT_THAT(error_of("race --model brick"), mentions("brick", "cannot be driven"));
    EXPECT_THAT(error_of("race --model raycast --car soapbox"), mentions("soapbox", "cannot move"));
    EXPECT_THAT(error_of("race --model raycast --car hovercraft"), mentions("hovercraft", "cannot turn"));
    folder.write("snail.toml", "[arcade]\nmax_forward_speed_mps = 0.01");
    EXPECT_THAT(error_of("race --model arcade --car snail.toml"), mentions("snail", "more power"));
    EXPECT_THAT(error_of("race --car racer --car rally --cars 1"), mentions("--cars"));
    for (const std::string option : {"--cars", "--laps", "--grip"})
        EXPECT_THAT(error_of("race " + option + " 0"), mentions(option));
    EXPECT_THAT(error_of("race --grip nan"), mentions("grip"));
}

TEST_F(RaceCommand, TheReportIsOnePageInWhichNamesStayText) {
    folder.write("car.toml", R"(name = "<img src=x> & \u001b[2J")");
    EXPECT_THAT(output_of("race ring.csv --car car.toml --laps 1 --report r.html"), Not(HasSubstr("\x1b")));
    const std::string page = read("r.html");
    EXPECT_THAT(page,
                mentions("&#60;img src=x&#62; &#38;", "<svg", "km/h", "Pedals", "Slip angle", "</html>"));
    for (const char* outside : {"<img", "http", "url(", "@import", ",nan"})
        EXPECT_THAT(page, Not(HasSubstr(outside)));
}

TEST_F(RaceCommand, AnOutputThatCannotBeWrittenOrWouldDestroyAFileIsRefusedAtOnce) {
    const std::string track = read("ring.csv");
    for (const std::string place : {"absent/r.html", "."})
        EXPECT_THAT(error_of("race ring.csv --report " + place), mentions("cannot write " + place));
    EXPECT_THAT(error_of("race ring.csv --record ./ring.csv"), mentions("ring.csv is an input"));
    EXPECT_THAT(error_of("race ring.csv --record r --report r"), mentions("the same file"));
    EXPECT_EQ(read("ring.csv"), track);
}

TEST_F(RaceCommand, AWriteThatFailsHalfwayLeavesTheOldReport) {
    folder.write("r.html", "old");
    // The second run may write only a few kilobytes to any file.
    const Outcome outcome = camber("--version; ulimit -f 8; '" CAMBER_PROGRAM_FILE
                                   "' race ring.csv --car racer --laps 1 --report r.html");
    EXPECT_THAT(outcome.err, mentions("cannot write r.html"));
    EXPECT_THAT(outcome.out, mentions("1 of 1 finished"));
    EXPECT_EQ(read("r.html"), "old");
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        EXPECT_NE(entry.path().extension(), ".tmp");
}

}  // namespace
}  // namespace camber::test
