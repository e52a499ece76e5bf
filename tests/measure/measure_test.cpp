#include "camber/measure.h"

#include <array>
#include <cmath>

#include "camber/fields.h"
#include "camber/io/car_file.h"
#include "camber/surface_presets.h"
#include "support/expect.h"
#include "support/files.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::Not;

constexpr double hundred = 100 / 3.6;

std::string words_on(const Car& car, Model model = Model::full) {
    std::string words;
    for (const Finding& finding : findings(*measure(car, model)))
        words += finding.problem + ": " + finding.cure + "\n";
    return words;
}

/// The reference car, with a motor and brakes that its tires can hold.
Car gentle_car() {
    Car car = reference_car();
    car.motor.torque_nm = 1200;
    car.brakes.torque_nm = 1600;
    return car;
}

const Measurement& gentle() {
    static const Measurement measured = *measure(gentle_car());
    return measured;
}

TEST(ReferenceCar, SprintsAndStopsAsItsTorquesSay) {
    const double drive_mps2 = 1200 / ref::radius / ref::rolling_mass;
    const double brake_mps2 = 1600 / ref::radius / ref::rolling_mass;
    const Measurement& m = gentle();
    EXPECT_THAT(m.acceleration.sprint->time_s, within_percent(0.5, hundred / drive_mps2));
    EXPECT_THAT(m.acceleration.quarter_mile->time_s,
                within_percent(0.5, std::sqrt(2 * 402.336 / drive_mps2)));
    EXPECT_THAT(m.braking.stop->distance_m, within_percent(1, hundred * hundred / (2 * brake_mps2)));
    EXPECT_FALSE(m.braking.locks);
}

TEST(ReferenceCar, WithNothingToHoldItBackHasNoTopSpeedAndNeverCoastsDown) {
    EXPECT_EQ(gentle().acceleration.top_speed_mps, std::nullopt);
    EXPECT_FALSE(gentle().coasting.to_half_speed);
}

TEST(ReferenceCar, TopsOutAndCoastsAsItsDragSays) {
    Car car = gentle_car();
    car.motor.power_w = 60e3f;
    car.body.drag_area_m2 = 1;
    const double drag_kg_per_m = 1.225 / 2;
    const Measurement m = *measure(car);
    EXPECT_THAT(*m.acceleration.top_speed_mps, within_percent(0.7, std::cbrt(60e3 / drag_kg_per_m)));
    EXPECT_THAT(m.coasting.to_half_speed->distance_m,
                within_percent(1, std::numbers::ln2 * ref::rolling_mass / drag_kg_per_m));
}

TEST(ReferenceCar, SlidesToAStopAsItsFrictionSays) {
    const Measurement m = *measure(reference_car());
    EXPECT_THAT(m.braking.stop->distance_m, within_percent(1.5, hundred * hundred / (2 * ref::g)));
    EXPECT_THAT(m.on_snow.stop->distance_m,
                within_percent(1.5, hundred * hundred / 4 / (2 * snow_surface.friction * ref::g)));
    EXPECT_TRUE(m.braking.locks);
    // Equal brakes, and less load at the rear.
    EXPECT_TRUE(m.braking.rear_locks_first);
}

TEST(ReferenceCar, TurnsAsItsGeometrySays) {
    const double outer_m = ref::wheelbase / std::tan(ref::max_steer) + ref::track / 2;
    EXPECT_THAT(*gentle().turning_circle_m, within_percent(1, 2 * std::hypot(outer_m, ref::wheelbase)));
    EXPECT_THAT(*gentle().reverse_turning_circle_m,
                within_percent(1, 2 * std::hypot(outer_m, ref::wheelbase)));
}

TEST(ReferenceCar, CornersAtNearlyItsFrictionAndNeverMore) {
    // The driven tires also overcome the drag of all four slip angles.
    EXPECT_THAT(*gentle().skid_pad.grip_g, AllOf(Ge(0.93), Le(1.0)));
    EXPECT_THAT(*gentle().on_snow.skid_pad.grip_g / snow_surface.friction, AllOf(Ge(0.93), Le(1.0)));

    // A sine that just clears the cones has a curvature of half the width times (π / spacing)².
    const double limit_mps = std::sqrt(ref::g / 0.9) * 18 / std::numbers::pi;
    EXPECT_THAT(*gentle().slalom.speed_mps, AllOf(Ge(0.8 * limit_mps), Le(limit_mps)));
}

