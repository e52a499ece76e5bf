#include "world/push.h"

#include "math/scalar.h"

namespace camber {
namespace {

/// A push through the center of mass and a turn about it, in world axes.
struct Wrench {
    Vec3 linear, angular;
};

Wrench wrench_of(Vec3 linear, Vec3 at_m, Vec3 angular, Frame frame, const Axes<float>& axes, bool flat) {
    Wrench wrench{linear, angular + cross(at_m, linear)};
    if (frame == Frame::body) wrench = {axes.to_world(wrench.linear), axes.to_world(wrench.angular)};
    if (flat) wrench = {{wrench.linear.x, wrench.linear.y, 0}, {0, 0, wrench.angular.z}};
    return wrench;
}

}  // namespace

void apply(const Impulse& impulse, Common<Lane>& vehicle, bool flat) {
    BodyState<Lane>& body = vehicle.body;
    const Axes<float> axes = axes_of(body.orientation);
    const Wrench blow =
        wrench_of(impulse.impulse_ns, impulse.at_m, impulse.angular_nms, impulse.frame, axes, flat);
    const Vec3 added_radps = product(axes.to_local(blow.angular), vehicle.rigid.inverse_inertia);
    store(body.velocity_mps,
          within(body.velocity_mps + blow.linear * vehicle.rigid.inverse_mass, max_speed_mps));
    store(body.spin_radps, within(body.spin_radps + added_radps, max_turn_rate_radps));
}

void apply(const Force& force, Common<Lane>& vehicle, bool flat) {
    BodyState<Lane>& body = vehicle.body;
    const Axes<float> axes = axes_of(body.orientation);
    const Wrench push = wrench_of(force.force_n, force.at_m, force.torque_nm, force.frame, axes, flat);
    store(body.force_n, body.force_n + push.linear);
    store(body.torque_nm, body.torque_nm + push.angular);
}

}  // namespace camber
