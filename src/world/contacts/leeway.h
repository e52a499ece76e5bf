#pragma once

#include "ground/terrain.h"
#include "world/contacts/contact_body.h"

namespace camber {

/// Room in which a hull can move with no search for triangles. A car's belly is always near the ground, so
/// there is little room downward, and much in other directions.
struct Leeway {
    double travel_m;  ///< For any point of the hull, in any direction.
    double sink_m;    ///< Below the plane of its belly.

    /// What is left after a sub-step at the body's present speeds.
    [[nodiscard]] Leeway after(const ContactBody& body, double h_s) const;
    [[nodiscard]] bool is_spent() const { return travel_m <= 0 || sink_m <= 0; }
};

[[nodiscard]] Leeway leeway_of(const ContactBody& body, const Terrain& terrain);

}  // namespace camber
