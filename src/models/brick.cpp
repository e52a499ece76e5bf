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

void step_bricks(const StepJob& job) { step_block<Brick>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace camber {
namespace {

HWY_EXPORT(step_bricks);

class BrickRules final : public Rules {
public:
    constexpr BrickRules() : Rules({.name = "brick", .car = false}) {}

    [[nodiscard]] Layout layout(const Car& /*car*/) const override { return layout_of<NoRecords>(0); }
    [[nodiscard]] StepKernel kernel(SimdTarget target) const override {
        return HWY_DISPATCH_TABLE(step_bricks)[target.table_index];
    }
};

}  // namespace

template <>
const Rules& rules<Model::brick>() {
    static constexpr BrickRules brick;
    return brick;
}

}  // namespace camber
#endif
