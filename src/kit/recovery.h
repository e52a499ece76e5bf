#pragma once

#include <span>

#include "kit/aim.h"

namespace camber {

/// What hems a car in.
struct Confines {
    std::span<const Footprint> others{};
    bool is_boxed_in = false;  ///< It must back up to get where it is going.
    bool has_edges = false;
    bool nose_at_edge = false;  ///< And pointing off the road.
    bool tail_at_edge = false;
};

/// The controls for an aim, unless the car must first stop a spin, back out or turn around.
[[nodiscard]] Controls maneuver(const Moment& moment, Aim aim, const Confines& confines,
                                DriverMemory& memory);

}  // namespace camber
