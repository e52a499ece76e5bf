#include "camber/fields.h"

#include <set>

#include "support/expect.h"
#include "support/random_car.h"

namespace camber::test {
namespace {

using testing::HasSubstr;

/// Every key of a car with two axles, and its field.
std::vector<std::pair<std::string, Field>> all_keys() {
    std::vector<std::pair<std::string, Field>> keys;
    for (const Field& field : car_fields()) keys.emplace_back(field.key, field);
    for (const Field& field : axle_fields()) keys.emplace_back("axle[1]." + field.key, field);
    return keys;
}

TEST(Fields, EachHasItsOwnKeyAndAMeaning) {
    std::set<std::string> seen;
    for (const auto& [key, field] : all_keys()) {
        EXPECT_TRUE(seen.insert(key).second) << key;
        EXPECT_FALSE(field.meaning.empty()) << key;
    }
}

TEST(Fields, ANumberReadsBackAsTypedUpToTheEndsOfItsRange) {
    for (const auto& [key, field] : all_keys()) {
        if (field.kind != FieldKind::number || !field.words.empty()) continue;
        for (const double value : {field.min, field.max}) {
            Car car;
            ASSERT_TRUE(set_field(car, key, value)) << key;
            const double read = std::get<double>(*get_field(car, key));
            EXPECT_THAT(read, within_percent(1e-5, value)) << key;
            EXPECT_TRUE(set_field(car, key, read)) << key;
        }
    }
}

TEST(Fields, ReachEverythingInACar) {
    Dice dice(1);
    for (int i = 0; i < 20; ++i) {
        const Car car = i % 2 == 0 ? random_car(dice) : *complete(random_car(dice));
        Car copy;
        for (const Field& field : car_fields())
            set_field(copy, field.key, *get_field(car, field.key)).value();
        for (std::size_t a = 0; a < car.axles.size(); ++a) {
            for (const Field& field : axle_fields()) {
                const std::string key = "axle[" + std::to_string(a) + "]." + field.key;
                set_field(copy, key, *get_field(car, key)).value();
            }
        }
        EXPECT_TRUE(copy == car);
    }
}

TEST(Fields, FilesUseDegreesAndKilowattsAndTheStructUsesSi) {
    Car car;
    set_field(car, "steering.max_angle_deg", 30.0).value();
    set_field(car, "engine.power_kw", 135.0).value();
    EXPECT_FLOAT_EQ(car.steering.max_angle_rad, pi / 6);
    EXPECT_EQ(car.engine.power_w, 135'000);
    EXPECT_EQ(*get_field(car, "steering.max_angle_deg"), FieldValue(30.0));
}

TEST(Fields, WordsMatchInAnyCaseAndSpacing) {
    Car car;
    set_field(car, "differential.kind", std::string("Limited Slip")).value();
    set_field(car, "steering.ackermann", std::string("NONE")).value();
    EXPECT_EQ(car.differential.kind, DifferentialKind::limited_slip);
    EXPECT_EQ(car.steering.ackermann, 0);
}

TEST(Fields, ARefusedValueSaysWhatWouldDoAndChangesNothing) {
    Car car;
    EXPECT_THAT(message_of(set_field(car, "drive", std::string("4x4"))), HasSubstr("front, rear or all"));
    EXPECT_THAT(message_of(set_field(car, "mass_kg", true)), HasSubstr("must be a number"));
    EXPECT_THAT(message_of(set_field(car, "body.inertia_kgm2", std::vector{1.0, 2.0})),
                HasSubstr("must have 3"));
    EXPECT_THAT(message_of(set_field(car, "axle[3].track_m", -1.0)), HasSubstr("axle[3].track_m is -1 m"));
    EXPECT_THAT(message_of(set_field(car, "axle[12].track_m", 1.0)), HasSubstr("limit of 12"));
    EXPECT_THAT(message_of(set_field(car, "mass", 1.0)), HasSubstr("did you mean mass_kg?"));
    EXPECT_THAT(message_of(set_field(car, "engine.power_hp", 1.0)), HasSubstr("mean engine.power_kw or"));
    EXPECT_THAT(message_of(set_field(car, "tyres.frction", 1.0)), HasSubstr("did you mean tires.friction?"));
    EXPECT_THAT(message_of(set_field(car, "body.wheelbase_m", 1.0)), HasSubstr("did you mean wheelbase_m?"));
    EXPECT_TRUE(car == Car{});
}

}  // namespace
}  // namespace camber::test
