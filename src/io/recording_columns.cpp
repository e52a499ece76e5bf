// The names and types of these columns are a promise to every file that has been saved. Add columns, and read
// them only where a file has them; change none.

#include "recording_columns.h"

#include <cmath>
#include <functional>
#include <utility>

#include "camber/car.h"

namespace camber::io {
namespace {

// Each table calls `column(name, member)` for its columns, where `member(row)` is a row's value.

constexpr auto recording_table = [](auto column) {
    column("simulation_version", [](auto& row) -> auto& { return row.simulation_version; });
};

constexpr auto frame_table = [](auto column) {
    column("frame.time_s", [](auto& row) -> auto& { return row.time_s; });
    column("frame.step_s", [](auto& row) -> auto& { return row.step_s; });
    column("frame.change_bytes", [](auto& row) -> auto& { return row.change_bytes; });
    column("frame.hash", [](auto& row) -> auto& { return row.hash; });
};

constexpr auto vehicle_table = [](auto column) {
    column("vehicle.index", [](auto& row) -> auto& { return row.id.index; });
    column("vehicle.generation", [](auto& row) -> auto& { return row.id.generation; });
    column("vehicle.tag", [](auto& row) -> auto& { return row.tag; });
    column("vehicle.car", [](auto& row) -> auto& { return row.car; });
    column("vehicle.first_frame", [](auto& row) -> auto& { return row.first_frame; });
    column("vehicle.wheel_count", [](auto& row) -> auto& { return row.wheel_count; });
};

constexpr auto body_table = [](auto column) {
    column("body.x_m", [](auto& row) -> auto& { return row.pose.position_m.x; });
    column("body.y_m", [](auto& row) -> auto& { return row.pose.position_m.y; });
    column("body.z_m", [](auto& row) -> auto& { return row.pose.position_m.z; });
    column("body.qx", [](auto& row) -> auto& { return row.pose.orientation.x; });
    column("body.qy", [](auto& row) -> auto& { return row.pose.orientation.y; });
    column("body.qz", [](auto& row) -> auto& { return row.pose.orientation.z; });
    column("body.qw", [](auto& row) -> auto& { return row.pose.orientation.w; });
    column("body.throttle", [](auto& row) -> auto& { return row.controls.throttle; });
    column("body.brake", [](auto& row) -> auto& { return row.controls.brake; });
    column("body.handbrake", [](auto& row) -> auto& { return row.controls.handbrake; });
    column("body.steer", [](auto& row) -> auto& { return row.controls.steer; });
    column("body.clutch", [](auto& row) -> auto& { return row.controls.clutch; });
    column("body.gear", [](auto& row) -> auto& { return row.controls.gear; });
    column("body.drift", [](auto& row) -> auto& { return row.controls.drift; });
};

constexpr auto wheel_table = [](auto column) {
    column("wheel.x_m", [](auto& row) -> auto& { return row.hub_m.x; });
    column("wheel.y_m", [](auto& row) -> auto& { return row.hub_m.y; });
    column("wheel.z_m", [](auto& row) -> auto& { return row.hub_m.z; });
    column("wheel.radius_m", [](auto& row) -> auto& { return row.radius_m; });
    column("wheel.steer_rad", [](auto& row) -> auto& { return row.steer_rad; });
    column("wheel.rolled_rad", [](auto& row) -> auto& { return row.rolled_rad; });
    column("wheel.spin_radps", [](auto& row) -> auto& { return row.spin_radps; });
    column("wheel.compression_m", [](auto& row) -> auto& { return row.compression_m; });
};

// Rows are given as runs: every `stride`th of some that lie together.
template <class Row>
struct Run {
    Row* first;
    std::size_t count;
    std::size_t stride = 1;
};

template <class Rows>
auto run_of(Rows& rows) {
    return std::vector{Run<std::remove_reference_t<decltype(rows[0])>>{rows.data(), rows.size()}};
}

template <class Vehicles>
auto body_runs(Vehicles& vehicles) {
    decltype(run_of(vehicles[0].bodies)) runs;
    for (auto& vehicle : vehicles) runs.push_back({vehicle.bodies.data(), vehicle.bodies.size()});
    return runs;
}

/// One wheel through time, and then the next, as that makes the differences small.
template <class Vehicles>
auto wheel_runs(Vehicles& vehicles) {
    decltype(run_of(vehicles[0].wheels)) runs;
    for (auto& vehicle : vehicles) {
        for (std::size_t wheel = 0; wheel < vehicle.wheel_count; ++wheel) {
            runs.push_back({&vehicle.wheels[wheel], vehicle.bodies.size(), vehicle.wheel_count});
        }
    }
    return runs;
}

/// Writes a table if its rows are const, and otherwise reads it.
template <class Row>
void transfer(auto& columns, const auto& table, const std::vector<Run<Row>>& runs) {
    std::size_t rows = 0;
    for (const Run<Row>& run : runs) rows += run.count;
    table([&](std::string_view name, auto member) {
        using Value = std::remove_cvref_t<decltype(member(std::declval<Row&>()))>;
        const auto each = [&](auto visit) {
            for (const Run<Row>& run : runs) {
                for (std::size_t i = 0; i < run.count; ++i) {
                    auto& value = member(run.first[i * run.stride]);
                    visit(value);
                    // Far beyond any real figure, and small enough that blending two stays finite.
                    if constexpr (std::is_floating_point_v<Value>) {
                        if (!(std::abs(value) < 1e12f))
                            refuse_as_damaged(std::string(name) + " is out of range");
                    }
                }
            }
        };
        if constexpr (std::is_const_v<Row>) {
            columns.template add<Value>(name, rows, each);
        } else {
            columns.template get<Value>(name, rows, each);
        }
    });
}

constexpr auto frame_count_table = [](auto column) {
    column("vehicle.frame_count", [](auto& row) -> auto& { return row; });
};

template <class Rows, class Text>
void add_texts(ColumnWriter& columns, std::string_view name, const Rows& rows, Text text_of) {
    std::string joined;
    for (const auto& row : rows) joined.append(std::invoke(text_of, row)).push_back('\0');
    columns.add_bytes(name, std::as_bytes(std::span(joined)));
}

std::vector<std::string> texts_in(const ColumnReader& columns, std::string_view name, std::size_t most) {
    std::vector<std::string> texts;
    for (std::string_view rest = as_text(columns.bytes(name)); !rest.empty();) {
        const std::size_t end = rest.find('\0');
        if (end == std::string_view::npos || texts.size() == most) refuse_as_damaged(name);
        texts.emplace_back(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    return texts;
}

void check(const Recording& recording) {
    const std::vector<RecordedFrame>& frames = recording.frames;
    if (frames.empty() || frames[0].time_s != 0 ||
        !std::ranges::is_sorted(frames, {}, &RecordedFrame::time_s)) {
        refuse_as_damaged("its times do not rise from zero");
    }
    if (!std::ranges::is_sorted(recording.vehicles, {}, &RecordedVehicle::first_frame)) {
        refuse_as_damaged("its vehicles are out of order");
    }
    for (const RecordedVehicle& vehicle : recording.vehicles) {
        if (vehicle.car >= recording.cars.size() || vehicle.wheel_count > max_wheels ||
            vehicle.bodies.empty() ||
            std::uint64_t{vehicle.first_frame} + vehicle.bodies.size() > frames.size() ||
            vehicle.wheels.size() != vehicle.bodies.size() * vehicle.wheel_count) {
            refuse_as_damaged("a vehicle does not fit its frames or its car");
        }
    }
}

/// The number of rows in a table, if all its columns agree. So no row is made that the file lacks.
template <class Row>
std::size_t count_rows(const ColumnReader& columns, const auto& table) {
    std::optional<std::size_t> count;
    table([&](std::string_view name, auto member) {
        const std::size_t rows =
            columns.rows<std::remove_cvref_t<decltype(member(std::declval<Row&>()))>>(name);
        if (count.value_or(rows) != rows) refuse_as_damaged(std::string(name) + " has the wrong length");
        count = rows;
    });
    return *count;
}

void read_vehicles(const ColumnReader& columns, std::vector<RecordedVehicle>& vehicles) {
    std::uint64_t bodies_left = count_rows<RecordedBody>(columns, body_table);
    std::uint64_t wheels_left = count_rows<RecordedWheel>(columns, wheel_table);
    const std::size_t count = count_rows<RecordedVehicle>(columns, vehicle_table);
    if (count > bodies_left) refuse_as_damaged("a vehicle has no frames");
    vehicles.resize(count);
    std::vector<std::uint32_t> frame_counts(count);
    transfer(columns, vehicle_table, run_of(vehicles));
    transfer(columns, frame_count_table, run_of(frame_counts));
    std::vector<std::string> models = texts_in(columns, "vehicle.model", count);
    if (models.size() != count) refuse_as_damaged("vehicle.model");

    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t wheels = std::uint64_t{frame_counts[i]} * vehicles[i].wheel_count;
        if (frame_counts[i] > bodies_left || wheels > wheels_left) refuse_as_damaged("a vehicle lacks poses");
        bodies_left -= frame_counts[i];
        wheels_left -= wheels;
        vehicles[i].model = std::move(models[i]);
        vehicles[i].bodies.resize(frame_counts[i]);
        vehicles[i].wheels.resize(static_cast<std::size_t>(wheels));
    }
}

}  // namespace

ColumnWriter to_columns(const Recording& recording) {
    check(recording);
    const std::vector<RecordedVehicle>& vehicles = recording.vehicles;
    std::vector<std::uint32_t> frame_counts;
    for (const RecordedVehicle& vehicle : vehicles)
        frame_counts.push_back(static_cast<std::uint32_t>(vehicle.bodies.size()));

    ColumnWriter columns;
    transfer(columns, recording_table, std::vector{Run<const Recording>{&recording, 1}});
    add_texts(columns, "cars", recording.cars, std::identity{});
    add_texts(columns, "vehicle.model", vehicles, &RecordedVehicle::model);
    transfer(columns, vehicle_table, run_of(vehicles));
    transfer(columns, frame_count_table, run_of(std::as_const(frame_counts)));
    transfer(columns, frame_table, run_of(recording.frames));
    transfer(columns, body_table, body_runs(vehicles));
    transfer(columns, wheel_table, wheel_runs(vehicles));
    columns.add_bytes("ground", recording.ground);
    columns.add_bytes("changes", recording.changes);
    return columns;
}

Recording from_columns(const ColumnReader& columns) {
    Recording recording;
    transfer(columns, recording_table, std::vector{Run<Recording>{&recording, 1}});
    recording.frames.resize(count_rows<RecordedFrame>(columns, frame_table));
    transfer(columns, frame_table, run_of(recording.frames));
    read_vehicles(columns, recording.vehicles);
    recording.cars = texts_in(columns, "cars", recording.vehicles.size());
    check(recording);
    transfer(columns, body_table, body_runs(recording.vehicles));
    transfer(columns, wheel_table, wheel_runs(recording.vehicles));
    recording.ground.assign(columns.bytes("ground").begin(), columns.bytes("ground").end());
    recording.changes.assign(columns.bytes("changes").begin(), columns.bytes("changes").end());
    return recording;
}

}  // namespace camber::io
