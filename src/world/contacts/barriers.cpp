#include "world/contacts/barriers.h"

#include <algorithm>
#include <cmath>

namespace camber {
namespace {

/// Scales a bounce so that gravity neither feeds nor drains it. Lifting the body out of the edge costs
/// energy, and a body's velocity lags its position by half a sub-step.
double gravity_factor(const ContactBody& body, const Contact& contact, double depth_m, double h_s) {
    const double pressing_mps2 = -dot(body.gravity_mps2(), contact.normal);
    const double incoming_mps = -dot(body.twist().at(contact.arm_m), contact.normal);
    const double lag_mps = pressing_mps2 * h_s / 2;
    const double mass_ratio = body.inverse_mass_at(contact.arm_m, contact.normal) / body.inverse_mass();
    const double left_m2ps2 = square(incoming_mps + lag_mps) - 2 * pressing_mps2 * depth_m * mass_ratio;
    if (incoming_mps <= 4 * std::abs(lag_mps) || left_m2ps2 <= 0) return 0;
    return std::max(std::sqrt(left_m2ps2) + lag_mps, 0.0) / incoming_mps;
}

}  // namespace

Barriers::Barriers(const Playfield& playfield, const ContactBody& body)
    : body_(body),
      edges_{{{{1, 0, 0}, body.position_m().x - playfield.min_m.x},
              {{-1, 0, 0}, playfield.max_m.x - body.position_m().x},
              {{0, 1, 0}, body.position_m().y - playfield.min_m.y},
              {{0, -1, 0}, playfield.max_m.y - body.position_m().y}}},
      restitution_(playfield.restitution) {}

double Barriers::distance_m() const { return std::ranges::min(edges_, {}, &Edge::distance_m).distance_m; }

double Barriers::depth_m(const Edge& edge) const {
    return body_.extent_m(edge.normal) - dot(body_.hull_center_m(), edge.normal) - edge.distance_m;
}

void Barriers::offer_resting_contacts(ContactSolver& solver) const {
    for (const Edge& edge : edges_) {
        if (depth_m(edge) > body_.skin_m()) continue;  // It was put outside, and does not rest there.
        for (const Point3& corner_m : body_.corners_m()) {
            const Contact contact{corner_m, edge.normal, edge.distance_m + dot(corner_m, edge.normal), 0,
                                  restitution_};
            if (!solver.is_blow(contact)) solver.offer(contact);
        }
    }
}

void Barriers::offer_midpoints(ContactSolver& solver) const {
    for (const Edge& edge : edges_) {
        const double depth_m = this->depth_m(edge);
        if (depth_m <= 0) continue;
        Point3 sum_m{};
        double touching = 0;
        for (const Point3& corner_m : body_.corners_m()) {
            if (edge.distance_m + dot(corner_m, edge.normal) + depth_m > body_.skin_m()) continue;
            sum_m = sum_m + corner_m;
            ++touching;
        }
        // Level with the center of mass, so that a barrier does not trip a 3D car.
        Contact contact{{sum_m.x / touching, sum_m.y / touching, 0}, edge.normal, 0, 0, restitution_};
        contact.other = Obstacle::barrier;
        contact.restitution *= gravity_factor(body_, contact, depth_m, solver.h_s());
        solver.offer(contact);
    }
}

Point3 Barriers::way_in_m() const {
    const auto between = [](double low_depth_m, double high_depth_m) {
        if (low_depth_m + high_depth_m > 0) return (low_depth_m - high_depth_m) / 2;
        return std::max(low_depth_m, 0.0) - std::max(high_depth_m, 0.0);
    };
    return {between(depth_m(edges_[0]), depth_m(edges_[1])), between(depth_m(edges_[2]), depth_m(edges_[3])),
            0};
}

}  // namespace camber
