#include "camber/fixed_step.h"

#include <algorithm>

#include "base/message.h"
#include "camber/world.h"

namespace camber {

Result<FixedStep> FixedStep::create(double step_s, double max_frame_s) {
    constexpr double shortest_s = 1e-5;
    const Status status = check_ranges(
        {{"step_s", step_s, shortest_s, max_step_s}, {"max_frame_s", max_frame_s, shortest_s, max_step_s}});
    if (!status) return status.error();
    FixedStep clock;
    clock.step_s_ = step_s;
    clock.max_frame_s_ = max_frame_s;
    return clock;
}

int FixedStep::advance(double frame_s) {
    if (frame_s > 0) unspent_steps_ += std::min(frame_s, max_frame_s_) / step_s_;
    // Frames that add up to a whole step but for rounding should not leave it to the next frame.
    constexpr double rounding = 1e-6;
    const int steps = static_cast<int>(unspent_steps_ + rounding);
    unspent_steps_ = std::max(unspent_steps_ - steps, 0.0);
    return steps;
}

float FixedStep::step_s() const { return static_cast<float>(step_s_); }

float FixedStep::blend_share() const { return static_cast<float>(unspent_steps_); }

}  // namespace camber
