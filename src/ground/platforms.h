#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/slot_map.h"
#include "camber/scenery.h"
#include "ground/box.h"
#include "ground/facet.h"
#include "ground/stripes.h"

namespace camber {

/// A platform, with its corners worked out.
struct Deck {
    /// Platforms' triangles are numbered from here, above all of the ground's.
    static constexpr std::uint32_t first_index = 1U << 30U;

    PlatformId id;
    Platform platform;
    std::array<Point3, 8> corners_m{};  ///< Bit k of an index is set on the positive side of axis k.
    Box reach{};                        ///< It stays in here for the next 1/20 s.

    /// Works out the corners and the reach from the platform as it is.
    void outline();

    [[nodiscard]] bool moves() const {
        return platform.velocity_mps != Vec3{} || platform.angular_velocity_radps != Vec3{};
    }
    [[nodiscard]] Vec3 velocity_at(const Point3& at_m) const;
    /// Of a point that it carries around for a short time.
    [[nodiscard]] Vec3 mean_velocity_at(const Point3& at_m, float over_s) const;

    [[nodiscard]] bool holds(const Point3& at_m) const;

    template <class Visit>
    void for_each_facet(Visit&& visit) const {
        // Each face runs counter-clockwise from outside, and is cut from its first corner to its third.
        constexpr std::array<std::array<std::uint8_t, 4>, 6> faces{
            {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
        std::uint32_t index = first_index + id.index * 12;
        for (const auto& [a, b, c, d] : faces) {
            visit(Facet{{corners_m[a], corners_m[b], corners_m[c]}, index++, &platform.surface, 0b011, this});
            visit(Facet{{corners_m[c], corners_m[d], corners_m[a]}, index++, &platform.surface, 0b011, this});
        }
    }
};

/// The platforms of a world. Its calls take only values that have been checked, and ids that it holds.
class Platforms {
public:
    /// In the order in which they were added.
    [[nodiscard]] std::span<const Deck> decks() const { return decks_; }
    /// Null for a stale id.
    [[nodiscard]] const Deck* find(PlatformId id) const {
        return places_.contains(id) ? &decks_[places_[id.index]] : nullptr;
    }

    /// Calls `visit(deck)`, in that order, for each whose reach overlaps a box.
    template <class Visit>
    void for_each_in(const Box& box, Visit&& visit) const {
        stripes_.for_each_in(box, [&](std::size_t i) {
            if (decks_[i].reach.overlaps(box)) visit(decks_[i]);
        });
    }

    PlatformId add(const Platform& platform);
    void set(PlatformId id, const Platform& platform);
    void remove(PlatformId id);

    /// Carries each along at its velocities.
    void advance(float dt_s);

private:
    friend class StateBytes;

    /// Makes the stripes anew, from the decks.
    void reindex();
    void place(std::size_t i, const Platform& platform);

    std::vector<Deck> decks_;
    SlotMap<PlatformId, std::uint32_t> places_;
    Stripes stripes_;  ///< Of the decks' reaches.
};

}  // namespace camber
