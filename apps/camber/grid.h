#pragma once

#include <cstddef>

#include "camber/path.h"
#include "camber/vehicle.h"

namespace camber::cli {

/// Two staggered files behind the line.
class Grid {
public:
    /// `largest_m` is the greatest length and width of the cars.
    Grid(const Track& track, Vec2 largest_m);

    /// How many cars can start, and race, without touching.
    [[nodiscard]] std::size_t capacity() const;

    /// Cars that do not collide are squeezed into a short grid, however many they are.
    [[nodiscard]] Spawn slot(std::size_t index, std::size_t count, bool collisions) const;

private:
    Track track_;
    Path middle_;
    double pitch_m_;
    double aside_m_;
};

}  // namespace camber::cli
