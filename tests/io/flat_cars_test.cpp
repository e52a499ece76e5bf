// The bundled cars as the simple 2D models.

#include "camber/io/car_file.h"
#include "support/expect.h"
#include "support/road_test.h"

namespace camber::test {
namespace {

struct ArcadeRun {
    const char* name;
    Controls first, then;
    double change_s, end_s;
    std::array<double, 5> x_y_yaw_forward_sideways;
    float grip_per_s = 10, drag_per_s = 1.2f;
};

TEST(ArcadeCar, FollowsItsRuleAsWorkedOutInDoublePrecision) {
    const Controls go{.throttle = 1};
    const Controls turn{.throttle = 1, .steer = 0.5f};
    for (const ArcadeRun& run : std::initializer_list<ArcadeRun>{
             {"accelerate", go, go, 0, 5, {48.637, 0, 0, 11.636, 0}},
             {"coast", go, {}, 3, 5, {34.122, 0, 0, 1.053, 0}},
             {"brake", go, {.brake = 1}, 3, 4, {27.690, 0, 0, 0, 0}},
             {"fast turn", go, turn, 2, 3, {22.234, 5.379, 1.604, 9.971, -1.600}},
             {"slow turn", {}, {.throttle = 0.3f, .steer = 0.5f}, 0, 3, {5.079, 4.525, 1.592, 3.304, -0.216}},
             {"steer at rest", {}, {.steer = 1}, 0, 2, {0, 0, 0, 0, 0}},
             {"reverse", {}, {.throttle = -1, .steer = 0.5f}, 0, 2, {-5.243, 3.896, -1.462, -5.039, -0.495}},
             {"low grip", go, turn, 2, 3, {23.432, 3.515, 1.603, 7.572, -4.497}, 2},
             {"speed cap", go, go, 0, 5, {77.309, 0, 0, 18, 0}, 10, 0.2f}}) {
        Car car = *load_car("arcade");
        car.arcade.lateral_grip_per_s = run.grip_per_s;
        car.arcade.rolling_drag_per_s = run.drag_per_s;
        Rig rig(car, {.model = Model::arcade});
        rig.drive(run.first, run.change_s);
        rig.drive(run.then, run.end_s - run.change_s);
        const Telemetry now = rig.now();
        const std::array<double, 5> end{now.position_m.x, now.position_m.y, now.angles.yaw_rad,
                                        now.forward_speed_mps, now.lateral_speed_mps};
        EXPECT_THAT(end, testing::Pointwise(testing::DoubleNear(0.005), run.x_y_yaw_forward_sideways))
            << run.name;
    }
}

TEST(ClassicCar, TopsOutWhereItsDampersTakeAllOfItsDrive) {
    EXPECT_THAT(flat_out_mps(*load_car("classic"), Model::classic), within_percent(0.1, 9750 / (4 * 32.5)));
}

TEST(ClassicCar, SwingsItsRearOutUnderTheHandbrake) {
    for (const char* name : {"classic", "hatchback", "roadster"}) {
        const auto rear_slip_rad = [&](float handbrake) {
            Rig rig(*load_car(name), {.model = Model::classic, .speed_mps = 20});
            rig.drive({.handbrake = handbrake, .steer = 0.4f}, 1);
            return rig.wheels()[2].slip_angle_rad;
        };
        EXPECT_LT(rear_slip_rad(0), 0) << name;
        EXPECT_LT(rear_slip_rad(1), 1.5f * rear_slip_rad(0)) << name;
    }
}

class RoadCar : public testing::TestWithParam<const char*> {
protected:
    Car car_ = *load_car(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Bundled, RoadCar,
                         testing::Values("electric", "hatchback", "racer", "rally", "roadster", "truck"),
                         [](const auto& each) { return each.param; });

TEST_P(RoadCar, SprintsAsAFlatModelMuchAsItDoesInFull) {
    const double full_s = zero_to_100_s(car_, Model::full);
    for (const Model model : {Model::bicycle, Model::arcade, Model::classic}) {
        EXPECT_THAT(zero_to_100_s(car_, model), within_percent(15, full_s)) << model_name(model);
    }
}

TEST_P(RoadCar, KeepsItsTopSpeedAndTurningCircleAsAFlatModel) {
    const double top_mps = flat_out_mps(car_, Model::full);
    const double radius_m = turning_radius_m(car_, Model::full);
    for (const Model model : {Model::kinematic, Model::bicycle, Model::arcade, Model::classic}) {
        EXPECT_THAT(flat_out_mps(car_, model), within_percent(5, top_mps)) << model_name(model);
        EXPECT_THAT(turning_radius_m(car_, model), within_percent(10, radius_m)) << model_name(model);
    }
}

TEST_P(RoadCar, TakesFullSteerAtSpeedWithoutSpinning) {
    for (const Model model : {Model::arcade, Model::classic}) {
        Rig rig(car_, {.model = model, .speed_mps = 50});
        for (int step = 0; step < 300; ++step) {
            rig.step({.throttle = 1, .steer = 1});
            ASSERT_LT(std::abs(rig.now().lateral_speed_mps), 0.25 * rig.now().forward_speed_mps)
                << model_name(model);
        }
        EXPECT_GT(rig.now().yaw_rate_radps * rig.speed(), 5) << model_name(model);
    }
}

TEST_P(RoadCar, KeepsItsSpeedThroughASwitchBetweenCarModelsWithMomentum) {
    for (const Model from : all_models()) {
        if (!is_car(from) || from == Model::kinematic) continue;
        Rig rig(car_, {.model = from, .speed_mps = 30});
        cruise(rig, 30, 0.01f, 20);
        const double speed_mps = rig.speed();
        Snapshot cruising;
        rig.world.save(cruising);
        for (const Model to : all_models()) {
            if (!is_car(to) || to == Model::kinematic) continue;
            rig.world.restore(cruising).value();
            rig.world.set_model(rig.id, to).value();
            rig.world.step(0.1f).value();
            EXPECT_THAT(rig.speed(), within_percent(1, speed_mps))
                << model_name(from) << " to " << model_name(to);
        }
    }
}

}  // namespace
}  // namespace camber::test
