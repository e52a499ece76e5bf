#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <optional>

#include <string_view>

#include "camber/levels/surfaces.h"
#include "source.h"

// What the readers of level files share.

namespace camber::io {

[[noreturn]] void refuse_file(const std::filesystem::path& file, std::string_view message,
                              ErrorCode code = ErrorCode::file);

/// The size of a file. One that cannot be read, is empty or is too large is refused.
std::size_t checked_size(const std::filesystem::path& file, std::size_t max_bytes);

void check_option(const std::filesystem::path& file, std::string_view key, double value, double min,
                  double max);

inline void check_scale(const std::filesystem::path& file, double scale) {
    check_option(file, "scale", scale, 1e-6, 1e6);
}

/// Empty for a name that is neither listed nor a preset.
[[nodiscard]] std::optional<Surface> find_surface(const SurfaceTable& table, std::string_view name);

/// Whether any of the lower-case `parts` is in `name`, in any letter case.
[[nodiscard]] bool contains_any(std::string_view name, std::initializer_list<std::string_view> parts);

}  // namespace camber::io
