// What `full` and `planar` keep of an axle while they solve it.

#if defined(CAMBER_MODELS_AXLE_WORK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_AXLE_WORK_INL_H
#undef CAMBER_MODELS_AXLE_WORK_INL_H
#else
#define CAMBER_MODELS_AXLE_WORK_INL_H
#endif

#include <array>

#include "camber/car.h"
#include "parts/tire-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// What the model finds at an axle's two contact points.
struct Patch {
    Pair friction, drag_per_s;   ///< Of the surface.
    Pair forward_mps, side_mps;  ///< Along and across the wheel, with last sub-step's tire forces applied.
};

struct AxleWork {
    // For the step.
    Vector2<Pair> heading;
    Pair own_drive_n, own_brake_n;
    Lanes rad_per_mps, mass_n_per_mps, bare_give_mps_per_n;
    bool has_lock, has_curves;
    // For the sub-step. A wheel ends it at (push, less what its brake takes) × give.
    Patch patch;
    Pair friction;     ///< Of tire and surface together.
    Lanes slip_level;  ///< Of the tire that slips more.
    Grip grip;
    Pair push_n, give_mps_per_n, brake_n;

    [[nodiscard]] HWY_INLINE Pair tread_mps() const {
        return (push_n - within(push_n, brake_n)) * give_mps_per_n;
    }
};

using AxleWorks = std::array<AxleWork, max_axles>;

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
