#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "ground/terrain.h"
#include "world/contacts/box_triangle.h"
#include "world/contacts/contact_body.h"

namespace camber {

/// A triangle, as a hull meets it.
struct NearTriangle {
    Facet facet;
    BoxAndTriangle pair;  ///< Its normal is toward the center of mass; but a platform's points out of it.
    Box bounds;           ///< Of the pair's corners.
    bool reversed;        ///< The pair's corners run the other way.

    [[nodiscard]] bool moves() const { return facet.deck != nullptr && facet.deck->moves(); }
};

/// Brings triangles into a hull's axes, from its center. Platforms have moved on by `elapsed_s`.
class HullFrame {
public:
    /// A 2D body stays level, but it is the height over the layer that it stands on that decides what reaches
    /// into its hull.
    HullFrame(const ContactBody& body, double elapsed_s, const std::optional<Layer>& layer);

    /// In the world, around a box in the hull's axes.
    [[nodiscard]] Box region_of(const Box& own) const;

    /// Returns false if the triangle stays clear of a box in the hull's axes.
    bool bring_in(const Facet& facet, const Box& own, NearTriangle& near) const;

private:
    const ContactBody& body_;
    double elapsed_s_;
    Point3 slope_{};  ///< The layer's rise for each meter along x and y.
};

/// The triangles around a hull that stays in one pose. It keeps them, as a sub-step asks many times.
class NearTriangles {
public:
    NearTriangles(const Terrain& terrain, const ContactBody& body, double elapsed_s);

    /// Calls `visit(triangle)` for each that moves, or may overlap a box in the hull's axes. A visit may ask
    /// again, about part of that box.
    template <class Visit>
    void for_each_in(const Box& own, Visit visit) {
        if (!covers(own)) gather(own);
        if (count_ <= kept_.size()) {
            for (const NearTriangle& near : std::span(kept_).first(count_)) {
                if (near.bounds.overlaps(own) || near.moves()) visit(near);
            }
            return;
        }
        terrain_.for_each_obstacle(frame_.region_of(own), body_.flat(), [&](const Facet& facet) {
            if (NearTriangle near; frame_.bring_in(facet, own, near)) visit(near);
        });
    }

private:
    [[nodiscard]] bool covers(const Box& own) const;
    void gather(const Box& own);

    const Terrain& terrain_;
    const ContactBody& body_;
    HullFrame frame_;
    Box covered_{};
    std::size_t count_ = 0;  ///< If they are too many to keep, each call searches anew.
    std::array<NearTriangle, 96> kept_;
};

/// How much of the drop to a layer a 2D hull can make. If that would put it into a wall, it stays on top of
/// the highest thing under it.
[[nodiscard]] double room_below_m(const Terrain& terrain, double elapsed_s, const ContactBody& body,
                                  const Layer& layer, double drop_m);

}  // namespace camber
