#include "world/hosts/feelers.h"

#include <algorithm>
#include <numbers>

#include "math/scalar.h"

namespace camber {
namespace {

/// Farther than any wheel falls in a step.
constexpr float far_off_m = 1000;

/// Makes an answer safe to compute with.
void vet(WheelGround& ground, const WheelQuery& query) {
    const Point3 offset_m = ground.point_m - query.from_m;
    const float size = length(ground.normal);
    const float zero_or_nan = (dot(ground.velocity_mps, ground.velocity_mps) + ground.inverse_mass +
                               ground.surface.friction + ground.surface.drag_per_s) *
                              0;
    if (!(ground.found && zero_or_nan == 0 && size > 1e-6f &&
          dot(offset_m, offset_m) < square(query.reach_m + far_off_m) &&
          -dot(ground.normal, query.down) > least_ground_cosine * size)) {
        ground = {};
        return;
    }
    ground.normal = ground.normal * (1 / size);
    ground.velocity_mps = within(ground.velocity_mps, max_speed_mps);
    ground.inverse_mass = max(ground.inverse_mass, 0.0f);
    ground.surface.friction = clamp(ground.surface.friction, 0.0f, 10.0f);
    ground.surface.drag_per_s = clamp(ground.surface.drag_per_s, 0.0f, 100.0f);
}

float height_over_m(const WheelGround& ground, const Point3& point_m) {
    return dot(ground.normal, as<float>(point_m - ground.point_m));
}

/// How far a round wheel would move down from a place until it touched a plane.
float drop_m(const WheelGround& ground, const WheelQuery& wheel, const Point3& from_m) {
    const float in_disc = sqrt(max(1 - square(dot(ground.normal, wheel.axle)), 0.0f));
    return (height_over_m(ground, from_m) - wheel.radius_m * in_disc) / -dot(ground.normal, wheel.down);
}

/// A round wheel has felt the ground where it will end the step. At a curb, that plane says nothing of the
/// way there. This turns it into the ramp that carries the hub from its last plane to the new one.
void ramp_up_to(WheelGround& ground, const WheelGround& last, const WheelQuery& wheel, Vec3 lead_m) {
    const Vec3 forward = cross(wheel.down, wheel.axle);
    const float run_m = dot(lead_m, forward);
    if (abs(run_m) < 0.1f * wheel.radius_m || -dot(last.normal, wheel.down) < least_ground_cosine) return;
    const Point3 start_m = wheel.from_m - as<double>(lead_m);
    const float start_drop_m = drop_m(last, wheel, start_m);
    if (abs(start_drop_m - drop_m(ground, wheel, start_m)) < 0.003f * wheel.radius_m) return;

    const float end_drop_m = drop_m(ground, wheel, wheel.from_m);
    const float slope = within((start_drop_m - end_drop_m) / run_m, std::numbers::sqrt3_v<float>);
    const Vec3 into_ramp = wheel.down + forward * slope;
    const float tilt = dot(ground.normal, wheel.axle) / -dot(ground.normal, wheel.down);
    ground.normal = unit(wheel.axle * tilt - into_ramp);
    ground.point_m = wheel.from_m + as<double>(wheel.down * end_drop_m + unit(into_ramp) * wheel.radius_m);
}

/// The kernels take the ground to be unyielding, and would fight light ground into ever wilder motion. So
/// a wheel feels a change in its velocity only as far as it would in a plastic collision with the vehicle.
Vec3 felt_velocity_mps(const WheelGround& ground, const WheelGround& last, float vehicle_inverse_mass) {
    const float yielded = ground.inverse_mass / (ground.inverse_mass + vehicle_inverse_mass);
    return ground.velocity_mps + (last.velocity_mps - ground.velocity_mps) * yielded;
}

/// What a 2D vehicle stands on. Over a void, it keeps its height.
void find_layer(GivenLayer& layer, std::span<const WheelGround> grounds, const Common<Lane>& vehicle) {
    const Point3 center_m = position_of(vehicle.body);
    GivenPlane sum{.normal = {}, .friction = 0};
    Vec3 arms_m{};
    float count = 0;
    float moment_m2ps = 0;
    float spread_m2 = 0;
    for (const WheelGround& ground : grounds) {
        if (!ground.found) continue;
        const Vec3 arm_m = as<float>(ground.point_m - center_m);
        sum = {sum.normal + ground.normal, 0, sum.velocity_mps + ground.velocity_mps,
               sum.friction + ground.surface.friction, sum.drag_per_s + ground.surface.drag_per_s};
        arms_m = arms_m + arm_m;
        moment_m2ps += cross(arm_m, ground.velocity_mps).z;
        spread_m2 += square(arm_m.x) + square(arm_m.y);
        ++count;
    }
    layer.plane = {.distance_m = vehicle.rigid.ride_height_m};
    layer.yaw_radps = 0;
    if (count == 0) return;

    const Vec3 middle_m = arms_m * (1 / count);
    const Vec3 normal = unit(sum.normal);
    spread_m2 -= count * (square(middle_m.x) + square(middle_m.y));
    if (count > 1)
        layer.yaw_radps = (moment_m2ps - cross(middle_m, sum.velocity_mps).z) / max(spread_m2, 1e-6f);
    layer.plane = {normal, -dot(normal, middle_m),
                   sum.velocity_mps * (1 / count) - cross(Vec3{0, 0, layer.yaw_radps}, middle_m),
                   sum.friction / count, sum.drag_per_s / count};
}

}  // namespace

bool is_on_movable_ground(std::span<const WheelGround> grounds) {
    return std::ranges::any_of(grounds, &WheelGround::movable);
}

void Feelers::add_queries(VehicleId id, std::span<const WheelGround> last, float dt_s) {
    const Vehicle vehicle = roster_->vehicle(id);
    const Rules& rules = roster_->rules(id);
    const BodyState<Lane>& body = vehicle.common().body;
    const Axes<float> axes = axes_of(body.orientation);
    const Point3 center_m = position_of(body);
    const Vec3 spin_radps = axes.to_world(body.spin_radps);
    const float lock_rad = vehicle.common().pedals.steer * vehicle.car.steering.max_angle_rad;
    given_.layers[id.index].first_wheel = static_cast<std::uint32_t>(queries_.size());
    given_.layers[id.index].axles = static_cast<std::uint32_t>(vehicle.car.axles.size());

    for (std::size_t a = 0; a < vehicle.car.axles.size(); ++a) {
        const Axle& axle = vehicle.car.axles[a];
        const Feeler feeler = rules.feeler(vehicle, a);
        const Vec2 heading = *axle.steer_share == 0 ? Vec2{1, 0} : direction_of(lock_rad * *axle.steer_share);
        for (const std::size_t side : {0U, 1U}) {
            const std::size_t wheel = 2 * a + side;
            const WheelGround before = wheel < last.size() ? last[wheel] : WheelGround{};
            Vec3 arm_m = axes.to_world(Vec3{*axle.position_m - vehicle.mass.center_m.x,
                                            side_sign(side) * *axle.track_m / 2 - vehicle.mass.center_m.y,
                                            feeler.from_z_m});
            // A 2D body is level, and one end of it would be inside a hill.
            if (rules.traits.flat)
                arm_m.z -= dot(before.normal, arm_m) / max(before.normal.z, least_ride_cosine);
            const Vec3 travel_m = (body.velocity_mps + cross(spin_radps, arm_m) - before.velocity_mps) * dt_s;
            const float rise_m = dot(travel_m, axes.up);
            // A ray feels the middle of its way, and a round wheel the end.
            leads_m_.push_back((travel_m - axes.up * rise_m) * (feeler.radius_m > 0 ? 1.0f : 0.5f));
            queries_.push_back({.vehicle = id,
                                .wheel = static_cast<int>(wheel),
                                .from_m = center_m + as<double>(arm_m + leads_m_.back()),
                                .down = axes.up * -1.0f,
                                .axle = axes.left * heading.x - axes.forward * heading.y,
                                .radius_m = feeler.radius_m,
                                .reach_m = 1.05f * feeler.reach_m + max(-rise_m, 0.0f)});
        }
    }
}

void Feelers::take_answers(VehicleId id, std::span<WheelGround> felt, bool is_new, float dt_s) {
    const Common<Lane>& vehicle = roster_->common(id);
    const Point3 center_m = position_of(vehicle.body);
    GivenLayer& layer = given_.layers[id.index];
    const std::size_t wheels = 2 * std::size_t{layer.axles};
    for (std::size_t wheel = 0; wheel < wheels; ++wheel) {
        const std::size_t i = layer.first_wheel + wheel;
        const WheelGround& last = felt[wheel];
        WheelGround ground = answers_[i];
        if (ground.found && !is_new) {
            if (ground.inverse_mass > 0) {
                ground.velocity_mps = felt_velocity_mps(ground, last, vehicle.rigid.inverse_mass);
            } else if (queries_[i].radius_m > 0 && last.found && last.inverse_mass == 0) {
                ramp_up_to(ground, last, queries_[i], leads_m_[i]);
            }
        }
        given_.wheels[i] = {ground.normal, ground.found ? height_over_m(ground, center_m) : far_off_m,
                            ground.velocity_mps, ground.surface.friction, ground.surface.drag_per_s};
        felt[wheel] = ground;
    }
    std::ranges::fill(felt.subspan(wheels), WheelGround{});
    if (roster_->rules(id).traits.flat) find_layer(layer, felt, vehicle);
    for (WheelGround& ground : felt) ground.point_m = ground.point_m + as<double>(ground.velocity_mps * dt_s);
}

void Feelers::ask(const Roster& roster, GroundMemory& memory, const Terrain& terrain, float dt_s) {
    roster_ = &roster;
    askers_.clear();
    queries_.clear();
    leads_m_.clear();
    given_.layers.resize(roster.index_limit());
    std::size_t stride = memory.stride;
    roster.for_each([&](VehicleId id) {
        if (roster.asleep(id)) return;
        askers_.push_back(id);
        add_queries(id, memory.recall(id), dt_s);
        stride = std::max(stride, 2 * roster.car(id)->axles.size());
    });

    answers_.assign(queries_.size(), {});
    source_->find_ground(queries_, answers_);
    bool yields = false;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
        WheelGround& ground = answers_[i];
        vet(ground, queries_[i]);
        ground.surface =
            terrain.surface_at({ground.point_m.x, ground.point_m.y}, &ground.surface, ground.movable);
        yields |= ground.inverse_mass > 0;
    }
    impulses_ns_.assign(yields ? queries_.size() : 0, {});

