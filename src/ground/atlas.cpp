#include "ground/atlas.h"

#include <algorithm>

namespace camber {

std::uint64_t z_order(Point2 at_m) {
    constexpr double cells_per_m = 200;
    static_assert(2 * max_coordinate_m * cells_per_m < 0x1p32);
    const auto cell = [](double coordinate_m) {
        // A platform may have drifted off the map.
        return static_cast<std::uint64_t>(
            (std::clamp(coordinate_m, -max_coordinate_m, max_coordinate_m) + max_coordinate_m) * cells_per_m);
    };
    const std::uint64_t column = cell(at_m.x);
    const std::uint64_t row = cell(at_m.y);
    std::uint64_t rank = 0;
    for (unsigned bit = 0; bit < 32; ++bit) {
        rank |= (column >> bit & 1U) << (2 * bit) | (row >> bit & 1U) << (2 * bit + 1);
    }
    return rank;
}

}  // namespace camber
