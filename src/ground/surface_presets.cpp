#include "camber/surface_presets.h"

#include <array>
#include <string>

#include "base/message.h"

namespace camber {
namespace {

constexpr std::array<std::string_view, 6> names{"dry", "wet", "gravel", "grass", "snow", "ice"};
constexpr std::array surfaces{dry_surface,   wet_surface,  gravel_surface,
                              grass_surface, snow_surface, ice_surface};

}  // namespace

std::span<const std::string_view> surface_preset_names() { return names; }

Result<Surface> surface_preset(std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (same_ignoring_case(names[i], name)) return surfaces[i];
    }
    return Error{.message = "there is no surface \"" + std::string(name.substr(0, 60)) + "\"; choose " +
                            alternatives(names)};
}

}  // namespace camber
