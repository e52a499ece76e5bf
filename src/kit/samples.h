#pragma once

#include <cstddef>

#include "camber/path.h"
#include "kit/mix.h"

// Finding one's way in a table that has an entry for each sample of a path.

namespace camber {

[[nodiscard]] TablePlace sample_place(const Path& path, double distance_m);

/// The index of the sample `offset` away from another, along a curve of so many steps.
[[nodiscard]] inline std::size_t neighbor(std::size_t sample, std::ptrdiff_t offset, std::size_t steps,
                                          bool is_closed) {
    const auto end = static_cast<std::ptrdiff_t>(steps);
    const std::ptrdiff_t moved = static_cast<std::ptrdiff_t>(sample) + offset;
    if (moved >= 0 && moved < end) return static_cast<std::size_t>(moved);
    if (is_closed) return static_cast<std::size_t>((moved % end + end) % end);
    return moved < 0 ? 0 : steps;
}

}  // namespace camber