TEST(ReferenceCar, UndersteersByTheDifferenceOfItsAxlesCompliances) {
    EXPECT_NEAR(*gentle().skid_pad.understeer_rad_per_g, 0, 0.003);
    Car car = gentle_car();
    car.axles = {{.tires = {.cornering_stiffness_per_rad = 10}}, {}};
    // At a quarter of its grip, the tire's curve is 7% less steep than at first.
    EXPECT_THAT(*measure(car)->skid_pad.understeer_rad_per_g - *gentle().skid_pad.understeer_rad_per_g,
                within_percent(3, 1.07 * (1.0 / 10 - 1.0 / 20)));
}

TEST(ReferenceCar, AnswersAStepAsAFirstOrderLag) {
    // A neutral car whose yaw inertia is m a b has the time constant v / (C g). At 0.4 g the tires are a
    // little softer than that.
    const double linear_s = std::numbers::ln10 * 0.8 * hundred / (20 * ref::g);
    EXPECT_THAT(*gentle().step_steer.response_s, AllOf(Ge(linear_s), Le(1.2 * linear_s)));
    EXPECT_LT(*gentle().step_steer.overshoot, 0.02);
}

TEST(ReferenceCar, RidesAndTipsAsItsSpringsSay) {
    const double radps = std::sqrt(4 * ref::stiffness / ref::mass);
    EXPECT_THAT(*gentle().ride.frequency_hz, within_percent(2, radps / (2 * std::numbers::pi)));
    EXPECT_THAT(*gentle().ride.damping_ratio, within_percent(3, 2 * ref::damping / (ref::mass * radps)));

    // Leaning moves the center of mass toward the outer wheels.
    const double rigid_g = ref::track / (2 * ref::height);
    const double lean_rad_per_g =
        ref::mass * ref::g * ref::height / (ref::stiffness * ref::track * ref::track);
    EXPECT_THAT(*gentle().rollover_g, within_percent(3, rigid_g / (1 + lean_rad_per_g)));
}

TEST(ReferenceCar, LosesToAWallItsSpeedTowardItAndWhatFrictionTakes) {
    const double angle_rad = 20 * std::numbers::pi / 180;
    const double most_lost = 0.3 * 1.1 * std::sin(angle_rad) + 0.03;
    EXPECT_THAT(*gentle().wall.speed_kept, AllOf(Ge(std::cos(angle_rad) - most_lost), Le(1)));
    EXPECT_LT(*gentle().wall.recovery_s, 5);
}

TEST(Measure, EveryCarModelHasTheRoadFiguresAndOnlyThoseIn3DARide) {
    std::vector<Subject> subjects;
    for (const Model model : all_models()) {
        if (is_car(model)) subjects.push_back({*load_car("hatchback"), model});
    }
    const std::vector<Measurement> all = *measure(subjects);
    for (const Measurement& m : all) {
        for (const Gauge& gauge : gauges()) {
            EXPECT_EQ(gauge.read(m).has_value(), gauge.group != "Body" || !is_flat(m.model))
                << model_name(m.model) << " " << gauge.key;
        }
    }
    const Measurement alone = *measure(subjects.back().car, subjects.back().model);
    for (const Gauge& gauge : gauges()) EXPECT_EQ(gauge.read(alone), gauge.read(all.back())) << gauge.key;
    EXPECT_THAT(message_of(measure({}, Model::ship)), HasSubstr("the ship model cannot be driven"));
}

TEST(Measure, ASlowCarIsTestedAtASpeedThatItReaches) {
    const Measurement m = *measure(*load_car("arcade"), Model::arcade);
    EXPECT_THAT(*m.acceleration.top_speed_mps, within_percent(0.5, 14 / 1.2));
    EXPECT_EQ(find_gauge("zero_to_100_s")->read(m), std::nullopt);
    EXPECT_EQ(find_gauge("braking_100_to_0_m")->read(m), std::nullopt);
    EXPECT_FLOAT_EQ(m.test_speed_mps, 30 / 3.6f);
    EXPECT_THAT(m.acceleration.sprint->time_s,
                within_percent(2, -std::log(1 - m.test_speed_mps * 1.2 / 14) / 1.2));
}

