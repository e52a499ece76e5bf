#include "world/contacts/contact_solver.h"

#include <algorithm>
#include <cmath>

namespace camber {
namespace {

constexpr int most_passes = 64;

/// At least the inverse mass along the plane in any direction, to within a factor that keeps passes stable.
double sliding_inverse_mass(const ContactBody& body, const Contact& contact) {
    const Point3 across =
        cross(contact.normal, std::abs(contact.normal.z) < 0.7 ? Point3{0, 0, 1} : Point3{1, 0, 0});
    const Point3 tangent = unit(across);
    return std::max(body.inverse_mass_at(contact.arm_m, tangent),
                    body.inverse_mass_at(contact.arm_m, cross(contact.normal, tangent)));
}

}  // namespace

// With no impulses kept from the last sub-step, it takes very small errors for a resting body not to creep.
// A moving one has no use for more digits than its floats hold.
ContactSolver::ContactSolver(ContactBody& body, double h_s)
    : body_(body),
      before_(body.twist()),
      h_s_(h_s),
      settled_mps_(1e-7 + 1e-6 * length(before_.velocity_mps)) {}

double ContactSolver::least_mps(const Contact& contact) const { return -std::max(contact.gap_m, 0.0) / h_s_; }

double ContactSolver::incoming_mps(const Contact& contact) const {
    return -dot(contact.velocity_mps(before_), contact.normal);
}

bool ContactSolver::needs(const Contact& contact) const {
    const double opening_mps = dot(contact.velocity_mps(body_.twist()), contact.normal);
    if (opening_mps >= least_mps(contact) - 10 * settled_mps_ || size_ == rows_.size()) return false;
    return std::ranges::none_of(std::span(rows_).first(size_), [&](const Constraint& row) {
        return row.contact.arm_m == contact.arm_m && row.contact.normal == contact.normal;
    });
}

bool ContactSolver::is_blow(const Contact& contact) const {
    // Bounces that grow ever smaller must end, unless the user asked for them to last.
    constexpr double soft_touch_mps = 0.5;
    // Below this, a blow holds less energy than it takes to lift the body by one sub-step of its travel.
    const double resting_mps = 2 * std::max(-dot(body_.gravity_mps2(), contact.normal) * h_s_, 0.0) *
                               body_.inverse_mass_at(contact.arm_m, contact.normal) / body_.inverse_mass();
    return incoming_mps(contact) > resting_mps + (1 - contact.restitution) * soft_touch_mps;
}

void ContactSolver::offer(const Contact& contact) {
    if (!needs(contact)) return;
    rows_[size_++] = {.contact = contact,
                      .least_mps = least_mps(contact),
                      .normal_kg = 1 / body_.inverse_mass_at(contact.arm_m, contact.normal),
                      .sliding_kg = 1 / sliding_inverse_mass(body_, contact),
                      .per_normal_ns = body_.response_to(contact.normal, contact.arm_m),
                      .normal_ns = 0,
                      .friction_ns = {}};
}

/// Returns the size of the correction, as a speed.
double ContactSolver::correct_normal(Constraint& row) {
    const Contact& contact = row.contact;
    const double lacking_mps = row.least_mps - dot(contact.velocity_mps(body_.twist()), contact.normal);
    const double added_ns = std::max(lacking_mps * row.normal_kg, -row.normal_ns);
    row.normal_ns += added_ns;
    body_.add(row.per_normal_ns, added_ns);
    return std::abs(added_ns) / row.normal_kg;
}

/// One mass serves for every direction, so that sliding friction ends up exactly against the slide.
double ContactSolver::correct_friction(Constraint& row) {
    const Contact& contact = row.contact;
    if (contact.friction == 0 || (row.normal_ns == 0 && row.friction_ns == Point3{})) return 0;
    const Point3 velocity_mps = contact.velocity_mps(body_.twist());
    const Point3 slide_mps = velocity_mps - contact.normal * dot(velocity_mps, contact.normal);
    Point3 total_ns = row.friction_ns - slide_mps * row.sliding_kg;
    const double limit_ns = contact.friction * row.normal_ns;
    if (dot(total_ns, total_ns) > square(limit_ns)) total_ns = total_ns * (limit_ns / length(total_ns));
    const Point3 added_ns = total_ns - row.friction_ns;
    row.friction_ns = total_ns;
    body_.add(body_.response_to(added_ns, contact.arm_m));
    return length(added_ns) / row.sliding_kg;
}

void ContactSolver::solve() {
    const std::span rows = std::span(rows_).first(size_);
    for (int pass = 0; pass < most_passes; ++pass) {
        double largest_mps = 0;
        for (Constraint& row : rows) largest_mps = std::max(largest_mps, correct_friction(row));
        // Last, so that what is left unsolved is friction, and not a way through a wall.
        for (Constraint& row : rows) largest_mps = std::max(largest_mps, correct_normal(row));
        if (largest_mps < settled_mps_) return;
    }
}

Point3 ContactSolver::swerve_m() const {
    const auto& [velocity_mps, spin_radps] = body_.twist();
    Point3 shift_m{};
    for (const Constraint& row : std::span(rows_).first(size_)) {
        const Contact& contact = row.contact;
        if (!contact.on_face || row.normal_ns == 0) continue;
        // The second derivative of the gap, which the rows take to be zero.
        const Point3 turning = cross(spin_radps, contact.normal);
        const Point3 to_center_m = contact.normal * contact.gap_m - contact.arm_m;
        const double opening_mps2 =
            2 * dot(turning, velocity_mps - contact.other_mps) + dot(cross(spin_radps, turning), to_center_m);
        const double lacking_m = -opening_mps2 * square(h_s_) / 2 - dot(shift_m, contact.normal);
        shift_m = shift_m + contact.normal * std::max(lacking_m, 0.0);
    }
    return shift_m;
}

bool ContactSolver::bounce() {
    bool bounced = false;
    for (Constraint& row : std::span(rows_).first(size_)) {
        const bool touches = row.normal_ns > 0 || row.contact.gap_m <= 0;
        if (!touches || !is_blow(row.contact)) continue;
        row.least_mps = row.contact.restitution * incoming_mps(row.contact);
        bounced = true;
    }
    if (!bounced) return false;
    solve();

    // With friction, or with several contacts, the rule of restitution can ask for more than there was.
    if (size_ == 1 && rows_[0].contact.friction == 0) return true;
    // What moves has energy of its own to give.
    const auto moves = [](const Constraint& row) { return row.contact.other_mps != Point3{}; };
    if (std::ranges::any_of(std::span(rows_).first(size_), moves)) return true;
    const double had_j = body_.kinetic_energy_j(before_);
    const double has_j = body_.kinetic_energy_j(body_.twist());
    if (has_j > had_j) body_.scale_speeds(std::sqrt(had_j / has_j));
    return true;
}

std::optional<ContactEvent> ContactSolver::blow() const {
    const Constraint* hardest = nullptr;
    Point3 moment{};
    double total_ns = 0;
    for (const Constraint& row : std::span(rows_).first(size_)) {
        if (row.normal_ns == 0 || !is_blow(row.contact)) continue;
        if (hardest == nullptr || row.normal_ns > hardest->normal_ns) hardest = &row;
        moment = moment + (row.contact.arm_m - row.contact.normal * row.contact.gap_m) * row.normal_ns;
        total_ns += row.normal_ns;
    }
    if (hardest == nullptr) return std::nullopt;
    return ContactEvent{.other = hardest->contact.other,
                        .other_tag = hardest->contact.tag,
                        .point_m = body_.position_m() + moment * (1 / total_ns),
                        .normal = as<float>(hardest->contact.normal),
                        .impulse_ns = static_cast<float>(total_ns)};
}

void Overlaps::add(const Point3& normal, double depth_m) {
    if (!counts(depth_m)) return;
    const Point3 out_m = normal * (depth_m - slop_m_ / 2);
    least_m_ = {std::min(least_m_.x, out_m.x), std::min(least_m_.y, out_m.y), std::min(least_m_.z, out_m.z)};
    most_m_ = {std::max(most_m_.x, out_m.x), std::max(most_m_.y, out_m.y), std::max(most_m_.z, out_m.z)};
}

Point3 Overlaps::shift_m(double h_s) const {
    constexpr double lag_s = 0.02;
    constexpr double fastest_mps = 3;
    const Point3 out_m = least_m_ + most_m_;
    const double distance_m = length(out_m);
    if (distance_m < slop_m_ / 4) return {};
    return out_m * std::min(h_s / (lag_s + h_s), fastest_mps * h_s / distance_m);
}

}  // namespace camber
