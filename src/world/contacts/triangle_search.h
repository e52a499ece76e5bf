#pragma once

#include <optional>
#include <utility>

#include "world/contacts/contact_solver.h"
#include "world/contacts/near_triangles.h"

namespace camber {

/// A contact counts if it would dig in, were the hull this many skins further on.
inline constexpr double probe_skins = 2;

/// Finds a hull's contacts with triangles in one sub-step, and adds its overlaps with them to `overlaps`.
class TriangleSearch {
public:
    /// Platforms have moved on by `elapsed_s`.
    TriangleSearch(const Terrain& terrain, double elapsed_s, const ContactSolver& solver, Overlaps& overlaps);

    /// Of the contacts that the solver needs, the one that the body would come to first.
    [[nodiscard]] std::optional<Contact> first_contact();

    /// After the last contact: the part of a way out of overlaps that takes the center of mass through
    /// nothing.
    [[nodiscard]] Point3 safe_part(const Point3& shift_m);

private:
    /// The earliest is least, and among those that touch already, the fastest.
    using Rank = std::pair<double, double>;

    void leave(const Deck& deck);
    [[nodiscard]] Point3 free_part(const Point3& v) const;
    [[nodiscard]] Point3 velocity_at(const Deck* deck, const Point3& arm_m) const;
    [[nodiscard]] Sweep sweep_past(const Deck* deck) const;
    [[nodiscard]] bool is_sunk();
    [[nodiscard]] bool at_seam(const NearTriangle& triangle, const Meeting& meeting) const;
    void visit(const NearTriangle& triangle, const Sweep& sweep);
    void guard_center(const NearTriangle& triangle, const Sweep& sweep);
    [[nodiscard]] bool center_hits(const BoxAndTriangle& pair, const Point3& move_m) const;
    [[nodiscard]] Rank rank_of(const Contact& contact, double least_share) const;
    void choose(Contact contact, const Rank& rank, const Facet& facet);

    const Terrain& terrain_;
    const ContactSolver& solver_;
    const ContactBody& body_;
    Overlaps& overlaps_;
    NearTriangles near_;
    std::optional<bool> sunk_;
    std::optional<Contact> first_;
    Rank first_rank_;
};

}  // namespace camber
