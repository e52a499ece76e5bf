// What scenery does to a hull that is near it.

#include <algorithm>
#include <cmath>

#include "math/plane.h"
#include "world/contacts/barriers.h"
#include "world/contacts/leeway.h"
#include "world/contacts/near_triangles.h"
#include "world/contacts/triangle_search.h"
#include "world/contacts/wall_search.h"
#include "world/scenery.h"

namespace camber {
namespace {

/// No wall is looked for beyond this.
constexpr double horizon_m = 1000;

double level_size(const Point3& v) { return length(Point2{v.x, v.y}); }

/// How far from its center of mass a hull can touch something within a sub-step.
double hull_reach_m(const ContactBody& body, double h_s) {
    return body.radius_m() + body.skin_m() + level_size(body.twist().velocity_mps) * h_s;
}

void offer_ground_contacts(const Terrain& terrain, ContactSolver& solver, Overlaps& overlaps) {
    const ContactBody& body = solver.body();
    const Point3 normal = as<double>(terrain.normal());
    const double height_m = terrain.distance_m(body.position_m());
    for (const Point3& corner_m : body.corners_m()) {
        Contact contact{corner_m, normal, height_m + dot(corner_m, normal), 0, 0};
        // A corner that is on its way out needs no help, and a kernel does not call for one.
        const double rise_m = std::max(dot(body.twist().at(corner_m), normal), 0.0) * solver.h_s();
        overlaps.add(normal, -contact.gap_m - rise_m);
        if (!solver.needs(contact)) continue;
        const Point3 at_m = body.position_m() + corner_m;
        const Surface& surface = terrain.surface_at({at_m.x, at_m.y});
        contact.friction = hull_friction * surface.friction;
        contact.other = Obstacle::ground;
        contact.tag = surface.tag;
        solver.offer(contact);
    }
}

std::optional<Barriers> barriers_of(const std::optional<Playfield>& playfield, const ContactBody& body) {
    return playfield ? std::optional(Barriers(*playfield, body)) : std::nullopt;
}

void offer_any(ContactSolver& solver, const std::optional<Contact>& contact) {
    if (contact) solver.offer(*contact);
}

/// Moves a body without giving it speed. A flat one keeps its height above the ground.
void shift(BodyState<Lane>& body, Point3 by_m, bool flat, const Terrain& terrain) {
    if (by_m == Point3{}) return;
    const Vec3 up = terrain.normal();
    if (flat) by_m.z = -(up.x * by_m.x + up.y * by_m.y) / up.z;
    set_position(body, position_of(body) + by_m);
}

/// Leaves a kernel what it needs to tell when the leeway runs out, from the end of this sub-step on.
void grant(const Leeway& leeway, const ContactBody& body, double h_s, Rigid<Lane>& rigid) {
    rigid.clearance_m =
        std::min<float>(rigid.clearance_m, static_cast<float>(leeway.after(body, h_s).travel_m));
    const double above_belly_m = body.box_half_m().z - body.box_center_m().z;
    const double rise_m = dot(body.twist().velocity_mps, body.axes().up) * h_s;
    store(rigid.floor_normal, as<float>(body.axes().up));
    rigid.above_floor_m = static_cast<float>(above_belly_m + leeway.sink_m + rise_m);
}

/// What lies around one hull.
struct Surroundings {
    const Terrain& terrain;
    const Walls& walls;
    std::optional<Barriers> barriers;
    std::optional<Leeway> leeway;  ///< Among triangles, if there are any.
    double to_wall_m, to_barrier_m;

    /// Whatever is out of reach is left out here too, so that it makes no difference whether a kernel skips
    /// the hull.
    void offer_contacts(ContactSolver& solver, Overlaps& overlaps) const {
        const double reach_m = hull_reach_m(solver.body(), solver.h_s());
        if (!solver.body().flat() && !terrain.relief()) offer_ground_contacts(terrain, solver, overlaps);
        if (barriers && to_barrier_m <= reach_m) barriers->offer_resting_contacts(solver);
        if (to_wall_m <= reach_m) offer_any(solver, first_wall_contact(walls, reach_m, solver, overlaps));
    }

    /// Each solution may send the body into something else. Returns false if it lacks triangles.
    bool solve(ContactSolver& solver, Overlaps& overlaps, TriangleSearch* triangles) const {
        for (;;) {
            const std::size_t solved = solver.size();
            const bool near_triangles = leeway && leeway->after(solver.body(), solver.h_s()).is_spent();
            if (near_triangles && triangles == nullptr) return false;
            offer_contacts(solver, overlaps);
            if (near_triangles && triangles) offer_any(solver, triangles->first_contact());
            if (solver.size() == solved) return true;
            solver.solve();
        }
    }

