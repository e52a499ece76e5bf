#pragma once

#include <optional>

#include "ground/terrain.h"
#include "world/contacts/contact_solver.h"

namespace camber {

/// A 2D vehicle drives up anything whose normal has at least this z. Steeper triangles are walls to it.
inline constexpr double least_floor_cosine = 0.5;

/// A contact counts if it would dig in, were the hull this many skins further on.
inline constexpr double probe_skins = 2;

/// Of the contacts with triangles that a solver needs, the one that the body would come to first. Adds the
/// hull's overlaps with triangles to `overlaps`. Platforms have moved on by `elapsed_s`.
[[nodiscard]] std::optional<Contact> first_triangle_contact(const Terrain& terrain, double elapsed_s,
                                                            const ContactSolver& solver, Overlaps& overlaps);

}  // namespace camber
