#pragma once

#include <atomic>
#include <cstddef>
#include <vector>

#include "ground/box_tree.h"
#include "world/roster.h"

namespace camber {

/// The vehicles that a ray may hit. Once enough rays have been cast since any moved, they are sorted by
/// place, which changes no result. Many threads may cast at once: one sorts, while the rest go on without.
class HullIndex {
public:
    /// For when a vehicle may have come, gone or moved.
    void forget() {
        rays_.store(0, std::memory_order_relaxed);
        sorted_.store(false, std::memory_order_relaxed);
    }

    /// Before some rays are cast.
    void expect(const Roster& roster, std::size_t rays);

    /// `visit` may shorten the beam.
    template <class Visit>
    void for_each_along(const Roster& roster, const Beam& beam, Visit visit) const {
        if (sorted_.load(std::memory_order_acquire)) {
            tree_.for_each_along(beam, 0, [&](std::uint32_t item) { visit(roster.id_at(items_[item].id)); });
        } else {
            roster.for_each(visit);
        }
    }

private:
    std::atomic<std::size_t> rays_ = 0;
    std::atomic<bool> sorted_ = false;
    std::vector<BoxTree::Item> items_;
    BoxTree tree_;
};

}  // namespace camber
