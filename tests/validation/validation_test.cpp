#include <gtest/gtest.h>

#include "compare/commonroad.h"
#include "compare/tires.h"
#include "support/outside_data.h"

namespace camber::validation {
namespace {

class Validation : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(data / "commonroad") || !std::filesystem::exists(data / "tyres")) {
            GTEST_SKIP() << "the CommonRoad trajectories and the tire tables are not in " << data;
        }
    }

    void expect_within_limits(Model model) const {
        for (const Pairing& pairing : pairings) {
            if (pairing.ours != model) continue;
            for (const Maneuver& maneuver : maneuvers) {
                SCOPED_TRACE(testing::Message() << "vehicle " << pairing.vehicle << ", " << maneuver.title);
                const Gaps gaps = run_both(data, pairing, maneuver).gaps;
                EXPECT_LE(gaps.end_point_percent, pairing.limits.end_point_percent);
                if (!pairing.limits.yaw_rate_percent) continue;
                EXPECT_LE(gaps.yaw_rate_percent.value_or(0), *pairing.limits.yaw_rate_percent);
                EXPECT_LE(*gaps.side_slip_rad, *pairing.limits.side_slip_rad);
            }
        }
    }

    std::filesystem::path data = test::outside_data();
};

TEST_F(Validation, BicycleFollowsCommonRoadsKinematicModel) { expect_within_limits(Model::bicycle); }
TEST_F(Validation, PlanarFollowsCommonRoadsDriftModel) { expect_within_limits(Model::planar); }
TEST_F(Validation, FullFollowsCommonRoadsMultiBodyModel) { expect_within_limits(Model::full); }

TEST_F(Validation, TheTireFollowsTheMagicFormulaInPureSlip) {
    for (const TireTable& table : tire_tables) {
        for (const Direction direction : {Direction::forward, Direction::side}) {
            const Sweep sweep = read_sweep(data, table, direction);
            ASSERT_GT(sweep.table.size(), 50);
            EXPECT_LE(compare(sweep, tires_for(sweep)).gap_percent, pure_slip_limit_percent) << table.title;
        }
    }
}

}  // namespace
}  // namespace camber::validation
