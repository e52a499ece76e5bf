#pragma once

#include <limits>

#include "camber/curve.h"
#include "kit/handling.h"

namespace camber {

inline constexpr float unbounded = std::numeric_limits<float>::max();

/// A game's rules may let a car corner at any force, but nobody could race it past this one,
inline constexpr float hardest_cornering_mps2 = 2.5f * standard_gravity_mps2;
/// nor at a greater angle of drift.
inline constexpr float widest_drift_rad = 0.2f;
/// Where the steering itself limits cornering, a plan leaves the rest of it for corrections.
inline constexpr float usable_steering = 0.8f;

/// What speeds up and slows down a car that has no drivetrain.
struct Pace {
    Curve drive_mps2{};  ///< Over speed, at full throttle.
    float max_speed_mps = 0;
    float drag_per_s = 0;
    float coast_mps2 = 0;       ///< Off the throttle.
    float brake_mps2 = 0;       ///< At full pedal.
    float most_force_mps2 = 0;  ///< That the car takes, forward or backward, with no slide or somersault.

    /// For a model whose drive is the same at any speed.
    [[nodiscard]] static Pace steady(float drive_mps2, float max_speed_mps, float drag_per_s,
                                     float coast_mps2, float brake_mps2);
};

/// The handling of a model whose pedals cost it no grip.
class PacedHandling : public Handling {
public:
    /// The pace gives the build its top speed.
    PacedHandling(const Build& figures, Pace pace);

    [[nodiscard]] Vec2 room_mps2(float speed_mps, float sideways_mps2, float grip_share) const override;
    [[nodiscard]] float resistance_mps2(float speed_mps) const override {
        return pace_.drag_per_s * speed_mps;
    }
    [[nodiscard]] float engine_acceleration_mps2(float speed_mps) const override;
    [[nodiscard]] Controls pedals_for(const Telemetry& now, float forward_mps2, float dt_s) const override;

private:
    Pace pace_;
};

}  // namespace camber
