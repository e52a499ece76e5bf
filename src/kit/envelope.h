#pragma once

#include <array>
#include <cstddef>

#include "kit/handling.h"

namespace camber {

/// The forces that a car's tires give at a share of their grip, tabulated so that asking is quick.
class Envelope {
public:
    Envelope(const Handling& car, float grip_share, float top_speed_mps);

    [[nodiscard]] float cornering_mps2(float speed_mps) const;
    /// The traction (x) and the braking (y) that are left while cornering.
    [[nodiscard]] Vec2 room_mps2(float speed_mps, float sideways_mps2) const;

private:
    static constexpr std::size_t speeds = 17;
    static constexpr std::size_t efforts = 33;  ///< From no cornering to the limit.

    float top_speed_mps_;
    std::array<float, speeds> cornering_mps2_{};
    std::array<std::array<Vec2, efforts>, speeds> room_mps2_{};
};

}  // namespace camber
