#pragma once

#include <memory>

#include "support/expect.h"
#include "support/rig.h"

// A physics engine with a world in it, in Camber's axes. Each engine's test program has its own `make_stage`.

namespace camber::test {

struct Setting {
    float slope_rad = 0;  ///< Rising toward +x. A 2D engine turns its gravity into the plane instead.
    float friction = 1;
    bool sleep = false;
    bool surfaces = false;  ///< Whether props' surfaces are asked for.
};

/// A box.
struct Prop {
    Point3 center_m{};
    Vec3 size_m{1, 1, 1};
    float mass_kg = 0;  ///< Zero for one that nothing can push.
    bool is_driven = false;
    std::optional<Surface> surface{};  ///< For one to drive on, which in 2D is a sensor.
};

class Stage {
public:
    virtual ~Stage() = default;

    [[nodiscard]] virtual bool is_flat() const = 0;
    virtual void step_engine(float dt_s) = 0;

    virtual std::size_t add(const Prop& prop) = 0;
    /// Frictionless and thin, of pieces between the points, and solid from its left.
    virtual std::size_t add_wall(std::span<const Point2> points_m) = 0;
    virtual void remove(std::size_t prop) = 0;
    virtual void set_velocity(std::size_t prop, Vec3 velocity_mps) = 0;
    [[nodiscard]] virtual Motion motion(std::size_t prop) = 0;
    virtual Result<VehicleId> adopt(std::size_t prop, const Car& car, const Spawn& spawn) = 0;

    virtual void hitch(VehicleId tractor, VehicleId trailer, Point3 at_m) = 0;
    virtual void spoil(VehicleId id, BodyFault fault) = 0;
    /// As the engine's own calls would leave it, after a shape was added.
    virtual void double_mass(VehicleId id) = 0;
    [[nodiscard]] virtual bool is_awake(VehicleId id) = 0;
    [[nodiscard]] virtual Point3 origin_m(VehicleId id) = 0;
    [[nodiscard]] virtual int body_count() = 0;

    void run(double seconds) {
        for (long steps = std::lround(seconds * rate_hz); steps > 0; --steps) step();
    }
    void step() {
        world.step(1 / rate_hz).value();
        step_engine(1 / rate_hz);
        world.follow_host();
    }
    void drive(VehicleId id, const Controls& controls, double seconds) {
        world.set_controls(id, controls).value();
        run(seconds);
    }
    [[nodiscard]] Telemetry now(VehicleId id) const { return *world.telemetry(id); }
    [[nodiscard]] double speed(VehicleId id) const { return length(now(id).velocity_mps); }

    World world;
    float rate_hz = 60;
    float crash_spin_rad = 0.05f;  ///< How far the engine's own solver may turn boxes that meet squarely.
};

std::unique_ptr<Stage> make_stage(const Setting& setting = {});

/// For a 2D engine, whose gravity is to be the part along the slope.
inline WorldOptions flat_options(const Setting& setting, Host& host) {
    return {.ground = *Ground::plane({.surface = {setting.friction}}),
            .gravity_mps2 = {0, 0, -standard_gravity_mps2 * std::cos(setting.slope_rad)},
            .sleep = setting.sleep,
            .host = &host};
}

/// The reference car with no assists, which would blur a formula.
inline Car bare_car() {
    Car car = reference_car();
    car.assists = {.abs = 0, .traction_control = 0, .stability_control = 0};
    return car;
}

/// 600 kg, with its mass 0.25 m ahead of the middle of a close pair of axles. A hitch goes 2.25 m ahead
/// of that mass.
inline VehicleId spawn_trailer(World& world, const Spawn& spawn) {
    Car trailer = bare_car();
    trailer.mass_kg = 300;
    trailer.wheelbase_m = 0.51f;
    trailer.body = {.length_m = 2,
                    .width_m = 1.6f,
                    .height_m = 1,
                    .inertia_kgm2 = Vec3{200, 400, 400},
                    .drag_area_m2 = 0};
    trailer.steering.max_angle_rad = 0;
    const VehicleId id = *world.spawn(trailer, spawn);
    world.add_load(id, {.mass_kg = 300, .position_m = {0.5f, 0, 0}}).value();
    return id;
}

}  // namespace camber::test
