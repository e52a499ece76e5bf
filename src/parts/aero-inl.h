// Drag and downforce.

#if defined(CAMBER_PARTS_AERO_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_AERO_INL_H
#undef CAMBER_PARTS_AERO_INL_H
#else
#define CAMBER_PARTS_AERO_INL_H
#endif

#include "math/vector-inl.h"
#include "parts/aero.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The change of velocity that drag makes over a sub-step. It never overshoots zero.
HWY_INLINE Vector3<Lanes> drag_change_mps(const Aero<Cell>& aero, const Vector3<Lanes>& velocity_mps,
                                          Lanes inverse_mass, Lanes h_s) {
    return velocity_mps * -min(aero.drag_kg_per_m * inverse_mass * h_s * length(velocity_mps), 1.0f);
}

HWY_INLINE Lanes downforce_n(const Aero<Cell>& aero, Lanes forward_mps) {
    return aero.downforce_kg_per_m * square(forward_mps);
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
