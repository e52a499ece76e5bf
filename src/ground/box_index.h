#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ground/box_grid.h"
#include "ground/box_tree.h"

namespace camber {

/// A fixed set of boxes, found by place. Neighbors form clusters that are tested as one vector, so the grid
/// and the tree that find the clusters are small enough to stay in the cache.
class BoxIndex {
public:
    BoxIndex() = default;

    /// Puts the items in an order in which neighbors are together. An item is named by its place in it.
    explicit BoxIndex(std::span<BoxTree::Item> items);

    /// An item that may overlap one of the boxes of a search.
    struct Hit {
        std::uint32_t box, item;
    };

    /// Calls `take(hits)` with many at a time, in a fixed order, for up to `BoxGrid::most_at_once` boxes.
    template <class Take>
    void find(std::span<const BoxOf<float>> boxes, Take&& take) const {
        if (clusters_.empty()) return;
        std::array<BoxGrid::Shortlist, BoxGrid::most_at_once> lists;
        shortlist(boxes, lists);

        std::array<Hit, 16 * Cluster::most_items> hits;
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const auto look_into = [&](std::uint32_t cluster) {
                if (count + Cluster::most_items > hits.size()) {
                    take(std::span<const Hit>(hits.data(), count));
                    count = 0;
                }
                clusters_[cluster].for_each_in(boxes[i],
                                               [&](std::uint32_t item) { hits[count++] = {i, item}; });
            };
            for (const std::uint32_t cluster : lists[i].found()) look_into(cluster);
            if (lists[i].declined) tree_.for_each_in(boxes[i], look_into);
        }
        take(std::span<const Hit>(hits.data(), count));
    }

    /// Calls `visit(item)` for each that a beam may pass within a margin of, and lets it shorten the beam.
    template <class Visit>
    void for_each_along(const Beam& beam, double margin_m, Visit&& visit) const {
        if (clusters_.empty()) return;
        tree_.for_each_along(beam, margin_m, [&](std::uint32_t cluster) {
            clusters_[cluster].for_each_in(clusters_[cluster].around(beam, margin_m), visit);
        });
    }

private:
    /// Its items' boxes are in whole steps across its own.
    class alignas(64) Cluster {
    public:
        static constexpr std::size_t most_items = 16;

        Cluster(std::span<const BoxTree::Item> items, std::uint32_t first);

        template <class Visit>
        void for_each_in(const BoxOf<float>& box, Visit&& visit) const {
            for (unsigned bits = overlapping(box); bits != 0; bits &= bits - 1)
                visit(first_ + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }

        /// A box that holds the part of a beam that is in the cluster.
        [[nodiscard]] BoxOf<float> around(const Beam& beam, double margin_m) const;

    private:
        using Steps = std::array<std::int8_t, most_items>;

        /// Rounding keeps the order of numbers, so boxes that overlap still do in steps.
        [[nodiscard]] Vector3<std::int8_t> steps_to(const Vec3& at_m) const;
        /// A bit for each item.
        [[nodiscard]] unsigned overlapping(const BoxOf<float>& box) const;

        Vector3<Steps> min_{}, max_{};
        Vec3 corner_m_, steps_per_m_;
        std::uint32_t first_;
        unsigned present_;
    };

    void shortlist(std::span<const BoxOf<float>> boxes, std::span<BoxGrid::Shortlist> lists) const;

    std::vector<Cluster> clusters_;
    BoxTree tree_;
    BoxGrid grid_;
};

}  // namespace camber
