#include "world/contacts/contact_body.h"

#include <algorithm>
#include <cmath>

#include "camber/vehicle.h"

namespace camber {
namespace {

Vec3 limited(const Point3& v, double most) {
    return as<float>(
        Point3{std::clamp(v.x, -most, most), std::clamp(v.y, -most, most), std::clamp(v.z, -most, most)});
}

}  // namespace

ContactBody::ContactBody(const Common<Lane>& vehicle, bool flat)
    : dimensions_(flat ? 2 : 3),
      position_m_(position_of(vehicle.body)),
      axes_(axes_of(as<double>(vehicle.body.orientation))),
      own_inverse_inertia_(as<double>(vehicle.rigid.inverse_inertia)),
      radius_m_(hull_radius_m(vehicle.rigid)),
      ride_height_m_(vehicle.rigid.ride_height_m),
      skin_m_(0.01 * min(vehicle.rigid.hull_half_size_m.x, vehicle.rigid.hull_half_size_m.y)),
      box_center_m_(as<double>(vehicle.rigid.hull_center_m)),
      box_half_m_(as<double>(vehicle.rigid.hull_half_size_m)) {
    const Point3 freedom{1, 1, flat ? 0.0 : 1.0};
    twist_ = {product(as<double>(vehicle.body.velocity_mps), freedom),
              axes_.to_world(as<double>(vehicle.body.spin_radps))};
    gravity_mps2_ = product(as<double>(vehicle.rigid.gravity_mps2), freedom);
    inverse_mass_ = freedom * double{vehicle.rigid.inverse_mass};
    const auto column = [&](const Point3& direction) {
        return axes_.to_world(product(axes_.to_local(direction), own_inverse_inertia_));
    };
    inverse_inertia_ = {column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1})};

    const Point3 half_m = product(box_half_m_, freedom);
    hull_center_m_ = axes_.to_world(product(box_center_m_, freedom));
    hull_axes_m_ = {axes_.forward * half_m.x, axes_.left * half_m.y, axes_.up * half_m.z};
    corners_m_[0] = hull_center_m_;
    for (std::size_t axis = 0, count = 1; axis < dimensions_; ++axis, count *= 2) {
        for (std::size_t i = 0; i < count; ++i) {
            corners_m_[count + i] = corners_m_[i] + hull_axes_m_[axis];
            corners_m_[i] = corners_m_[i] - hull_axes_m_[axis];
        }
    }
}

double ContactBody::kinetic_energy_j(const Twist& twist) const {
    const auto part = [](double speed, double inverse) { return inverse > 0 ? square(speed) / inverse : 0; };
    const Point3 spin_radps = axes_.to_local(twist.spin_radps);
    return (dot(twist.velocity_mps, twist.velocity_mps) / inverse_mass() +
            part(spin_radps.x, own_inverse_inertia_.x) + part(spin_radps.y, own_inverse_inertia_.y) +
            part(spin_radps.z, own_inverse_inertia_.z)) /
           2;
}

double ContactBody::extent_m(const Point3& direction) const {
    double extent_m = 0;
    for (const Point3& axis_m : hull_axes_m()) extent_m += std::abs(dot(axis_m, direction));
    return extent_m;
}

void ContactBody::store_twist(BodyState<Lane>& body) const {
    Vec3 velocity_mps = limited(twist_.velocity_mps, max_speed_mps);
    if (dimensions_ == 2) velocity_mps.z = body.velocity_mps.z;
    store(body.velocity_mps, velocity_mps);
    store(body.spin_radps, limited(axes_.to_local(twist_.spin_radps), max_turn_rate_radps));
}

float hull_radius_m(const Rigid<Lane>& rigid) {
    return length(abs(rigid.hull_center_m) + rigid.hull_half_size_m);
}

void turn(BodyState<Lane>& body, const Point3& rotation_rad) {
    const Vec3 rotation = as<float>(rotation_rad);
    const float angle_rad = length(rotation);
    if (angle_rad == 0) return;
    const Vec2 half = direction_of(angle_rad / 2);
    const Vec3 axis = rotation * (half.y / angle_rad);
    store(body.orientation, Quat{axis.x, axis.y, axis.z, half.x} * orientation_of(body));
    store(body.orientation_remainder, Quat{});
}

}  // namespace camber
