// The brick: a bare rigid body that slides on the ground.

#include "models/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/brick.cpp"
#include <hwy/foreach_target.h>

#include "models/frame-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

class Brick : public Kernel<NoRecords, true> {
public:
    HWY_INLINE explicit Brick(const Batch<NoRecords>& vehicles) : Kernel(vehicles) {}

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& /*axes*/) {
        const Lanes drag_per_s = ground.under_center().drag_per_s;
        kept_ = 1.0f / (1.0f + drag_per_s * batch_.h_s);
    }

    HWY_INLINE void act(const Substep& /*substep*/) {
        BodyState<Cell>& body = batch_.body();
        store(body.velocity_mps, body.velocity_mps * kept_);
        body.spin_radps.z = body.spin_radps.z * kept_;
    }

private:
    Lanes kept_;
};

void step_brick(const StepJob& job) { step_block<Brick>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace camber {

HWY_EXPORT(step_brick);

template <>
const Rules& rules<Model::brick>() {
    static constexpr Rules brick(
        {.layout = layout_of<NoRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_brick)>, .car = false});
    return brick;
}

}  // namespace camber
#endif
