#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "camber/vehicle.h"
#include "ground/area_tree.h"

namespace camber {

/// A place's rank along a curve that fills the map, on which most neighbors are close together.
[[nodiscard]] std::uint64_t z_order(Point2 at_m);

/// Things on the map, found by id or by place. Adding, removing and finding take logarithmic time, and a
/// copy takes constant time. An item has `Area area() const`.
template <class Item, class ItemId>
class Atlas {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    ItemId add(Item item) {
        const std::uint64_t serial = next_serial_++;
        const auto shared = std::make_shared<const Item>(std::move(item));
        const auto leaf = [&](Key key) {
            return std::make_shared<const Node>(Node{shared->area(), {}, key, shared});
        };
        by_place_ = Node::with(by_place_, leaf(place_key(*shared, serial)));
        by_id_ = Node::with(by_id_, leaf({0, serial}));
        ++size_;
        return id_of(serial);
    }

    [[nodiscard]] static ItemId id_of(std::uint64_t serial) {
        return {static_cast<std::uint32_t>(serial), static_cast<std::uint32_t>(serial >> 32U)};
    }

    /// Null for a stale id.
    [[nodiscard]] const Item* find(ItemId id) const {
        const Node* leaf = by_id_ ? by_id_->find({0, serial_of(id)}) : nullptr;
        return leaf ? leaf->item.get() : nullptr;
    }

    /// The id must not be stale.
    void remove(ItemId id) {
        by_place_ = Node::without(by_place_, place_key(*find(id), serial_of(id)));
        by_id_ = Node::without(by_id_, {0, serial_of(id)});
        --size_;
    }

    /// Calls `visit(item, serial)` for each item whose area overlaps another. A later item has a higher
    /// serial. Other items do not affect the order of the calls.
    template <class Visit>
    void for_each_in(const Area& area, Visit visit) const {
        for_each_where([&](const Area& other) { return other.overlaps(area); }, visit);
    }

    /// The same for any test of an area that every larger area passes too.
    template <class Test, class Visit>
    void for_each_where(Test test, Visit visit) const {
        auto visit_leaf = [&](const Node& leaf) { visit(*leaf.item, leaf.key.low); };
        if (by_place_) by_place_->for_each_where(test, visit_leaf);
    }

    /// The least of `limit_m2` and each item's `squared_distance_m2(from_m)`.
    [[nodiscard]] double squared_distance_m2(Point2 from_m, double limit_m2) const {
        if (by_place_) by_place_->approach(from_m, limit_m2);
        return limit_m2;
    }

private:
    friend class StateBytes;

    using Node = AreaNode<Item>;
    using Key = Node::Key;

    static std::uint64_t serial_of(ItemId id) { return std::uint64_t{id.generation} << 32U | id.index; }

    static Key place_key(const Item& item, std::uint64_t serial) {
        const auto [min_m, max_m] = item.area();
        return {z_order({(min_m.x + max_m.x) / 2, (min_m.y + max_m.y) / 2}), serial};
    }

    Node::Link by_place_;
    Node::Link by_id_;
    std::size_t size_ = 0;
    std::uint64_t next_serial_ = std::uint64_t{1} << 32U;  ///< Generation 1: the default id names nothing.
};

}  // namespace camber
