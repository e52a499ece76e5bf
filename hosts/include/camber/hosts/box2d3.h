#pragma once

#include <box2d/box2d.h>

#include <functional>

#include "camber/hosts/adapter.h"

namespace camber {

struct Box2d3Options {
    /// The surface that a sensor lays on the ground, or none. If this is left empty, wheels stand on the
    /// world's own ground, which is faster. Zones work either way.
    std::function<std::optional<Surface>(b2ShapeId sensor)> surface_of{};
    Surface bare{};  ///< With `surface_of`: where there is no sensor.
};

struct Box2d3Body {
    b2BodyId id{};
    b2ShapeId hull{};  ///< Null for an adopted body.
};

/// Puts a world's vehicles into Box2D 3.1: give it as `WorldOptions::host`, and step the world just before
/// Box2D. A body's x axis is the car's forward.
class Box2d3Host final : public Adapter<Box2d3Body> {
public:
    explicit Box2d3Host(b2WorldId physics, Box2d3Options options = {});

    /// As `World::spawn`, with a body of your own that stays where it is. It gets the car's mass, center of
    /// mass and inertia, no damping, and a low sleep threshold. It outlasts the vehicle.
    Result<VehicleId> adopt(World& world, b2BodyId body, const Car& car, const Spawn& spawn = {});

    /// Null if the vehicle or its body is gone.
    [[nodiscard]] b2BodyId body(VehicleId id) const;
    [[nodiscard]] std::optional<VehicleId> vehicle(b2BodyId body) const;

    // ---- For the world to call

    [[nodiscard]] Vec3 gravity_mps2() const override;
    Status add(VehicleId id, const Chassis& chassis, const Motion& motion) override;
    void remove(VehicleId id) override;
    void refit(VehicleId id, const Chassis& chassis) override;
    void place(VehicleId id, const Pose& pose) override;
    void set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) override;
    void read(std::span<const VehicleId> ids, std::span<HostBody> bodies) override;
    void find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) override;
    void push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
              std::span<const Reaction> reactions) override;

private:
    [[nodiscard]] bool is_on_wall(b2BodyId body);

    b2WorldId physics_;
    Box2d3Options options_;
    std::vector<b2ContactData> contacts_;
};

}  // namespace camber
