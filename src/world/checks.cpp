#include "world/checks.h"

#include <cmath>
#include <string>

#include "base/message.h"

namespace camber {
namespace {

constexpr double max_push = 1e12;
constexpr double max_arm_m = 1000;
constexpr double max_heading_rad = 1e6;

Status first_failure(std::initializer_list<Status> statuses) {
    for (const Status& status : statuses) {
        if (!status) return status;
    }
    return {};
}

Status check_components(const char* name, std::initializer_list<double> components, double limit) {
    char axis = 'x';
    for (const double component : components) {
        if (std::isnan(component) || std::abs(component) > limit) {
            return out_of_range({std::string(name) + '.' + axis, component, -limit, limit});
        }
        ++axis;
    }
    return {};
}

}  // namespace

Status check_place(const char* name, Point2 position_m) {
    return check_components(name, {position_m.x, position_m.y}, max_coordinate_m);
}

Status check_vector(const char* name, Vec3 vector, double limit) {
    return check_components(name, {vector.x, vector.y, vector.z}, limit);
}

Status check_gravity(Vec3 gravity_mps2) { return check_vector("gravity_mps2", gravity_mps2, 1e4); }

Status check(Model model) {
    return check_ranges({{"model", static_cast<double>(static_cast<int>(model)), 0, model_count - 1}});
}

Status check(const Spawn& spawn) {
    return first_failure({check(spawn.model),
                          check(Placement{spawn.position_m, spawn.z_m, spawn.heading_rad, spawn.speed_mps})});
}

Status check(const Placement& placement) {
    return first_failure(
        {check_place("position_m", placement.position_m),
         check_ranges({{"z_m", placement.z_m.value_or(0), -max_coordinate_m, max_coordinate_m},
                       {"heading_rad", placement.heading_rad, -max_heading_rad, max_heading_rad},
                       {"speed_mps", placement.speed_mps.value_or(0), -max_speed_mps, max_speed_mps}})});
}

Status check(const Motion& motion) {
    const auto [x, y, z, w] = motion.orientation;
    const Point3 at_m = motion.position_m;
    return first_failure(
        {check_components("position_m", {at_m.x, at_m.y, at_m.z}, max_coordinate_m),
         check_ranges({{"the length of orientation", std::sqrt(x * x + y * y + z * z + w * w), 0.9, 1.1}}),
         check_vector("velocity_mps", motion.velocity_mps, max_speed_mps),
         check_vector("angular_velocity_radps", motion.angular_velocity_radps, max_turn_rate_radps)});
}

Status check(const Controls& controls) {
    for (const auto& [name, value] : {std::pair{"throttle", controls.throttle},
                                      {"brake", controls.brake},
                                      {"handbrake", controls.handbrake},
                                      {"steer", controls.steer},
                                      {"clutch", controls.clutch},
                                      {"drift", controls.drift}}) {
        if (!std::isfinite(value))
            return Error{.message = name + (" is " + text(value)) + "; it must be a finite number"};
    }
    return check_ranges({{"gear", static_cast<double>(controls.gear), reverse_gear, automatic_gear}});
}

Status check(const WheelControls& controls) {
    return check_ranges({{"drive_torque_nm", controls.drive_torque_nm, -1e8, 1e8},
                         {"brake_torque_nm", controls.brake_torque_nm, 0, 1e8},
                         {"grip", controls.grip, 0, 100}});
}

Status check(const Force& force) {
    return first_failure({check_vector("force_n", force.force_n, max_push),
                          check_vector("at_m", force.at_m, max_arm_m),
                          check_vector("torque_nm", force.torque_nm, max_push)});
}

Status check(const Impulse& impulse) {
    return first_failure({check_vector("impulse_ns", impulse.impulse_ns, max_push),
                          check_vector("at_m", impulse.at_m, max_arm_m),
                          check_vector("angular_nms", impulse.angular_nms, max_push)});
}

Status check(const Load& load) {
    return first_failure({check_ranges({{"the load's mass_kg", load.mass_kg, 0, 1e6}}),
                          check_vector("the load's position_m", load.position_m, 100)});
}

Status check(const Multipliers& multipliers) {
    return check_ranges({{"the multiplier on power", multipliers.power, 0, 100},
                         {"the multiplier on top_speed", multipliers.top_speed, 0.01f, 100},
                         {"the multiplier on front_grip", multipliers.front_grip, 0, 100},
                         {"the multiplier on rear_grip", multipliers.rear_grip, 0, 100}});
}

}  // namespace camber