TEST(Measure, RandomCarsFromToysToTrucksGiveFiniteFiguresWithinTheirGrip) {
    Dice dice(6);
    for (int i = 0; i < 5; ++i) {
        const Measurement m = *measure(random_car(dice), i % 2 == 0 ? Model::full : Model::raycast);
        for (const Gauge& gauge : gauges())
            EXPECT_TRUE(std::isfinite(gauge.read(m).value_or(0))) << i << " " << gauge.key;
        ASSERT_TRUE(m.skid_pad.grip_g) << i;
        if (m.car.body.downforce_area_m2 == 0) {
            EXPECT_LT(*m.skid_pad.grip_g, 1.2 * *m.car.axles[0].tires.friction) << i;
        }
    }
}

TEST(Measure, ATruckWithDerivedAxlesTurnsAsWellInRaycastAsInFull) {
    const Car truck{.mass_kg = 12000, .drive = Drive::rear, .axles = {{}, {}, {}}};
    const Measurement full = *measure(truck);
    const Measurement raycast = *measure(truck, Model::raycast);
    EXPECT_THAT(*raycast.turning_circle_m, within_percent(10, *full.turning_circle_m));
    EXPECT_LT(*full.turning_circle_m, 4 * *full.car.wheelbase_m);
    EXPECT_GT(*raycast.skid_pad.grip_g, 0.8 * *full.skid_pad.grip_g);
}

TEST(TimeRuns, EndAtASpeedOrADistanceOrNever) {
    const double drive_mps2 = 1200 / ref::radius / ref::rolling_mass;
    const std::array runs{StraightRun{.from_mps = 10, .to_mps = 20}, StraightRun{.distance_m = 100},
                          StraightRun{.controls = {}, .from_mps = 10, .to_mps = 20}};
    const auto ends = *time_runs(gentle_car(), runs);
    EXPECT_THAT(ends[0]->time_s, within_percent(1, 10 / drive_mps2));
    EXPECT_THAT(ends[1]->speed_mps, within_percent(1, std::sqrt(200 * drive_mps2)));
    EXPECT_FALSE(ends[2]);
    EXPECT_THAT(message_of(time_runs({}, std::array{StraightRun{.to_mps = NAN}})), HasSubstr("run 1"));
}

TEST(Findings, ASoundRoadCarHasNone) {
    for (const char* name : {"hatchback", "roadster"}) EXPECT_EQ(words_on(*load_car(name)), "") << name;
}

TEST(Findings, NameTheFaultAndASettingThatCuresIt) {
    struct Case {
        const char* file;
        const char* problem;
        const char* setting;
        double cured_by;
    };
    for (const Case& each : {
             Case{"center_of_mass_height_m = 1", "Tips over at 0.", "center_of_mass_height_m", 0.5},
             Case{"brakes.torque_nm = 1000", "Brakes at only", "brakes.torque_nm", 5000},
             Case{"assists.abs = false\ntires.sliding_friction = 0.6", "Locks its wheels", "assists.abs", 1},
             Case{"suspension.damping_ratio = 0.05", "Keeps bouncing", "suspension.damping_ratio", 0.4},
             Case{"steering.max_angle_deg = 8", "to turn around", "steering.max_angle_deg", 35},
             Case{"gearbox.final_drive = 9", "Runs out of gears", "gearbox.final_drive", 4},
         }) {
        Car car = *parse_car(each.file);
        EXPECT_THAT(words_on(car), mentions(each.problem, each.setting));
        set_field(car, each.setting, each.cured_by).value();
        EXPECT_THAT(words_on(car), Not(HasSubstr(each.problem)));
    }
}

TEST(Findings, AnOversteeringCarIsToldItsCriticalSpeed) {
    Car car = gentle_car();
    car.axles = {{}, {.tires = {.friction = 0.8f, .cornering_stiffness_per_rad = 10}}};
    const Measurement m = *measure(car);
    EXPECT_THAT(*m.skid_pad.understeer_rad_per_g, within_percent(15, -0.05));
    EXPECT_THAT(*m.skid_pad.grip_g, within_percent(3, 0.8));
    EXPECT_THAT(words_on(car), mentions("Spins at 0.", "cannot run straight above 7"));
}

}  // namespace
}  // namespace camber::test
