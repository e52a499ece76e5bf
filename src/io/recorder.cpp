#include "camber/io/recorder.h"

#include <algorithm>

#include "camber/io/car_file.h"
#include "camber/version.h"

namespace camber {

Result<Recorder> Recorder::create(const World& world, const RecorderOptions& options) {
    if (const auto hash = world.hash(options.vehicles); !hash) return hash.error();
    Recorder recorder(options);
    recorder.recording_.simulation_version = simulation_version;
    if (options.for_rerun) recorder.recording_.ground = world.ground().to_bytes();
    recorder.size_bytes_ = recorder.recording_.ground.size();
    recorder.add_frame(world, 0, options.for_rerun ? world.to_bytes() : std::vector<std::byte>());
    return recorder;
}

Status Recorder::step(World& world, float dt_s) {
    if (is_full()) return world.step(dt_s);
    const std::vector<std::byte> changes =
        options_.for_rerun ? world.to_bytes(last_) : std::vector<std::byte>();
    Status stepped = world.step(dt_s);
    if (stepped) add_frame(world, dt_s, changes);
    return stepped;
}

void Recorder::add_frame(const World& world, float step_s, std::span<const std::byte> changes) {
    frame_bytes_ = sizeof(RecordedFrame) + changes.size();
    for (const VehicleId id : options_.vehicles.empty() ? world.vehicles() : options_.vehicles)
        add_poses(world, id);
    size_bytes_ += frame_bytes_;

    recording_.frames.push_back({.time_s = recording_.duration_s() + step_s, .step_s = step_s});
    if (!options_.for_rerun) return;
    recording_.frames.back().change_bytes = static_cast<std::uint32_t>(changes.size());
    recording_.frames.back().hash = world.hash();
    recording_.changes.insert(recording_.changes.end(), changes.begin(), changes.end());
    world.save(last_);
}

void Recorder::add_poses(const World& world, VehicleId id) {
    if (!world.contains(id)) return;
    const Telemetry now = *world.telemetry(id);
    RecordedVehicle& vehicle = entry_for(world, id, now);
    if (vehicle.is_in(recording_.frames.size())) return;  // It was chosen twice.

    vehicle.bodies.push_back({*world.pose(id), now.controls});
    const std::size_t present = *world.wheels({&id, 1}, wheels_);
    for (std::size_t i = 0; i < vehicle.wheel_count; ++i) {
        const Wheel& wheel = i < present ? wheels_[i] : Wheel{};
        vehicle.wheels.push_back({wheel.hub_m, wheel.radius_m, wheel.steer_rad, wheel.rolled_rad,
                                  wheel.spin_radps, wheel.compression_m});
    }
    frame_bytes_ += sizeof(RecordedBody) + vehicle.wheel_count * sizeof(RecordedWheel);
}

RecordedVehicle& Recorder::entry_for(const World& world, VehicleId id, const Telemetry& now) {
    std::vector<RecordedVehicle>& vehicles = recording_.vehicles;
    const std::size_t frame = recording_.frames.size();
    if (id.index >= entries_.size()) entries_.resize(id.index + 1);
    std::size_t& entry = entries_[id.index];
    // A vehicle that a rollback has brought back starts afresh.
    if (entry < vehicles.size() && vehicles[entry].id == id &&
        vehicles[entry].first_frame + vehicles[entry].bodies.size() >= frame) {
        return vehicles[entry];
    }

    const Car car = *world.car(id);
    const auto number = static_cast<std::size_t>(std::ranges::find(cars_, car) - cars_.begin());
    if (number == cars_.size()) {
        cars_.push_back(car);
        frame_bytes_ += recording_.cars.emplace_back(to_toml(car)).size() + 1;
    }
    frame_bytes_ += sizeof(RecordedVehicle);
    entry = vehicles.size();
    return vehicles.emplace_back(
        RecordedVehicle{.id = id,
                        .tag = now.tag,
                        .car = static_cast<std::uint32_t>(number),
                        .model = std::string(model_name(now.model)),
                        .first_frame = static_cast<std::uint32_t>(frame),
                        .wheel_count = static_cast<std::uint32_t>(2 * car.axles.size())});
}

}  // namespace camber
