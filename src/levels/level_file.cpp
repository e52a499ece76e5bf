#include "level_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "camber/surface_presets.h"

namespace camber::io {

void refuse_file(const std::filesystem::path& file, std::string_view message, ErrorCode code) {
    throw Refusal{{code, fmt::format("{}: {}", file.string(), message)}};
}

std::size_t checked_size(const std::filesystem::path& file, std::size_t max_bytes) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(file, error);
    if (error) refuse_file(file, "cannot read it: " + error.message());
    if (bytes == 0) refuse_file(file, "the file is empty");
    if (bytes > max_bytes) {
        refuse_file(
            file, fmt::format("the file holds {} MiB, and the limit is {} MiB", bytes >> 20, max_bytes >> 20),
            ErrorCode::limit_exceeded);
    }
    return static_cast<std::size_t>(bytes);
}

void check_option(const std::filesystem::path& file, std::string_view key, double value, double min,
                  double max) {
    if (value >= min && value <= max) return;
    refuse_file(file, fmt::format("{} is {:g}; it must be from {:g} to {:g}", key, value, min, max),
                ErrorCode::invalid_argument);
}

std::optional<Surface> find_surface(const SurfaceTable& table, std::string_view name) {
    const std::string wanted = lowercase(name);
    for (const NamedSurface& named : table.named) {
        if (lowercase(named.name) == wanted) return named.surface;
    }
    if (!table.presets || std::ranges::count(surface_preset_names(), wanted) == 0) return std::nullopt;
    return *surface_preset(wanted);
}

bool contains_any(std::string_view name, std::initializer_list<std::string_view> parts) {
    const std::string lower = lowercase(name);
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return lower.find(part) != std::string::npos; });
}

}  // namespace camber::io
