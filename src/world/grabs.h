#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "camber/scenery.h"
#include "models/step_job.h"

namespace camber {

class Roster;

/// The pointers that hold vehicles.
class Grabs final : public Pointers {
public:
    /// An empty grab lets go.
    void set(VehicleId id, const std::optional<Grab>& grab);

    [[nodiscard]] bool empty() const { return by_vehicle_.empty(); }

    /// Before a step, once nothing else will move a vehicle in memory: lets go of those that are gone,
    /// keeps the rest awake, and notes where they lie.
    void find_vehicles(Roster& roster);

    void pull(Common<Lane>& first, std::size_t vehicles, bool flat, float h_s) const override;

private:
    friend class StateBytes;

    struct Hold {
        VehicleId id;
        Grab grab;
        Common<Lane>* vehicle = nullptr;
    };

    std::map<std::uint32_t, Hold> by_vehicle_;  ///< By the index of its id.
    std::vector<Hold> by_address_;              ///< Good for one step.
};

}  // namespace camber
