#include "parts/powertrain.h"

#include <algorithm>

#include "camber/vehicle.h"

namespace camber {

int lowest_gear_under(const Ratios& ratios, float direct_radps, float ceiling_radps) {
    std::size_t gear = 1;
    while (gear < ratios.forward.size() && direct_radps * ratios.forward[gear - 1] >= ceiling_radps) ++gear;
    return static_cast<int>(gear);
}

void select_gear(PowertrainState<Lane>& state, const Ratios& ratios, int gear) {
    const auto ratio_of = [&](int any_gear) {
        if (any_gear > 0) return ratios.forward[static_cast<std::size_t>(any_gear - 1)];
        return any_gear == neutral_gear ? 0 : -ratios.reverse;
    };
    gear = std::clamp(gear, reverse_gear, static_cast<int>(ratios.forward.size()));
    state.gear = static_cast<float>(gear);
    state.ratio = ratio_of(gear);
    state.lower_ratio = ratio_of(gear - 1);
}

}  // namespace camber
