// Poses, telemetry and state.

#include "ground/wheel_cast-inl.h"
#include "math/scalar.h"
#include "world/fitting.h"
#include "world/world_impl.h"

namespace camber {
namespace {

Vec3 drawing_origin_m(const Vehicle& vehicle) { return vehicle.car.body.origin_m - vehicle.mass.center_m; }

Pose pose_of(const Vehicle& vehicle) {
    const BodyState<Lane>& body = vehicle.common().body;
    const Pose center{position_of(body), orientation_of(body)};
    const Vec3 origin_m = drawing_origin_m(vehicle);
    return origin_m == Vec3{} ? center : Pose{point_on(center, origin_m), center.orientation};
}

std::size_t wheel_count(const Roster& roster, VehicleId id) {
    return roster.rules(id).traits.car ? 2 * roster.car(id)->axles.size() : 0;
}

Telemetry telemetry_of(const Roster& roster, VehicleId id) {
    const Vehicle vehicle = roster.vehicle(id);
    const BodyState<Lane>& body = vehicle.common().body;
    const Pedals<Lane>& pedals = vehicle.common().pedals;
    const Axes<float> axes = axes_of(body.orientation);
    const EngineReport engine = roster.rules(id).engine(vehicle);
    return {.model = roster.model(id),
            .tag = roster.tag(id),
            .position_m = position_of(body),
            .angles = to_angles(orientation_of(body)),
            .velocity_mps = as<float>(body.velocity_mps),
            .forward_speed_mps = dot(axes.forward, body.velocity_mps),
            .lateral_speed_mps = dot(axes.left, body.velocity_mps),
            .yaw_rate_radps = axes.to_world(body.spin_radps).z,
            .controls = {pedals.throttle, pedals.brake, pedals.handbrake, pedals.steer, pedals.clutch,
                         static_cast<int>(pedals.gear), pedals.drift},
            .gear = engine.gear,
            .engine_rpm = engine.rpm,
            .engine_load = engine.load,
            .air_time_s = body.airborne_s,
            .mass_kg = vehicle.mass.mass_kg,
            .wheel_count = static_cast<int>(wheel_count(roster, id)),
            .asleep = roster.asleep(id),
            .assists = roster.rules(id).assist_lights(vehicle)};
}

/// Under a hub, or the plane that a round wheel feels there.
struct Touch {
    Vec3 normal;
    double height_m;  ///< Of the hub, along the normal.
    std::uint64_t surface_tag;
};

std::optional<Touch> touch_of_strut(const Terrain& terrain, const Axes<float>& body, const Wheel& wheel,
                                    float radius_m) {
    const Vec2 heading = direction_of(wheel.steer_rad);
    WheelCast cast({.axes = {as<Lanes>(body.to_world(Vec3{heading.x, heading.y, 0})),
                             as<Lanes>(body.to_world(Vec3{-heading.y, heading.x, 0})), as<Lanes>(body.up)},
                    .travel_m = {0.0f, 0.0f, 0.0f},
                    .radius_m = radius_m,
                    .reach_m = wheel.radius_m + wheel.compression_m});
    const Point3 hub_m = wheel.pose.position_m;
    const WheelCast::Support support = cast.lower(terrain, 1, [&](std::size_t /*lane*/) { return hub_m; });
    if (!any(support.found)) return {};
    const auto [surface, deck] = cast.source(0);
    return Touch{in_lane(to_arrays(support.normal), 0), to_array(support.height_m)[0],
                 terrain.surface_at({hub_m.x, hub_m.y}, surface, deck != nullptr).tag};
}

/// With no ground there, it is the bottom of the tire.
Touch touch_below(const Terrain& terrain, const Wheel& wheel, const Point3& center_m) {
    const Point3 hub_m = wheel.pose.position_m;
    const std::optional<Layer> layer = terrain.layer_at({hub_m.x, hub_m.y}, center_m);
    if (!layer) return {{0, 0, 1}, wheel.radius_m, 0};
    return {layer->normal, (hub_m.z - layer->height_m) * layer->normal.z, layer->surface->tag};
}

/// As `touch_below`, on what a ground source last answered.
Touch touch_of_given(std::span<const WheelGround> grounds, std::size_t index, const Wheel& wheel) {
    if (index >= grounds.size() || !grounds[index].found) return {{0, 0, 1}, wheel.radius_m, 0};
    const WheelGround& ground = grounds[index];
    return {ground.normal, dot(ground.normal, wheel.pose.position_m - ground.point_m), ground.surface.tag};
}

void read_wheels(const Vehicle& vehicle, const Rules& rules, const Terrain& terrain,
                 const std::span<const WheelGround>* given, std::span<Wheel> wheels) {
    const BodyState<Lane>& body = vehicle.common().body;
    const Point3 center_m = position_of(body);
    const Quat orientation = orientation_of(body);
    const Axes<float> axes = axes_of(orientation);
    const OverGround over_ground(vehicle, terrain);
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        Wheel& wheel = wheels[i];
        wheel = rules.wheel(over_ground.vehicle(), i);
        const Point3 hub_m = center_m + as<double>(axes.to_world(wheel.hub_m));
        const Vec2 steer = wheel.steer_rad == 0 ? Vec2{1, 0} : direction_of(wheel.steer_rad / 2);
        const Vec2 rolled = direction_of(wheel.rolled_rad / 2);
        wheel.pose = {hub_m, orientation * Quat{-steer.y * rolled.y, steer.x * rolled.y, steer.y * rolled.x,
                                                steer.x * rolled.x}};
        wheel.hub_m = wheel.hub_m - drawing_origin_m(vehicle);

        std::optional<Touch> touch;
        if (given) {
            touch = touch_of_given(*given, i, wheel);
        } else if (!rules.traits.flat && terrain.has_triangles()) {
            touch =
                touch_of_strut(terrain, axes, wheel, rules.cast_radius_m(vehicle.car.axles[i / 2].wheels));
        }
        if (!touch) touch = touch_below(terrain, wheel, center_m);
        wheel.contact_m = hub_m - as<double>(touch->normal) * touch->height_m;
        wheel.normal = touch->normal;
        wheel.surface_tag = touch->surface_tag;
    }
}

VehicleState state_of(const Vehicle& vehicle, Model model) {
    VehicleState state{model,
                       static_cast<std::uint32_t>(vehicle.layout.tuning_row - Layout::first_state_row)};
    for (std::size_t i = 0; i < state.size; ++i)
        state.values.at(i) = vehicle.column.at(Layout::first_state_row + i);
    return state;
}

/// The single form of a call that reads.
template <class Read>
auto read_one(const Roster& roster, VehicleId id, Read read) -> Result<decltype(read(roster, id))> {
    if (!roster.contains(id)) return stale(id);
    const StandardFloatMode float_mode;
    return read(roster, id);
}

constexpr auto read_pose = [](const Roster& roster, VehicleId id) { return pose_of(roster.vehicle(id)); };
constexpr auto read_motion = [](const Roster& roster, VehicleId id) {
    return motion_of(roster.common(id).body);
};
constexpr auto read_state = [](const Roster& roster, VehicleId id) {
    return state_of(roster.vehicle(id), roster.model(id));
};

/// The bulk form.
template <class Value, class Read>
Status read_each(const Roster& roster, World::Ids ids, std::span<Value> values, Read read) {
    if (Status status = check_ids(roster, ids, values.size()); !status) return status;
    const StandardFloatMode float_mode;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        roster.prefetch_after(ids[i], &Common<Lane>::body);
        values[i] = read(roster, ids[i]);
    }
    return {};
}

}  // namespace

