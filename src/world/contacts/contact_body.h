#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "math/scalar.h"
#include "models/body.h"

namespace camber {

/// A copy of a vehicle's rigid body for impulses to work on: in doubles and world axes. A flat body has
/// no freedom in height, roll or pitch, and its hull has no height.
class ContactBody {
public:
    /// How fast a body moves.
    struct Twist {
        Point3 velocity_mps, spin_radps;

        [[nodiscard]] Point3 at(const Point3& arm_m) const { return velocity_mps + cross(spin_radps, arm_m); }
    };

    ContactBody(const Common<Lane>& vehicle, bool flat);

    [[nodiscard]] const Point3& position_m() const { return position_m_; }
    [[nodiscard]] Point2 place_m() const { return {position_m_.x, position_m_.y}; }
    [[nodiscard]] bool flat() const { return dimensions_ == 2; }
    [[nodiscard]] const Axes<double>& axes() const { return axes_; }
    [[nodiscard]] const Twist& twist() const { return twist_; }
    [[nodiscard]] const Point3& gravity_mps2() const { return gravity_mps2_; }
    [[nodiscard]] double inverse_mass() const { return inverse_mass_.x; }
    [[nodiscard]] double kinetic_energy_j(const Twist& twist) const;

    // An arm reaches from the center of mass to a point of the body.

    [[nodiscard]] const Point3& hull_center_m() const { return hull_center_m_; }
    /// From the hull's center to the middle of a face: forward, left, and up unless the body is flat.
    [[nodiscard]] std::span<const Point3> hull_axes_m() const { return {hull_axes_m_.data(), dimensions_}; }
    /// Arms. Bit k of a corner's index is set if it lies on the positive side of axis k.
    [[nodiscard]] std::span<const Point3> corners_m() const {
        return {corners_m_.data(), std::size_t{1} << dimensions_};
    }
    /// How far the hull extends from its center along a unit vector.
    [[nodiscard]] double extent_m(const Point3& direction) const;
    // The hull in body axes, with its height even if the body is flat.
    [[nodiscard]] const Point3& box_center_m() const { return box_center_m_; }
    [[nodiscard]] const Point3& box_half_m() const { return box_half_m_; }
    /// How far a box that is turned as the body is extends along the world's axes.
    [[nodiscard]] Point3 extents_m(const Point3& half_m) const {
        return abs(axes_.forward) * half_m.x + abs(axes_.left) * half_m.y + abs(axes_.up) * half_m.z;
    }
    /// Of a ball around the center of mass that holds the hull.
    [[nodiscard]] double radius_m() const { return radius_m_; }
    /// Of the center of mass, at rest on level ground.
    [[nodiscard]] double ride_height_m() const { return ride_height_m_; }
    /// Of the hull's underside, likewise.
    [[nodiscard]] double belly_height_m() const { return ride_height_m_ + box_center_m_.z - box_half_m_.z; }
    /// The finest detail that contacts tell apart: about a centimeter on a car.
    [[nodiscard]] double skin_m() const { return skin_m_; }

    /// The spin that an angular impulse adds.
    [[nodiscard]] Point3 spin_from(const Point3& angular_nms) const {
        return inverse_inertia_.to_world(angular_nms);
    }

    /// The speed that a point gains along a unit vector from a unit impulse there.
    [[nodiscard]] double inverse_mass_at(const Point3& arm_m, const Point3& direction) const {
        const Point3 lever_m = cross(arm_m, direction);
        return dot(direction, product(direction, inverse_mass_)) + dot(lever_m, spin_from(lever_m));
    }

    /// What an impulse at a point would add to the body's speeds.
    [[nodiscard]] Twist response_to(const Point3& impulse_ns, const Point3& arm_m) const {
        return {product(impulse_ns, inverse_mass_), spin_from(cross(arm_m, impulse_ns))};
    }

    void add(const Twist& change, double times = 1) {
        twist_ = {twist_.velocity_mps + change.velocity_mps * times,
                  twist_.spin_radps + change.spin_radps * times};
    }

    void scale_speeds(double factor) { twist_ = {twist_.velocity_mps * factor, twist_.spin_radps * factor}; }

    /// Gives the vehicle this body's velocity and spin.
    void store_twist(BodyState<Lane>& body) const;

private:
    std::size_t dimensions_;
    Point3 position_m_;
    Axes<double> axes_;
    Twist twist_;
    Point3 gravity_mps2_;
    Point3 inverse_mass_;
    Point3 own_inverse_inertia_;
    Axes<double> inverse_inertia_;  ///< The columns of the matrix.
    double radius_m_;
    double ride_height_m_;
    double skin_m_;
    Point3 box_center_m_, box_half_m_;
    Point3 hull_center_m_;
    std::array<Point3, 3> hull_axes_m_;
    std::array<Point3, 8> corners_m_;
};

/// The radius of a ball around the center of mass that holds the hull.
[[nodiscard]] float hull_radius_m(const Rigid<Lane>& rigid);

/// Turns a body about its center of mass, by a rotation vector in world axes.
void turn(BodyState<Lane>& body, const Point3& rotation_rad);

}  // namespace camber
