#include "camber/view2d.h"

#include "camber/world.h"

namespace camber {
namespace {

Vec3 level(Vec2 vector) { return {vector.x, vector.y, 0}; }

template <class T>
Vector2<T> from_above(Vector3<T> vector) {
    return {vector.x, vector.y};
}

}  // namespace

Pose2 to_2d(const Pose& pose) { return {from_above(pose.position_m), to_angles(pose.orientation).yaw_rad}; }

Motion2 to_2d(const Motion& motion) {
    return {from_above(motion.position_m), to_angles(motion.orientation).yaw_rad,
            from_above(motion.velocity_mps), motion.angular_velocity_radps.z};
}

Pose2 to_2d(const Wheel& wheel) {
    // Rolling leaves the axle alone, and the wheel points square to it.
    const Vec3 axle = to_world(wheel.pose.orientation, {0, 1, 0});
    return {from_above(wheel.pose.position_m), angle_of({axle.y, -axle.x})};
}

Force to_3d(const Force2& force) {
    return {level(force.force_n), level(force.at_m), {0, 0, force.torque_nm}, force.frame};
}

Impulse to_3d(const Impulse2& impulse) {
    return {level(impulse.impulse_ns), level(impulse.at_m), {0, 0, impulse.angular_nms}, impulse.frame};
}

Result<Pose2> pose_2d(const World& world, VehicleId id) {
    const Result<Pose> pose = world.pose(id);
    if (!pose) return pose.error();
    return to_2d(*pose);
}

Result<Motion2> motion_2d(const World& world, VehicleId id) {
    const Result<Motion> motion = world.motion(id);
    if (!motion) return motion.error();
    return to_2d(*motion);
}

Status set_motion_2d(World& world, VehicleId id, const Motion2& motion) {
    const Result<Motion> old = world.motion(id);
    if (!old) return old.error();
    const Quat turn = to_quat({.yaw_rad = motion.angle_rad - to_angles(old->orientation).yaw_rad});
    const Vec3 tilting_radps = to_world(turn, old->angular_velocity_radps);
    return world.set_motion(id, {{motion.position_m.x, motion.position_m.y, old->position_m.z},
                                 compose(turn, old->orientation),
                                 {motion.velocity_mps.x, motion.velocity_mps.y, old->velocity_mps.z},
                                 {tilting_radps.x, tilting_radps.y, motion.spin_radps}});
}

Status apply_force_2d(World& world, VehicleId id, const Force2& force) {
    return world.apply_force(id, to_3d(force));
}

Status apply_impulse_2d(World& world, VehicleId id, const Impulse2& impulse) {
    return world.apply_impulse(id, to_3d(impulse));
}

}  // namespace camber
