#pragma once

#include <array>

#include "camber/scenery.h"
#include "world/contacts/contact_solver.h"

namespace camber {

/// The four edges of a playfield, as one body sees them.
class Barriers {
public:
    Barriers(const Playfield& playfield, const ContactBody& body);

    /// From the center of mass to the nearest edge; negative outside.
    [[nodiscard]] double distance_m() const;

    /// Before the body moves: holds up the corners that come to an edge too slowly to bounce.
    void offer_resting_contacts(ContactSolver& solver) const;

    /// After it has moved: for each edge that it has crossed, the midpoint of the corners that touch once it
    /// is back inside. So a face bounces without spin, and a corner with it.
    void offer_midpoints(ContactSolver& solver) const;

    /// The way back inside. A hull that does not fit is centered.
    [[nodiscard]] Point3 way_in_m() const;

private:
    struct Edge {
        Point3 normal;
        double distance_m;
    };

    [[nodiscard]] double depth_m(const Edge& edge) const;

    const ContactBody& body_;
    std::array<Edge, 4> edges_;  ///< In opposite pairs.
    double restitution_;
};

}  // namespace camber
