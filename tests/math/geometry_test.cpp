#include "camber/geometry.h"

#include "camber/curve.h"
#include "support/dice.h"
#include "support/expect.h"

namespace camber::test {
namespace {

TEST(Trigonometry, MatchesTheCLibraryInDoublePrecision) {
    Dice dice(1);
    for (int i = 0; i < 100'000; ++i) {
        const float angle = dice.between(-1, 1) * dice.scale(1e-3f, 1e5f);
        const Vec2 direction = direction_of(angle);
        ASSERT_NEAR(direction.x, std::cos(double{angle}), 3e-7) << angle;
        ASSERT_NEAR(direction.y, std::sin(double{angle}), 3e-7) << angle;

        const float size = dice.scale(1e-20f, 1e10f);
        const Vec2 vector{size * dice.between(-1, 1), size * dice.between(-1, 1)};
        ASSERT_NEAR(angle_of(vector), std::atan2(double{vector.y}, double{vector.x}), 4e-7);
    }
    EXPECT_EQ(angle_of({0, 0}), 0);
    EXPECT_EQ(direction_of(0), (Vec2{1, 0}));
}

TEST(Rotation, AnglesTurnTheWayTheirSignsSay) {
    EXPECT_GT(to_world(to_quat({.yaw_rad = 0.1f}), {1, 0, 0}).y, 0) << "to the left";
    EXPECT_LT(to_world(to_quat({.pitch_rad = 0.1f}), {1, 0, 0}).z, 0) << "nose down";
    EXPECT_GT(to_world(to_quat({.roll_rad = 0.1f}), {0, 1, 0}).z, 0) << "left side up";
}

TEST(Rotation, AnglesAndVectorsSurviveARoundTrip) {
    Dice dice(2);
    for (int i = 0; i < 1000; ++i) {
        const Angles angles{dice.between(-3, 3), dice.between(-1.4f, 1.4f), dice.between(-3, 3)};
        const Quat rotation = to_quat(angles);
        const Angles back = to_angles(rotation);
        ASSERT_NEAR(back.roll_rad, angles.roll_rad, 1e-5);
        ASSERT_NEAR(back.pitch_rad, angles.pitch_rad, 1e-5);
        ASSERT_NEAR(back.yaw_rad, angles.yaw_rad, 1e-5);
        ASSERT_NEAR(to_local(rotation, to_world(rotation, {1, 2, 3})).y, 2, 1e-5);

        const Quat inner = to_quat({.roll_rad = 1});
        ASSERT_NEAR(to_world(compose(rotation, inner), {1, 2, 3}).x,
                    to_world(rotation, to_world(inner, {1, 2, 3})).x, 1e-5);
    }
}

TEST(Curve, JoinsItsPointsAndIsLevelBeyondThem) {
    const Curve curve{{1, 10}, {2, 20}, {4, 0}};
    EXPECT_EQ(curve_at(curve, -5), 10);
    EXPECT_EQ(curve_at(curve, 1.5f), 15);
    EXPECT_EQ(curve_at(curve, 2), 20);
    EXPECT_EQ(curve_at(curve, 3.5f), 5);
    EXPECT_EQ(curve_at(curve, 99), 0);
}

}  // namespace
}  // namespace camber::test
