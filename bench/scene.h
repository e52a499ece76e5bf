#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "land.h"

// The car and the inputs that every library gets.

namespace camber::bench {

/// Rear drive, friction 1, and the inertia of a uniform box around the center of mass.
namespace reference_car {
inline constexpr float mass_kg = 1200;
inline constexpr float wheelbase_m = 2.6f;
inline constexpr float track_m = 1.5f;
inline constexpr float center_of_mass_height_m = 0.5f;
inline constexpr float length_m = 4.2f;
inline constexpr float width_m = 1.8f;
inline constexpr float box_height_m = 0.5f;
inline constexpr float wheel_radius_m = 0.3f;
inline constexpr float wheel_inertia_kgm2 = 1;
inline constexpr float stiffness_n_per_m = 30'000;
inline constexpr float damping_ns_per_m = 3000;
inline constexpr float travel_m = 0.3f;
inline constexpr float wheel_brake_torque_nm = 1500;
inline constexpr float engine_torque_nm = 250;
inline constexpr float drive_force_n = 4000;  ///< At full throttle, for peers that have no engine.
inline constexpr float wheel_load_n = mass_kg * gravity_mps2 / 4;

// For peers that hang a wheel from a point on the body.
inline constexpr float spring_length_m = 0.35f;
inline constexpr float mount_up_m =
    wheel_radius_m + spring_length_m - wheel_load_n / stiffness_n_per_m - center_of_mass_height_m;

struct WheelPlace {
    float forward_m;
    float left_m;
    [[nodiscard]] constexpr bool is_front() const { return forward_m > 0; }
};

inline constexpr std::array<WheelPlace, 4> wheels{{{wheelbase_m / 2, track_m / 2},
                                                   {wheelbase_m / 2, -track_m / 2},
                                                   {-wheelbase_m / 2, track_m / 2},
                                                   {-wheelbase_m / 2, -track_m / 2}}};
}  // namespace reference_car

inline constexpr float step_s = 1.0f / 60;

struct Input {
    float throttle;
    float steer_rad;  ///< Positive turns left.
    float brake = 0;
};

/// Throttle and steering that change on every step, out of phase from car to car.
class Inputs {
public:
    explicit Inputs(GroundKind kind) : rough_(kind == GroundKind::arena) {
        for (std::size_t i = 0; i < period; ++i) {
            wave_[i] = std::sin(2 * std::numbers::pi_v<float> * static_cast<float>(i) / period);
        }
    }

    [[nodiscard]] Input at(std::size_t step, std::size_t car) const {
        const float pedal = wave_[(step + 37 * car) % period];
        const float wheel = wave_[(2 * step + 91 * car) % period];
        return rough_ ? Input{0.6f + 0.3f * pedal, 0.4f * wheel} : Input{0.3f + 0.2f * pedal, 0.05f * wheel};
    }

private:
    static constexpr std::size_t period = 256;
    std::array<float, period> wave_{};
    bool rough_;
};

}  // namespace camber::bench
