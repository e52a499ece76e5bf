#include "ground/atlas.h"

namespace camber {

std::uint64_t z_order(Point2 at_m) {
    constexpr double cells_per_m = 200;
    static_assert(2 * max_coordinate_m * cells_per_m < 0x1p32);
    const auto column = static_cast<std::uint64_t>((at_m.x + max_coordinate_m) * cells_per_m);
    const auto row = static_cast<std::uint64_t>((at_m.y + max_coordinate_m) * cells_per_m);
    std::uint64_t rank = 0;
    for (unsigned bit = 0; bit < 32; ++bit) {
        rank |= (column >> bit & 1U) << (2 * bit) | (row >> bit & 1U) << (2 * bit + 1);
    }
    return rank;
}

}  // namespace camber
