#pragma once

#include <array>
#include <cstddef>

#include "camber/car.h"
#include "camber/result.h"

// What a car can do on a level road of friction 1. Forces are divided by the car's mass, so that they read
// as accelerations.

namespace camber {

/// The axles at one end of a car, taken as one.
struct EndGrip {
    float weight_share = 0.5f;
    float downforce_per_m = 0;  ///< Times the square of speed.
    float roll_transfer = 0;    ///< The load that moves to the outer wheel, over the sideways force.
    float friction = 1;
    float load_sensitivity = 0;
    float cornering_stiffness_per_rad = 20;
    float steer_share = 0;
    /// The shares of the drive and the brakes that the end would have, were all of its axles worked as
    /// hard for their load as the hardest.
    float drive_share = 0.5f;
    float brake_share = 0.5f;
};

/// An engine and its gears. A motor is an engine with one gear, no inertia and a limit on its power.
struct Propulsion {
    static constexpr std::size_t torque_points = 49;

    /// At full throttle and after losses, at even steps from rest to `max_radps`.
    std::array<float, torque_points> torque_nm_per_kg{};
    float max_radps = 1;
    float launch_radps = 0;  ///< The clutch slips to keep the engine at least this fast.
    float power_w_per_kg = 0;
    float braking_nm_per_kg = 0;  ///< Off the throttle, at `max_radps`.
    float inertia_m2 = 0;
    int gear_count = 1;
    std::array<float, max_gears> gearings_rad_per_m{};  ///< From first gear up.

    /// The engine's speed over the road's in a gear from 1, or in the nearest that there is.
    [[nodiscard]] float gearing_rad_per_m(int gear) const;
};

/// Plain figures, so a game may edit them: less friction for a wet road, say.
struct Capability {
    EndGrip front{.steer_share = 1};
    EndGrip rear{};
    Propulsion propulsion{};
    Vec2 size_m{4.5f, 1.8f};  ///< As `footprint_size_m` gives it.
    float wheelbase_m = 2.6f;
    float max_steer_rad = 0.6f;
    float yaw_inertia_m2 = 1.7f;
    float wheel_inertia = 0;   ///< The share of the car's mass that spinning its wheels adds.
    float pitch_transfer = 0;  ///< The load that moves to the rear, over the forward force.
    /// Tandem axles and locked differentials resist turning. Times curvature, this is the sideways force
    /// that overcoming them costs the front tires.
    float scrub_m2ps2 = 0;
    float rollover_mps2 = 15;
    float full_brake_mps2 = 10;
    float drag_per_m = 0;  ///< Times the square of speed.
    float rolling_resistance_mps2 = 0;
};

Result<Capability> capability_of(const Car& car);

/// The length and width of the rectangle that is centered on a complete car's center of mass and covers its
/// hull.
[[nodiscard]] Vec2 footprint_size_m(const Car& car);

// ---- The engine

/// The force at the road in a gear from 1, at full throttle and a steady speed, grip aside.
[[nodiscard]] float thrust_mps2(const Capability& car, float speed_mps, int gear);
/// How many times heavier the car is to speed up in a gear, for all that spins.
[[nodiscard]] float inertia_factor(const Capability& car, int gear);
/// Drag and rolling resistance.
[[nodiscard]] float resistance_mps2(const Capability& car, float speed_mps);
/// At full throttle in the best gear, less resistance, and grip aside.
[[nodiscard]] float engine_acceleration_mps2(const Capability& car, float speed_mps);
/// At most `max_speed_mps`.
[[nodiscard]] float top_speed_mps(const Capability& car);

// ---- The tires

/// What is asked of the tires.
struct Demand {
    float speed_mps = 0;
    float forward_mps2 = 0;  ///< Negative brakes.
    float sideways_mps2 = 0;
};

/// One end's tires under a demand.
struct EndState {
    float side_grip_mps2 = 0;  ///< The side force that its drive or braking leaves room for.
    float stiffness_mps2_per_rad = 0;
    bool slips = false;  ///< Whether its inner wheel spins or locks.
};

[[nodiscard]] EndState front_under(const Capability& car, const Demand& demand, float grip_share = 1);
[[nodiscard]] EndState rear_under(const Capability& car, const Demand& demand, float grip_share = 1);

/// The most force that the tires give, using a share of their grip, before the first wheel spins or locks,
/// an end slides, or the car tips. Braking is also limited by the brakes.
[[nodiscard]] float cornering_mps2(const Capability& car, float speed_mps, float grip_share = 1);
[[nodiscard]] float traction_mps2(const Capability& car, float speed_mps, float sideways_mps2 = 0,
                                  float grip_share = 1);
[[nodiscard]] float braking_mps2(const Capability& car, float speed_mps, float sideways_mps2 = 0,
                                 float grip_share = 1);

/// In a straight line, with engine and traction both counted.
[[nodiscard]] float acceleration_mps2(const Capability& car, float speed_mps);

}  // namespace camber
