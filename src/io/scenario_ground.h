#pragma once

#include <filesystem>

#include "camber/io/scenario.h"
#include "table_reader.h"

namespace camber::io {

inline constexpr double max_friction = 10;

[[nodiscard]] float read_angle_rad(const TableReader& table, std::string_view key, double limit_deg);

/// Reads `friction` and `drag_per_s`.
[[nodiscard]] Surface read_surface(const TableReader& table);

/// Reads a scenario's [ground]. A map adds walls and zones too.
void read_ground(const TableReader& table, const std::filesystem::path& folder, Scenario& scenario);

}  // namespace camber::io
