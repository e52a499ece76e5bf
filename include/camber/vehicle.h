#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "camber/geometry.h"
#include "camber/model.h"

// What a game tells a vehicle. telemetry.h has what a vehicle tells the game.

namespace camber {

/// A handle that goes stale when its object is removed. The default one names nothing.
template <class Kind>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    bool operator==(const Id&) const = default;
};

using VehicleId = Id<struct VehicleKind>;

inline constexpr double max_coordinate_m = 1e7;
inline constexpr float max_speed_mps = 1000;
inline constexpr float max_turn_rate_radps = 100;

/// Two vehicles collide if each is in a layer that the other hits.
struct CollisionFilter {
    std::uint32_t layers = 1;  ///< A bit for each that it is in.
    std::uint32_t hits = 0xffffffff;
    bool operator==(const CollisionFilter&) const = default;
};

/// Passes through every other vehicle.
inline constexpr CollisionFilter ghost{.layers = 0};

struct Spawn {
    Model model = Model::full;
    Point2 position_m{};          ///< Of the center of mass.
    std::optional<double> z_m{};  ///< Empty settles the vehicle on the ground, as a 2D model always is.
    float heading_rad = 0;
    float speed_mps = 0;    ///< Along the heading. Wheels, gear and engine start to match.
    std::uint64_t tag = 0;  ///< Yours; telemetry and events return it.
    CollisionFilter filter{};
};

/// Where a teleport puts a vehicle, upright.
struct Placement {
    Point2 position_m{};
    std::optional<double> z_m{};  ///< Empty settles the vehicle on the ground.
    float heading_rad = 0;
    std::optional<float> speed_mps{};  ///< Empty keeps the forward speed.
};

inline constexpr int reverse_gear = -1;
inline constexpr int neutral_gear = 0;
inline constexpr int automatic_gear = 127;

/// Values hold until they are set again. Pedals and steering beyond their range are clamped.
struct Controls {
    float throttle = 0;         ///< -1 to 1. Negative slows a car that rolls forward, then reverses it.
    float brake = 0;            ///< 0 to 1.
    float handbrake = 0;        ///< 0 to 1.
    float steer = 0;            ///< -1 to 1; positive turns left.
    float clutch = 0;           ///< 0 to 1; 1 is the pedal down. Left alone, the clutch works itself.
    int gear = automatic_gear;  ///< Or reverse, neutral, or a gear from 1; past the top means the top.
    float drift = 0;            ///< 0 to 1: the share of the car's drift angle to hold, to the side steered.
    bool operator==(const Controls&) const = default;
};

/// Acts on one wheel of a `full` or `planar` car, on top of `Controls`, until it is set again.
struct WheelControls {
    int wheel = 0;  ///< 0 front left, 1 front right, 2 the next axle's left, and so on.
    float drive_torque_nm = 0;
    float brake_torque_nm = 0;
    float grip = 1;  ///< Multiplies the tire's friction.
};

struct WheelSpin {
    int wheel = 0;
    float spin_radps = 0;
};

/// Live factors for boosts, damage and oil, each from 0 to 100 (`top_speed` from 0.01).
struct Multipliers {
    float power = 1;       ///< On the drive force.
    float top_speed = 1;   ///< Stretches the drive force and the drag over speed.
    float front_grip = 1;  ///< On axles ahead of the center of mass.
    float rear_grip = 1;   ///< On the others.
    bool operator==(const Multipliers&) const = default;
};

/// The axes that a push and its point are given in.
enum class Frame { world, body };

/// Acts throughout the next step. Forces add up.
struct Force {
    Vec3 force_n{};
    Vec3 at_m{};  ///< From the center of mass.
    Vec3 torque_nm{};
    Frame frame = Frame::world;
};

/// Changes the velocity at once.
struct Impulse {
    Vec3 impulse_ns{};
    Vec3 at_m{};  ///< From the center of mass.
    Vec3 angular_nms{};
    Frame frame = Frame::world;
};

/// Cargo or a passenger. It moves mass, center of mass and inertia, and leaves the springs as they are.
struct Load {
    float mass_kg = 0;
    Vec3 position_m{};  ///< In body axes, from the unladen center of mass.
};

/// The rigid body, in world axes.
struct Motion {
    Point3 position_m{};  ///< Of the center of mass.
    Quat orientation = no_rotation;
    Vec3 velocity_mps{};
    Vec3 angular_velocity_radps{};
};

/// All of one vehicle that a step changes, and its controls, bit for bit. It fits any vehicle of the same
/// model and axle count. Copy it freely; to edit a vehicle, use `World::set_motion` and its like.
struct VehicleState {
    Model model = Model::full;
    std::uint32_t size = 0;
    std::array<float, 512> values{};
};

}  // namespace camber
