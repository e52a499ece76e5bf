#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "camber/result.h"
#include "camber/telemetry.h"

// A drive that has been recorded, its file, and playing it back. recorder.h makes one, and re-runs it.

namespace camber {

/// Of the file's layout, and apart from `simulation_version`. Every earlier one stays readable.
inline constexpr std::uint32_t recording_format_version = 1;
/// Before compression. A four-wheeled vehicle takes about 13 kB a second at 60 Hz.
inline constexpr std::size_t max_recording_bytes = std::size_t{1} << 30;

struct RecordedBody {
    Pose pose{};          ///< As `World::pose`.
    Controls controls{};  ///< Those of the step that led to it.
    bool operator==(const RecordedBody& other) const {
        return pose.position_m == other.pose.position_m && pose.orientation == other.pose.orientation &&
               controls == other.controls;
    }
};

/// What it takes to draw a `Wheel`. The radius is zero while the vehicle's model has no such wheel.
struct RecordedWheel {
    Vec3 hub_m{};
    float radius_m = 0;
    float steer_rad = 0;
    float rolled_rad = 0;
    float spin_radps = 0;
    float compression_m = 0;
    bool operator==(const RecordedWheel&) const = default;
};

/// One vehicle, from the frame in which it appears. Its car, model and tag are those that it had then.
struct RecordedVehicle {
    VehicleId id{};
    std::uint64_t tag = 0;
    std::uint32_t car = 0;  ///< Its place in `Recording::cars`.
    std::string model{};
    std::uint32_t first_frame = 0;
    std::uint32_t wheel_count = 0;
    std::vector<RecordedBody> bodies{};   ///< One for each frame.
    std::vector<RecordedWheel> wheels{};  ///< `wheel_count` for each frame.
    bool operator==(const RecordedVehicle&) const = default;

    [[nodiscard]] bool is_in(std::size_t frame) const {
        return frame >= first_frame && frame - first_frame < bodies.size();
    }
    // Only for a frame that it is in.
    [[nodiscard]] const RecordedBody& body_in(std::size_t frame) const { return bodies[frame - first_frame]; }
    [[nodiscard]] std::span<const RecordedWheel> wheels_in(std::size_t frame) const {
        return std::span(wheels).subspan((frame - first_frame) * wheel_count, wheel_count);
    }
};

/// The start, or the end of a step.
struct RecordedFrame {
    double time_s = 0;  ///< Since the start.
    float step_s = 0;
    // For a re-run.
    std::uint32_t change_bytes = 0;  ///< Its share of `Recording::changes`.
    std::uint64_t hash = 0;          ///< Of the world.
    bool operator==(const RecordedFrame&) const = default;
};

struct Recording {
    std::uint32_t simulation_version = 0;
    std::vector<std::string> cars{};          ///< Each is the text of a complete car file.
    std::vector<RecordedVehicle> vehicles{};  ///< In the order in which they appear.
    std::vector<RecordedFrame> frames{};
    // For a re-run, or else empty.
    std::vector<std::byte> ground{};
    std::vector<std::byte> changes{};  ///< The whole world, and then what the game did before each step.
    bool operator==(const Recording&) const = default;

    [[nodiscard]] double duration_s() const { return frames.empty() ? 0 : frames.back().time_s; }
};

/// Walks through the frames, in a time that does not grow with the vehicles that are absent.
class Presence {
public:
    /// The places in `Recording::vehicles` of those in a frame. Ask for frames in rising order.
    [[nodiscard]] std::span<const std::size_t> in(const Recording& recording, std::size_t frame);

private:
    std::vector<std::size_t> present_;
    std::size_t next_ = 0;
};

/// A recorded vehicle at one moment. Its wheels have their poses and the figures of a `RecordedWheel`.
struct Ghost {
    Pose pose{};
    Controls controls{};
    std::vector<Wheel> wheels{};
};

/// Blends the two nearest frames, and simulates nothing. A time beyond either end of the recording means that
/// end. It is empty while the vehicle was not in the world.
[[nodiscard]] std::optional<Ghost> ghost_at(const Recording& recording, std::size_t vehicle, double time_s);

// ---- Files. These are in the library camber::recording, which needs Zstandard.

/// A failure leaves an existing file as it was.
Status save_recording(const std::filesystem::path& file, const Recording& recording);
Result<Recording> load_recording(const std::filesystem::path& file);

/// The same for the bytes of a file.
Result<std::vector<std::byte>> to_bytes(const Recording& recording);
Result<Recording> parse_recording(std::span<const std::byte> bytes);

}  // namespace camber
