#include <zstd.h>

#include <cmath>

#include "camber/io/car_file.h"
#include "camber/io/recorder.h"
#include "camber/level.h"
#include "support/busy_game.h"
#include "support/files.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr std::string_view first_line = "Camber recording, format 1\n";

Recording record(BusyGame& game, int from, int to, const RecorderOptions& options = {}) {
    Recorder recorder = *Recorder::create(game.world, options);
    for (int frame = from; frame < to; ++frame) {
        game.act(frame);
        recorder.step(game.world, frame % 7 == 0 ? 0.05f : BusyGame::dt_s).value();
    }
    return recorder.recording();
}

Recording short_recording(const Ground& ground = {}) {
    World world = *World::create({.ground = ground});
    world.spawn({}, {.speed_mps = 10}).value();
    Recorder recorder = *Recorder::create(world);
    for (int frame = 0; frame < 10; ++frame) recorder.step(world, 0.1f).value();
    return recorder.recording();
}

Result<std::uint64_t> rerun_to_end(const Recording& recording, const WorldOptions& options = {}) {
    Result<Rerun> rerun = Rerun::create(recording, options);
    if (!rerun) return rerun.error();
    while (!rerun->finished()) {
        if (const Status status = rerun->step(); !status) return status.error();
    }
    return rerun->world().hash();
}

std::string file_of(const Recording& recording) {
    const std::vector<std::byte> bytes = *to_bytes(recording);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Result<Recording> parse(const std::string& file) { return parse_recording(std::as_bytes(std::span(file))); }

std::string content_of(const std::string& file) {
    const std::string frame = file.substr(first_line.size());
    std::string content(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
    ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size());
    return content;
}

std::string file_with(const std::string& content) {
    std::string frame(ZSTD_compressBound(content.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), 1));
    return std::string(first_line) + frame;
}

TEST(Rerun, RepeatsAllThatAGameDidFromTheMiddleOfIt) {
    BusyGame game;
    record(game, 0, 3);
    const Recording recording = record(game, 3, BusyGame::frames);
    const Recording loaded = *parse(file_of(recording));
    EXPECT_TRUE(loaded == recording);
    const Result<std::uint64_t> hash = rerun_to_end(loaded);
    ASSERT_TRUE(hash) << message_of(hash);
    EXPECT_EQ(*hash, game.world.hash());
}

TEST(Rerun, OfOneChosenVehicleStillMeetsTheOthers) {
    BusyGame game;
    const Recording recording = record(game, 0, 60, {.vehicles = {game.cars[7], game.cars[7]}});
    ASSERT_EQ(recording.vehicles.size(), 1);
    EXPECT_EQ(recording.vehicles[0].bodies.size(), 61);
    EXPECT_EQ(recording.vehicles[0].model, "raycast");
    EXPECT_EQ(recording.vehicles[0].tag, 7);
    EXPECT_EQ(*parse_car(recording.cars.at(0)), *game.world.car(game.cars[7]));
    EXPECT_EQ(*rerun_to_end(recording), game.world.hash());
    EXPECT_THAT(message_of(Recorder::create(game.world, {.vehicles = {game.cars[0]}})),
                mentions("not in this world"));
}

TEST(Rerun, SaysWhyItCannot) {
    Recording later = short_recording();
    later.simulation_version = 999;
    EXPECT_THAT(message_of(rerun_to_end(*parse(file_of(later)))), mentions("simulation version 999"));
    EXPECT_TRUE(ghost_at(*parse(file_of(later)), 0, 0.5));

    const Ground level =
        *Ground::heightfield({.columns = 2, .rows = 2, .heights_m = {0, 1, 0, 1}, .cell_m = {50, 50}});
    EXPECT_THAT(message_of(rerun_to_end(short_recording(level))), mentions("ground", "not stored"));
    EXPECT_THAT(message_of(rerun_to_end(short_recording(), {.ground = level})), mentions("other ground"));
    EXPECT_TRUE(rerun_to_end(short_recording(level), {.ground = level}));
    EXPECT_TRUE(rerun_to_end(short_recording(*Ground::plane({.slope_rad = 0.2f}))));

    BusyGame game;
    EXPECT_THAT(message_of(rerun_to_end(record(game, 0, 2, {.for_rerun = false}))), mentions("poses alone"));
}

