#include "camber/track.h"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <vector>
#include "support/dice.h"

namespace camber {
namespace {

using testing::HasSubstr;

std::vector<TrackPoint> square(double side_m, float right_m, float left_m) {
    return {{{0, 0}, right_m, left_m},
            {{side_m, 0}, right_m, left_m},
            {{side_m, side_m}, right_m, left_m},
            {{0, side_m}, right_m, left_m}};
}

/// The definition of the road, tried against every stretch and every corner.
bool on_road_by_definition(std::span<const TrackPoint> points, Point2 at) {
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Point2 before = points[(i + count - 1) % count].position_m;
        const TrackPoint& a = points[i];
        const TrackPoint& b = points[(i + 1) % count];
        const Point2 in{a.position_m.x - before.x, a.position_m.y - before.y};
        const Point2 out{b.position_m.x - a.position_m.x, b.position_m.y - a.position_m.y};
        const Point2 p{at.x - a.position_m.x, at.y - a.position_m.y};
        const double t = (p.x * out.x + p.y * out.y) / (out.x * out.x + out.y * out.y);
        if (t >= 0 && t <= 1) {
            const double left = (out.x * p.y - out.y * p.x) / std::hypot(out.x, out.y);
            if (left <= std::lerp(a.left_width_m, b.left_width_m, t) &&
                -left <= std::lerp(a.right_width_m, b.right_width_m, t)) {
                return true;
            }
        } else if (t < 0 && p.x * in.x + p.y * in.y >= 0) {
            const bool bends_left = in.x * out.y - in.y * out.x > 0;
            if (std::hypot(p.x, p.y) <= (bends_left ? a.right_width_m : a.left_width_m)) return true;
        }
    }
    return false;
}

TEST(Track, HasItsOwnWidthOnEachSide) {
    const Track track = Track::create(square(100, 2, 6)).value();
    EXPECT_TRUE(track.on_road({50, 5.999}));
    EXPECT_FALSE(track.on_road({50, 6.001}));
    EXPECT_TRUE(track.on_road({50, -1.999}));
    EXPECT_FALSE(track.on_road({50, -2.001}));
    EXPECT_FALSE(track.on_road({50, 50}));
}

TEST(Track, IsRoundAndWholeOnTheOutsideOfACorner) {
    const Track track = Track::create(square(100, 4, 1)).value();
    for (int degrees = -90; degrees <= 0; ++degrees) {
        const double angle = degrees * std::numbers::pi / 180;
        EXPECT_TRUE(track.on_road({100 + 3.99 * std::cos(angle), 3.99 * std::sin(angle)})) << degrees;
        EXPECT_FALSE(track.on_road({100 + 4.01 * std::cos(angle), 4.01 * std::sin(angle)})) << degrees;
    }
}

TEST(Track, PlacesThatAreFarAwayOrNotNumbersAreGrass) {
    const Track track = Track::create(square(100, 5, 5)).value();
    for (const double x : {-1e300, 1e9, std::numeric_limits<double>::infinity(), std::nan("")}) {
        EXPECT_FALSE(track.on_road({x, 0}));
        EXPECT_FALSE(track.on_road({0, x}));
    }
}

// Wandering loops cross themselves, fold their inner edges and change width abruptly.
TEST(Track, AgreesWithTheDefinitionAtEveryScaleAndFarFromTheOrigin) {
    test::Dice dice(7);
    const auto between = [&](double low, double high) { return low + (high - low) * dice.between(0, 1); };
    for (int trial = 0; trial < 60; ++trial) {
        const double scale = std::pow(10, trial % 3 - 1);
        const double stride_m = scale * between(0.3, 20);
        const double wander = between(0, trial % 2 == 0 ? 0.3 : 3);
        const auto width_m = [&](double last_m) {
            return static_cast<float>(trial % 4 == 0 ? scale * between(0.2, 9)
                                                     : last_m * between(0.97, 1.03));
        };
        std::vector<TrackPoint> points{{{1e5, -1e5}, width_m(3 * scale), width_m(7 * scale)}};
        double heading = 0;
        for (int i = 0; i < 60; ++i) {
            const TrackPoint last = points.back();
            heading += 0.1 + between(-wander, wander);
            points.push_back({{last.position_m.x + stride_m * std::cos(heading),
                               last.position_m.y + stride_m * std::sin(heading)},
                              width_m(last.right_width_m),
                              width_m(last.left_width_m)});
        }
        const Track track = Track::create(points).value();
        for (std::size_t i = 0; i < 3000; ++i) {
            const Point2 near = points[i % points.size()].position_m;
            const Point2 at{near.x + scale * between(-12, 12), near.y + scale * between(-12, 12)};
            ASSERT_EQ(track.on_road(at), on_road_by_definition(points, at)) << trial << " " << i;
        }
    }
}

TEST(Track, ALongThinDiagonalIsExact) {
    const std::vector<TrackPoint> points{
        {{0, 0}, 0.01f, 0.01f}, {{2e5, 2e5}, 0.01f, 0.01f}, {{2e5, 0}, 0.01f, 0.01f}};
    const Track track = Track::create(points).value();
    EXPECT_TRUE(track.on_road({1e5, 1e5 + 0.014}));
    EXPECT_FALSE(track.on_road({1e5, 1e5 + 0.015}));
}

TEST(Track, DropsRepeatedPoints) {
    std::vector<TrackPoint> points = square(100, 5, 5);
    const Track clean = Track::create(points).value();
    points.push_back(points.front());
    points.insert(points.begin() + 1, TrackPoint(points[1]));
    EXPECT_EQ(Track::create(points).value(), clean);
    EXPECT_NE(Track::create(square(100, 5, 4)).value(), clean);
}

TEST(Track, NamesWhatIsWrongWithItsPoints) {
    const auto fault = [](const std::vector<TrackPoint>& points) {
        const Result<Track> track = Track::create(points);
        return track ? "" : track.error().message;
    };
    EXPECT_THAT(fault({}), HasSubstr("at least 3 distinct points"));
    EXPECT_THAT(fault(square(0, 5, 5)), HasSubstr("this one has 1"));
    EXPECT_THAT(fault(square(std::nan(""), 5, 5)), HasSubstr("track point 2"));
    EXPECT_THAT(fault(square(100, 0, 5)), HasSubstr("right width is 0"));
    EXPECT_THAT(fault(square(100, 5, 5000)), HasSubstr("left width is 5000"));
    EXPECT_THAT(fault(square(1e6, 5, 5)), HasSubstr("in meters"));
    EXPECT_THAT(fault(std::vector<TrackPoint>(max_track_points + 1)), HasSubstr("thin them out"));
}

}  // namespace
}  // namespace camber
