// Curves in a kernel.

#if defined(CAMBER_MATH_SEGMENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MATH_SEGMENT_INL_H
#undef CAMBER_MATH_SEGMENT_INL_H
#else
#define CAMBER_MATH_SEGMENT_INL_H
#endif

#include "math/lanes-inl.h"
#include "math/segment.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// Each live vehicle's own curve at its own `x`. `curve_of(lane)` is called only for a vehicle that has
/// left the segment it was on.
template <class CurveOf>
HWY_INLINE Lanes follow_curve(Segment<Cell>& segment, Lanes x, Mask live, CurveOf curve_of) {
    for_each_lane(live && (x < segment.from_x || x >= segment.to_x), [&](std::size_t lane) {
        camber::store(one_lane(segment, lane), segment_at(curve_of(lane), to_array(x)[lane]));
    });
    return segment.from_y + (x - segment.from_x) * segment.slope;
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
