#include "camber/io/telemetry_csv.h"

#include "camber/io/car_file.h"
#include "support/files.h"

namespace camber::test {
namespace {

std::vector<std::string> lines_of(const World& world, std::size_t wheel_count) {
    std::string text;
    TelemetryCsv csv(wheel_count, [&](std::string_view piece) {
        text += piece;
        return Status{};
    });
    csv.write(0.25, world, world.vehicles()).value();
    csv.flush().value();
    text.pop_back();
    return split(text, '\n');
}

template <class Source>
void expect_exact(const std::string& cell, const Channel<Source>& channel, const Source& source) {
    EXPECT_EQ(channel.is_double ? std::strtod(cell.c_str(), nullptr) : std::strtof(cell.c_str(), nullptr),
              channel.read(source))
        << channel.name;
}

TEST(TelemetryCsv, EveryCellReadsBackExactlyAcrossManyBuffers) {
    World world;
    for (int i = 0; i < 300; ++i) {
        const VehicleId id =
            world.spawn({}, {.position_m = {1e5 + i * 10.1, 0}, .speed_mps = 0.1f * i}).value();
        world.set_controls(id, {.throttle = 0.5f, .steer = 0.3f});
    }
    world.step(0.25f);

    const std::vector<std::string> lines = lines_of(world, 4);
    const std::vector<VehicleId> ids = world.vehicles();
    ASSERT_EQ(lines.size(), 1 + ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const std::vector<std::string> cells = split(lines[i + 1], ',');
        ASSERT_EQ(cells.size(), split(lines[0], ',').size());
        auto cell = cells.begin();
        EXPECT_EQ(*cell++, "0.25");
        EXPECT_EQ(*cell++, std::to_string(i));
        for (const auto& channel : vehicle_channels())
            expect_exact(*cell++, channel, world.telemetry(ids[i]).value());
        for (const Wheel& wheel : world.wheels(ids[i]).value()) {
            for (const auto& channel : wheel_channels()) expect_exact(*cell++, channel, wheel);
        }
    }
}

TEST(TelemetryCsv, AVehicleWithFewerWheelsLeavesCellsEmpty) {
    World world;
    world.spawn({}).value();
    world.spawn(load_car("truck").value()).value();
    const std::vector<std::string> lines = lines_of(world, 6);
    EXPECT_THAT(lines[0], mentions(",wheel5_load_n"));
    EXPECT_EQ(std::ranges::count(split(lines[1], ','), ""), std::ssize(wheel_channels()) * 2);
    EXPECT_EQ(std::ranges::count(split(lines[2], ','), ""), 0);
    EXPECT_EQ(split(lines[1], ',').size(), split(lines[2], ',').size());
}

TEST(TelemetryCsv, PassesOnTheSinksFailure) {
    TelemetryCsv csv(4, [](std::string_view) { return Error{ErrorCode::file, "disk full"}; });
    EXPECT_EQ(message_of(csv.flush()), "disk full");
}

}  // namespace
}  // namespace camber::test
