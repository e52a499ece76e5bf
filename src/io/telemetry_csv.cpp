#include "camber/io/telemetry_csv.h"

#if defined(__GNUC__) && !defined(__clang__)
// At -O3, GCC wrongly finds an empty array in fmt's formatting of floats.
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#include <fmt/compile.h>

#include <algorithm>
#include <string>
#include <utility>

namespace camber {
namespace {

constexpr std::size_t flush_bytes = std::size_t{1} << 16;
constexpr std::size_t batch_vehicles = 64;
constexpr std::size_t widest_cell_bytes = 32;

template <class Source>
char* add_cells(char* out, std::span<const Channel<Source>> channels, const Source& source) {
    for (const Channel<Source>& channel : channels) {
        const double value = channel.read(source);
        *out++ = ',';
        if (value == 0) {
            *out++ = '0';  // The commonest value, and never "-0".
        } else if (channel.is_double) {
            out = fmt::format_to(out, FMT_COMPILE("{}"), value);
        } else {
            out = fmt::format_to(out, FMT_COMPILE("{}"), static_cast<float>(value));
        }
    }
    return out;
}

std::string header(std::size_t wheel_count) {
    std::string text = "t_s,vehicle";
    for (const auto& channel : vehicle_channels()) text += fmt::format(",{}", channel.name);
    for (std::size_t wheel = 0; wheel < wheel_count; ++wheel) {
        for (const auto& channel : wheel_channels()) text += fmt::format(",wheel{}_{}", wheel, channel.name);
    }
    return text + '\n';
}

}  // namespace

TelemetryCsv::TelemetryCsv(std::size_t wheel_count, Sink sink)
    : wheel_count_(wheel_count),
      sink_(std::move(sink)),
      vehicles_(batch_vehicles),
      wheels_(batch_vehicles * max_wheels) {
    const std::size_t columns = 2 + vehicle_channels().size() + wheel_count * wheel_channels().size();
    const std::string names = header(wheel_count);
    buffer_.resize(std::max(flush_bytes, names.size()) + columns * widest_cell_bytes);
    std::ranges::copy(names, buffer_.begin());
    used_ = names.size();
}

Status TelemetryCsv::write(double time_s, const World& world, World::Ids ids) {
    for (std::size_t first = 0; first < ids.size(); first += batch_vehicles) {
        const World::Ids batch = ids.subspan(first, std::min(batch_vehicles, ids.size() - first));
        if (Status read = world.telemetry(batch, std::span(vehicles_).first(batch.size())); !read)
            return read;
        if (const auto read = world.wheels(batch, wheels_); !read) return read.error();

        std::span<const Wheel> wheels = wheels_;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto count = static_cast<std::size_t>(vehicles_[i].wheel_count);
            add_row(time_s, first + i, vehicles_[i], wheels.first(std::min(count, wheel_count_)));
            wheels = wheels.subspan(count);
            if (used_ < flush_bytes) continue;
            if (Status flushed = flush(); !flushed) return flushed;
        }
    }
    return {};
}

void TelemetryCsv::add_row(double time_s, std::size_t number, const Telemetry& vehicle,
                           std::span<const Wheel> wheels) {
    char* out = fmt::format_to(buffer_.data() + used_, FMT_COMPILE("{},{}"), time_s, number);
    out = add_cells(out, vehicle_channels(), vehicle);
    for (const Wheel& wheel : wheels) out = add_cells(out, wheel_channels(), wheel);
    out = std::fill_n(out, (wheel_count_ - wheels.size()) * wheel_channels().size(), ',');
    *out++ = '\n';
    used_ = static_cast<std::size_t>(out - buffer_.data());
}

Status TelemetryCsv::flush() { return sink_({buffer_.data(), std::exchange(used_, 0)}); }

}  // namespace camber
