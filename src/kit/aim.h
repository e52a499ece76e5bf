#pragma once

#include "camber/driver_memory.h"
#include "camber/traffic.h"
#include "kit/plan.h"

// What a driver wants of its car at one moment, and the controls that bring it about.

namespace camber {

/// A car and its driver's knowledge of it, for one step.
struct Moment {
    Moment(const SkillData& car_skill, const Telemetry& telemetry, float step_s);

    const SkillData& skill;
    const Handling& car;
    const Telemetry& now;
    float dt_s;
    Footprint self;
    Vec2 heading;
    float speed_mps;       ///< At least a crawl.
    float cornering_mps2;  ///< The most to ask for at that speed.
    float braking_mps2;    ///< What it can count on, even in a bend, to keep its distance.
};

struct Aim {
    float here_mps2 = 0;  ///< Sideways.
    float soon_mps2 = 0;  ///< The same, by when the car will have answered.
    float forward_mps2 = 0;
    float speed_mps = 0;   ///< That it is heading for.
    float astray_rad = 0;  ///< Of the car's heading, from the way that it should go.

    /// Lowers the speed and the forward acceleration to those of another aim.
    void slow_to(const Aim& other);
};

[[nodiscard]] Aim mix(const Aim& from, const Aim& to, float share);

/// To keep to a path and its speeds, `left_m` to its left.
[[nodiscard]] Aim aim_along(const Moment& moment, const SpeedProfile& profile, const PathPlace& place,
                            float left_m);

/// To go no faster than `speed_mps`. It sets only the speed and the forward acceleration, as does the next.
[[nodiscard]] Aim aim_at_speed(const Moment& moment, float speed_mps);

/// To stay able to stop behind something that is `gap_m` ahead, should that brake now.
[[nodiscard]] Aim aim_behind(const Moment& moment, float gap_m, float its_speed_mps);

/// The seconds that a driver stays behind the car ahead.
inline constexpr float headway_s = 0.6f;

[[nodiscard]] Controls controls_for(const Moment& moment, const Aim& aim, DriverMemory::Feel& feel);

}  // namespace camber
