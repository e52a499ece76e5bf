#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "camber/events.h"
#include "world/contacts/contact_body.h"

namespace camber {

/// Of bodywork on a surface whose own friction is 1.
inline constexpr double hull_friction = 0.6;

/// A point of a body, and a plane that it must not pass.
struct Contact {
    Point3 arm_m;
    Point3 normal;  ///< Toward the body.
    double gap_m;   ///< Negative in an overlap.
    double friction;
    double restitution;
    bool on_face = false;  ///< The plane is a face of the hull, and turns with it.
    Obstacle other = Obstacle::wall;
    std::uint64_t tag = 0;
    Point3 other_mps{};  ///< The velocity of what it touches.

    /// How fast the body's point moves past what it touches.
    [[nodiscard]] Point3 velocity_mps(const ContactBody::Twist& twist) const {
        return twist.at(arm_m) - other_mps;
    }
};

/// Finds the impulses that keep contacts from closing past their gaps within a sub-step. It works on
/// velocities alone, only ever takes energy out, and remembers nothing between sub-steps.
class ContactSolver {
public:
    ContactSolver(ContactBody& body, double h_s);

    [[nodiscard]] const ContactBody& body() const { return body_; }
    [[nodiscard]] double h_s() const { return h_s_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Whether the body, as it moves now, would break a contact that the solver has room for and lacks.
    [[nodiscard]] bool needs(const Contact& contact) const;
    /// Whether the body came in fast enough to bounce.
    [[nodiscard]] bool is_blow(const Contact& contact) const;

    /// Does nothing unless the solver `needs` it.
    void offer(const Contact& contact);

    /// Changes the body's speeds so that it arrives at its contacts, and goes no further.
    void solve();

    /// After `solve`: the shift that keeps faces out of what they touch, which they would otherwise sweep
    /// into as they turn.
    [[nodiscard]] Point3 swerve_m() const;

    /// After `solve`: changes the speeds again, to those with which it leaves. Returns whether anything
    /// bounced.
    bool bounce();

    /// At the end: the blows that the body took, as one.
    [[nodiscard]] std::optional<ContactEvent> blow() const;

private:
    struct Constraint {
        Contact contact;
        double least_mps;  ///< The opening speed that it demands.
        double normal_kg, sliding_kg;
        ContactBody::Twist per_normal_ns;  ///< What a unit impulse along the normal does.
        double normal_ns;
        Point3 friction_ns;
    };

    [[nodiscard]] double least_mps(const Contact& contact) const;
    [[nodiscard]] double incoming_mps(const Contact& contact) const;
    double correct_normal(Constraint& row);
    double correct_friction(Constraint& row);

    ContactBody& body_;
    ContactBody::Twist before_;
    double h_s_;
    double settled_mps_;  ///< Smaller errors are let be.
    std::array<Constraint, 24> rows_;
    std::size_t size_ = 0;
};

/// Gathers a hull's overlaps, and finds a way out of them. Moving the body that way, rather than giving it
/// speed, throws nothing.
class Overlaps {
public:
    explicit Overlaps(const ContactBody& body) : slop_m_(body.skin_m() / 10) {}

    [[nodiscard]] bool counts(double depth_m) const { return depth_m > slop_m_; }
    void add(const Point3& normal, double depth_m);

    /// How far to move in a sub-step. Overlaps on opposite sides end up equal.
    [[nodiscard]] Point3 shift_m(double h_s) const;

private:
    double slop_m_;  ///< Shallower overlaps are left alone, so that what rests stays still.
    Point3 least_m_{}, most_m_{};
};

}  // namespace camber
