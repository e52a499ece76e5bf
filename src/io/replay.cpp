// The two ways to see a recording again: from its poses, and by simulating it.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "camber/blend.h"
#include "camber/io/recorder.h"
#include "camber/version.h"

namespace camber {
namespace {

Wheel wheel_of(const RecordedWheel& wheel) {
    return {.hub_m = wheel.hub_m,
            .radius_m = wheel.radius_m,
            .steer_rad = wheel.steer_rad,
            .rolled_rad = wheel.rolled_rad,
            .spin_radps = wheel.spin_radps,
            .compression_m = wheel.compression_m};
}

Error cannot_rerun(const std::string& reason, std::string field = {}) {
    return {ErrorCode::incompatible, "the recording cannot be re-run: " + reason, std::move(field)};
}

}  // namespace

std::span<const std::size_t> Presence::in(const Recording& recording, std::size_t frame) {
    const std::vector<RecordedVehicle>& vehicles = recording.vehicles;
    while (next_ < vehicles.size() && vehicles[next_].first_frame <= frame) present_.push_back(next_++);
    std::erase_if(present_, [&](std::size_t number) { return !vehicles[number].is_in(frame); });
    return present_;
}

std::optional<Ghost> ghost_at(const Recording& recording, std::size_t vehicle, double time_s) {
    const std::vector<RecordedFrame>& frames = recording.frames;
    if (vehicle >= recording.vehicles.size() || frames.empty()) return {};
    const RecordedVehicle& its = recording.vehicles[vehicle];
    time_s = time_s > 0 ? std::min(time_s, recording.duration_s()) : 0;
    const auto after = static_cast<std::size_t>(
        std::ranges::lower_bound(frames, time_s, {}, &RecordedFrame::time_s) - frames.begin());
    const std::size_t before = frames[after].time_s == time_s ? after : after - 1;
    if (!its.is_in(before) || !its.is_in(after)) return {};

    const double step_s = frames[after].time_s - frames[before].time_s;
    const auto share = static_cast<float>(step_s > 0 ? (time_s - frames[before].time_s) / step_s : 0);
    Ghost shown{blend(its.body_in(before).pose, its.body_in(after).pose, share), its.body_in(after).controls};
    for (std::size_t i = 0; i < its.wheel_count; ++i) {
        const RecordedWheel& from = its.wheels_in(before)[i];
        const RecordedWheel& to = its.wheels_in(after)[i];
        if (to.radius_m == 0) break;
        shown.wheels.push_back(blend(wheel_of(from.radius_m == 0 ? to : from), wheel_of(to), share,
                                     shown.pose, static_cast<float>(step_s)));
    }
    return shown;
}

Result<Rerun> Rerun::create(Recording recording, WorldOptions options) {
    if (recording.changes.empty() || recording.frames.empty())
        return cannot_rerun("it holds poses alone; record with for_rerun");
    if (recording.simulation_version != simulation_version) {
        return cannot_rerun(fmt::format(
            "it is of simulation version {}, and this is version {}; play it back from its poses, or "
            "use the release of Camber that recorded it",
            recording.simulation_version, simulation_version));
    }
    if (options.ground == Ground()) {
        const Result<Ground> ground = Ground::from_bytes(recording.ground);
        if (!ground) return cannot_rerun(ground.error().message, "ground");
        options.ground = *ground;
    }
    if (options.ground.to_bytes() != recording.ground) {
        return cannot_rerun("it was made on other ground; give the one that was used", "ground");
    }
    Result<World> world = World::create(options);
    if (!world) return world.error();
    Rerun rerun(std::move(recording), *std::move(world));
    if (const Status started = rerun.step(); !started) return started.error();
    return rerun;
}

Status Rerun::step() {
    if (finished()) return cannot_rerun("it has ended");
    // It ends here unless all goes well.
    const std::size_t number = std::exchange(frames_done_, recording_.frames.size());
    const RecordedFrame& frame = recording_.frames[number];
    const std::span<const std::byte> rest = std::span(recording_.changes).subspan(changes_done_);
    Status status = world_.restore(rest.first(std::min<std::size_t>(frame.change_bytes, rest.size())));
    if (status) status = world_.step(frame.step_s);
    if (!status) return cannot_rerun(fmt::format("at {:.3f} s, {}", frame.time_s, status.error().message));
    if (!matches(number)) {
        return Error{
            ErrorCode::incompatible,
            fmt::format(
                "the re-run differs from the recording at {:.3f} s; the recording was edited, or made "
                "by a build of Camber with other physics",
                frame.time_s)};
    }
    changes_done_ += frame.change_bytes;
    frames_done_ = number + 1;
    return {};
}

bool Rerun::matches(std::size_t frame) {
    const auto is_as_recorded = [&](std::size_t number) {
        const RecordedVehicle& vehicle = recording_.vehicles[number];
        const VehicleId id = vehicle.id;
        return world_.contains(id) &&
               vehicle.body_in(frame) == RecordedBody{*world_.pose(id), world_.telemetry(id)->controls};
    };
    return world_.hash() == recording_.frames[frame].hash &&
           std::ranges::all_of(presence_.in(recording_, frame), is_as_recorded);
}

}  // namespace camber
