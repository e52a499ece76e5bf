#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "camber/car.h"
#include "camber/events.h"
#include "camber/ground.h"
#include "camber/ray.h"
#include "camber/result.h"
#include "camber/scenery.h"
#include "camber/telemetry.h"
#include "camber/vehicle.h"

namespace camber {

inline constexpr std::size_t max_vehicles = 4'000'000;
inline constexpr float max_step_s = 60;

/// Work on the items from `begin` up to `end`.
using RangeJob = std::function<void(std::size_t begin, std::size_t end)>;

/// Runs `job` on ranges that cover 0 to `count` once, on any threads, and returns when all are done.
/// An item is a microsecond or two of work.
using ParallelFor = std::function<void(std::size_t count, const RangeJob& job)>;

/// The instruction sets that this build can run on this machine, the fastest first.
[[nodiscard]] std::vector<std::string_view> available_simd();

class GroundSource;
class Host;

struct WorldOptions {
    Ground ground{};
    Vec3 gravity_mps2{0, 0, -standard_gravity_mps2};
    bool sleep = true;           ///< Whether vehicles at rest are left out of a step.
    ParallelFor parallel_for{};  ///< Empty runs on the caller's thread. Camber starts no threads.
    std::string simd{};          ///< One of `available_simd`; empty takes the fastest.
    std::pmr::memory_resource* memory = std::pmr::new_delete_resource();  ///< For vehicles.
    /// Answers for the wheels (ground_source.h), while hulls still meet `ground`. It must outlive the world.
    GroundSource* ground_source = nullptr;
    /// A physics engine that owns the bodies (host.h). It must outlive the world, and serve no other.
    Host* host = nullptr;
};

struct WorldState;

/// A whole world at one moment. Saving into the same snapshot again reuses its memory.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&&) noexcept;
    Snapshot& operator=(Snapshot&&) noexcept;
    ~Snapshot();

private:
    friend class World;
    std::unique_ptr<WorldState> state_;
};

/// Vehicles, and the ground and walls around them.
///
/// A call that fails changes nothing. Each call on a vehicle has a bulk form over spans of equal
/// length, which checks every entry before it writes any. Const calls may run on many threads at once.
class World {
public:
    using Ids = std::span<const VehicleId>;

    World();
    static Result<World> create(const WorldOptions& options);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Advances by any time from 0 to `max_step_s`, in equal sub-steps.
    Status step(float dt_s);
    /// A step before the host's own leaves each vehicle where it expects the body to be. After the host's
    /// step, this takes the motion that the bodies really have. It changes no later step.
    void follow_host();
    /// What happened in the last step.
    [[nodiscard]] Events events() const;
    [[nodiscard]] double time_s() const;
    [[nodiscard]] std::string_view simd() const;

    // ---- Coming and going

    Result<VehicleId> spawn(const Car& car, const Spawn& spawn = {});
    Status spawn(const Car& car, std::span<const Spawn> spawns, std::span<VehicleId> ids);

    /// A second vehicle that is the first in every bit, and in the same place.
    Result<VehicleId> clone(VehicleId id);
    Status clone(Ids ids, std::span<VehicleId> clones);

    Status remove(VehicleId id);
    Status remove(Ids ids);

    [[nodiscard]] bool contains(VehicleId id) const;
    [[nodiscard]] std::size_t vehicle_count() const;
    [[nodiscard]] std::vector<VehicleId> vehicles() const;

    // ---- Driving and pushing

    Status set_controls(VehicleId id, const Controls& controls);
    Status set_controls(Ids ids, std::span<const Controls> controls);

    Status set_wheel_controls(VehicleId id, const WheelControls& controls);
    Status set_wheel_controls(Ids ids, std::span<const WheelControls> controls);

    Status apply_force(VehicleId id, const Force& force);
    Status apply_force(Ids ids, std::span<const Force> forces);

    Status apply_impulse(VehicleId id, const Impulse& impulse);
    Status apply_impulse(Ids ids, std::span<const Impulse> impulses);

    /// Starts or moves a drag by a pointer. An empty grab lets go.
    Status set_grab(VehicleId id, const std::optional<Grab>& grab);
    Status set_grab(Ids ids, std::span<const std::optional<Grab>> grabs);

    /// Gives a vehicle its own gravity. An empty one returns it to the world's.
    Status set_gravity(VehicleId id, const std::optional<Vec3>& gravity_mps2);
    Status set_gravity(Ids ids, std::span<const std::optional<Vec3>> gravities_mps2);

    // ---- Moving by hand

    Status teleport(VehicleId id, const Placement& placement);
    Status teleport(Ids ids, std::span<const Placement> placements);

