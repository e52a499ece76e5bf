#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "camber/geometry.h"

namespace camber {

/// False in a build that offers neither a `Host` nor a `GroundSource`, so that the linker drops their code.
#ifdef CAMBER_NO_HOST_INTERFACE
inline constexpr bool has_host_interface = false;
#else
inline constexpr bool has_host_interface = true;
#endif

/// A plane from a `GroundSource`, ready for a kernel. In world axes.
struct GivenPlane {
    Vec3 normal{0, 0, 1};
    float distance_m = 0;  ///< Of the vehicle's center of mass.
    Vec3 velocity_mps{};
    float friction = 1;
    float drag_per_s = 0;
};

/// The ground under one vehicle, for a slice of a step.
struct GivenLayer {
    GivenPlane plane{};  ///< For a 2D vehicle: the mean of its wheels', at its center of mass.
    float yaw_radps = 0;
    std::uint32_t first_wheel = 0;
    std::uint32_t axles = 0;
};

struct GivenGround {
    std::vector<GivenLayer> layers;  ///< By the index of a vehicle's id.
    std::vector<GivenPlane> wheels;

    /// Any axle beyond the last means the last.
    [[nodiscard]] const GivenPlane& wheel(std::uint32_t vehicle, std::size_t axle, std::size_t side) const {
        const GivenLayer& layer = layers[vehicle];
        return wheels[layer.first_wheel + 2 * std::min<std::size_t>(axle, layer.axles - 1) + side];
    }
};

}  // namespace camber
