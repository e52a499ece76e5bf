#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "camber/result.h"
#include "camber/track.h"

namespace camber {

inline constexpr std::size_t max_track_file_bytes = std::size_t{64} << 20;

/// The bundled track that is used where none is named.
inline constexpr std::string_view default_track = "heron-park";

/// Reads a center line from a CSV file, relative to `folder`; where there is no such file, the bundled
/// track of that name. Errors name the file and the line.
Result<Track> load_track(const std::filesystem::path& file_or_name, const std::filesystem::path& folder = {});

/// Reads the text of a track file, which errors call `name`.
Result<Track> parse_track(std::string_view text, std::string_view name = "track");

/// A track inside the library, by its name in any letter case. It touches no file.
Result<Track> bundled_track(std::string_view name);

/// The names of the tracks inside the library, in alphabetical order.
[[nodiscard]] std::vector<std::string_view> bundled_tracks();

}  // namespace camber
