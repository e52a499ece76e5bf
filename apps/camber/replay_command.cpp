#include <fmt/compile.h>

#include <algorithm>
#include <iterator>

#include "camber/io/recorder.h"
#include "camber/io/scenario_file.h"
#include "commands.h"
#include "output.h"

namespace camber::cli {
namespace {

void add_cells(std::string& text, auto... values) {
    // Adding zero turns -0 into 0.
    (fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{}"), values + 0), ...);
}

void add_row(std::string& text, const RecordedVehicle& vehicle, std::size_t frame, std::size_t most_wheels) {
    const auto& [pose, controls] = vehicle.body_in(frame);
    const Angles angles = to_angles(pose.orientation);
    add_cells(text, pose.position_m.x, pose.position_m.y, pose.position_m.z);
    add_cells(text, angles.roll_rad, angles.pitch_rad, angles.yaw_rad);
    add_cells(text, controls.throttle, controls.brake, controls.handbrake, controls.steer, controls.clutch,
              controls.gear, controls.drift);
    const std::span<const RecordedWheel> wheels = vehicle.wheels_in(frame);
    for (std::size_t i = 0; i < most_wheels; ++i) {
        if (i < wheels.size() && wheels[i].radius_m > 0) {
            add_cells(text, wheels[i].steer_rad, wheels[i].rolled_rad, wheels[i].spin_radps,
                      wheels[i].compression_m);
        } else {
            text += ",,,,";
        }
    }
    text += '\n';
}

void print_poses(const Recording& recording) {
    constexpr std::size_t flush_bytes = std::size_t{1} << 16;
    std::size_t most_wheels = 0;
    for (const RecordedVehicle& vehicle : recording.vehicles) {
        most_wheels = std::max<std::size_t>(most_wheels, vehicle.wheel_count);
    }
    std::string text =
        "t_s,vehicle,x_m,y_m,z_m,roll_rad,pitch_rad,yaw_rad,throttle,brake,handbrake,steer,clutch,gear_lever,"
        "drift";
    for (std::size_t i = 0; i < most_wheels; ++i) {
        text += fmt::format(
            ",wheel{0}_steer_rad,wheel{0}_rolled_rad,wheel{0}_spin_radps,wheel{0}_compression_m", i);
    }
    text += '\n';

    Presence presence;
    for (std::size_t frame = 0; frame < recording.frames.size(); ++frame) {
        const std::string time = fmt::format("{:.6f},", recording.frames[frame].time_s);
        for (const std::size_t number : presence.in(recording, frame)) {
            text.append(time).append(std::to_string(number));
            add_row(text, recording.vehicles[number], frame, most_wheels);
            if (text.size() < flush_bytes) continue;
            print(text);
            text.clear();
        }
    }
    print(text);
}

void check(Recording recording, const ReplayOptions& options) {
    WorldOptions world;
    if (!options.ground.empty()) world.ground = require(load_scenario(options.ground)).world.ground;
    options.hardware.apply_to(world);
    Result<Rerun> rerun = Rerun::create(std::move(recording), world);
    if (!rerun) {
        throw std::runtime_error(rerun.error().message +
                                 (rerun.error().field == "ground" ? ", as --ground SCENARIO" : ""));
    }
    while (!rerun->finished()) require(rerun->step());
    print(fmt::format("The re-run matches at every step of {:.2f} s, and ends on hash {:016x}\n",
                      rerun->recording().duration_s(), rerun->world().hash()));
}

}  // namespace

void replay(const ReplayOptions& options) {
    Recording recording = require(load_recording(options.recording));
    if (options.check) {
        check(std::move(recording), options);
    } else {
        print_poses(recording);
    }
}

}  // namespace camber::cli
