#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "camber/curve.h"
#include "camber/figure.h"
#include "camber/flat_tuning.h"
#include "camber/geometry.h"
#include "camber/raycast_tuning.h"
#include "camber/result.h"

// A car, as plain data. Members carry the names that they have in a car file, in SI units and radians.
// The field table (fields.h) gives each one's meaning and range; docs/car-reference.md is made from it.

namespace camber {

inline constexpr std::size_t max_axles = 12;
inline constexpr std::size_t max_wheels = 2 * max_axles;
inline constexpr std::size_t max_gears = 24;

enum class Drive { front, rear, all };
enum class TirePreset { economy, touring, sport, slick, off_road };
enum class WheelShape { round, ray };
enum class DifferentialKind { open, limited_slip, locked };

struct Body {
    Figure length_m{};
    Figure width_m{};
    Figure height_m{};
    Figure ground_clearance_m{};
    std::optional<Vec3> inertia_kgm2{};
    Figure drag_area_m2{};
    float downforce_area_m2 = 0;
    Figure downforce_front_fraction{};
    Vec3 origin_m{};
    float friction = 0.3f;
    float restitution = 0.15f;
    bool operator==(const Body&) const = default;
};

struct Wheels {
    Figure radius_m{};
    Figure inertia_kgm2{};
    Figure mass_kg{};
    std::optional<WheelShape> shape{};
    bool operator==(const Wheels&) const = default;
};

struct Suspension {
    Figure stiffness_n_per_m{};
    Figure damping_ns_per_m{};
    Figure frequency_hz{};
    Figure damping_ratio{};
    Figure travel_m{};
    Figure bump_stop_m{};
    Figure anti_roll_n_per_m{};
    Figure max_damper_force_n{};
    bool operator==(const Suspension&) const = default;
};

struct Tires {
    std::optional<TirePreset> preset{};
    std::string size{};
    Figure friction{};
    Figure sliding_friction{};
    Figure load_sensitivity{};
    Figure cornering_stiffness_per_rad{};
    Figure slip_stiffness{};
    Figure rolling_resistance{};
    Curve forward_curve{};
    Curve side_curve_rad{};
    bool operator==(const Tires&) const = default;
};

struct Differential {
    std::optional<DifferentialKind> kind{};
    Figure preload_nm{};
    Figure drive_lock{};
    Figure coast_lock{};
    bool operator==(const Differential&) const = default;
};

/// The value of `Steering::ackermann` that aims every wheel at one center of the turn.
inline constexpr float exact_ackermann = -1;

struct Steering {
    float max_angle_rad = 0.6f;
    float ackermann = exact_ackermann;
    bool operator==(const Steering&) const = default;
};

struct Brakes {
    Figure torque_nm{};
    Figure front_fraction{};
    Figure handbrake_torque_nm{};
    bool operator==(const Brakes&) const = default;
};

/// Drives the wheels directly. A car with no motor setting has an engine and a gearbox instead.
struct Motor {
    Figure torque_nm{};
    Figure power_w{};
    bool operator==(const Motor&) const = default;
};

struct Engine {
    Figure power_w{};
    Figure power_rpm{};
    Figure torque_nm{};
    Figure torque_rpm{};
    Figure redline_rpm{};
    Figure idle_rpm{};
    Figure inertia_kgm2{};
    Figure braking_torque_nm{};
    Curve torque_curve_nm{};
    bool operator==(const Engine&) const = default;
};

struct Gearbox {
    std::vector<float> ratios{};
    Figure reverse{};
    Figure final_drive{};
    Figure efficiency{};
    Figure shift_time_s{};
    Figure shift_up_rpm{};
    Figure launch_rpm{};
    Figure clutch_torque_nm{};
    bool operator==(const Gearbox&) const = default;
};

/// Each is a strength, from 0 (off) to 1. docs/assists.md says what they do, and on which models.
struct Assists {
    Figure abs{};
    Figure traction_control{};
    Figure stability_control{};
    Figure counter_steer{};
    Figure drift{};  ///< Acts only while `Controls::drift` asks for it.
    Figure drift_angle_rad{};
    Figure air_control{};
    Figure sticking{};
    Figure self_righting{};
    bool operator==(const Assists&) const = default;
};

/// A pair of wheels. Whatever it leaves empty comes from the car.
struct Axle {
    Figure position_m{};
    Figure track_m{};
    Figure steer_share{};
    Figure drive_share{};
    Figure brake_share{};
    Figure handbrake_share{};
    Wheels wheels{};
    Suspension suspension{};
    Tires tires{};
    Differential differential{};
    bool operator==(const Axle&) const = default;
};

struct Car {
    std::string name{};
    float mass_kg = 1300;
    Figure wheelbase_m{};
    Figure track_m{};
    Figure front_weight_fraction{};
    Figure center_of_mass_height_m{};
    Drive drive = Drive::front;
    Body body{};
    Wheels wheels{};
    Suspension suspension{};
    Tires tires{};
    Steering steering{};
    Brakes brakes{};
    Motor motor{};
    Engine engine{};
    Gearbox gearbox{};
    Differential differential{};
    Differential center_differential{};
    Assists assists{};
    RaycastTuning raycast{};
    std::vector<Axle> axles{};  ///< From front to rear. None means two ordinary ones.
    KinematicTuning kinematic{};
    BicycleTuning bicycle{};
    ArcadeTuning arcade{};
    ShipTuning ship{};
    ClassicTuning classic{};
    bool operator==(const Car&) const = default;
};

/// Checks a car, and returns it with all that was left empty worked out.
///
/// The result lists its axles, and each holds its own wheels, suspension, tires and differential in
/// full; each kind of share sums to 1 over them, steering aside. A car with an engine has its torque
/// curve and a whole gearbox. Of two ways to say one thing only the plainer is kept: a stiffness, not a
/// frequency. Completing a complete car changes nothing.
Result<Car> complete(const Car& car);

[[nodiscard]] bool has_motor(const Car& car);

/// The weight on each wheel of an axle of a complete car, at rest in standard gravity.
[[nodiscard]] float static_wheel_load_n(const Car& car, std::size_t axle);

/// The radius at which a complete car's drive torque reaches the road.
[[nodiscard]] float drive_radius_m(const Car& car);

/// The density that turns drag and downforce areas into forces: ½ ρ A v².
inline constexpr float air_density_kg_per_m3 = 1.225f;

}  // namespace camber
