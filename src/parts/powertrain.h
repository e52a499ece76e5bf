#pragma once

#include <span>

#include "camber/geometry.h"
#include "math/segment.h"

// Wheels are measured at the tread: spin as a speed, torque as a force, inertia as a mass. So is the
// shaft that drives them, whose speed is the mean of theirs, weighted by their shares of the drive.

namespace camber {

inline constexpr float radps_per_rpm = 2 * pi / 60;

/// A differential's limit on the difference of force between its sides. Open is all zeros.
template <class T>
struct Lock {
    T preload_n;
    T drive_share, coast_share;  ///< Of the force that goes through it.
};

/// A car has a motor or an engine, and the other's figures are zero.
template <class T>
struct Powertrain {
    T motor_n, motor_w;

    T torque_scale;  ///< On the car's torque curve.
    T peak_nm;
    T inertia_kgm2;
    T idle_radps, redline_radps;
    T braking_nm_per_radps;
    T clutch_nm;
    T launch_nm_per_radps;  ///< How the clutch bites as the engine rises from idle, in the lowest gear.
    T gearing_rad_per_m;    ///< Engine speed over shaft speed, at a gear ratio of 1.
    T top_gear;
    T hard_shift_radps;  ///< Where it shifts up at full throttle.
};

template <class T>
struct PowertrainState {
    T engine_radps;
    T load;       ///< The share of full torque that is being given.
    T clutch_nm;  ///< Carried in the last sub-step.
    T gear;
    T ratio;        ///< Negative in reverse, zero in neutral.
    T lower_ratio;  ///< Of the next gear down.
    T shifting_s;   ///< Time left.
    T demand;       ///< The throttle, slow to fall, so that lifting for a bend does not shift up.
    Segment<T> torque_curve;
};

struct Ratios {
    std::span<const float> forward;
    float reverse = 0;
};

/// The lowest forward gear that turns the engine slower than a ceiling, or else the top gear.
[[nodiscard]] int lowest_gear_under(const Ratios& ratios, float direct_radps, float ceiling_radps);

/// Selects a gear, or the nearest that there is.
void select_gear(PowertrainState<Lane>& state, const Ratios& ratios, int gear);

}  // namespace camber
