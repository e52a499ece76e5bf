#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "camber/world.h"
#include "fleet.h"

namespace camber::bench {

struct CamberScene {
    WorldOptions options{};
    std::vector<Car> cars{};  ///< Taken in turn, as often as there are spawns.
    std::vector<Spawn> spawns{};
    std::vector<Wall> walls{};
    GroundKind kind = GroundKind::plane;
    bool bulk_controls = false;  ///< One call for the fleet, in place of one a car.
};

/// The reference car on the grid, as the peers have it.
CamberScene plane_scene(Model model, std::size_t car_count, const WorldOptions& options);

/// The same, on any ground.
CamberScene land_scene(Model model, const WorldOptions& options, const Land& land);

/// The same grid, where no two cars are alike.
CamberScene different_cars_scene(Model model, std::size_t car_count, const WorldOptions& options);

/// The reference car, two abreast all around a winding circuit.
CamberScene track_scene(Model model, std::size_t car_count, const WorldOptions& options);

class CamberFleet final : public Fleet {
public:
    explicit CamberFleet(const CamberScene& scene, std::unique_ptr<Venue> venue = nullptr);

    [[nodiscard]] std::size_t size() const override { return ids_.size(); }
    [[nodiscard]] float speed_mps(std::size_t car) const override;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] std::span<const VehicleId> ids() const { return ids_; }

private:
    void step() override;
    [[nodiscard]] Controls controls(std::size_t car) const;

    std::unique_ptr<Venue> venue_;
    World world_;
    std::vector<VehicleId> ids_;
    std::vector<Controls> bulk_controls_;
};

FleetMaker camber_maker(CamberScene scene);

}  // namespace camber::bench
