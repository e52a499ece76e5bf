#pragma once

#include <string>
#include <vector>

#include "camber/ground.h"

namespace camber {

struct NamedSurface {
    std::string name{};  ///< Matches in any letter case.
    Surface surface{};
};

/// What the names in a level file stand for: a mesh's materials, or the values of a tile property.
struct SurfaceTable {
    std::vector<NamedSurface> named{};
    Surface other = default_road;  ///< For every name that is neither listed nor a preset.
    bool presets = true;           ///< Whether names such as "ice" (surface_presets.h) need no listing.
};

}  // namespace camber
