#include "ground/candidates.h"

#include <bit>
#include <utility>

#include "math/scalar.h"

namespace camber {
namespace {

/// A piece of the plane that covers a box.
Facet piece_of_plane(const Terrain& terrain, const Box& box) {
    const Point3 middle_m = (box.min_m + box.max_m) * 0.5;
    const double size_m = 2 * ((box.max_m.x - box.min_m.x) + (box.max_m.y - box.min_m.y));
    const auto corner = [&](double x, double y) {
        const Point3 at_m{middle_m.x + x * size_m, middle_m.y + y * size_m, 0};
        return Point3{at_m.x, at_m.y, -terrain.distance_m(at_m) / terrain.normal().z};
    };
    return {{corner(-1, -1), corner(1, -1), corner(0, 1)}, 0, nullptr};
}

}  // namespace

HWY_INLINE void Candidates::add(std::size_t lane, const Facet& facet, const Point3& hub_m, Taker& taker) {
    constexpr std::uint32_t least_normal_float = 0x0080'0000;
    if (std::cmp_equal(counts_[lane], max_rounds)) [[unlikely]] {
        taker.take(*this);
        counts_ = {};
    }
    const auto index = static_cast<std::size_t>(counts_[lane]++);
    const std::array corners_m{as<float>(facet.corners_m[0] - hub_m), as<float>(facet.corners_m[1] - hub_m),
                               as<float>(facet.corners_m[2] - hub_m)};
    sources_[index][lane] = {facet.surface, facet.deck};
    Round<Lane>& slot = round<Lane>(index, lane);
    slot.rank = std::bit_cast<float>(least_normal_float + facet.index);
    store(slot.corners_m[0], corners_m[0]);
    store(slot.corners_m[1], corners_m[1]);
    store(slot.corners_m[2], corners_m[2]);
}

HWY_FLATTEN void Candidates::find(const Terrain& terrain, std::span<const Box> boxes,
                                  std::span<const Point3> hubs_m, Taker& taker) {
    static_assert(block_width <= BoxGrid::most_at_once);
    Candidates candidates;
    std::array<bool, block_width> found{};
    terrain.for_each_facet(boxes, [&](std::size_t lane, const Facet& facet) {
        candidates.add(lane, facet, hubs_m[lane], taker);
        found[lane] = true;
    });
    for (std::size_t lane = 0; lane < boxes.size() && !terrain.relief(); ++lane) {
        if (found[lane]) candidates.add(lane, piece_of_plane(terrain, boxes[lane]), hubs_m[lane], taker);
    }
    taker.take(candidates);
}

}  // namespace camber
