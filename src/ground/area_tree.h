#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>

#include "ground/area.h"

namespace camber {

// NOLINTBEGIN(misc-no-recursion): a tree is no deeper than a key has bits

/// A binary radix tree in which each node knows the area that the leaves below it cover. Its shape depends
/// only on the keys it holds, so it needs no balancing. Nodes never change: an edit makes a new path from
/// the root, and copies of the tree share the rest.
template <class Item>
struct AreaNode {
    using Link = std::shared_ptr<const AreaNode>;

    /// One number of 128 bits.
    struct Key {
        std::uint64_t high = 0, low = 0;

        auto operator<=>(const Key&) const = default;
        Key operator^(const Key& other) const { return {high ^ other.high, low ^ other.low}; }
    };

    Area area{};
    std::array<Link, 2> children{};  ///< Both or neither.
    Key key{};                       ///< The least at or below this node.
    std::shared_ptr<const Item> item{};

    [[nodiscard]] bool is_leaf() const { return !children[0]; }

    /// The leaf's key must be new to the tree.
    [[nodiscard]] static Link with(const Link& node, const Link& leaf) {
        if (!node) return leaf;
        if (!node->spans(leaf->key)) return fork(node, leaf);
        const bool side = node->side_of(leaf->key);
        return fork(with(node->children[side], leaf), node->children[!side]);
    }

    /// The key must be in the tree.
    [[nodiscard]] static Link without(const Link& node, const Key& key) {
        if (node->is_leaf()) return nullptr;
        const bool side = node->side_of(key);
        const Link rest = without(node->children[side], key);
        return rest ? fork(rest, node->children[!side]) : node->children[!side];
    }

    [[nodiscard]] const AreaNode* find(const Key& wanted) const {
        if (is_leaf()) return key == wanted ? this : nullptr;
        return children[side_of(wanted)]->find(wanted);
    }

    /// Calls `visit(leaf)` for each leaf whose area passes a test, in the order of their keys.
    template <class Test, class Visit>
    void for_each_where(Test& test, Visit& visit) const {
        if (!test(area)) return;
        if (is_leaf()) return visit(*this);
        for (const Link& child : children) child->for_each_where(test, visit);
    }

    /// Lowers `least_m2` to the squared distance of any item that is nearer.
    void approach(Point2 from_m, double& least_m2) const {
        if (is_leaf()) {
            least_m2 = std::min(least_m2, item->squared_distance_m2(from_m));
            return;
        }
        const std::array bounds_m2{children[0]->area.squared_distance_m2(from_m),
                                   children[1]->area.squared_distance_m2(from_m)};
        const bool nearer = bounds_m2[1] < bounds_m2[0];
        if (bounds_m2[nearer] < least_m2) children[nearer]->approach(from_m, least_m2);
        if (bounds_m2[!nearer] < least_m2) children[!nearer]->approach(from_m, least_m2);
    }

private:
    static Link fork(Link a, Link b) {
        if (b->key < a->key) a.swap(b);
        return std::make_shared<const AreaNode>(AreaNode{a->area.joined(b->area), {a, b}, a->key, nullptr});
    }

    /// The side whose keys start with more of the same bits.
    [[nodiscard]] bool side_of(const Key& other) const { return (other ^ children[1]->key) < (other ^ key); }

    /// Whether a key starts with all the bits that the keys below this node share.
    [[nodiscard]] bool spans(const Key& other) const {
        if (is_leaf()) return false;
        const Key split = key ^ children[1]->key;
        const Key difference = key ^ other;
        const bool has_higher_bit = split < difference && split < (split ^ difference);
        return !has_higher_bit;
    }
};

// NOLINTEND(misc-no-recursion)

}  // namespace camber
