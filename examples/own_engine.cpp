// An adapter for a very small physics engine: bodies that slide on a table, and a wind that blows on them.
// Then ground of the game's own, with no engine at all.

#include <cmath>
#include <cstdio>
#include <map>

#include "camber/host.h"
#include "camber/world.h"

namespace {

struct Puck {
    float mass_kg = 0, inertia_kgm2 = 0;
    camber::Point2 center_m{};
    float angle_rad = 0;
    camber::Vec2 velocity_mps{};
    float spin_radps = 0;
    camber::Vec2 force_n{};
    float torque_nm = 0;

    void step(float dt_s, float wind_n) {
        velocity_mps = {velocity_mps.x + force_n.x / mass_kg * dt_s,
                        velocity_mps.y + (force_n.y + wind_n) / mass_kg * dt_s};
        spin_radps += torque_nm / inertia_kgm2 * dt_s;
        center_m = {center_m.x + velocity_mps.x * dt_s, center_m.y + velocity_mps.y * dt_s};
        angle_rad += spin_radps * dt_s;
    }
};

using Table = std::map<std::uint32_t, Puck>;

class TableHost final : public camber::Host {
public:
    explicit TableHost(Table& table) : Host({.flat = true, .finds_ground = false}), table_(table) {}

    [[nodiscard]] camber::Vec3 gravity_mps2() const override { return {}; }
    void find_ground(std::span<const camber::WheelQuery>, std::span<camber::WheelGround>) override {}

    camber::Status add(camber::VehicleId id, const camber::Chassis& chassis,
                       const camber::Motion& motion) override {
        refit(id, chassis);
        place(id, {motion.position_m, motion.orientation});
        set_velocity(id, motion.velocity_mps, motion.angular_velocity_radps);
        return {};
    }
    void remove(camber::VehicleId id) override { table_.erase(id.index); }
    void refit(camber::VehicleId id, const camber::Chassis& chassis) override {
        table_[id.index].mass_kg = chassis.mass_kg;
        table_[id.index].inertia_kgm2 = chassis.inertia_kgm2.z;
    }
    void place(camber::VehicleId id, const camber::Pose& pose) override {
        table_[id.index].center_m = {pose.position_m.x, pose.position_m.y};
        table_[id.index].angle_rad = camber::to_angles(pose.orientation).yaw_rad;
    }
    void set_velocity(camber::VehicleId id, camber::Vec3 velocity_mps, camber::Vec3 spin_radps) override {
        table_[id.index].velocity_mps = {velocity_mps.x, velocity_mps.y};
        table_[id.index].spin_radps = spin_radps.z;
    }

    void read(std::span<const camber::VehicleId> ids, std::span<camber::HostBody> bodies) override {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (!table_.contains(ids[i].index)) {
                bodies[i].fault = camber::BodyFault::destroyed;
                continue;
            }
            const Puck& puck = table_[ids[i].index];
            bodies[i].motion = {{puck.center_m.x, puck.center_m.y, 0},
                                camber::to_quat({.yaw_rad = puck.angle_rad}),
                                {puck.velocity_mps.x, puck.velocity_mps.y, 0},
                                {0, 0, puck.spin_radps}};
        }
    }

    void push(std::span<const camber::VehicleId> ids, std::span<const camber::HostPush> pushes,
              std::span<const camber::Reaction> /*reactions*/) override {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            table_[ids[i].index].force_n = {pushes[i].force_n.x, pushes[i].force_n.y};
            table_[ids[i].index].torque_nm = pushes[i].torque_nm.z;
        }
    }

private:
    Table& table_;
};

/// Swells a meter high, along x.
struct Dunes final : camber::GroundSource {
    void find_ground(std::span<const camber::WheelQuery> queries,
                     std::span<camber::WheelGround> answers) override {
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const camber::Point3 at_m = queries[i].from_m;
            answers[i] = {.found = true,
                          .point_m = {at_m.x, at_m.y, 1 + 0.5 * std::sin(at_m.x / 8)},
                          .normal = {static_cast<float>(-0.5 / 8 * std::cos(at_m.x / 8)), 0, 1},
                          .surface = camber::default_grass};
        }
    }
};

constexpr float dt_s = 1.0f / 60;

bool holds_in_the_wind() {
    Table table;
    TableHost host(table);
    camber::World world = camber::World::create({.host = &host}).value();
    const camber::VehicleId car = world.spawn({}, {.model = camber::Model::planar, .speed_mps = 10}).value();
    world.set_controls(car, {.brake = 1});
    while (world.time_s() < 10) {
        world.step(dt_s);
        for (auto& [index, puck] : table) puck.step(dt_s, 2000);
    }
    const Puck& puck = table[car.index];
    std::printf("the car stopped in %.1f m, and moves at %.5f m/s in the wind\n", puck.center_m.x,
                puck.velocity_mps.y);
    return puck.center_m.x < 8 && std::abs(puck.velocity_mps.y) < 1e-4f;
}

bool rides_the_dunes() {
    Dunes dunes;
    camber::World world = camber::World::create({.ground_source = &dunes}).value();
    const camber::VehicleId car = world.spawn({}, {.speed_mps = 10}).value();
    while (world.time_s() < 3) world.step(dt_s);
    const camber::Point3 tire_m = world.wheels(car)->front().contact_m;
    std::printf("a tire meets the dunes at x = %.1f m, z = %.2f m\n", tire_m.x, tire_m.z);
    return tire_m.x > 20 && std::abs(tire_m.z - (1 + 0.5 * std::sin(tire_m.x / 8))) < 0.005;
}

}  // namespace

int main() { return holds_in_the_wind() && rides_the_dunes() ? 0 : 1; }