    /// Solves, and returns how far to move the body out of what it overlaps.
    Point3 hold_back(ContactSolver& solver, float elapsed_s) const {
        Overlaps overlaps(solver.body());
        if (solve(solver, overlaps, nullptr)) return overlaps.shift_m(solver.h_s());
        TriangleSearch triangles(terrain, elapsed_s, solver, overlaps);
        solve(solver, overlaps, &triangles);
        return triangles.safe_part(overlaps.shift_m(solver.h_s()));
    }
};

}  // namespace

std::optional<ContactEvent> Scenery::resist(Common<Lane>& vehicle, bool flat, float h_s,
                                            float elapsed_s) const {
    ContactBody body(vehicle, flat);
    ContactSolver solver(body, h_s);
    const double to_wall_m = std::sqrt(walls_.squared_distance_m2(body.place_m(), square(horizon_m)));
    const std::optional barriers = barriers_of(playfield_, body);
    const double to_barrier_m = barriers ? barriers->distance_m() : horizon_m;
    std::optional<Leeway> leeway;
    if (terrain_.has_triangles()) leeway = leeway_of(body, terrain_);

    Point3 shift_m = Surroundings{terrain_, walls_, barriers, leeway, to_wall_m, to_barrier_m}.hold_back(
        solver, elapsed_s);
    if (shift_m != Point3{}) vehicle.body.still_s = 0;
    shift_m = shift_m + solver.swerve_m();
    const ContactBody::Twist arriving = body.twist();
    const bool bounced = solver.bounce();
    if (solver.size() > 0) body.store_twist(vehicle.body);
    if (bounced) {
        // The kernel will move it at its leaving speeds. Set back by the difference, it ends at the wall.
        shift_m = shift_m + (arriving.velocity_mps - body.twist().velocity_mps) * double{h_s};
        turn(vehicle.body, (arriving.spin_radps - body.twist().spin_radps) * double{h_s});
    }
    shift(vehicle.body, shift_m, flat, terrain_);

    constexpr double less_rounding = 0.9;  // The kernels count it down in floats.
    const double spare_m = std::min(to_wall_m, to_barrier_m) - hull_reach_m(body, h_s) - level_size(shift_m);
    vehicle.rigid.clearance_m = static_cast<float>(less_rounding * spare_m);
    if (leeway) grant(bounced || shift_m != Point3{} ? Leeway{} : *leeway, body, h_s, vehicle.rigid);
    return solver.blow();
}

std::optional<ContactEvent> Scenery::confine(Common<Lane>& vehicle, bool flat, float h_s) const {
    if (!playfield_ || vehicle.rigid.clearance_m > 0) return std::nullopt;
    ContactBody body(vehicle, flat);
    const Barriers barriers(*playfield_, body);
    ContactSolver solver(body, h_s);
    barriers.offer_midpoints(solver);
    if (solver.size() > 0) {
        solver.solve();
        solver.bounce();
        body.store_twist(vehicle.body);
    }
    shift(vehicle.body, barriers.way_in_m(), flat, terrain_);
    return solver.blow();
}

void Scenery::set_down(Common<Lane>& vehicle, const Point3& from_m, float elapsed_s) const {
    const ContactBody body(vehicle, true);
    const std::optional<Layer> layer = terrain_.layer_at(body.place_m(), from_m);
    vehicle.body.velocity_mps.z = 0;
    if (!layer) return;

    Point3 at_m = body.position_m();
    const Vec3 up = layer->normal;
    const Vec3 ground_mps = layer->deck ? layer->deck->velocity_at(at_m) : Vec3{};
    const double ground_m = layer->height_m + dot(up, ground_mps) / up.z * elapsed_s;
    const bool on_floor = up.z >= least_floor_cosine;
    const double rest_m = ground_m + body.ride_height_m() / max(up.z, least_ride_cosine);
    // It does not climb a wall, unless it would be buried in it.
    const double drop_m =
        at_m.z - (on_floor ? rest_m : std::clamp(at_m.z, ground_m + body.ride_height_m(), rest_m));
    const double room_m = drop_m > 0 ? room_below_m(terrain_, elapsed_s, body, *layer, drop_m) : drop_m;
    at_m.z -= room_m;
    set_position(vehicle.body, at_m);
    if (on_floor && room_m == drop_m)
        vehicle.body.velocity_mps.z = dot(up, ground_mps - vehicle.body.velocity_mps) / up.z;
}

}  // namespace camber