    /// Sets the body alone: wheels and engine turn as before. A 2D model keeps the level part.
    Status set_motion(VehicleId id, const Motion& motion);
    Status set_motion(Ids ids, std::span<const Motion> motions);

    /// Sets the body's velocity alone, in world axes.
    Status set_velocity(VehicleId id, const Vec3& velocity_mps);
    Status set_velocity(Ids ids, std::span<const Vec3> velocities_mps);

    Status set_wheel_spin(VehicleId id, const WheelSpin& spin);
    Status set_wheel_spin(Ids ids, std::span<const WheelSpin> spins);

    Status set_state(VehicleId id, const VehicleState& state);
    Status set_state(Ids ids, std::span<const VehicleState> states);

    // ---- Changing a live vehicle

    /// Swaps the car's figures while it drives on. Loads and multipliers stay.
    Status retune(VehicleId id, const Car& car);
    Status retune(Ids ids, const Car& car);

    /// Keeps position, heading, velocity and yaw rate, and sets wheels, gear and springs to match.
    Status set_model(VehicleId id, Model model);
    Status set_model(Ids ids, std::span<const Model> models);

    Status set_multipliers(VehicleId id, const Multipliers& multipliers);
    Status set_multipliers(Ids ids, std::span<const Multipliers> multipliers);

    Status set_filter(VehicleId id, const CollisionFilter& filter);
    Status set_filter(Ids ids, std::span<const CollisionFilter> filters);

    Status add_load(VehicleId id, const Load& load);
    Status add_load(Ids ids, std::span<const Load> loads);

    Status clear_loads(VehicleId id);
    Status clear_loads(Ids ids);

    // ---- Reading

    /// Where to draw the body: at the car's `body.origin_m`, which loads do not move.
    Result<Pose> pose(VehicleId id) const;
    Status pose(Ids ids, std::span<Pose> poses) const;

    Result<Motion> motion(VehicleId id) const;
    Status motion(Ids ids, std::span<Motion> motions) const;

    Result<Telemetry> telemetry(VehicleId id) const;
    Status telemetry(Ids ids, std::span<Telemetry> telemetries) const;

    Result<std::vector<Wheel>> wheels(VehicleId id) const;
    /// Writes each vehicle's wheels in turn, without allocating, and returns how many there were.
    Result<std::size_t> wheels(Ids ids, std::span<Wheel> wheels) const;

    Result<VehicleState> state(VehicleId id) const;
    Status state(Ids ids, std::span<VehicleState> states) const;

    /// The vehicle's car, as `complete` returns it.
    Result<Car> car(VehicleId id) const;

    // ---- Surroundings

    Status set_gravity(Vec3 gravity_mps2);
    [[nodiscard]] Vec3 gravity_mps2() const;

    [[nodiscard]] const Ground& ground() const;
    /// As `Ground::sample`, with platforms and zones.
    [[nodiscard]] GroundSample ground_at(Point2 at_m, std::optional<double> below_m = {}) const;

    /// The first thing along a ray.
    Result<RayHit> cast_ray(const Ray& ray) const;
    Status cast_ray(std::span<const Ray> rays, std::span<RayHit> hits) const;

    Result<WallId> add_wall(const Wall& wall);
    Status remove_wall(WallId id);

    Result<ZoneId> add_zone(const Zone& zone);
    Status remove_zone(ZoneId id);

    Result<PlatformId> add_platform(const Platform& platform);
    Status remove_platform(PlatformId id);
    /// The platform as it is now. Give it back with other velocities to steer it; with another pose it jumps
    /// there, and leaves behind what stood on it.
    Result<Platform> platform(PlatformId id) const;
    Status set_platform(PlatformId id, const Platform& platform);
    Result<SensorId> add_sensor(const Sensor& sensor);
    Status remove_sensor(SensorId id);

    /// An empty playfield takes the barriers away.
    Status set_playfield(const std::optional<Playfield>& playfield);

    // ---- Rollback

    void save(Snapshot& snapshot) const;
    /// Puts back vehicles, ids, scenery, gravity and time. The snapshot must be of the same ground.
    Status restore(const Snapshot& snapshot);

    /// A snapshot for a file or a network. The bytes are the same on every platform.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    /// Only what has changed since a snapshot. These bytes fit only a world that is as that one was.
    [[nodiscard]] std::vector<std::byte> to_bytes(const Snapshot& since) const;
    /// Refuses bytes that are damaged, or of another ground or `simulation_version` (version.h). It also
    /// puts back `WorldOptions::sleep`.
    Status restore(std::span<const std::byte> bytes);

    /// A digest of the state of some vehicles, in the order given; or of all, in the order of their ids.
    /// It is the same on every platform, instruction set and thread count.
    Result<std::uint64_t> hash(Ids ids) const;
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Impl;
    explicit World(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace camber
