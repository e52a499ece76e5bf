#pragma once

#include <cstddef>

#include "models/rules.h"
#include "parts/aero.h"
#include "parts/assists.h"
#include "parts/powertrain.h"
#include "parts/steering.h"
#include "parts/tire.h"

// What `full` and `planar` share: tires, wheels, steering and drivetrain. Each of them adds the loads.

namespace camber {

/// An axle's two wheels.
template <class T>
struct WheelState {
    Sides<T> tread_mps;
    Sides<T> rolled_rad;
    // As the last sub-step left them. They are the next one's first guess.
    Sides<T> load_n, forward_n, side_n;
    Sides<T> forward_slip_mps, side_slip_mps;
    T lock_n;         ///< From the axle's differential: on the left wheel, and against the right.
    T center_lock_n;  ///< From the center differential, between this axle and the shaft.
    // `WheelControls`, such that zero means none.
    Sides<T> drive_nm, brake_nm, extra_grip;
};

template <class T>
struct WheelTuning {
    T ahead_m;  ///< Of the center of mass.
    Sides<T> left_m;
    T radius_m;
    T mass_kg;      ///< Each wheel's inertia, as felt at the tread.
    T drive_share;  ///< Each wheel's.
    T brake_n, handbrake_n;
    Linkage<T> linkage;
    Tire<T> tire;
    Lock<T> lock;
};

template <class T>
struct TractionTuning {
    Powertrain<T> power;
    Lock<T> center_lock;
    Aero<T> aero;
    /// The most that the body can give way, in 1/kg, when all tires push in concert. Solving each tire
    /// against this, all at once, cannot overshoot, and treats left and right exactly alike.
    T tire_inverse_mass;
};

[[nodiscard]] Ratios ratios_of(const Car& car);

/// The share of peak force that a car's own curves give at a slip level: forward, and to the side.
[[nodiscard]] Vec2 shares_on_curves(const Tires& tires, float slip_level);

/// What slows a car besides its drivetrain and the air.
struct Resistance {
    float climbing_n = 0;
    float rolling_n = 0;
};

/// Whether the next gear up would soon slow the car to where it shifts down again.
[[nodiscard]] bool would_hunt(const Car& car, const TractionTuning<Lane>& tuning,
                              const PowertrainState<Lane>& state, float road_mps, float mass_kg,
                              const Resistance& resistance);

/// The rules that `full` and `planar` share. Their `State` starts with a `PowertrainState` and an
/// `AssistState`, their `Tuning` with a `TractionTuning` and an `AssistTuning`, and their axles' records with
/// a `WheelState` and a `WheelTuning`.
class TractionRules : public Rules {
public:
    using Rules::Rules;

    void tune(const Vehicle& vehicle) const override;
    void adopt(const Vehicle& vehicle) const override;
    void start(const Vehicle& vehicle, const Start& start) const override;
    [[nodiscard]] EngineReport engine(const Vehicle& vehicle) const override;
    [[nodiscard]] AssistLights assist_lights(const Vehicle& vehicle) const override;
    [[nodiscard]] Wheel wheel(const Vehicle& vehicle, std::size_t index) const override;

protected:
    [[nodiscard]] virtual WheelTuning<Lane>& wheel_tuning(const Vehicle& vehicle, std::size_t axle) const = 0;
};

}  // namespace camber
