#include "camber/fit.h"

#include <algorithm>

#include "support/brochures.h"
#include "support/expect.h"
#include "support/files.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

void expect_met(const Fit& fitted, Model model = Model::full) {
    const Measurement measured = *measure(*parse_car(to_toml(fitted.car)), model);
    for (const FittedTarget& target : fitted.targets) {
        EXPECT_TRUE(target.met) << target.gauge->key << ": " << target.obstacle;
        EXPECT_THAT(target.gauge->read(measured).value_or(0), within_percent(2, target.target))
            << target.gauge->key;
    }
}

TEST(Fit, MeetsAllFiveTargetsAtOnceAsMeasureThenFinds) {
    const Car car = *load_car("roadster");
    const Fit fitted = *fit(car, {5.5f, 260, 40, 1.15f, 2.5f});
    ASSERT_EQ(fitted.targets.size(), 5U);
    expect_met(fitted);
    EXPECT_LE(std::ranges::count(to_toml(fitted.car), '='), std::ranges::count(to_toml(car), '=') + 3);
}

TEST(Fit, TunesASimpleModelByItsOwnTable) {
    const Car car = *load_car("arcade");
    Fit fitted = *fit(car, {3, 150, 20, 2.5f}, Model::arcade);
    expect_met(fitted, Model::arcade);
    fitted.car.arcade = car.arcade;
    EXPECT_EQ(fitted.car, car);
}

TEST(Fit, ChangesNothingInACarThatIsOnTarget) {
    const Car car = *load_car("electric");
    EXPECT_EQ(fit(car, {.zero_to_100_s = measure(car)->acceleration.sprint->time_s})->car, car);
}

TEST(Fit, SaysWhyATargetIsOutOfReachAndStillMeetsTheOthers) {
    // Stopping in 20 m takes 2 g.
    const Fit fitted = *fit(*load_car("hatchback"), {.braking_100_to_0_m = 20, .skidpad_g = 0.8f});
    EXPECT_TRUE(fitted.targets[0].met);
    EXPECT_FALSE(fitted.targets[1].met);
    EXPECT_THAT(fitted.targets[1].obstacle, HasSubstr("the tires cannot stop it any shorter"));
    EXPECT_THAT(fit({}, {.skidpad_g = 1}, Model::bicycle)->targets[0].obstacle,
                HasSubstr("no setting of the bicycle model"));
}

TEST(Fit, RefusesTargetsThatMeanNothing) {
    EXPECT_THAT(message_of(fit({}, {})), HasSubstr("at least one target"));
    EXPECT_THAT(message_of(fit({}, {.zero_to_100_s = -1})), HasSubstr("zero_to_100_s is -1"));
    EXPECT_THAT(message_of(fit({}, {.skidpad_g = NAN})), HasSubstr("skidpad_g"));
    EXPECT_THAT(message_of(fit({.mass_kg = -1}, {.skidpad_g = 1})), HasSubstr("mass_kg"));
}

TEST(Brochures, ACarTypedInFromItsBrochurePerformsAsPublished) {
    for (const BrochureFigure& figure : brochure_figures()) {
        EXPECT_THAT(simulate(figure), within_percent(figure.tolerance_percent, figure.published))
            << figure.car << ", " << figure.what;
    }
}

}  // namespace
}  // namespace camber::test
