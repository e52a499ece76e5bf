#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "camber/geometry.h"
#include "camber/result.h"
#include "camber/vehicle.h"

namespace camber {

class World;

/// Distances are as seen from above, to the nearest point of interest.
struct DetailSettings {
    float full_within_m = 80;
    float planar_within_m = 300;  ///< At least `full_within_m`. Beyond it a vehicle is a `bicycle`.
    float hysteresis_m = 20;      ///< How far past one of those a vehicle goes before it is simplified.
    std::size_t vehicles_per_update = 2048;
};

/// Moves vehicles between `full`, `planar` and `bicycle` by distance. One that is in the air, sliding or
/// tipped is not simplified until it has settled, and one in any other model is left alone.
/// It is plain data: copy it beside a snapshot to save it.
class LevelOfDetail {
public:
    LevelOfDetail() = default;
    static Result<LevelOfDetail> create(const DetailSettings& settings);

    /// Enrolling a vehicle twice is the same as once.
    Status enroll(const World& world, VehicleId id);
    /// The vehicle stays in the model that it has. One that is removed from the world need not be released.
    void release(VehicleId id);
    [[nodiscard]] std::size_t vehicle_count() const { return enrolled_.size(); }

    /// Call once a step. It looks at the next `vehicles_per_update` vehicles in turn, and drops those that
    /// have been removed. With no point of interest, every vehicle is far away.
    Status update(World& world, std::span<const Point2> points_of_interest_m);

private:
    void drop(std::size_t place);

    DetailSettings settings_{};
    std::vector<VehicleId> enrolled_;    ///< Those before `next_` have had their turn in this round.
    std::vector<std::uint32_t> places_;  ///< In `enrolled_`, by the index of an id.
    std::size_t next_ = 0;
};

}  // namespace camber
