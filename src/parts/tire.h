#pragma once

namespace camber {

template <class T>
struct Tire {
    T friction;             ///< At the peak.
    T sliding_share;        ///< Of the peak, in a full slide; 0 if the car gives its own curves.
    T slip_stiffness;       ///< Force over load, per unit of slip ratio.
    T cornering_stiffness;  ///< Force over load, per radian.
    T unloaded_grip;        ///< Friction and stiffness scale with: this - load × grip_loss_per_n.
    T grip_loss_per_n;
    T rolling_resistance;
};

/// Speeds, not ratios, so that standing still is no special case.
template <class T>
struct Slip {
    T forward_mps;  ///< Of the tread, less that of the road.
    T side_mps;     ///< Of the contact point, to the left.
    T road_mps;     ///< Along the wheel, without its sign.
};

/// The slip level is the force that a linear tire would give, over the most that the tire has.
inline constexpr float peak_slip_level = 3;
inline constexpr float sliding_slip_level = 15;

/// Grip falls off with the speed of sliding, and not with the ratio of two speeds that are both nearly
/// zero. So the slip level is measured against at least this road speed. The tire's stiffness is not.
inline constexpr float least_level_speed_mps = 2;

}  // namespace camber
