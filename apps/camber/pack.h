#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "camber/traffic.h"
#include "camber/vehicle.h"

namespace camber::cli {

/// The cars of a race in their order around the lap. Going by that order, a driver sees the car ahead from
/// any distance, and two cars on either side of a crossing pass as if on a bridge.
class Pack {
public:
    struct Member {
        Footprint footprint{};
        double distance_m = 0;  ///< Around the lap.
    };

    Pack(double lap_m, float longest_car_m);

    void update(std::span<const Member> members);

    /// For the member at `index` in the last update.
    [[nodiscard]] Nearby near(std::size_t index) const;

    /// A car at this distance hits only those in its own part of the lap, and in the parts on either side.
    [[nodiscard]] CollisionFilter filter_at(double distance_m) const;

private:
    /// Goes through the order in strides: 1 looks ahead, and one short of its length looks behind.
    void look(std::size_t index, std::size_t stride, std::size_t most, Nearby& nearby) const;

    double lap_m_;
    float longest_car_m_;
    std::vector<Member> members_;
    std::vector<std::size_t> order_;
    std::vector<std::size_t> ranks_;
};

}  // namespace camber::cli
