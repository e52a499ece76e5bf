#include "world/checks.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "base/message.h"
#include "ground/terrain.h"
#include "math/plane.h"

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

/// Anything thinner or shorter has no direction to speak of.
constexpr double least_size_m = 1e-4;

bool lies_on_one_line(std::span<const Point2> points_m) {
    const Point2 first_m = points_m.front();
    const Point2 far_m = std::ranges::max(points_m, {}, [&](Point2 at_m) { return length(at_m - first_m); });
    const double length_m = length(far_m - first_m);
    return std::ranges::all_of(points_m, [&](Point2 at_m) {
        return std::abs(cross(at_m - first_m, far_m - first_m)) <= least_size_m * length_m;
    });
}

Status check_outline(const std::string& name, std::span<const Point2> outline_m) {
    const std::size_t count = outline_m.size();
    if (count < 3 || count > max_zone_points) {
        return Error{count < 3 ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded,
                     name + " has " + std::to_string(count) + " points; give it from 3 to " +
                         std::to_string(max_zone_points)};
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (const Status status = check_place(name.c_str(), outline_m[i]); !status) {
            return about_entry(status.error(), i, count);
        }
    }
    if (lies_on_one_line(outline_m)) {
        return Error{.message = "the points of " + name + " lie on one line; make them enclose an area"};
    }
    return {};
}

}  // namespace

Error about_entry(Error error, std::size_t index, std::size_t count) {
    if (count > 1) error.message = "entry " + std::to_string(index) + ": " + error.message;
    return error;
}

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

Status check(const Wall& wall) {
    if (Status status = check_place("the wall's from_m", wall.from_m); !status) return status;
    if (Status status = check_place("the wall's to_m", wall.to_m); !status) return status;
    if (length(wall.to_m - wall.from_m) < least_size_m) {
        return Error{.message = "the wall starts and ends at (" + text(wall.from_m.x) + ", " +
                                text(wall.from_m.y) + "); put its ends at least " + text(least_size_m, "m") +
                                " apart"};
    }
    return check_ranges(
        {{"the wall's friction", wall.friction, 0, 10}, {"the wall's restitution", wall.restitution, 0, 1}});
}

Status check(const Zone& zone) {
    return first_failure({check_outline("the zone's outline_m", zone.outline_m), check(zone.surface)});
}

Status check(const Sensor& sensor) { return check_outline("the sensor's outline_m", sensor.outline_m); }

Status check(const Platform& platform) {
    const Vec3 size_m = platform.size_m;
    const Status motion = check(Motion{platform.pose.position_m, platform.pose.orientation,
                                       platform.velocity_mps, platform.angular_velocity_radps});
    if (!motion) return Error{.message = "the platform cannot move so: " + motion.error().message};
    const Status size = check_ranges({{"the platform's size_m.x", size_m.x, 1e-3, 1e5},
                                      {"the platform's size_m.y", size_m.y, 1e-3, 1e5},
                                      {"the platform's size_m.z", size_m.z, 1e-3, 1e5}});
    return size ? check(platform.surface) : size;
}

Status check(const Playfield& playfield) {
    const auto [min_m, max_m, restitution] = playfield;
    if (Status status = check_place("the playfield's min_m", min_m); !status) return status;
    if (Status status = check_place("the playfield's max_m", max_m); !status) return status;
    if (min_m.x >= max_m.x || min_m.y >= max_m.y) {
        return Error{.message = "the playfield is empty or inside out: min_m is (" + text(min_m.x) + ", " +
                                text(min_m.y) + ") and max_m is (" + text(max_m.x) + ", " + text(max_m.y) +
                                "); make min_m the lesser in both x and y"};
    }
    return check_ranges({{"the playfield's restitution", restitution, 0, 1}});
}

Status check(const Grab& grab) {
    if (Status status = check_vector("the grab's at_m", grab.at_m, 100); !status) return status;
    if (Status status = check_place("the grab's target_m", grab.target_m); !status) return status;
    return check_ranges({{"the grab's frequency_hz", grab.frequency_hz, 0, 1e6},
                         {"the grab's damping_ratio", grab.damping_ratio, 0, 100}});
}

}  // namespace camber
