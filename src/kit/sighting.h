#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kit/aim.h"

namespace camber {

/// Something that a driver has seen, measured along and across its road.
struct Sighting {
    float ahead_m;    ///< From the car's middle to its own.
    float gap_m;      ///< From bumper to bumper; negative when they overlap.
    float left_m;     ///< Of the middle of the road.
    float reach_m;    ///< The distance across the road at which the two would touch.
    float miss_m;     ///< By how much the car would miss it, going straight on.
    float speed_mps;  ///< Along the road.
    float drift_mps;  ///< To the left.
    float path_m;     ///< Where the car's own path lies, there.
    float pace_mps;   ///< What the car could do there, in a lane.
    bool is_on_road;
};

/// The others that could matter in the next few seconds; the nearest, if there are too many.
class Sightings {
public:
    /// `place` is the car's on the middle of the road, or on a path that has no road.
    Sightings(const Moment& moment, const PlanData& plan, const PathPlace& place,
              std::span<const Footprint> others);

    [[nodiscard]] const Sighting* begin() const { return seen_.data(); }
    [[nodiscard]] const Sighting* end() const { return seen_.data() + count_; }

private:
    void add(const Sighting& sighting);

    std::array<Sighting, 16> seen_;
    std::size_t count_ = 0;
};

/// Half of how far a footprint extends along a direction (x) and across it (y).
[[nodiscard]] Vec2 half_extent_m(Vec2 size_m, Vec2 heading, Vec2 direction);

}  // namespace camber
