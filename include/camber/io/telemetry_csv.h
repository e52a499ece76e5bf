#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "camber/world.h"

namespace camber {

/// Writes every telemetry channel as CSV, a row for each vehicle, with the fewest digits that read back
/// as the same number.
class TelemetryCsv {
public:
    /// Takes the text, in large pieces.
    using Sink = std::function<Status(std::string_view text)>;

    /// The table has columns for `wheel_count` wheels. A vehicle with fewer leaves the rest empty.
    TelemetryCsv(std::size_t wheel_count, Sink sink);

    /// Adds a row for each vehicle. The `vehicle` column is its place in `ids`.
    Status write(double time_s, const World& world, World::Ids ids);

    /// Hands what is still held to the sink. Call it after the last row.
    Status flush();

private:
    void add_row(double time_s, std::size_t number, const Telemetry& vehicle, std::span<const Wheel> wheels);

    std::size_t wheel_count_;
    Sink sink_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    std::vector<Telemetry> vehicles_;
    std::vector<Wheel> wheels_;
};

}  // namespace camber
