#include "ground/box_tree.h"

#include <hwy/highway.h>

#include <algorithm>
#include <utility>

namespace camber {
namespace {

using Item = BoxTree::Item;
using Items = std::span<Item>;

float size_along(const BoxOf<float>& box, float Vec3::* axis) { return box.max_m.*axis - box.min_m.*axis; }

}  // namespace

BoxOf<float> bounds_of(std::span<const Item> items) {
    BoxOf<float> bounds = items.front().box;
    for (const Item& item : items) bounds = bounds.joined(item.box);
    return bounds;
}

std::array<Items, 2> halves_of(Items items, std::size_t group) {
    if (items.size() < 2) return {items, {}};
    const BoxOf<float> bounds = bounds_of(items);
    const auto axis = std::ranges::max({&Vec3::x, &Vec3::y, &Vec3::z}, {},
                                       [&](float Vec3::* each) { return size_along(bounds, each); });
    const auto is_large = [&](const Item& item) {
        return size_along(item.box, axis) > 0.25f * size_along(bounds, axis);
    };
    auto cut = static_cast<std::size_t>(std::ranges::count_if(items, is_large));
    if (cut > 0 && cut < items.size() / 8) {
        std::ranges::partition(items, is_large);
    } else {
        // Ids break ties, so every standard library makes the same two sets.
        cut = items.size() > group ? ((items.size() - 1) / (2 * group) + 1) * group : items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(cut), {},
                                 [&](const Item& item) {
                                     return std::pair(item.box.min_m.*axis + item.box.max_m.*axis, item.id);
                                 });
    }
    return {items.first(cut), items.subspan(cut)};
}

BoxTree::BoxTree(std::span<Item> items) {
    nodes_.reserve(items.size() / 2 + 1);
    add_node(items, items.data());
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_depth
std::uint32_t BoxTree::add_node(std::span<Item> items, const Item* first) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node{};
    std::size_t i = 0;
    for (const Items half : halves_of(items, fanout)) {
        for (const Items part : halves_of(half, fanout)) {
            if (part.empty()) continue;
            const auto [min_m, max_m] = bounds_of(part);
            node.min_x[i] = min_m.x;
            node.min_y[i] = min_m.y;
            node.min_z[i] = min_m.z;
            node.max_x[i] = max_m.x;
            node.max_y[i] = max_m.y;
            node.max_z[i] = max_m.z;
            node.children[i] = part.size() == 1 ? leaf_bit + static_cast<std::uint32_t>(part.data() - first)
                                                : add_node(part, first);
            node.present |= 1U << i++;
        }
    }
    nodes_[index] = node;
    return index;
}

unsigned BoxTree::Node::overlapping(const BoxOf<float>& box) const {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<float, fanout> tag;
    unsigned hits = 0;
    for (std::size_t i = 0; i < fanout; i += hn::Lanes(tag)) {
        const auto spans = [&](const Bounds& low, const Bounds& high, float from, float to) {
            return hn::And(hn::Le(hn::Load(tag, &low[i]), hn::Set(tag, to)),
                           hn::Ge(hn::Load(tag, &high[i]), hn::Set(tag, from)));
        };
        const auto all = hn::And(hn::And(spans(min_x, max_x, box.min_m.x, box.max_m.x),
                                         spans(min_y, max_y, box.min_m.y, box.max_m.y)),
                                 spans(min_z, max_z, box.min_m.z, box.max_m.z));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, all, bits.data());
        hits |= unsigned{bits[0]} << i;
    }
    return hits & present;
}

unsigned BoxTree::Node::pierced(const Beam& beam, double margin_m) const {
    unsigned hits = 0;
    for (std::size_t i = 0; i < fanout; ++i) {
        const Box box{{min_x[i], min_y[i], min_z[i]}, {max_x[i], max_y[i], max_z[i]}};
        hits |= (beam.within(box, margin_m).empty() ? 0U : 1U) << i;
    }
    return hits & present;
}

}  // namespace camber
