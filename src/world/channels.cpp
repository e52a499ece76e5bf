#include <array>

#include "camber/telemetry.h"

namespace camber {
namespace {

/// Reads the member at the end of a chain of them.
template <class Source, auto... path>
double member(const Source& source) {
    return static_cast<double>((source.*....*path)) + 0.0;  // Never -0, whose sign means nothing.
}

template <auto... path>
constexpr auto of_vehicle = member<Telemetry, path...>;
template <auto... path>
constexpr auto of_wheel = member<Wheel, path...>;

using T = Telemetry;

constexpr auto vehicle_table = std::to_array<Channel<Telemetry>>({
    {"x_m", "The center of mass.", of_vehicle<&T::position_m, &Point3::x>, true},
    {"y_m", "The center of mass.", of_vehicle<&T::position_m, &Point3::y>, true},
    {"z_m", "The center of mass.", of_vehicle<&T::position_m, &Point3::z>, true},
    {"roll_rad", "Positive lifts the left side.", of_vehicle<&T::angles, &Angles::roll_rad>},
    {"pitch_rad", "Positive is nose down.", of_vehicle<&T::angles, &Angles::pitch_rad>},
    {"yaw_rad", "Counter-clockwise from +x, from -π to π.", of_vehicle<&T::angles, &Angles::yaw_rad>},
    {"vx_mps", "Velocity in world axes.", of_vehicle<&T::velocity_mps, &Vec3::x>},
    {"vy_mps", "Velocity in world axes.", of_vehicle<&T::velocity_mps, &Vec3::y>},
    {"vz_mps", "Velocity in world axes.", of_vehicle<&T::velocity_mps, &Vec3::z>},
    {"forward_speed_mps", "Along the body.", of_vehicle<&T::forward_speed_mps>},
    {"lateral_speed_mps", "Across the body, to the left.", of_vehicle<&T::lateral_speed_mps>},
    {"yaw_rate_radps", "About the world's z axis.", of_vehicle<&T::yaw_rate_radps>},
    {"gear", "-1 is reverse and 0 neutral.", of_vehicle<&T::gear>},
    {"engine_rpm", "Of the engine, or of the motor.", of_vehicle<&T::engine_rpm>},
    {"engine_load", "The share of full torque being given.", of_vehicle<&T::engine_load>},
    {"air_time_s", "Since a wheel last touched the ground.", of_vehicle<&T::air_time_s>},
    {"throttle", "As last set.", of_vehicle<&T::controls, &Controls::throttle>},
    {"brake", "As last set.", of_vehicle<&T::controls, &Controls::brake>},
    {"handbrake", "As last set.", of_vehicle<&T::controls, &Controls::handbrake>},
    {"steer", "As last set.", of_vehicle<&T::controls, &Controls::steer>},
    {"drift", "As last set.", of_vehicle<&T::controls, &Controls::drift>},
    {"asleep", "1 while it is left out of steps.", of_vehicle<&T::asleep>},
    {"abs_active", "1 while it eases a brake.", of_vehicle<&T::assists, &AssistLights::abs>},
    {"traction_control_active", "1 while it holds back wheelspin.",
     of_vehicle<&T::assists, &AssistLights::traction_control>},
    {"stability_control_active", "1 while it works against a slide.",
     of_vehicle<&T::assists, &AssistLights::stability_control>},
    {"counter_steer_active", "1 while it steers.", of_vehicle<&T::assists, &AssistLights::counter_steer>},
    {"drift_active", "1 while it holds a slide, or ends one.", of_vehicle<&T::assists, &AssistLights::drift>},
    {"air_control_active", "1 while it turns the car.", of_vehicle<&T::assists, &AssistLights::air_control>},
    {"sticking_active", "1 while it pulls on the car.", of_vehicle<&T::assists, &AssistLights::sticking>},
    {"self_righting_active", "1 while it turns the car over.",
     of_vehicle<&T::assists, &AssistLights::self_righting>},
});

constexpr auto wheel_table = std::to_array<Channel<Wheel>>({
    {"spin_radps", "Positive rolls forward.", of_wheel<&Wheel::spin_radps>},
    {"load_n", "Along the ground's normal.", of_wheel<&Wheel::load_n>},
    {"steer_rad", "Positive points left.", of_wheel<&Wheel::steer_rad>},
    {"compression_m", "Of the suspension, from full droop.", of_wheel<&Wheel::compression_m>},
    {"forward_force_n", "From the ground, along the wheel.", of_wheel<&Wheel::forward_force_n>},
    {"side_force_n", "From the ground, to the wheel's left.", of_wheel<&Wheel::side_force_n>},
    {"slip_ratio", "Positive when it drives; -1 is locked.", of_wheel<&Wheel::slip_ratio>},
    {"slip_angle_rad", "Positive when the tire slides to its left.", of_wheel<&Wheel::slip_angle_rad>},
    {"skid", "0 grips, 1 slides outright.", of_wheel<&Wheel::skid>},
});

}  // namespace

std::span<const Channel<Telemetry>> vehicle_channels() { return vehicle_table; }
std::span<const Channel<Wheel>> wheel_channels() { return wheel_table; }

}  // namespace camber
