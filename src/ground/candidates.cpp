#include "ground/candidates.h"

#include <algorithm>
#include <bit>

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

void Candidates::add(const Terrain& terrain, const Box& box, const Point3& hub_m, std::size_t lane,
                     Taker& taker) {
    constexpr std::uint32_t least_normal_float = 0x0080'0000;
    std::size_t count = 0;
    const auto publish = [&] {
        counts_[lane] = static_cast<float>(static_cast<int>(count));
        rounds_ = std::max(rounds_, count);
    };
    const auto add_facet = [&](const Facet& facet) {
        if (count == max_rounds) [[unlikely]] {
            publish();
            taker.take(*this);
            count = 0;
        }
        Round<Lane>& slot = round<Lane>(count, lane);
        store(slot.corners_m[0], as<float>(facet.corners_m[0] - hub_m));
        store(slot.corners_m[1], as<float>(facet.corners_m[1] - hub_m));
        store(slot.corners_m[2], as<float>(facet.corners_m[2] - hub_m));
        slot.rank = std::bit_cast<float>(least_normal_float + facet.index);
        sources_[count++][lane] = {facet.surface, facet.deck};
    };
    terrain.for_each_facet(box, add_facet);
    if (count > 0 && !terrain.relief()) add_facet(piece_of_plane(terrain, box));
    publish();
}

}  // namespace camber
