#include <array>
#include <future>
#include <nlohmann/json.hpp>

#include "program.h"
#include "support/outside_data.h"

namespace camber::test {
namespace {

constexpr std::array circuits{"Austin",      "BrandsHatch", "Budapest",  "Hockenheim",
                              "IMS",         "Monza",       "Norisring", "Oschersleben",
                              "Silverstone", "Spa",         "Suzuka",    "Zandvoort"};

std::filesystem::path folder_of_circuits() { return outside_data() / "tracks" / "centrelines"; }

class TwentyCars : public Program {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder_of_circuits())) GTEST_SKIP() << "needs " << folder_of_circuits();
    }

    /// Races on each circuit, two at a time, with the options that `field` gives for its index.
    void expect_clean_races(const auto& field) const {
        const auto race_every_other = [&](std::size_t first) {
            for (std::size_t i = first; i < circuits.size(); i += 2) {
                const std::string name = circuits.at(i);
                std::ostringstream command;
                command << "'" CAMBER_PROGRAM_FILE "' race " << folder_of_circuits() / (name + ".csv")
                        << " --cars 20 --threads 1 --json " << field(i) << " >" << folder.path() / name;
                EXPECT_EQ(std::system(command.str().c_str()), 0);  // NOLINT(bugprone-command-processor)
            }
        };
        std::future<void> odd = std::async(std::launch::async, race_every_other, 1);
        race_every_other(0);
        odd.get();
        for (std::size_t i = 0; i < circuits.size(); ++i) {
            SCOPED_TRACE(circuits.at(i) + (" " + field(i)));
            const auto json = nlohmann::json::parse(read(circuits.at(i)));
            EXPECT_EQ(json["collisions"], true);
            EXPECT_EQ(json["finished"], 20);
            EXPECT_EQ(json["off_track"], 0);
            EXPECT_LE(json["contacts"], 3);
        }
    }
};

TEST_F(TwentyCars, FromTrucksToRacersFinishThreeLapsOfEachCircuitOnTheRoad) {
    expect_clean_races([](std::size_t) { return std::string("--laps 3"); });
}

TEST_F(TwentyCars, AlikeOrMixedFinishOnTheRoadInEveryModel) {
    const std::array models{"kinematic", "bicycle", "arcade", "classic", "planar", "raycast", "full"};
    const std::array<std::string, 3> fields{"--car '" + test_data("reference.toml").string() + "'",
                                            "--car '" + test_data("spec-sheet.toml").string() + "'",
                                            "--car truck --car racer"};
    expect_clean_races([&](std::size_t i) {
        return fields.at(i % fields.size()) + " --laps 1 --model " + models.at(i % models.size());
    });
}

}  // namespace
}  // namespace camber::test