TEST(Rerun, FindsTheMomentAtWhichAPoseWasEdited) {
    Recording recording = short_recording();
    recording.vehicles[0].bodies[4].pose.position_m.x += 0.001;
    EXPECT_THAT(message_of(rerun_to_end(recording)), mentions("differs", "0.400 s"));
}

TEST(Ghost, IsWhereTheCarWasBetweenFramesWithItsWheels) {
    const Spawn spawn{.speed_mps = 30};
    Rig coarse(reference_car(), spawn);
    Rig fine(reference_car(), spawn);
    const Controls controls{.throttle = 0.1f, .steer = 0.03f};
    coarse.world.set_controls(coarse.id, controls).value();
    Recorder recorder = *Recorder::create(coarse.world, {.for_rerun = false});
    // A wheel turns most of the way around in each frame.
    for (int frame = 0; frame < 20; ++frame) recorder.step(coarse.world, 0.05f).value();

    fine.rate_hz = 120;
    for (int step = 0; step < 119; ++step) {
        fine.step(controls);
        const Ghost shown = *ghost_at(recorder.recording(), 0, fine.world.time_s());
        ASSERT_LT(distance(shown.pose.position_m, fine.world.pose(fine.id)->position_m), 0.005);
        ASSERT_EQ(shown.controls, controls);
        ASSERT_EQ(shown.wheels.size(), 4);
        const Wheel wheel = fine.wheels()[1];
        ASSERT_LT(distance(shown.wheels[1].pose.position_m, wheel.pose.position_m), 0.005);
        ASSERT_NEAR(wrap_angle(shown.wheels[1].rolled_rad - wheel.rolled_rad), 0, 0.02);
    }
}

TEST(Ghost, ComesAndGoesWithItsVehicleAndWaitsAtTheEnds) {
    BusyGame game;
    const Recording recording = record(game, 0, 70, {.for_rerun = false});
    const auto time_s = [&](std::size_t frame) { return recording.frames[frame].time_s; };
    EXPECT_TRUE(ghost_at(recording, 0, time_s(50)));
    EXPECT_FALSE(ghost_at(recording, 0, time_s(50) + 0.001)) << "it was removed";
    EXPECT_FALSE(ghost_at(recording, 11, time_s(35)));
    EXPECT_EQ(ghost_at(recording, 11, time_s(36))->wheels.size(), 6) << "it was spawned";
    EXPECT_EQ(ghost_at(recording, 4, time_s(65))->wheels.size(), 0);
    EXPECT_EQ(ghost_at(recording, 4, time_s(65) + 0.01)->wheels.size(), 4) << "a ship became a car";

    EXPECT_EQ(ghost_at(recording, 8, -1)->pose.position_m.x, -12);
    EXPECT_EQ(ghost_at(recording, 8, NAN)->pose.position_m.x, -12);
    EXPECT_EQ(ghost_at(recording, 8, 1e9)->pose.position_m, game.world.pose(game.cars[8])->position_m);
    EXPECT_FALSE(ghost_at(recording, 99, 0));
}

// The file must never be made again: it stands for those that users have kept. It is a second, at 10 Hz, of
// a bicycle model that rolls at 10 m/s from (5, 7) toward +y on wheels of 0.25 m, and of a brick at (-20, 0).
TEST(RecordingFile, OfFormatOneStillOpens) {
    const Recording recording = *load_recording(test_data("format-1.camrec"));
    EXPECT_EQ(recording.simulation_version, 1);
    EXPECT_NEAR(recording.duration_s(), 1, 1e-6);
    ASSERT_EQ(recording.vehicles.size(), 2);
    EXPECT_EQ(recording.vehicles[0].model, "bicycle");
    EXPECT_EQ(parse_car(recording.cars.at(recording.vehicles[0].car))->name, "Format one");

    const Ghost shown = *ghost_at(recording, 0, 0.55);
    EXPECT_NEAR(shown.pose.position_m.x, 5, 1e-3);
    EXPECT_NEAR(shown.pose.position_m.y, 12.5, 1e-3);
    EXPECT_NEAR(to_angles(shown.pose.orientation).yaw_rad, pi / 2, 1e-5);
    EXPECT_EQ(shown.controls, (Controls{.clutch = 0.5f, .gear = 2}));
    ASSERT_EQ(shown.wheels.size(), 4);
    EXPECT_EQ(shown.wheels[3].radius_m, 0.25f);
    EXPECT_NEAR(wrap_angle(shown.wheels[3].rolled_rad - 5.5f / 0.25f), 0, 1e-3);
    EXPECT_EQ(ghost_at(recording, 1, 1)->pose.position_m.x, -20);
}

