#include "camber/io/track_file.h"

#include <cmath>

#include "support/files.h"
#include "support/outside_data.h"

namespace camber::test {
namespace {

using Points = std::vector<TrackPoint>;

Points points_of(const std::string& text) {
    const Result<Track> track = parse_track(text);
    if (track) return {track->points().begin(), track->points().end()};
    ADD_FAILURE() << track.error().message;
    return {};
}

std::string track_refusal(const std::string& text) { return message_of(parse_track(text, "my.csv")); }

double length_m(const Track& track) {
    double sum_m = 0;
    Point2 last = track.points().back().position_m;
    for (const TrackPoint& point : track.points()) {
        sum_m += std::hypot(point.position_m.x - last.x, point.position_m.y - last.y);
        last = point.position_m;
    }
    return sum_m;
}

TEST(TrackFile, ReadsTheSameHoweverItWasSaved) {
    const Points clean{{{0, -1.5}, 4, 6.5f}, {{1200.5, 0}, 4, 6}, {{50, 80.25}, 3.5f, 6}};
    for (const char* text : {
             "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,-1.5,4,6.5\n1200.5,0,4,6\n50,80.25,3.5,6\n",
             "0,-1.5,4,6.5\n1200.5,0,4,6\n50,80.25,3.5,6",
             "0, -1.5, 4, 6.5\r1200.5, 0, 4, 6\r50, 80.25, 3.5, 6\r",
             "\xEF\xBB\xBFsep=;\r\nX (m);Y "
             "(m);Right;Left\r\n0;-1,5;4;6,5\r\n1.200,5;0;4;6\r\n50;80,25;3,5;6\r\n",
             "0\t-1,5\t4\t6,5\n1200,5\t0\t4\t6\n50\t80,25\t3,5\t6\n",
             "  0   -1,5 4 6,5\n1200,5  0  4 6\n50\t80,25 3,5 6 \n",
             "\"x\",\"y\",\"right\",\"left\"\n\"0\",\"-1,5\",4,\"6,5\"\n\"1200,5\",0,4,6\n50,\"80,25\",\"3,"
             "5\",6",
             "Test circuit 2024,,,\n,,,\nx,y,right,left\nm,m,m,m\n\n0,-1.5,4,6.5,,\n# "
             "hairpin\n1.2005e3,0,4,6\n,,,\n+50,80.25,3.5,6",
             "w_tr_left_m,note,y_m,w_tr_right_m,x_m\n6.5,\"start, "
             "finish\",-1.5,4,0\n6,,0,4,1200.5\n6,,80.25,3.5,50",
             "x,y,right,left\n0,-1.5,4,6.5\n1200.5,0,4,6\nx,y,right,left\n50,80.25,3.5,6\n0,-1.5,4,6.5\n",
         }) {
        EXPECT_EQ(points_of(text), clean) << text;
    }
}

TEST(TrackFile, AMissingWidthIsFiveMetersASide) {
    EXPECT_EQ(points_of("0,0\n90,0\n0,90").at(1), (TrackPoint{{90, 0}, 5, 5}));
    EXPECT_EQ(points_of("# s_m; x_m; y_m; vx_mps\n0;0;0;8\n1;90;0;8\n2;0;90;8").at(1),
              (TrackPoint{{90, 0}, 5, 5}));
    EXPECT_EQ(points_of("x,y,left\n0,0,3\n90,0,3\n0,90,3").at(1), (TrackPoint{{90, 0}, 5, 3}));
}

TEST(TrackFile, AFullWidthIsSharedBetweenTheSides) {
    EXPECT_EQ(points_of("x,y,width_m\n0,0,12\n90,0,14\n0,90,12").at(1), (TrackPoint{{90, 0}, 7, 7}));
}

TEST(TrackFile, DoesNotGuess) {
    EXPECT_THAT(track_refusal("0,0,1\n90,0,1\n0,90,1"), mentions("my.csv:1:", "3 columns", "header"));
    EXPECT_THAT(track_refusal("x,y\n0,5,0,5\n90,5,0,5"),
                mentions("my.csv:2:", "decimal commas", "semicolons"));
    EXPECT_THAT(track_refusal("x;y\n0.5;0\n1,200;0\n0;90"), mentions("my.csv:3:", "1,200", "decimal mark"));
    EXPECT_THAT(track_refusal("lon,lat\n9.28,45.61\n9.29,45.62\n9.28,45.63"),
                mentions("my.csv:1:", "meters"));
    EXPECT_THAT(track_refusal("9.28,45.61\n9.29,45.62\n9.28,45.63"), mentions("my.csv:", "not in degrees"));
    EXPECT_THAT(track_refusal("x_ft,y_ft\n0,0\n90,0\n0,90"), mentions("my.csv:1:", "meters"));
    EXPECT_THAT(track_refusal("x,y,width_ft\n0,0,30\n90,0,30\n0,90,30"), mentions("my.csv:1:", "width_ft"));
    EXPECT_THAT(track_refusal("x,y,rigth,left\n0,0,3,3\n90,0,3,3\n0,90,3,3"), mentions("my.csv:1:", "rigth"));
    EXPECT_THAT(track_refusal("x,y,x\n0,0,3\n90,0,3\n0,90,3"), mentions("my.csv:1:", "repeats"));
    EXPECT_THAT(track_refusal("0,O\n90,0\n90,90\n0,90"), mentions("my.csv:1:"));
}

TEST(TrackFile, ABadValueNamesTheLineTheValueAndTheRule) {
    EXPECT_THAT(track_refusal("0,0\n\n90,ten\n0,90"), mentions("my.csv:3:", "ten", "number"));
    EXPECT_THAT(track_refusal("0,0\n#DIV/0!,5\n90,0\n0,90"), mentions("my.csv:2:", "#DIV/0!"));
    EXPECT_THAT(track_refusal("x,y\n#N/A,5\n0,0\n90,0\n0,90"), mentions("my.csv:2:", "#N/A"));
    EXPECT_THAT(track_refusal("0,0\n90,nan\n0,90"), mentions("my.csv:2:", "nan", "within"));
    EXPECT_THAT(track_refusal("0,0,4,4\n90,0,-4,4\n0,90,4,4"),
                mentions("my.csv:2:", "right width is -4", "above 0"));
    EXPECT_THAT(track_refusal("0,0,4,4\n90,0,4\n0,90,4,4"), mentions("my.csv:2:", "left width is missing"));
    EXPECT_THAT(track_refusal("0,0\n90,0"), mentions("my.csv:", "at least 3"));
    EXPECT_THAT(track_refusal(""), mentions("my.csv:", "no points"));
}

TEST(TrackFile, DamagedTextIsReadOrRefusedByName) {
    constexpr std::string_view marks = ",;\t \"#\n\r.-+e9x";
    std::mt19937 random(3);
    for (int trial = 0; trial < 2000; ++trial) {
        std::string text = "# x_m,y_m,right,left\n0,-1.5,4,6.5\n120.5,0,4,6\n50,80.25,3.5,6\n-5,40,4,4\n";
        for (int edit = 0; edit < 3; ++edit) text[random() % text.size()] = marks[random() % marks.size()];
        ASSERT_THAT(track_refusal(text), testing::AnyOf("(no error)", testing::StartsWith("my.csv:")));
    }
}

TEST(TrackFile, TheBundledCircuitStartsAtTheOriginAndAWrongNameListsIt) {
    const Track track = load_track(default_track).value();
    EXPECT_EQ(track.points().front().position_m, (Point2{0, 0}));
    EXPECT_NEAR(length_m(track), 3000, 500);
    EXPECT_THAT(message_of(load_track("monza.csv")), mentions("monza.csv", std::string(default_track)));
}

TEST(TrackFile, ReadsPublishedCircuits) {
    const std::filesystem::path tracks = outside_data() / "tracks";
    if (!exists(tracks)) GTEST_SKIP() << "no published circuits at " << tracks;
    int count = 0;
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(tracks)) {
        if (file.extension() != ".csv") continue;
        EXPECT_EQ(message_of(load_track(file)), "(no error)");
        ++count;
    }
    EXPECT_GE(count, 30);
    EXPECT_NEAR(length_m(load_track(tracks / "centrelines/Monza.csv").value()), 5790, 1);
    // This file's first column is the distance along the line, which ends at 439.169 m.
    EXPECT_NEAR(length_m(load_track(tracks / "f1tenth/Monza_raceline.csv").value()), 439.169, 0.05);
}

}  // namespace
}  // namespace camber::test
