#pragma once

// Jolt wants this header before its others.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <functional>

#include "camber/hosts/adapter.h"

namespace camber {

struct JoltOptions {
    /// In the world, and in a vehicle's body. Unit vectors at right angles; by default they are `gltf_axes`.
    JPH::Vec3 up = JPH::Vec3::sAxisY();
    JPH::Vec3 forward = JPH::Vec3::sAxisZ();
    /// If this is left empty all ground is road, whatever its body's friction: Jolt's usual 0.2 would be ice.
    std::function<Surface(const JPH::Body&, const JPH::PhysicsMaterial&)> surface_of{};
};

/// Between Camber's axes and a Jolt world's.
class JoltAxes {
public:
    JoltAxes(JPH::Vec3Arg up, JPH::Vec3Arg forward)
        : to_jolt_(JPH::Vec4(forward, 0), JPH::Vec4(up.Cross(forward), 0), JPH::Vec4(up, 0),
                   JPH::Vec4(0, 0, 0, 1)),
          from_jolt_(to_jolt_.Transposed3x3()) {}

    [[nodiscard]] const JPH::Mat44& rotation() const { return to_jolt_; }

    [[nodiscard]] JPH::Vec3 to_jolt(Vec3 v) const { return to_jolt_.Multiply3x3(JPH::Vec3(v.x, v.y, v.z)); }
    [[nodiscard]] JPH::RVec3 to_jolt(const Point3& at_m) const {
        return JPH::RMat44(to_jolt_) * JPH::RVec3(static_cast<JPH::Real>(at_m.x),
                                                  static_cast<JPH::Real>(at_m.y),
                                                  static_cast<JPH::Real>(at_m.z));
    }
    [[nodiscard]] JPH::Quat to_jolt(Quat q) const {
        return JPH::Quat(JPH::Vec4(to_jolt(Vec3{q.x, q.y, q.z}), q.w));
    }

    [[nodiscard]] Vec3 vector_from(JPH::Vec3Arg v) const {
        const JPH::Vec3 own = from_jolt_.Multiply3x3(v);
        return {own.GetX(), own.GetY(), own.GetZ()};
    }
    [[nodiscard]] Point3 point_from(JPH::RVec3Arg at_m) const {
        const JPH::RVec3 own_m = JPH::RMat44(from_jolt_) * at_m;
        return {own_m.GetX(), own_m.GetY(), own_m.GetZ()};
    }
    [[nodiscard]] Quat orientation_from(JPH::QuatArg q) const {
        const Vec3 axis = vector_from(q.GetXYZ());
        return {axis.x, axis.y, axis.z, q.GetW()};
    }

private:
    JPH::Mat44 to_jolt_, from_jolt_;
};

struct JoltBody {
    JPH::BodyID id{};
    JPH::RefConst<JPH::Shape> shape{};  ///< As last fitted.
    bool is_hull = false;               ///< The shape is the car's box, and not one of the game's.
};

/// Puts a world's vehicles into Jolt: give it as `WorldOptions::host`, and step the world just before Jolt.
/// It takes no locks, so no other thread may change bodies during a call to the world.
class JoltHost final : public Adapter<JoltBody> {
public:
    /// New bodies go into `layer`. Wheels stand on whatever their body would collide with, sensors aside.
    JoltHost(JPH::PhysicsSystem& physics, JPH::ObjectLayer layer, JoltOptions options = {});

    /// As `World::spawn`, with a body of your own that stays where it is. It gets the car's mass, center of
    /// mass and inertia, and no damping. It outlasts the vehicle.
    Result<VehicleId> adopt(World& world, JPH::BodyID body, const Car& car, const Spawn& spawn = {});

    /// Invalid if the vehicle is gone.
    [[nodiscard]] JPH::BodyID body(VehicleId id) const;
    [[nodiscard]] std::optional<VehicleId> vehicle(JPH::BodyID body) const;
    [[nodiscard]] const JoltAxes& axes() const { return axes_; }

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
    /// Null if it has been destroyed.
    [[nodiscard]] JPH::Body* look_up(JPH::BodyID id) const;
    [[nodiscard]] Motion motion_of(const JPH::Body& body) const;
    void fit(Slot& own, JPH::Body& body);
    [[nodiscard]] static JPH::RefConst<JPH::Shape> make_unit_wheel();
    void find_neighbors(std::span<const WheelQuery> queries);
    [[nodiscard]] WheelGround ground_under(const WheelQuery& query) const;

    JPH::PhysicsSystem& physics_;
    JPH::ObjectLayer layer_;
    JoltOptions options_;
    JoltAxes axes_;
    JPH::RefConst<JPH::Shape> unit_wheel_;
    std::vector<const JPH::Body*> neighbors_;  ///< Of the wheels of one vehicle.
};

}  // namespace camber
