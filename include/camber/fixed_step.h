#pragma once

#include "camber/result.h"

namespace camber {

/// Turns frames of any length into steps of one length, so that a game gives the same bits at any frame
/// rate. It is plain data: copy it to save it.
class FixedStep {
public:
    /// Steps of 1/60 s, and frames of at most 0.25 s.
    FixedStep() = default;

    /// Frame time beyond `max_frame_s` is dropped, so that one slow frame does not cause a slower one.
    static Result<FixedStep> create(double step_s, double max_frame_s = 0.25);

    /// Takes in a frame's time and returns how many steps are now due. To pause, pass 0.
    /// A time that is negative or not a number counts as 0.
    [[nodiscard]] int advance(double frame_s);

    [[nodiscard]] float step_s() const;

    /// How far from the last step but one to the last the frame should be drawn, from 0 to 1.
    [[nodiscard]] float blend_share() const;

private:
    double step_s_ = 1.0 / 60;
    double max_frame_s_ = 0.25;
    double unspent_steps_ = 0;
};

}  // namespace camber
