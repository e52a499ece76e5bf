#pragma once

#include <vector>

#include "camber/path.h"

namespace camber {

/// A cut across a road, measured to the left of its middle.
struct RoadSection {
    float right_edge_m = 0;
    float left_edge_m = 0;
    float path_m = 0;  ///< Where the path that owns the road lies.
};

/// The road around a path. Lanes run parallel to its middle, so those of all drivers agree.
struct Road {
    Path middle;
    std::vector<RoadSection> sections;  ///< One for each sample of the middle.
};

}  // namespace camber
