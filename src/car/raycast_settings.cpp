#include "car/raycast_settings.h"

#include <array>

namespace camber {

// A table reads best with a row to a setting.
// clang-format off

void describe(RaycastTuning& tuning, const VisitTable& visit) {
    namespace range = raycast_range;
    constexpr Range fraction{0, 1};
    visit("raycast", std::to_array<Setting>({
        {"strength_n_per_m", &tuning.strength_n_per_m, range::strength,
         "Of a wheel's spring, on average: the axles keep their proportions. Derived from the suspension."},
        {"damping_ns_per_m", &tuning.damping_ns_per_m, range::damping, "Likewise. Derived so that the suspension's damping ratio is kept."},
        {"reach_m", &tuning.reach_m, {0, 10, {"m"}},
         "How far past the spring's rest the ray finds the ground. Derived as a tenth of the wheel's radius."},
        {"pull", &tuning.pull, fraction, "The share of its force that the suspension has when it pulls the car down. 0 if not given."},
        {"front_grip_curve", CurveMember{&tuning.front_grip_curve, fraction}, fraction,
         "The fraction of a front tire's sideways speed that 1/60 s removes, over its sideways speed / total speed. 1 if not given."},
        {"rear_grip_curve", CurveMember{&tuning.rear_grip_curve, fraction}, fraction, "The same behind the center of mass."},
        {"handbrake_grip", &tuning.handbrake_grip, fraction, "The share of the rear grip that the handbrake leaves. 0.4 if not given."},
        {"tire_limits", &tuning.tire_limits, {},
         "Whether grip and brakes are held to what the car's tires could do. True unless a grip curve is given."},
        {"tire_friction", &tuning.tire_friction, range::friction,
         "With tire limits, the most force over weight. Derived from the tires, and low enough that the car does not tip."},
        {"engine_force_n", &tuning.engine_force_n, range::force, "At full throttle, where the drive curve is 1. Derived from the drivetrain and the tires."},
        {"drive_curve", CurveMember{&tuning.drive_curve, fraction}, fraction,
         "The share of the engine force over speed / top speed. Derived from how the car speeds up."},
        {"top_speed_mps", &tuning.top_speed_mps, range::speed, "Where the drive ends. Derived from power, gears and drag."},
        {"reverse_speed_mps", &tuning.reverse_speed_mps, range::speed, "The same backward. Derived from reverse gear, or as a quarter of a motor's top speed."},
        {"brake_force_n", &tuning.brake_force_n, range::force, "At full pedal, all wheels together. Derived from the brakes."},
        {"handbrake_force_n", &tuning.handbrake_force_n, range::force, "All rear wheels together. Derived from the handbrake and the tires."},
        {"rolling_friction_n", &tuning.rolling_friction_n, range::force,
         "Slows the car off the throttle. Derived from rolling resistance and drag."},
    }));
}

// clang-format on

}  // namespace camber
