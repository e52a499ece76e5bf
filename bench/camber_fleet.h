#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "camber_scenes.h"
#include "fleet.h"

namespace camber::bench {

class CamberFleet final : public Fleet {
public:
    explicit CamberFleet(const CamberScene& scene, std::unique_ptr<Venue> venue = nullptr);

    [[nodiscard]] std::size_t size() const override { return ids_.size(); }
    [[nodiscard]] Triple position_m(std::size_t car) const override;
    [[nodiscard]] Triple velocity_mps(std::size_t car) const override;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] std::span<const VehicleId> ids() const { return ids_; }

private:
    void step(float dt_s) override;
    void respawn(VehicleId& id);

    std::unique_ptr<Venue> venue_;
    World world_;
    std::vector<VehicleId> ids_;
    std::size_t driven_;
    std::size_t respawns_a_step_;
    std::size_t respawns_ = 0;
    Car first_car_;
    Model first_model_;
};

FleetMaker camber_maker(CamberScene scene);

}  // namespace camber::bench
