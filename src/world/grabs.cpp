#include "world/grabs.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/sort.h"
#include "world/contacts/contact_body.h"
#include "world/roster.h"

namespace camber {
namespace {

/// What a sub-step takes off the speed of a point mass on the spring.
struct Shares {
    double of_speed;
    double of_stretch;  ///< Of the stretch over the sub-step's length.
};

// These make each mode decay by 1 / (1 + z + z²/2) a sub-step, where the true spring gives exp(-z). That
// is right to second order, and a spring too stiff for the sub-step settles at once.
Shares shares_of(const Grab& grab, double h_s) {
    const double phase_rad = 2 * std::numbers::pi * grab.frequency_hz * h_s;
    const double sum = 2 * grab.damping_ratio * phase_rad;  // Of the two modes' z.
    const double product = square(phase_rad);
    const double growth = sum + sum * (sum + product) / 2 + square(product) / 4;
    return {growth / (1 + growth), product * (1 + sum / 2 + product / 4) / (1 + growth)};
}

void pull_one(const Grab& grab, Common<Lane>& vehicle, bool flat, double h_s) {
    ContactBody body(vehicle, flat);
    const Point3 arm_m = axes_of(as<double>(vehicle.body.orientation)).to_world(as<double>(grab.at_m));
    const Point3 stretch_m = body.position_m() + arm_m - Point3{grab.target_m.x, grab.target_m.y, 0};
    const Shares shares = shares_of(grab, h_s);
    // Gravity has acted for the whole sub-step, and the damper is to see the middle of it.
    const Point3 velocity_mps = body.twist().at(arm_m) - body.gravity_mps2() * (h_s / 2);
    Point3 wanted_ns =
        (velocity_mps * shares.of_speed + stretch_m * (shares.of_stretch / h_s)) * (-1 / body.inverse_mass());
    wanted_ns.z = 0;

    // The arm swings into line with a hard pull before the sub-step is over, and then has no leverage.
    const Point3 lever_x = cross(arm_m, Point3{1, 0, 0});
    const Point3 lever_y = cross(arm_m, Point3{0, 1, 0});
    const Point3 spin_x = body.spin_from(lever_x);
    const Point3 spin_y = body.spin_from(lever_y);
    const double swing_rad =
        h_s * std::sqrt(dot(wanted_ns, wanted_ns) * (dot(spin_x, spin_x) + dot(spin_y, spin_y)));
    const double leverage = 1 / (1 + swing_rad);

    // The point gives way by turning the body too. Solving for that keeps a long arm stable.
    const double give = leverage * (shares.of_speed + shares.of_stretch) / body.inverse_mass();
    const double xx = 1 + give * dot(lever_x, spin_x);
    const double yy = 1 + give * dot(lever_y, spin_y);
    const double xy = give * dot(lever_x, spin_y);
    const Point3 impulse_ns =
        Point3{yy * wanted_ns.x - xy * wanted_ns.y, xx * wanted_ns.y - xy * wanted_ns.x, 0} *
        (1 / (xx * yy - xy * xy));
    body.add(body.response_to(impulse_ns, arm_m * leverage));
    body.store_twist(vehicle.body);
}

}  // namespace

void Grabs::set(VehicleId id, const std::optional<Grab>& grab) {
    if (grab) {
        by_vehicle_[id.index] = {id, *grab};
    } else {
        by_vehicle_.erase(id.index);
    }
}

void Grabs::find_vehicles(Roster& roster) {
    std::erase_if(by_vehicle_, [&](const auto& entry) { return !roster.contains(entry.second.id); });
    by_address_.clear();
    for (const auto& [index, hold] : by_vehicle_) {
        roster.wake(hold.id);  // This moves only sleepers, so earlier addresses stay good.
        by_address_.push_back({hold.id, hold.grab, &roster.common(hold.id)});
    }
    sort_short(by_address_, &Hold::vehicle);
}

void Grabs::pull(Common<Lane>& first, std::size_t vehicles, bool flat, float h_s) const {
    const auto begin = std::ranges::lower_bound(by_address_, &first, {}, &Hold::vehicle);
    const Common<Lane>* last = &one_lane<Common>(first, vehicles - 1);
    for (auto hold = begin; hold != by_address_.end() && std::less_equal()(hold->vehicle, last); ++hold) {
        pull_one(hold->grab, *hold->vehicle, flat, h_s);
    }
}

}  // namespace camber
