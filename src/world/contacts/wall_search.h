#pragma once

#include <optional>

#include "world/contacts/contact_solver.h"
#include "world/wall_line.h"

namespace camber {

/// Of the contacts with walls within `reach_m` that a solver needs, the one that the body would come to
/// first. Solving for it may spare the body the later ones, such as the joint in a wall that it glances
/// off. Adds the hull's overlaps with those walls to `overlaps`.
[[nodiscard]] std::optional<Contact> first_wall_contact(const Walls& walls, double reach_m,
                                                        const ContactSolver& solver, Overlaps& overlaps);

}  // namespace camber
