#pragma once

#include <optional>
#include <span>
#include <vector>

#include "camber/host.h"
#include "ground/given_ground.h"
#include "world/roster.h"

namespace camber {

/// What each wheel last stood on, by a `GroundSource`'s account. It is part of a snapshot.
struct GroundMemory {
    /// Empty for a vehicle that has not asked since it was placed.
    [[nodiscard]] std::span<const WheelGround> recall(VehicleId id) const {
        if (id.index >= generations.size() || generations[id.index] != id.generation) return {};
        return std::span(grounds).subspan(id.index * stride, stride);
    }
    void forget(VehicleId id) {
        if (id.index < generations.size()) generations[id.index] = 0;
    }

    std::vector<std::uint32_t> generations;  ///< By the index of an id.
    /// `stride` for each id. Each plane has moved on to the end of its step, at the velocity that was felt.
    std::vector<WheelGround> grounds;
    std::size_t stride = 0;
};

/// Asks a `GroundSource` for the wheels' ground, readies it for the kernels, and sums up what the wheels do
/// to it.
class Feelers final : public SubstepWatcher {
public:
    explicit Feelers(GroundSource* source = nullptr) : source_(source) {}

    [[nodiscard]] bool has_source() const { return has_host_interface && source_ != nullptr; }

    /// Before a slice of a step, once no more vehicles will wake.
    void ask(const Roster& roster, GroundMemory& memory, const Terrain& terrain, float dt_s);
    [[nodiscard]] const GivenGround* given() const { return source_ ? &given_ : nullptr; }
    /// Null unless some ground can be pushed.
    [[nodiscard]] SubstepWatcher* watcher() { return impulses_ns_.empty() ? nullptr : this; }
    void acted(std::span<const std::uint32_t> vehicles, float h_s) override;
    /// After the slice. Each force is the mean over `step_s`.
    void add_reactions(std::vector<Reaction>& reactions, float step_s) const;

    /// The ground below a place as an endless plane, to stand a vehicle on. It lasts until the next call.
    /// Where there is none, the plane is at `otherwise_m`.
    const Terrain& terrain_below(VehicleId id, Point2 at_m, std::optional<double> z_m, double otherwise_m);

private:
    void add_queries(VehicleId id, std::span<const WheelGround> last, float dt_s);
    void take_answers(VehicleId id, std::span<WheelGround> felt, bool is_new, float dt_s);

    GroundSource* source_;
    const Roster* roster_ = nullptr;
    std::vector<VehicleId> askers_;
    // For each wheel that asks.
    std::vector<WheelQuery> queries_;
    std::vector<Vec3> leads_m_;  ///< How far its query lies ahead of it.
    std::vector<WheelGround> answers_;
    std::vector<Vec3> impulses_ns_;  ///< From the ground.
    GivenGround given_;
    Terrain stand_in_;
};

[[nodiscard]] bool is_on_movable_ground(std::span<const WheelGround> grounds);

}  // namespace camber
