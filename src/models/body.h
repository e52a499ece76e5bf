#pragma once

#include "camber/geometry.h"
#include "math/block.h"

// The records that every model has, at the top of its block. Contacts see nothing else of a vehicle.

namespace camber {

/// What a step does not change. In body axes, from the center of mass, unless it says otherwise.
template <class T>
struct Rigid {
    T inverse_mass;              ///< 1/kg
    Vector3<T> inverse_inertia;  ///< 1/(kg·m²); zero about an axis that the body cannot turn on.
    Vector3<T> gravity_mps2;     ///< In world axes.
    Vector3<T> hull_center_m;    ///< The hull is a box.
    Vector3<T> hull_half_size_m;
    T ride_height_m;  ///< Of the center of mass, at rest on level ground.
    /// How far the vehicle can surely travel before it meets a wall, or a triangle that is not under its
    /// floor. It only saves work: zero is always safe, and no result depends on it.
    T clearance_m;
    /// While the clearance lasts, a plane between a 3D hull and the triangles under it.
    Vector3<T> floor_normal;  ///< In world axes.
    T above_floor_m;          ///< Of the center of mass.
};

template <class T>
struct BodyState {
    // Position and orientation are each a value plus a remainder: see `accumulate`.
    Vector3<T> position_m, position_remainder_m;
    Quaternion<T> orientation, orientation_remainder;
    Vector3<T> velocity_mps;        ///< In world axes.
    Vector3<T> spin_radps;          ///< In body axes.
    Vector3<T> force_n, torque_nm;  ///< From the game, for the next step, in world axes.
    T still_s;                      ///< How long it has been at rest.
    T airborne_s;
};

/// `Controls`, clamped. In reverse gear the throttle is never positive.
template <class T>
struct Pedals {
    T throttle, brake, handbrake, steer, clutch, gear, drift;
};

template <class T>
struct Common {
    Rigid<T> rigid;
    BodyState<T> body;
    Pedals<T> pedals;
};

/// A 2D vehicle keeps its ride height along the ground's normal, down to this much of the normal's z. On
/// steeper ground that would lift it far into the air.
inline constexpr float least_ride_cosine = 0.5f;

[[nodiscard]] inline Point3 position_of(const BodyState<Lane>& body) {
    const auto joined = [](float value, float remainder) { return static_cast<double>(value) + remainder; };
    return {joined(body.position_m.x, body.position_remainder_m.x),
            joined(body.position_m.y, body.position_remainder_m.y),
            joined(body.position_m.z, body.position_remainder_m.z)};
}

inline void set_position(BodyState<Lane>& body, const Point3& position_m) {
    const auto split = [](double whole, Lane& value, Lane& remainder) {
        value = static_cast<float>(whole);
        remainder = static_cast<float>(whole - static_cast<float>(value));
    };
    split(position_m.x, body.position_m.x, body.position_remainder_m.x);
    split(position_m.y, body.position_m.y, body.position_remainder_m.y);
    split(position_m.z, body.position_m.z, body.position_remainder_m.z);
}

[[nodiscard]] inline Quat orientation_of(const BodyState<Lane>& body) {
    return {body.orientation.x, body.orientation.y, body.orientation.z, body.orientation.w};
}

}  // namespace camber
