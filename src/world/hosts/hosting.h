#pragma once

#include <optional>
#include <vector>

#include "camber/host.h"
#include "world/event_log.h"
#include "world/hosts/feelers.h"

namespace camber {

struct WorldState;

/// A velocity and an angular velocity, or their rates of change. In world axes.
struct Rates {
    Vec3 linear{}, angular{};
};

/// What a vehicle remembers of its host's last step. It is part of a snapshot.
struct HostLink {
    std::uint32_t generation = 0;  ///< Of the vehicle's id.
    float dt_s = 0;                ///< Zero before the first step.
    Rates expected{};              ///< The velocities that the body would have if nothing else had acted.
    Rates lasting{};  ///< The accelerations that the host's contacts and joints have been adding.
};

/// Keeps a world's vehicles and a host's bodies in step.
///
/// A step starts each vehicle from its body's motion and runs it as ever. The force that would give the body
/// the same change of velocity is then handed to the host. What the host adds, by a wall or a trailer, is
/// seen afterward and expected again: without that, a braked car would creep under any steady pull.
class Hosting {
public:
    explicit Hosting(Host* host = nullptr) : host_(host) {}

    explicit operator bool() const { return has_host_interface && host_ != nullptr; }

    /// The host's, and for a flat host the upright part of `own_mps2`.
    [[nodiscard]] Vec3 gravity_mps2(Vec3 own_mps2) const;

    /// `normal` is that of the ground, which a 2D model's body lies on in a 3D host.
    Status add(WorldState& world, VehicleId id, Vec3 normal);
    void remove(VehicleId id);

    /// Before a change by hand: gives a vehicle its body's motion, and returns it. Empty for a faulty body.
    std::optional<Motion> fetch(WorldState& world, VehicleId id);
    /// After the change: passes it on.
    void deliver(WorldState& world, VehicleId id, const Motion& fetched, Vec3 normal);
    void fetch_all(WorldState& world);

    void begin_step(WorldState& world, EventLog& events);
    [[nodiscard]] std::vector<Reaction>& reactions() { return reactions_; }
    void end_step(WorldState& world, const GivenGround* ground, float dt_s, bool may_sleep);

    /// Notes in a snapshot where the bodies are.
    void save(WorldState& snapshot) const;
    /// Makes the host's bodies those of a world that has just been restored.
    Status restore(WorldState& world);

private:
    void read_bodies(const Roster& roster);
    [[nodiscard]] HostBody read_body(VehicleId id) const;
    [[nodiscard]] Motion motion_for_host(const Roster& roster, VehicleId id, Vec3 normal) const;
    void move_body(VehicleId id, const Motion& from, const Motion& to) const;
    void take(const Motion& motion, BodyState<Lane>& body, bool flat) const;
    void expect_lasting(WorldState& world, VehicleId id, const HostBody& body) const;
    [[nodiscard]] HostPush push_for(WorldState& world, VehicleId id, const Motion& start,
                                    const GivenGround* ground, float dt_s) const;

    Host* host_;
    Vec3 host_gravity_mps2_{};
    std::vector<VehicleId> hosted_;  ///< By the index of an id: the vehicle that the host has a body for.
    bool ids_are_stale_ = false;
    std::vector<VehicleId> ids_;  ///< All vehicles, in order; and then something for each.
    std::vector<HostBody> bodies_;
    std::vector<HostPush> pushes_;
    std::vector<Reaction> reactions_;
};

}  // namespace camber
