#include "camber/traffic.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "camber/world.h"
#include "support/dice.h"
#include "support/rig.h"

namespace camber {
namespace {

std::vector<double> xs_of(const Nearby& nearby) {
    std::vector<double> xs_m;
    for (const Footprint& other : nearby) xs_m.push_back(other.position_m.x);
    return xs_m;
}

TEST(Traffic, FindsWhatASearchOfEveryPairFinds) {
    test::Dice dice(3);
    std::vector<Footprint> all(400);
    for (Footprint& one : all)
        one = {{dice.between(-900, 900), dice.between(-200, 200)}, dice.between(-pi, pi)};
    Traffic traffic;
    traffic.update(all);

    for (std::size_t i = 0; i < all.size(); ++i) {
        std::vector<Footprint> others = all;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        std::ranges::sort(others, {}, [&](const Footprint& other) {
            const double x_m = other.position_m.x - all[i].position_m.x;
            const double y_m = other.position_m.y - all[i].position_m.y;
            const double bearing_rad = std::remainder(std::atan2(y_m, x_m) - all[i].heading_rad, 2.0 * pi);
            return std::hypot(x_m, y_m) / (std::abs(bearing_rad) < std::atan(0.5) ? 4 : 1);
        });
        Nearby expected;
        for (const Footprint& other : others) expected.add(other);
        ASSERT_EQ(xs_of(traffic.near(i)), xs_of(expected));
    }
}

TEST(Traffic, ReadsPlacesAndSizesFromAWorld) {
    World world;
    const std::vector ids{world.spawn(test::reference_car()).value(),
                          world.spawn(test::reference_car(), {.position_m{30, 0}, .speed_mps = 5}).value()};
    Traffic traffic;
    traffic.update(world, ids).value();
    const Nearby nearby = traffic.near(0);
    ASSERT_THAT(xs_of(nearby), testing::ElementsAre(30));
    EXPECT_NEAR(nearby.begin()->velocity_mps.x, 5, 1e-3);
    EXPECT_NEAR(nearby.begin()->size_m.x, 4, 1e-3);
    EXPECT_NEAR(nearby.begin()->size_m.y, 1.8, 1e-3);

    world.remove(ids[1]).value();
    EXPECT_FALSE(traffic.update(world, ids));
}

TEST(Traffic, LeavesOutWhatIsNowhere) {
    Traffic traffic;
    traffic.update(std::vector<Footprint>{{}, {{std::numeric_limits<double>::quiet_NaN(), 0}}, {{7, 0}}});
    EXPECT_THAT(xs_of(traffic.near(0)), testing::ElementsAre(7));
    EXPECT_THAT(xs_of(traffic.near(3)), testing::IsEmpty());
}

}  // namespace
}  // namespace camber
