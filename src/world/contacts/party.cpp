#include "world/contacts/party.h"

#include "world/contacts/contact_body.h"
#include "world/contacts/neighbors.h"

namespace camber {
namespace {

Axes<float> inverse_inertia_of(const Rigid<Lane>& rigid, const Axes<float>& axes, bool flat) {
    const Vec3 inverse = as<float>(rigid.inverse_inertia);
    if (flat) return {.forward = {}, .left = {}, .up = inverse};
    const auto column = [&](Vec3 direction) {
        return axes.to_world(product(axes.to_local(direction), inverse));
    };
    return {column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1})};
}

}  // namespace

Party::Party(const Roster& roster, VehicleId vehicle_id, float dt_s)
    : id(vehicle_id),
      figures(&roster.car(id)->body),
      asleep(roster.asleep(id)),
      placed(roster.was_just_placed(id)) {
    const auto& [rigid, body, pedals] = roster.common(id);
    const Axes<float> own = axes_of(body.orientation);
    const float inverse_mass = rigid.inverse_mass;
    flat = rigid.inverse_inertia.x == 0;
    moving = body.still_s == 0;
    checked_mps = as<float>(body.velocity_mps);
    // A flat body rises over a bump at any rate, for free. It must not launch what lies on it.
    if (flat) checked_mps.z = within(checked_mps.z, 1.0f);
    mover.speeds.set(checked_mps, own.to_world(body.spin_radps));
    mover.position_m = position_of(body);
    mover.inverse_mass = {inverse_mass, inverse_mass, flat ? 0 : inverse_mass};
    mover.inverse_inertia = inverse_inertia_of(rigid, own, flat);
    hull_center_m = own.to_world(rigid.hull_center_m);
    axes = {own.forward, own.left, own.up};
    half_size_m = {rigid.hull_half_size_m.x, rigid.hull_half_size_m.y, rigid.hull_half_size_m.z};
    radius_m = hull_radius_m(rigid);
    reach_m = camber::reach_m(radius_m, {checked_mps.x, checked_mps.y}, dt_s);
}

void Party::store_speeds(const Screw& speeds, Common<Lane>& vehicle) const {
    const Axes<float> own{axes[0], axes[1], axes[2]};
    store(vehicle.body.velocity_mps, within(speeds.linear(), max_speed_mps));
    store(vehicle.body.spin_radps, within(own.to_local(speeds.angular()), max_turn_rate_radps));
}

}  // namespace camber