    if (stride != memory.stride) memory = {.generations = {}, .grounds = {}, .stride = stride};
    memory.generations.resize(roster.index_limit());
    memory.grounds.resize(roster.index_limit() * stride);
    given_.wheels.resize(queries_.size());
    for (const VehicleId id : askers_) {
        const bool is_new = std::exchange(memory.generations[id.index], id.generation) != id.generation;
        take_answers(id, std::span(memory.grounds).subspan(id.index * stride, stride), is_new, dt_s);
    }
}

void Feelers::acted(std::span<const std::uint32_t> vehicles, float h_s) {
    for (const std::uint32_t index : vehicles) {
        const GivenLayer& layer = given_.layers[index];
        for (std::size_t wheel = 0; wheel < 2 * std::size_t{layer.axles}; ++wheel) {
            const std::size_t i = layer.first_wheel + wheel;
            if (answers_[i].inverse_mass == 0) continue;
            const VehicleId id = queries_[i].vehicle;
            const Wheel forces = roster_->rules(id).wheel(roster_->vehicle(id), wheel);
            const Vec3 normal = given_.wheels[i].normal;
            const Vec3 forward = unit(cross(queries_[i].axle, normal));
            const Vec3 force_n = normal * forces.load_n + forward * forces.forward_force_n +
                                 cross(normal, forward) * forces.side_force_n;
            impulses_ns_[i] = impulses_ns_[i] + force_n * h_s;
        }
    }
}

