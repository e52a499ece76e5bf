#pragma once

#include <cstddef>
#include <vector>

#include "camber/io/recording.h"
#include "camber/world.h"

namespace camber {

struct RecorderOptions {
    /// Those whose poses to keep. None means all, with those that are spawned later.
    std::vector<VehicleId> vehicles{};
    /// Also keeps the whole world, and all that is done to it between steps.
    bool for_rerun = true;
};

/// Records a world from any moment on. The game goes on using the world as before, but steps it through this.
class Recorder {
public:
    /// Takes the first frame.
    static Result<Recorder> create(const World& world, const RecorderOptions& options = {});

    /// `World::step`, and another frame unless the recording is full.
    Status step(World& world, float dt_s);

    /// Whether another frame might pass `max_recording_bytes`.
    [[nodiscard]] bool is_full() const { return size_bytes_ + 2 * frame_bytes_ > max_recording_bytes; }
    /// So far. It may be played or saved at any time.
    [[nodiscard]] const Recording& recording() const { return recording_; }

private:
    explicit Recorder(RecorderOptions options) : options_(std::move(options)) {}
    void add_frame(const World& world, float step_s, std::span<const std::byte> changes);
    void add_poses(const World& world, VehicleId id);
    RecordedVehicle& entry_for(const World& world, VehicleId id, const Telemetry& now);

    RecorderOptions options_;
    Recording recording_;
    Snapshot last_;
    std::vector<Car> cars_;             ///< Beside `Recording::cars`.
    std::vector<std::size_t> entries_;  ///< By an id's index: its latest place in `Recording::vehicles`.
    std::vector<Wheel> wheels_ = std::vector<Wheel>(max_wheels);
    std::size_t size_bytes_ = 0;
    std::size_t frame_bytes_ = 0;  ///< Of the last frame.
};

/// Simulates a recording again, bit for bit, in a world whose telemetry and events can be read.
class Rerun {
public:
    /// Refuses a recording of another simulation version. A plane or a track comes from the recording; give
    /// any other ground in the options.
    static Result<Rerun> create(Recording recording, WorldOptions options = {});

    /// Goes to the next frame, and fails if the world is then not as it was recorded. A failure finishes it.
    Status step();

    [[nodiscard]] bool finished() const { return frames_done_ == recording_.frames.size(); }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Recording& recording() const { return recording_; }

private:
    Rerun(Recording recording, World world) : recording_(std::move(recording)), world_(std::move(world)) {}
    [[nodiscard]] bool matches(std::size_t frame);

    Recording recording_;
    World world_;
    Presence presence_;
    std::size_t frames_done_ = 0;
    std::size_t changes_done_ = 0;
};

}  // namespace camber
