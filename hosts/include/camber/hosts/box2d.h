#pragma once

#include <box2d/box2d.h>

#include <functional>
#include <memory>

#include "camber/hosts/adapter.h"

namespace camber {

struct Box2dOptions {
    /// The surface that a sensor lays on the ground, or none. If this is left empty, wheels stand on the
    /// world's own ground, which is faster. Zones work either way.
    std::function<std::optional<Surface>(b2Fixture& sensor)> surface_of{};
    Surface bare{};  ///< With `surface_of`: where there is no sensor.
};

struct Box2dBody {
    std::shared_ptr<b2Body*> pointer{};  ///< It turns null when the body is destroyed.
    b2Fixture* witness = nullptr;        ///< The fixture that sees to that.
    b2Fixture* hull = nullptr;           ///< Null for an adopted body.
};

/// Puts a world's vehicles into Box2D 2.4: give it as `WorldOptions::host`, and step the world just before
/// Box2D. A body's x axis is the car's forward.
class Box2dHost final : public Adapter<Box2dBody> {
public:
    explicit Box2dHost(b2World& physics, Box2dOptions options = {});

    /// As `World::spawn`, with a body of your own that stays where it is. It gets the car's mass, center of
    /// mass and inertia, no damping, and one more fixture that touches nothing. It outlasts the vehicle.
    Result<VehicleId> adopt(World& world, b2Body* body, const Car& car, const Spawn& spawn = {});

    /// Null if the vehicle or its body is gone.
    [[nodiscard]] b2Body* body(VehicleId id) const;
    [[nodiscard]] std::optional<VehicleId> vehicle(const b2Body* body) const;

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
    void clear_away();

    b2World& physics_;
    Box2dOptions options_;
    std::vector<Slot> leavers_;  ///< Removed during Box2D's step, when it lets nothing be destroyed.
};

}  // namespace camber
