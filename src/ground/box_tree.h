#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ground/box.h"

namespace camber {

/// A fixed set of boxes, found by place: a tree in which each node holds the boxes of up to four children.
/// Its shape, and so the order of visits, depends on the boxes alone.
class BoxTree {
public:
    struct Item {
        BoxOf<float> box;
        std::uint32_t id;
    };

    BoxTree() = default;

    /// Puts the items, of which there must be some, in the order of the leaves. A visit names an item by its
    /// place in that order.
    explicit BoxTree(std::span<Item> items);

    template <class Visit>
    void for_each_in(const BoxOf<float>& box, Visit&& visit) const {
        walk([&](const Node& node) { return node.overlapping(box); }, visit);
    }

    /// `visit` may shorten the beam.
    template <class Visit>
    void for_each_along(const Beam& beam, double margin_m, Visit&& visit) const {
        walk([&](const Node& node) { return node.pierced(beam, margin_m); }, visit);
    }

private:
    static constexpr std::size_t fanout = 4;
    static constexpr std::uint32_t leaf_bit = 1U << 31U;
    /// At least every other split halves the items, so a level of nodes does too.
    static constexpr std::size_t max_depth = 32;

    /// Its tests give a bit for each child.
    struct alignas(64) Node {
        using Bounds = std::array<float, fanout>;

        Bounds min_x, min_y, min_z, max_x, max_y, max_z;
        std::array<std::uint32_t, fanout> children;
        unsigned present;

        [[nodiscard]] unsigned overlapping(const BoxOf<float>& box) const;
        [[nodiscard]] unsigned pierced(const Beam& beam, double margin_m) const;
    };

    template <class Test, class Visit>
    void walk(Test test, Visit& visit) const {
        std::array<std::uint32_t, fanout * max_depth> pending;
        std::size_t count = 0;
        pending[count++] = 0;
        while (count > 0) {
            const std::uint32_t next = pending[--count];
            if (next >= leaf_bit) {
                visit(next - leaf_bit);
                continue;
            }
            const Node& node = nodes_[next];
            for (unsigned hits = test(node); hits != 0; hits &= hits - 1) {
                pending[count++] = node.children[static_cast<std::size_t>(std::countr_zero(hits))];
            }
        }
    }

    std::uint32_t add_node(std::span<Item> items, const Item* first);

    std::vector<Node> nodes_;
};

[[nodiscard]] BoxOf<float> bounds_of(std::span<const BoxTree::Item> items);

/// Halves items across their longest extent, so that the first half is of whole groups. But if a few are
/// nearly as large as all together, it sets those apart, as they would swell every node that held them.
[[nodiscard]] std::array<std::span<BoxTree::Item>, 2> halves_of(std::span<BoxTree::Item> items,
                                                                std::size_t group);

}  // namespace camber