void Feelers::add_reactions(std::vector<Reaction>& reactions, float step_s) const {
    // A wheel would stop pushing as soon as light ground gave way, but a host holds the force for a whole
    // step. So a wheel pushes ground away no faster than this.
    constexpr float fastest_shove_mps = 2;
    for (std::size_t i = 0; i < impulses_ns_.size(); ++i) {
        const Vec3 impulse_ns = impulses_ns_[i] * -1.0f;
        const float size_ns = length(impulse_ns);
        if (size_ns < 1e-12f) continue;
        const WheelGround& ground = answers_[i];
        const float leaving_mps =
            dot(ground.velocity_mps - given_.wheels[i].velocity_mps, impulse_ns) / size_ns;
        const float most_ns =
            clamp(fastest_shove_mps - leaving_mps, 0.0f, fastest_shove_mps) / ground.inverse_mass;
        const float share = min(most_ns / size_ns, 1.0f);
        // A tire hardly feels such ground slip, and would go on pushing it until it was out.
        const Vec3 pressing_ns = ground.normal * dot(ground.normal, impulse_ns);
        const Vec3 kept_ns = (pressing_ns + (impulse_ns - pressing_ns) * share) * share;
        reactions.push_back({queries_[i].vehicle, ground.body, ground.point_m, kept_ns * (1 / step_s)});
    }
}

const Terrain& Feelers::terrain_below(VehicleId id, Point2 at_m, std::optional<double> z_m,
                                      double otherwise_m) {
    constexpr float sky_m = 10'000;
    const auto cast = [&](double from_z_m, float reach_m) {
        const WheelQuery query{.vehicle = id, .from_m = {at_m.x, at_m.y, from_z_m}, .reach_m = reach_m};
        WheelGround ground;
        source_->find_ground({&query, 1}, {&ground, 1});
        vet(ground, query);
        return ground;
    };
    WheelGround ground = cast(z_m.value_or(sky_m), 2 * sky_m);
    // The end of a long ray is off by millimeters.
    if (ground.found) {
        const WheelGround closer = cast(ground.point_m.z + 0.1, 0.2f);
        if (closer.found) ground = closer;
    } else {
        ground.point_m.z = otherwise_m;
    }
    stand_in_.lay_plane(ground.point_m, ground.normal);
    return stand_in_;
}

}  // namespace camber
