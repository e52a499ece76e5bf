#pragma once

#include <span>

#include "camber/geometry.h"
#include "math/block.h"

namespace camber {

/// One straight piece of a curve. Kernels keep the piece that each vehicle is on beside its state, and
/// look at the curve itself only on leaving it.
template <class T>
struct Segment {
    T from_x, to_x;  ///< It holds from_x and not to_x.
    T from_y, slope;
};

/// The piece of a curve that holds `x`. An empty curve is zero everywhere.
[[nodiscard]] Segment<float> segment_at(std::span<const Vec2> curve, float x);

void store(Segment<Lane>& to, const Segment<float>& from);

}  // namespace camber
