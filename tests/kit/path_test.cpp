#include "camber/path.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <vector>
#include "support/dice.h"

namespace camber {
namespace {

using testing::HasSubstr;

constexpr double turn_rad = 2 * std::numbers::pi;

std::vector<Point2> circle_points(double radius_m, int count) {
    std::vector<Point2> points;
    for (int i = 0; i < count; ++i) {
        const double angle = turn_rad * (i + 0.2 * (i % 2)) / count;
        points.push_back({radius_m * std::cos(angle), radius_m * std::sin(angle)});
    }
    return points;
}

TEST(Path, AFewUnevenPointsOfACircleGiveThatCircle) {
    const Path path = Path::closed(circle_points(50, 12)).value();
    EXPECT_NEAR(path.length_m(), 50 * turn_rad, 0.01);
    for (int distance_m = -400; distance_m < 400; distance_m += 7) {
        const PathPoint point = path.at(distance_m);
        EXPECT_NEAR(point.position_m.x, 50 * std::cos(distance_m / 50.0), 0.02);
        EXPECT_NEAR(point.direction.y, std::cos(distance_m / 50.0), 1e-3);
        EXPECT_NEAR(point.curvature_per_m, 1.0 / 50, 1e-4);
    }
}

TEST(Path, AnOpenOneStopsAtItsEnds) {
    const Path path = Path::open(std::vector<Point2>{{0, 0}, {0, 0}, {30, 40}}).value();
    EXPECT_NEAR(path.length_m(), 50, 1e-9);
    EXPECT_EQ(path.at(-5).position_m, (Point2{0, 0}));
    EXPECT_NEAR(path.at(99).position_m.y, 40, 1e-9);
    EXPECT_NEAR(path.follow({60, 80}, 0).distance_m, 50, 1e-9);
    EXPECT_EQ(path.follow({-3, -4}, 50).distance_m, 0);
}

TEST(Path, GivesTheDistanceAndOffsetOfAPlace) {
    const Path path = Path::closed(circle_points(50, 100)).value();
    for (const PathPlace& place : {path.find({0, -47}, 0), path.follow({0, -47}, 10)}) {
        EXPECT_NEAR(place.distance_m, 50 * 0.75 * turn_rad, 0.01);
        EXPECT_NEAR(place.offset_m, 3, 0.01);
    }
}

TEST(Path, KeepsToOneBranchWhereItCrossesItself) {
    std::vector<Point2> eight;
    for (int i = 0; i < 100; ++i) {
        eight.push_back({100 * std::cos(turn_rad * i / 100), 50 * std::sin(2 * turn_rad * i / 100)});
    }
    const Path path = Path::closed(eight).value();
    const double quarter_m = path.length_m() / 4;
    EXPECT_NEAR(path.follow({1, -1}, quarter_m - 5).distance_m, quarter_m, 2);
    EXPECT_NEAR(path.follow({1, 1}, 3 * quarter_m - 5).distance_m, 3 * quarter_m, 2);
    EXPECT_NEAR(path.find({0.5, -0.5}, -0.75f * pi).distance_m, quarter_m, 2);
    EXPECT_NEAR(path.find({0.5, 0.5}, -0.25f * pi).distance_m, 3 * quarter_m, 2);
}

TEST(Path, StaysFiniteThroughAnyPoints) {
    test::Dice dice(5);
    for (int trial = 0; trial < 200; ++trial) {
        // On so small a lattice, points repeat and paths double back on themselves.
        std::vector<Point2> points(3 + dice.below(6));
        for (Point2& point : points)
            point = {static_cast<double>(dice.below(3)), static_cast<double>(dice.below(2))};
        const Result<Path> path = trial % 2 == 0 ? Path::closed(points) : Path::open(points);
        if (!path) continue;
        for (const PathPoint& point : path->samples()) {
            ASSERT_NEAR(std::hypot(point.direction.x, point.direction.y), 1, 1e-6);
            ASSERT_TRUE(std::isfinite(point.position_m.x + point.position_m.y + point.curvature_per_m));
        }
        ASSERT_LE(path->find({0.3, 0.4}, 1).distance_m, path->length_m());
    }
}

TEST(Path, NamesWhatIsWrongWithItsPoints) {
    EXPECT_THAT(Path::open({}).error().message, HasSubstr("at least 2 distinct"));
    EXPECT_THAT(Path::closed(std::vector<Point2>{{0, 0}, {1, 0}, {0, 0}}).error().message,
                HasSubstr("has 2"));
    EXPECT_THAT(Path::open(std::vector<Point2>{{0, 0}, {std::nan(""), 0}}).error().message,
                HasSubstr("point 2"));
}

TEST(DrivingLine, WithNoFreedomRunsMidwayBetweenTheEdges) {
    std::vector<TrackPoint> points;
    for (const Point2 point : circle_points(100, 400)) points.push_back({point, 9, 1});
    const Path line = driving_line(Track::create(points).value(), 0).value();
    for (const PathPoint& point : line.samples()) {
        ASSERT_NEAR(std::hypot(point.position_m.x, point.position_m.y), 104, 0.02);
    }
}

TEST(DrivingLine, RoundsSquareCornersAndKeepsClearOfTheEdgesAtAnyScale) {
    for (const double scale : {0.1, 1.0, 10.0}) {
        const auto square = [scale](double half_width_m) {
            const auto w = static_cast<float>(half_width_m * scale);
            const double side = 200 * scale;
            return Track::create(
                       std::vector<TrackPoint>{
                           {{0, 0}, w, w}, {{side, 0}, w, w}, {{side, side}, w, w}, {{0, side}, w, w}})
                .value();
        };
        const Path line = driving_line(square(6), 0.5f).value();
        const Track middle_half = square(3.1);
        for (const PathPoint& point : line.samples()) {
            ASSERT_TRUE(middle_half.on_road(point.position_m));
            // An arc that only just cuts the corner by 3 m has a radius of 3 / (√2 - 1).
            ASSERT_LT(std::abs(point.curvature_per_m) * scale, (std::numbers::sqrt2 - 1) / 3);
        }
        EXPECT_FALSE(driving_line(middle_half, 1.5f).ok());
    }
}

}  // namespace
}  // namespace camber
