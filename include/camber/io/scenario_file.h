#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "camber/io/scenario.h"
#include "camber/result.h"

namespace camber {

inline constexpr std::size_t max_scenario_file_bytes = std::size_t{64} << 20;

/// Reads a scenario file, and the cars and the ground that it names. Errors name the file and the line.
Result<Scenario> load_scenario(const std::filesystem::path& file);

/// Reads the text of a scenario file, which errors call `name`. Paths in it are relative to `folder`.
Result<Scenario> parse_scenario(std::string_view text, std::string_view name = "scenario",
                                const std::filesystem::path& folder = {});

}  // namespace camber
