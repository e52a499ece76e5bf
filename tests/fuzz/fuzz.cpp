// libFuzzer targets. The last argument is the corpus folder, whose name picks the target.

#include <zstd.h>

#include <cstdlib>
#include <iostream>

#include "c/random_calls.h"
#include "camber/io/car_file.h"
#include "camber/io/recorder.h"
#include "camber/io/scenario_file.h"
#include "camber/io/track_file.h"
#include "camber/level.h"
#include "camber/levels/map_file.h"
#include "camber/path.h"
#include "support/busy_game.h"
#include "support/files.h"
#include "support/reseal.h"

namespace camber::test {
namespace {

using Seeds = std::vector<std::string>;

void require(bool condition, const char* promise) {
    if (condition) return;
    std::cerr << "Broken promise: " << promise << '\n';
    std::abort();
}

std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<std::byte> sealed(const std::string& input) {
    const std::span bytes = std::as_bytes(std::span(input));
    std::vector<std::byte> copy(bytes.begin(), bytes.end());
    if (copy.size() >= sizeof(std::uint64_t)) reseal(copy);
    return copy;
}

std::filesystem::path as_file(const std::string& input) {
    static const ScratchFolder folder;
    folder.write("input", input);
    return folder.path() / "input";
}

Seeds files_in(const std::string& folder, const std::string& extension) {
    Seeds seeds;
    for (const auto& entry : std::filesystem::directory_iterator(CAMBER_SOURCE_DIR "/" + folder)) {
        if (entry.path().extension() == extension) seeds.push_back(read_file(entry.path()));
    }
    return seeds;
}

void drive(World& world) {
    world.step(0.04f).value();
    for (const VehicleId id : world.vehicles()) {
        const Point3 at_m = world.pose(id)->position_m;
        require(std::isfinite(at_m.x + at_m.y + at_m.z), "a vehicle stays finite");
        require(world.wheels(id).ok() && world.telemetry(id).ok(), "a vehicle can be read");
    }
}

void fuzz_car(const std::string& input) {
    Result<Car> car = parse_car(input);
    if (!car) return;
    require(parse_car(to_toml(*car)).value() == *car, "a written car reads back");
    require(parse_car(to_complete_toml(*car).value()).ok(), "a complete car reads back");
    World world;
    const Spawn spawn{.model = all_models()[input.size() % all_models().size()], .speed_mps = 20};
    world.set_controls(world.spawn(*car, spawn).value(), {.throttle = 1, .steer = 1}).value();
    drive(world);
    car->mass_kg *= 1.01f;
    car->body.friction = 0.5f;
    if (!car->axles.empty()) car->axles[0].tires.load_sensitivity = 0.1f;
    if (const Result<std::string> revised = revise_car_file(as_file(input), *car))
        require(parse_car(*revised).value() == *car, "a revised file holds the car");
}

void fuzz_track(const std::string& input) {
    const Result<Track> track = parse_track(input);
    if (!track) return;
    const Point2 start_m = track->points()[0].position_m;
    require(std::isfinite(Ground::track(*track)->sample(start_m).height_m), "a track is ground");
    const auto is_near = [&](const TrackPoint& point) {
        return std::hypot(point.position_m.x - start_m.x, point.position_m.y - start_m.y) < 200;
    };
    if (!std::ranges::all_of(track->points(), is_near)) return;  // A long line is slow to work out.
    if (const Result<Path> line = driving_line(*track))
        require(std::isfinite(line->length_m()), "a driving line is finite");
}

void fuzz_scenario(const std::string& input) {
    if (input.find_first_of("/\\") != std::string::npos) return;  // It could name any file.
    Result<Scenario> scenario = parse_scenario(input, "scenario", test_data(""));
    if (!scenario) return;
    scenario->rate_hz = std::max(scenario->rate_hz, 10.0);
    for (VehicleGroup& group : scenario->groups) group.count = std::min<std::size_t>(group.count, 4);
    ScenarioRunner runner = ScenarioRunner::create(*scenario).value();
    runner.step().value();
}

Seeds map_seeds() {
    Seeds seeds = files_in("examples", ".tmx");
    for (const std::string data :
         {"<data encoding='csv'>1,2,0,2147483650</data>",
          "<data encoding='base64'>AQAAAAIAAAAAAAAAAgAAgA==</data>",
          "<data encoding='base64' compression='zlib'>eJxjZGBgYGKAACDdAAAAwACG</data>",
          "<data><chunk x='-2' width='1' height='1'><tile gid='2'/></chunk></data>"}) {
        seeds.push_back(
            std::string("<map width='2' height='2' tilewidth='8' tileheight='8' infinite='") +
            (data.find("chunk") == std::string::npos ? "0" : "1") +
            "'><tileset firstgid='1' tilewidth='8' tileheight='8' objectalignment='top'><tile id='0'>"
            "<properties><property name='surface' value='ice'/></properties></tile><tile id='1'><objectgroup>"
            "<object x='1'><polygon points='0,0 6,0 3,5'/></object></objectgroup></tile></tileset>"
            "<group name='walls' offsetx='3'><layer width='2' height='2'>" +
            data + "</layer><objectgroup><object gid='2' rotation='30'/></objectgroup></group></map>");
    }
    return seeds;
}

void fuzz_map(const std::string& input) {
    const Result<Map> map = load_map(as_file(input));
    World world;
    if (!map || !add_map(world, *map)) return;
    world.spawn({}, {.position_m = {1, 1}}).value();
    drive(world);
}

Seeds ground_seeds() {
    const Track track = *parse_track("0,0\n90,0\n0,90");
    return {text_of(Ground().to_bytes()), text_of(Ground::track(track)->to_bytes())};
}

void fuzz_ground(const std::string& input) {
    const Result<Ground> ground = Ground::from_bytes(sealed(input));
    if (!ground) return;
    World world = *World::create({.ground = *ground});
    if (world.spawn({})) drive(world);
}

BusyGame new_game() {
    return BusyGame(*Ground::heightfield({.columns = 3,
                                          .rows = 3,
                                          .heights_m = {0, 0, 0, 0, 1, 0, 0, 0, 0},
                                          .cell_m = {100, 100},
                                          .origin_m = {-100, -100, 0}}));
}

/// Each thing that a game can do, as changes to a new game; and last, the whole world.
Seeds snapshot_seeds() {
    Seeds seeds;
    BusyGame game = new_game();
    Snapshot start;
    game.world.save(start);
    for (int frame = 0; frame < BusyGame::frames; ++frame) {
        game.act(frame);
        game.world.step(BusyGame::dt_s).value();
        if (frame % 15 == 0) seeds.push_back(text_of(game.world.to_bytes(start)));
    }
    seeds.push_back(text_of(game.world.to_bytes()));
    return seeds;
}

void fuzz_snapshot(const std::string& input) {
    static World world = new_game().world;
    static const Snapshot start = [] {
        Snapshot snapshot;
        world.save(snapshot);
        return snapshot;
    }();
    world.restore(start).value();
    const std::uint64_t hash = world.hash();
    if (world.restore(sealed(input))) {
        drive(world);
    } else {
        require(world.hash() == hash, "a refused snapshot changes nothing");
    }
}

// The fuzzer sees a recording's columns unpacked, since it could not get past their compression.
const std::string_view recording_heading = "Camber recording, format 1\n";

Seeds recording_seeds() {
    World world;
    world.spawn({}).value();
    Recorder recorder = *Recorder::create(world);
    for (int frame = 0; frame < 3; ++frame) recorder.step(world, 0.02f).value();
    const std::string packed = text_of(*to_bytes(recorder.recording())).substr(recording_heading.size());
    std::string columns(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
    ZSTD_decompress(columns.data(), columns.size(), packed.data(), packed.size());
    return {columns};
}

void fuzz_recording(const std::string& input) {
    std::string packed(ZSTD_compressBound(input.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1));
    packed.insert(0, recording_heading);
    const Result<Recording> recording = parse_recording(std::as_bytes(std::span(packed)));
    if (!recording) return;
    for (std::size_t vehicle = 0; vehicle < recording->vehicles.size(); ++vehicle) {
        if (const std::optional<Ghost> shown = ghost_at(*recording, vehicle, recording->duration_s() / 2))
            require(std::isfinite(shown->pose.position_m.x), "a ghost is finite");
    }
    if (std::ranges::any_of(recording->frames, [](const auto& frame) { return frame.step_s > 1; })) return;
    for (Result<Rerun> rerun = Rerun::create(*recording); rerun && !rerun->finished();) rerun->step();
}

Seeds call_seeds() {
    std::minstd_rand random(1);
    Seeds seeds(50, std::string(500, '\0'));
    for (std::string& seed : seeds) std::ranges::generate(seed, [&] { return static_cast<char>(random()); });
    return seeds;
}

void fuzz_calls(const std::string& input) {
    static const std::vector<Function> functions = all_functions();
    std::size_t used = 0;
    Arguments arguments([&] { return used < input.size() ? static_cast<unsigned char>(input[used++]) : 1U; });
    set_scene(arguments);
    while (used < input.size()) {
        const camber_status status = functions[arguments.below(functions.size())].call(arguments);
        require(status != CAMBER_INTERNAL, "a wrong call is refused with its cause");
        arguments.finish(status == CAMBER_OK);
    }
}

struct Target {
    std::string_view name;
    Seeds (*seeds)();
    void (*fuzz)(const std::string& input);
};

constexpr std::array targets{
    Target{"car", [] { return files_in("assets/cars", ".toml"); }, fuzz_car},
    Target{"track", [] { return Seeds{"x;y;right;left\n0;0;4;6,5\n90;0;4;6\n0;90;4;6", "0,0\n9,0\n0,9"}; },
           fuzz_track},
    Target{"scenario", [] { return files_in("tests/data", ".toml"); }, fuzz_scenario},
    Target{"map", map_seeds, fuzz_map},
    Target{"ground", ground_seeds, fuzz_ground},
    Target{"snapshot", snapshot_seeds, fuzz_snapshot},
    Target{"recording", recording_seeds, fuzz_recording},
    Target{"c", call_seeds, fuzz_calls}};

const Target* chosen = nullptr;

}  // namespace
}  // namespace camber::test

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own signatures
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace camber::test;  // NOLINT(google-build-using-namespace)
    const std::filesystem::path corpus = (*argv)[*argc - 1];
    for (const Target& target : targets) {
        if (corpus.filename() == target.name) chosen = &target;
    }
    if (chosen == nullptr) {
        std::cerr << "There is no target " << corpus.filename() << "; ./dev help lists them.\n";
        std::exit(EXIT_FAILURE);
    }
    create_directories(corpus);
    int number = 0;
    for (const std::string& seed : chosen->seeds())
        std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    camber::test::chosen->fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