TEST(RecordingFile, ThatIsCutOrDamagedIsRefused) {
    const Recording recording = short_recording();
    const std::string file = file_of(recording);
    for (std::size_t at = first_line.size(); at < file.size(); at += 13) {
        ASSERT_THAT(message_of(parse(file.substr(0, at))), mentions("cut short")) << at;
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ 0x20);
        const Result<Recording> read = parse(damaged);
        ASSERT_TRUE(!read || *read == recording) << at;
    }
    EXPECT_THAT(message_of(parse(file + "more")), mentions("damaged"));
    EXPECT_THAT(message_of(parse("")), mentions("not a Camber recording"));
}

TEST(RecordingFile, ThatIsNewerOrTooLargeIsRefusedAtOnce) {
    EXPECT_THAT(message_of(parse("Camber recording, format 2\n")), mentions("format 2", "update Camber"));
    // An empty Zstandard frame that claims a terabyte.
    const std::string boast("\x28\xb5\x2f\xfd\xc0\0\0\0\0\0\0\x01\0\0\x01\0\0", 17);
    EXPECT_THAT(message_of(parse(std::string(first_line) + boast)), mentions("at most 1024 MiB"));

    const ScratchFolder folder;
    folder.write("huge", std::string(first_line));
    std::filesystem::resize_file(folder.path() / "huge", 2 * max_recording_bytes);
    EXPECT_THAT(message_of(load_recording(folder.path() / "huge")), mentions("huge", "at most 1024 MiB"));
    EXPECT_THAT(message_of(load_recording(folder.path() / "absent")), mentions("cannot read", "absent"));
}

TEST(RecordingFile, MayHoldColumnsThatThisReleaseDoesNotKnow) {
    const Recording recording = short_recording();
    EXPECT_TRUE(*parse(file_with("body.dent_m f4 2\n12345678" + content_of(file_of(recording)))) ==
                recording);
}

TEST(RecordingFile, ThatIsForgedIsRefusedOrPlays) {
    Recording recording = short_recording();
    recording.cars = {""};
    const std::string content = content_of(file_of(recording));
    std::mt19937 random(2);
    int played = 0;
    for (int i = 0; i < 400; ++i) {
        std::string forged = content;
        // Most of the counts come first.
        forged[random() % (i % 2 == 0 ? 500 : forged.size())] = static_cast<char>(random());
        const Result<Recording> read = parse(file_with(forged));
        if (!read) continue;
        if (i % 8 == 0) (void)rerun_to_end(*read);
        if (const auto shown = ghost_at(*read, 0, 0.55))
            played += std::isfinite(shown->pose.position_m.x) ? 1 : 0;
    }
    EXPECT_THAT(played, testing::AllOf(testing::Gt(50), testing::Lt(350)));
}

TEST(RecordingFile, IsLeftAsItWasByASaveThatFails) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "lap.camrec";
    Recording recording = short_recording();
    save_recording(file, recording).value();
    const std::string saved = read_file(file);
    // Another name for the old file would see any write to it.
    std::filesystem::create_hard_link(file, folder.path() / "old");

    recording.vehicles[0].wheels.pop_back();
    EXPECT_FALSE(save_recording(file, recording));
    EXPECT_EQ(read_file(file), saved);
    recording.vehicles.clear();
    recording.cars.clear();
    save_recording(file, recording).value();
    EXPECT_TRUE(*load_recording(file) == recording);
    EXPECT_EQ(read_file(folder.path() / "old"), saved);
    EXPECT_THAT(message_of(save_recording(folder.path() / "no" / "lap", recording)),
                mentions("cannot write"));
}

}  // namespace
}  // namespace camber::test
