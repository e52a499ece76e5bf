#include "camber/io/car_file.h"

#include "camber/fields.h"
#include "support/files.h"

namespace camber::test {
namespace {

std::string refusal_of(const std::string& text) { return message_of(parse_car(text, "my.toml")); }

TEST(CarFile, AnEmptyFileIsTheDefaultCar) { EXPECT_EQ(parse_car("").value(), Car{}); }

TEST(CarFile, ReadsEachKindOfValueInTheUnitThatItsKeyNames) {
    const Car car = load_car(test_data("reference.toml")).value();
    EXPECT_EQ(car.name, "Reference");
    EXPECT_EQ(car.mass_kg, 1200);
    EXPECT_EQ(car.drive, Drive::rear);
    EXPECT_EQ(car.body.inertia_kgm2, (Vec3{450, 2028, 2028}));
    EXPECT_FLOAT_EQ(car.steering.max_angle_rad, pi / 6);
    EXPECT_EQ(car.steering.ackermann, exact_ackermann);

    const Car brochure = load_car(test_data("spec-sheet.toml")).value();
    EXPECT_EQ(brochure.engine.power_w, 135'000);
    EXPECT_THAT(brochure.gearbox.ratios, testing::ElementsAre(5.087f, 2.991f, 2.035f, 1.594f, 1.286f, 1.0f));
    EXPECT_FALSE(brochure.brakes.torque_nm) << "what the file leaves out stays empty";

    EXPECT_EQ(
        parse_car("engine.torque_curve_nm = [[1000, 90], [6000, 150.5]]").value().engine.torque_curve_nm,
        (Curve{{1000, 90}, {6000, 150.5f}}));
}

TEST(CarFile, EachAxleHasItsOwnTables) {
    const Car car = parse_car("[[axle]]\n[[axle]]\ntrack_m = 1.7\n[axle.tires]\nfriction = 1.25").value();
    ASSERT_EQ(car.axles.size(), 2U);
    EXPECT_EQ(car.axles[0], Axle{});
    EXPECT_EQ(car.axles[1], (Axle{.track_m = 1.7f, .tires = {.friction = 1.25f}}));
}

TEST(CarFile, LetterCaseLineEndingsAndAByteOrderMarkChangeNothing) {
    EXPECT_EQ(
        parse_car("\xEF\xBB\xBFMass_KG = 900\r\n\r\nDRIVE = 'Rear'\r\n[Tires]\r\nPreset = \"SPORT\"").value(),
        (Car{.mass_kg = 900, .drive = Drive::rear, .tires = {.preset = TirePreset::sport}}));
}

TEST(CarFile, AnUnknownKeyOrTableNamesTheLineAndTheNearestKnownOne) {
    EXPECT_THAT(refusal_of("\n[tires]\nfricton = 1"), mentions("my.toml:3:", "fricton", "tires.friction"));
    EXPECT_THAT(refusal_of("mass_kg = 900\n[tyres]"), mentions("my.toml:2:", "tyres", "\"tires\""));
    EXPECT_THAT(refusal_of("[[axles]]"), mentions("my.toml:1:", "\"axle\""));
    EXPECT_THAT(refusal_of("[[axle]]\n[[axle]]\ntrak_m = 1"), mentions("my.toml:3:", "track_m"));
}

TEST(CarFile, AMalformedFileNamesTheLineAndTheCure) {
    EXPECT_THAT(refusal_of("\nmass_kg = 1,200"), mentions("my.toml:2:", "1,200", "TOML"));
    EXPECT_THAT(refusal_of("mass_kg = \"heavy\""), mentions("my.toml:1:", "heavy", "number"));
    EXPECT_THAT(refusal_of("mass_kg = 1979-05-27"), mentions("my.toml:1:", "number"));
    EXPECT_THAT(refusal_of("[axle]\ntrack_m = 1"), mentions("my.toml:1:", "[[axle]]"));
    EXPECT_THAT(refusal_of("[.body]"), mentions("my.toml:1:", "TOML"));
    EXPECT_THAT(refusal_of("[[tires]]"), mentions("my.toml:1:", "write [tires]"));
    EXPECT_THAT(refusal_of("mass_kg = 900\nMASS_KG = 950"), mentions("my.toml:2:", "twice"));
    EXPECT_THAT(refusal_of(std::string("\xFF\xFEm\0a\0", 6)), mentions("my.toml:", "UTF-8"));
}

TEST(CarFile, AnImpossibleValueNamesTheLineTheValueAndTheRule) {
    EXPECT_THAT(refusal_of("\n\nwheelbase_m = 2600"), mentions("my.toml:3:", "wheelbase_m", "2600", "must"));
    EXPECT_THAT(refusal_of("mass_kg = nan"), mentions("my.toml:1:", "mass_kg"));
    EXPECT_EQ(parse_car("mass_kg = -5").error().field, "mass_kg");
}

TEST(CarFile, SettingsThatClashAreTracedToALine) {
    EXPECT_THAT(refusal_of("[engine]\nidle_rpm = 5000\nredline_rpm = 4000"),
                testing::ContainsRegex("^my.toml:[23]: "));
    EXPECT_THAT(refusal_of("[motor]\ntorque_nm = 900\n[engine]\npower_kw = 90"),
                testing::ContainsRegex("^my.toml:[1-4]: "));
    EXPECT_THAT(refusal_of("[[axle]]\nposition_m = -1\n[[axle]]\nposition_m = 1"),
                testing::ContainsRegex("^my.toml:[24]: "));
}

TEST(CarFile, TakesAnyCharacterInQuotesAndCommentsAndNamesOneElsewhere) {
    const std::string dots(300, '.');
    EXPECT_EQ(parse_car("# 30° " + dots + "\nname = \"\\\"Coupé" + dots + '"').value().name,
              "\"Coupé" + dots);
    EXPECT_EQ(parse_car("name = '''l'été'''' # é").value().name, "l'été'");
    EXPECT_THAT(refusal_of("\nsteering.max_angle_deg = 30°"), mentions("my.toml:2:", "\"°\"", "units"));
    EXPECT_THAT(refusal_of("name = “Coupe”"), mentions("my.toml:1:", "straight quotes"));
    for (const char* text : {"name = \"\"\"\\\n é\"\"\"", "body = {width_m = 2, 'é' = 1}", "['é']"})
        EXPECT_THAT(refusal_of(text), mentions("my.toml:1:", "\"é\""));
}

TEST(CarFile, RefusesWhatIsPastItsLimits) {
    EXPECT_EQ(parse_car(std::string(max_car_file_bytes + 1, '\n')).error().code, ErrorCode::limit_exceeded);
    for (const char* part : {"a.", R"(",".)", R"('\'.)", R"("\"#".)", R"("".)"}) {
        std::string deep_key;
        while (deep_key.size() < 1'000'000) deep_key += part;
        EXPECT_THAT(refusal_of("# 'a\n" + deep_key + "b = 1"), mentions("my.toml:2:", "dots")) << part;
    }

    std::string axles;
    for (std::size_t i = 0; i <= max_axles; ++i) axles += "[[axle]]\n";
    EXPECT_THAT(refusal_of(axles), mentions("my.toml:13:", "at most 12"));
}

TEST(CarFile, DamagedTextIsReadOrRefusedByName) {
    const std::string clean = read_file(test_data("reference.toml"));
    constexpr std::string_view marks = "[]{}=.,\"'#\n -9e";
    std::mt19937 random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        std::string text = clean;
        for (int edit = 0; edit < 3; ++edit) text[random() % text.size()] = marks[random() % marks.size()];
        ASSERT_THAT(refusal_of(text), testing::AnyOf("(no error)", testing::StartsWith("my.toml:")));
    }
}

TEST(BundledCars, LoadByNameInAnyLetterCase) {
    EXPECT_THAT(bundled_cars(),
                testing::IsSupersetOf({"electric", "hatchback", "racer", "rally", "roadster", "truck"}));
    for (const std::string_view name : bundled_cars()) EXPECT_EQ(message_of(load_car(name)), "(no error)");
    EXPECT_EQ(load_car("Truck").value().axles.size(), 3U);
}

TEST(BundledCars, AWrongNameListsThem) {
    EXPECT_THAT(message_of(load_car("rodster")), mentions("rodster", "hatchback", "roadster"));
}

TEST(BundledCars, GiveWayToAFileButNotToAFolder) {
    const ScratchFolder folder;
    folder.write("truck", "mass_kg = 777");
    std::filesystem::create_directory(folder.path() / "racer");
    EXPECT_EQ(load_car("truck", folder.path()).value().mass_kg, 777);
    EXPECT_EQ(load_car("racer", folder.path()).value(), load_car("racer").value());
}

TEST(CarWriter, WritesOnlyWhatWasSetAsItWasTyped) {
    const std::string text = "mass_kg = 1234.5\n\n[steering]\nmax_angle_deg = 30\n";
    EXPECT_EQ(to_toml(parse_car(text).value()), text);
}

TEST(CarWriter, BundledCarsReadBackTheSameAsWrittenAndCompleted) {
    for (const std::string_view name : bundled_cars()) {
        const Car written = load_car(name).value();
        for (const Car& car : {written, complete(written).value()}) {
            EXPECT_EQ(parse_car(to_toml(car)).value(), car) << to_toml(car);
        }
    }
}

TEST(CarWriter, AnyFloatAndAnyNameReadBackExactly) {
    std::mt19937 random(2);
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    for (int trial = 0; trial < 200; ++trial) {
        const Car car{.name = "\"Zoë\"\n[x] \\ 'y'",
                      .mass_kg = between(500, 3000),
                      .steering = {.max_angle_rad = between(0.2f, 1), .ackermann = between(0, 0.3f)},
                      .engine = {.power_w = between(5e4f, 3e5f)}};
        ASSERT_EQ(parse_car(to_toml(car)).value(), car) << to_toml(car);
    }
}

TEST(CarReference, HasARowForEverySetting) {
    const std::string page = car_reference();
    for (const auto fields : {car_fields(), axle_fields()}) {
        for (const Field& field : fields)
            EXPECT_THAT(page, mentions("| `" + field.key.substr(field.key.rfind('.') + 1) + "` |"));
    }
}

TEST(CarFile, AnEmptyListIsRefusedAndNotTakenForTheDefault) {
    EXPECT_THAT(refusal_of("[gearbox]\nratios = []"), mentions("my.toml:2:", "ratios is an empty list"));
    EXPECT_THAT(refusal_of("axle = []"), mentions("my.toml:1:", "axle is an empty list"));
}

TEST(CarFile, TheCompleteFileOfEveryBundledCarReadsBackAsThatCar) {
    for (const std::string_view name : bundled_cars()) {
        const Car car = *load_car(name);
        EXPECT_EQ(*parse_car(*to_complete_toml(car)), *complete(car)) << name;
    }
}

TEST(CarFile, ARevisionKeepsCommentsHoweverTheFileIsLaidOut) {
    const ScratchFolder folder;
    for (const char* text : {
             "# note",
             "# note\r\nMASS_KG = 900\r\n[Tires]\r\nfriction = 1 # µ\r\n",
             "[tires] # note\n[brakes]\n",
             "name = 'é' # note\ntires = { size = '205/45 R17 é', friction = 1 }\nbrakes = {}\n",
             "tires.preset = 'sport' # note\n[engine]\ntorque_curve_nm = [\n  [0, 9],\n  [6000, 9],\n]\n",
             "axle = [{ tires = { friction = 1 } }, {}] # note\n",
             "[[axle]] # note\n[axle.suspension]\ntravel_m = 0.2\n[[axle]]\n[axle.tires]\nfriction = 1\n",
             "[[axle]] # note\ntires.preset = 'sport'\n[[axle]]\ntires.preset = 'sport'\n",
         }) {
        folder.write("car.toml", text);
        Car car = *parse_car(text);
        car.mass_kg = 1111;
        car.tires.friction = 1.25f;
        car.brakes.torque_nm = 5000;
        car.engine.torque_curve_nm = {{0, 100}, {6000, 150}};
        car.axles.resize(2);
        for (Axle& axle : car.axles) axle.tires.friction = axle.tires.slip_stiffness = 2;
        const std::string revised = *revise_car_file(folder.path() / "car.toml", car);
        EXPECT_THAT(revised, mentions("# note"));
        const Result<Car> read_back = parse_car(revised);
        EXPECT_TRUE(read_back && *read_back == car) << message_of(read_back) << "\n" << revised;

        EXPECT_EQ(*parse_car(*revise_car_file(folder.path() / "car.toml", {})), Car{});
    }
}

}  // namespace
}  // namespace camber::test
