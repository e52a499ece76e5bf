#pragma once

#include <cstdint>
#include <span>

#include "camber/events.h"
#include "camber/ground_source.h"
#include "camber/result.h"

// What a physics engine does to own a world's bodies. docs/writing-an-adapter.md walks through it.

namespace camber {

/// The body that a vehicle needs. Places are in body axes, from the origin of `World::pose`.
struct Chassis {
    float mass_kg = 0;
    Vec3 inertia_kgm2{};  ///< About the body's axes, through the center of mass.
    Vec3 center_of_mass_m{};
    Vec3 hull_center_m{};  ///< The hull is a box.
    Vec3 hull_half_size_m{};
    float friction = 0;  ///< Of the hull.
    float restitution = 0;
    bool operator==(const Chassis&) const = default;
};

/// A body as the host has it now.
struct HostBody {
    Motion motion{};  ///< Its orientation may be of any length.
    bool asleep = false;
    bool on_wall = false;               ///< It touches something fixed, which loosens an `arcade` car's grip.
    BodyFault fault = BodyFault::none;  ///< With a fault the rest is not read, and the vehicle is removed.
};

/// What to apply to a body throughout the host's next step: in world axes, at the center of mass.
struct HostPush {
    Vec3 force_n{};
    Vec3 torque_nm{};
    /// Wake the body, and do not let it sleep. Otherwise leave one that is asleep alone, force and all.
    bool keep_awake = false;
};

/// What a wheel does, throughout the host's next step, to ground that has an inverse mass.
struct Reaction {
    VehicleId vehicle{};
    std::uint64_t body = 0;  ///< As in `WheelGround`.
    Point3 point_m{};
    Vec3 force_n{};
    bool wake = false;  ///< Otherwise leave a body that is asleep alone.
};

/// A physics engine, as a world sees it. The world calls it on the caller's thread, in Camber's axes.
class Host : public GroundSource {
public:
    struct Traits {
        bool flat = false;         ///< It knows only x, y and yaw. The world keeps the rest of the motion.
        bool finds_ground = true;  ///< Otherwise wheels stand on the world's own ground.
    };

    explicit Host(Traits host_traits) : traits(host_traits) {}
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// What the engine applies to a body by itself. It becomes the world's.
    [[nodiscard]] virtual Vec3 gravity_mps2() const = 0;

    // ---- When the game spawns, changes, moves or removes a vehicle

    virtual Status add(VehicleId id, const Chassis& chassis, const Motion& motion) = 0;
    /// Also called for a vehicle that was lost through a fault.
    virtual void remove(VehicleId id) = 0;
    /// The chassis may be the same as before. The body's origin stays where it is.
    virtual void refit(VehicleId id, const Chassis& chassis) = 0;
    /// The position is that of the center of mass.
    virtual void place(VehicleId id, const Pose& pose) = 0;
    virtual void set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) = 0;

    // ---- In every step, before and after `find_ground`

    virtual void read(std::span<const VehicleId> ids, std::span<HostBody> bodies) = 0;
    virtual void push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
                      std::span<const Reaction> reactions) = 0;

    const Traits traits;

protected:
    ~Host() = default;
};

}  // namespace camber
