#include "world/hull_index.h"

#include "math/scalar.h"
#include "world/contacts/contact_body.h"

namespace camber {

void HullIndex::expect(const Roster& roster, std::size_t rays) {
    // Sorting costs about as much as so many rays that look at every vehicle.
    constexpr std::size_t worth_sorting = 32;
    if (roster.size() < worth_sorting || sorted_.load(std::memory_order_relaxed)) return;
    const std::size_t before = rays_.fetch_add(rays, std::memory_order_relaxed);
    if (before >= worth_sorting || before + rays < worth_sorting) return;

    items_.clear();
    roster.for_each([&](VehicleId id) {
        const Common<Lane>& vehicle = roster.common(id);
        const Vec3 center_m = as<float>(vehicle.body.position_m);
        const float rounding_m = 1e-6f * length(center_m) + 1e-3f;
        const float reach_m = hull_radius_m(vehicle.rigid) + rounding_m;
        items_.push_back({BoxOf<float>::around(center_m, {reach_m, reach_m, reach_m}), id.index});
    });
    tree_ = BoxTree(items_);
    sorted_.store(true, std::memory_order_release);
}

}  // namespace camber
