// The plain structs of the public headers, under the same names.

#include "camber/world.h"
#include "module.h"
#include "records.h"

namespace camber::python {
namespace {

template <class T>
void add_id(nb::module_& module, const char* name) {
    add_array_record(module, name, "A handle that goes stale when its object is removed.", MEMBER(index),
                     MEMBER(generation));
}

void bind_enums(nb::module_& module) {
    nb::enum_<Frame>(module, "Frame", nb::is_arithmetic(), "The axes that a push is given in.")
        .value("WORLD", Frame::world)
        .value("BODY", Frame::body);
    nb::enum_<HitKind>(module, "HitKind", nb::is_arithmetic(), "What a ray hit.")
        .value("NOTHING", HitKind::nothing)
        .value("GROUND", HitKind::ground)
        .value("PLATFORM", HitKind::platform)
        .value("WALL", HitKind::wall)
        .value("VEHICLE", HitKind::vehicle);
    nb::enum_<Obstacle>(module, "Obstacle", nb::is_arithmetic(), "What a hull struck.")
        .value("VEHICLE", Obstacle::vehicle)
        .value("WALL", Obstacle::wall)
        .value("GROUND", Obstacle::ground)
        .value("BARRIER", Obstacle::barrier);
}

void bind_commands(nb::module_& module) {
    module.attr("AUTOMATIC_GEAR") = automatic_gear;
    {
        using T = CollisionFilter;
        add_array_record(module, "CollisionFilter",
                         "Two vehicles collide if each is in a layer that the other hits.", MEMBER(layers),
                         MEMBER(hits));
    }
    {
        using T = Spawn;
        add_record(module, "Spawn",
                   "Where and how a vehicle starts. With no z_m it is settled on the ground.", MEMBER(model),
                   MEMBER(position_m), MEMBER(z_m), MEMBER(heading_rad), MEMBER(speed_mps), MEMBER(tag),
                   MEMBER(filter));
    }
    {
        using T = Placement;
        add_record(module, "Placement",
                   "Where a teleport puts a vehicle. With no speed_mps it keeps its own.", MEMBER(position_m),
                   MEMBER(z_m), MEMBER(heading_rad), MEMBER(speed_mps));
    }
    {
        using T = Controls;
        add_array_record(
            module, "Controls",
            "They hold until set again. Negative throttle slows, then reverses; positive steer is left.",
            MEMBER(throttle), MEMBER(brake), MEMBER(handbrake), MEMBER(steer), MEMBER(clutch), MEMBER(gear),
            MEMBER(drift));
    }
    {
        using T = WheelControls;
        add_array_record(module, "WheelControls",
                         "Acts on one wheel of a full or planar car, on top of Controls.", MEMBER(wheel),
                         MEMBER(drive_torque_nm), MEMBER(brake_torque_nm), MEMBER(grip));
    }
    {
        using T = WheelSpin;
        add_array_record(module, "WheelSpin", "The spin to give one wheel.", MEMBER(wheel),
                         MEMBER(spin_radps));
    }
    {
        using T = Multipliers;
        add_array_record(module, "Multipliers", "Live factors for boosts, damage and oil.", MEMBER(power),
                         MEMBER(top_speed), MEMBER(front_grip), MEMBER(rear_grip));
    }
    {
        using T = Force;
        add_array_record(module, "Force",
                         "Acts throughout the next step, at a point measured from the center of mass.",
                         MEMBER(force_n), MEMBER(at_m), MEMBER(torque_nm), MEMBER(frame));
    }
    {
        using T = Impulse;
        add_array_record(module, "Impulse", "Changes the velocity at once.", MEMBER(impulse_ns), MEMBER(at_m),
                         MEMBER(angular_nms), MEMBER(frame));
    }
    {
        using T = Load;
        add_array_record(module, "Load", "Cargo or a passenger, placed in body axes.", MEMBER(mass_kg),
                         MEMBER(position_m));
    }
    {
        using T = Grab;
        add_record(module, "Grab", "A pointer that drags a point of a vehicle by a spring.", MEMBER(at_m),
                   MEMBER(target_m), MEMBER(frequency_hz), MEMBER(damping_ratio));
    }
}

void bind_readings(nb::module_& module) {
    {
        using T = Pose;
        add_array_record(module, "Pose", "A place, and a quaternion as x, y, z, w.", MEMBER(position_m),
                         MEMBER(orientation));
    }
    {
        using T = Angles;
        add_array_record(module, "Angles", "Applied as yaw, then pitch, then roll.", MEMBER(roll_rad),
                         MEMBER(pitch_rad), MEMBER(yaw_rad));
    }
    {
        using T = Motion;
        add_array_record(module, "Motion", "The rigid body, in world axes.", MEMBER(position_m),
                         MEMBER(orientation), MEMBER(velocity_mps), MEMBER(angular_velocity_radps));
    }
    {
        using T = VehicleState;
        add_record(module, "VehicleState", "All of one vehicle that a step changes, bit for bit.",
                   MEMBER(model), MEMBER(size), MEMBER(values));
    }
    {
        using T = AssistLights;
        add_array_record(module, "AssistLights", "Which assists stepped in during the last step.",
                         MEMBER(abs), MEMBER(traction_control), MEMBER(stability_control),
                         MEMBER(counter_steer), MEMBER(drift), MEMBER(air_control), MEMBER(sticking),
                         MEMBER(self_righting));
    }
    {
        using T = Telemetry;
        add_array_record(
            module, "Telemetry",
            "What a vehicle tells the game. In an array, the model is an index into all_models().",
            MEMBER(model), MEMBER(tag), MEMBER(position_m), MEMBER(angles), MEMBER(velocity_mps),
            MEMBER(forward_speed_mps), MEMBER(lateral_speed_mps), MEMBER(yaw_rate_radps), MEMBER(controls),
            MEMBER(gear), MEMBER(engine_rpm), MEMBER(engine_load), MEMBER(air_time_s), MEMBER(mass_kg),
            MEMBER(wheel_count), MEMBER(asleep), MEMBER(assists));
    }
    {
        using T = Wheel;
        add_array_record(module, "Wheel", "Wheels are numbered front left, front right, and so on.",
                         MEMBER(pose), MEMBER(hub_m), MEMBER(radius_m), MEMBER(steer_rad), MEMBER(rolled_rad),
                         MEMBER(spin_radps), MEMBER(compression_m), MEMBER(on_ground), MEMBER(contact_m),
                         MEMBER(normal), MEMBER(surface_tag), MEMBER(load_n), MEMBER(forward_force_n),
                         MEMBER(side_force_n), MEMBER(slip_ratio), MEMBER(slip_angle_rad), MEMBER(skid));
    }
}

void bind_scenery(nb::module_& module) {
    add_id<WallId>(module, "WallId");
    add_id<ZoneId>(module, "ZoneId");
    add_id<PlatformId>(module, "PlatformId");
    add_id<SensorId>(module, "SensorId");
    {
        using T = Surface;
        add_record(module, "Surface",
                   "Friction multiplies the grip of what stands on it. Wheels report the tag.",
                   MEMBER(friction), MEMBER(drag_per_s), MEMBER(tag));
    }
    {
        using T = GroundSample;
        add_record(module, "GroundSample", "The ground at one place.", MEMBER(height_m), MEMBER(normal),
                   MEMBER(surface), MEMBER(found));
    }
    {
        using T = Wall;
        add_record(module, "Wall", "Upright, of any height, and solid from both sides.", MEMBER(from_m),
                   MEMBER(to_m), MEMBER(friction), MEMBER(restitution), MEMBER(tag));
    }
    {
        using T = Zone;
        add_record(module, "Zone", "A polygon of ground with a surface of its own.", MEMBER(outline_m),
                   MEMBER(surface));
    }
    {
        using T = Platform;
        add_record(module, "Platform", "A moving box to drive on.", MEMBER(pose), MEMBER(size_m),
                   MEMBER(velocity_mps), MEMBER(angular_velocity_radps), MEMBER(surface), MEMBER(tag));
    }
    {
        using T = Sensor;
        add_record(module, "Sensor", "A polygon that raises an event when a vehicle enters or leaves it.",
                   MEMBER(outline_m), MEMBER(tag));
    }
    {
        using T = Playfield;
        add_record(module, "Playfield", "A rectangle that keeps vehicles inside.", MEMBER(min_m),
                   MEMBER(max_m), MEMBER(restitution));
    }
}

void bind_rays_and_events(nb::module_& module) {
    {
        using T = RayTargets;
        add_array_record(module, "RayTargets", "What a ray can hit.", MEMBER(ground), MEMBER(platforms),
                         MEMBER(walls), MEMBER(vehicles));
    }
    {
        using T = Ray;
        add_array_record(module, "Ray", "Its direction may have any length but zero.", MEMBER(from_m),
                         MEMBER(direction), MEMBER(reach_m), MEMBER(targets), MEMBER(ignored));
    }
    {
        using T = RayHit;
        add_array_record(module, "RayHit", "The distance is the ray's reach if it hit nothing.", MEMBER(kind),
                         MEMBER(distance_m), MEMBER(point_m), MEMBER(normal), MEMBER(tag), MEMBER(vehicle));
    }
    {
        using T = ContactEvent;
        add_array_record(module, "ContactEvent", "A hull struck something.", MEMBER(vehicle), MEMBER(tag),
                         MEMBER(other), MEMBER(other_vehicle), MEMBER(other_tag), MEMBER(point_m),
                         MEMBER(normal), MEMBER(impulse_ns));
    }
    {
        using T = LandingEvent;
        add_array_record(module, "LandingEvent", "A wheel touched the ground after a jump.", MEMBER(vehicle),
                         MEMBER(tag), MEMBER(air_time_s), MEMBER(speed_mps));
    }
    {
        using T = ShiftEvent;
        add_array_record(module, "ShiftEvent", "A gearbox began a shift.", MEMBER(vehicle), MEMBER(tag),
                         MEMBER(from_gear), MEMBER(to_gear));
    }
    {
        using T = SensorEvent;
        add_array_record(module, "SensorEvent", "A vehicle entered or left a sensor.", MEMBER(vehicle),
                         MEMBER(tag), MEMBER(sensor), MEMBER(sensor_tag), MEMBER(entered));
    }
}

}  // namespace

void bind_records(nb::module_& module) {
    for (const auto bind : {bind_enums, bind_commands, bind_readings, bind_scenery, bind_rays_and_events})
        bind(module);
}

}  // namespace camber::python