Result<Pose> World::pose(VehicleId id) const { return read_one(impl_->roster, id, read_pose); }
Status World::pose(Ids ids, std::span<Pose> poses) const {
    return read_each(impl_->roster, ids, poses, read_pose);
}

Result<Motion> World::motion(VehicleId id) const { return read_one(impl_->roster, id, read_motion); }
Status World::motion(Ids ids, std::span<Motion> motions) const {
    return read_each(impl_->roster, ids, motions, read_motion);
}

Result<Telemetry> World::telemetry(VehicleId id) const { return read_one(impl_->roster, id, telemetry_of); }
Status World::telemetry(Ids ids, std::span<Telemetry> telemetries) const {
    return read_each(impl_->roster, ids, telemetries, telemetry_of);
}

Result<VehicleState> World::state(VehicleId id) const { return read_one(impl_->roster, id, read_state); }
Status World::state(Ids ids, std::span<VehicleState> states) const {
    return read_each(impl_->roster, ids, states, read_state);
}

Result<Car> World::car(VehicleId id) const {
    if (!contains(id)) return stale(id);
    return *impl_->roster.car(id);
}

Result<std::vector<Wheel>> World::wheels(VehicleId id) const {
    if (!contains(id)) return stale(id);
    std::vector<Wheel> all(wheel_count(impl_->roster, id));
    wheels(one(id), all).value();
    return all;
}

Result<std::size_t> World::wheels(Ids ids, std::span<Wheel> wheels) const {
    const Roster& roster = impl_->roster;
    if (const Status status = check_ids(roster, ids, ids.size()); !status) return status.error();
    std::size_t total = 0;
    for (const VehicleId id : ids) total += wheel_count(roster, id);
    if (total > wheels.size()) {
        return Error{.message = "the vehicles have " + std::to_string(total) +
                                " wheels and there is room for " + std::to_string(wheels.size()) +
                                "; pass a longer span"};
    }
    const StandardFloatMode float_mode;
    for (const VehicleId id : ids) {
        const std::size_t count = wheel_count(roster, id);
        const std::span<const WheelGround> given = impl_->ground_memory.recall(id);
        read_wheels(roster.vehicle(id), roster.rules(id), impl_->scenery.terrain(),
                    impl_->feelers.has_source() ? &given : nullptr, wheels.first(count));
        wheels = wheels.subspan(count);
    }
    return total;
}

}  // namespace camber
