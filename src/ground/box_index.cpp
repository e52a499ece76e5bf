#include "ground/box_index.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>

#include "base/sort.h"
#include "math/scalar.h"

namespace camber {
namespace {

using Item = BoxTree::Item;

/// Across a cluster. Of a byte's other values, one is for what lies before it, and one for what lies beyond.
constexpr float steps = 253;

/// Sorts items into runs of neighbors, most of which are of the full size.
std::vector<std::span<Item>> runs_of(std::span<Item> items, std::size_t size) {
    std::vector<std::span<Item>> runs;
    for (std::vector pending{items}; !pending.empty();) {
        const std::span<Item> run = pending.back();
        pending.pop_back();
        if (run.size() > size) {
            for (const std::span<Item> half : halves_of(run, size)) pending.push_back(half);
        } else {
            sort_short(run, &Item::id);
            runs.push_back(run);
        }
    }
    return runs;
}

}  // namespace

BoxIndex::BoxIndex(std::span<Item> items) {
    if (items.empty()) return;
    const std::vector<std::span<Item>> runs = runs_of(items, Cluster::most_items);
    std::vector<Item> outlines;
    outlines.reserve(runs.size());
    for (std::uint32_t i = 0; i < runs.size(); ++i) outlines.push_back({bounds_of(runs[i]), i});
    tree_ = BoxTree(outlines);
    grid_ = BoxGrid(outlines);
    clusters_.reserve(runs.size());
    for (const Item& outline : outlines) {
        const std::span<Item> run = runs[outline.id];
        clusters_.emplace_back(run, static_cast<std::uint32_t>(run.data() - items.data()));
    }
}

void BoxIndex::shortlist(std::span<const BoxOf<float>> boxes, std::span<BoxGrid::Shortlist> lists) const {
    grid_.find(boxes, lists);
    for (const BoxGrid::Shortlist& list : lists.first(boxes.size())) {
        for (const std::uint32_t cluster : list.found()) {
            const auto* bytes = reinterpret_cast<const std::byte*>(&clusters_[cluster]);
            hwy::Prefetch(bytes);
            hwy::Prefetch(bytes + alignof(Cluster));
        }
    }
}

inline Vector3<std::int8_t> BoxIndex::Cluster::steps_to(const Vec3& at_m) const {
    const auto step = [](float offset_m, float per_m) {
        return static_cast<std::int8_t>(static_cast<int>(min(steps + 2, max(offset_m * per_m + 1, 0.0f))) -
                                        128);
    };
    return {step(at_m.x - corner_m_.x, steps_per_m_.x), step(at_m.y - corner_m_.y, steps_per_m_.y),
            step(at_m.z - corner_m_.z, steps_per_m_.z)};
}

BoxIndex::Cluster::Cluster(std::span<const Item> items, std::uint32_t first)
    : first_(first), present_((1U << items.size()) - 1) {
    const auto [min_m, max_m] = bounds_of(items);
    const auto per_m = [](float size_m) { return steps / max(size_m, 1e-3f); };
    corner_m_ = min_m;
    steps_per_m_ = {per_m(max_m.x - min_m.x), per_m(max_m.y - min_m.y), per_m(max_m.z - min_m.z)};
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto set = [&](Vector3<Steps>& rows, const Vec3& at_m) {
            const auto [x, y, z] = steps_to(at_m);
            rows.x[i] = x;
            rows.y[i] = y;
            rows.z[i] = z;
        };
        set(min_, items[i].box.min_m);
        set(max_, items[i].box.max_m);
    }
}

unsigned BoxIndex::Cluster::overlapping(const BoxOf<float>& box) const {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<std::int8_t, most_items> tag;
    const Vector3<std::int8_t> from = steps_to(box.min_m);
    const Vector3<std::int8_t> to = steps_to(box.max_m);
    unsigned misses = 0;
    for (std::size_t i = 0; i < most_items; i += hn::Lanes(tag)) {
        const auto apart = [&](const Steps& low, const Steps& high, std::int8_t first, std::int8_t last) {
            return hn::Or(hn::Gt(hn::Load(tag, &low[i]), hn::Set(tag, last)),
                          hn::Lt(hn::Load(tag, &high[i]), hn::Set(tag, first)));
        };
        const auto any =
            hn::Or(hn::Or(apart(min_.x, max_.x, from.x, to.x), apart(min_.y, max_.y, from.y, to.y)),
                   apart(min_.z, max_.z, from.z, to.z));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, any, bits.data());
        misses |= (unsigned{bits[0]} | unsigned{bits[1]} << 8U) << i;
    }
    return ~misses & present_;
}

BoxOf<float> BoxIndex::Cluster::around(const Beam& beam, double margin_m) const {
    const Point3 corner_m = as<double>(corner_m_);
    const Point3 size_m{(steps + 1) / steps_per_m_.x, (steps + 1) / steps_per_m_.y,
                        (steps + 1) / steps_per_m_.z};
    const Beam part = beam.within({corner_m, corner_m + size_m}, margin_m);
    const Point3 reach_m{margin_m, margin_m, margin_m};
    const Box box =
        Box::around(part.at(part.near_m), reach_m).joined(Box::around(part.at(part.far_m), reach_m));
    return {as<float>(box.min_m), as<float>(box.max_m)};
}

}  // namespace camber
