#pragma once

#include "ground/terrain.h"
#include "models/step_job.h"

namespace camber {

/// All in a world that is not a vehicle.
class Scenery final : public Obstacles {
public:
    explicit Scenery(Ground ground) : terrain_(std::move(ground)) {}

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

    void resist(Common<Lane>& vehicle, bool /*flat*/, float /*h_s*/) const override {
        vehicle.rigid.clearance_m = 1e30f;
    }
    void confine(Common<Lane>& /*vehicle*/, bool /*flat*/) const override {}

private:
    Terrain terrain_;
};

}  // namespace camber
