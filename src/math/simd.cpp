#include "math/simd.h"

#include <hwy/highway.h>

#include <cstdint>

namespace camber {
namespace {

std::string_view name_of(std::int64_t target) {
    if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
    if (HWY_ARCH_WASM) return "wasm";
    if (HWY_ARCH_ARM) return "neon";
    if (!HWY_ARCH_X86) return "simd";
    if (target <= HWY_AVX3) return "avx512";
    if (target == HWY_AVX2) return "avx2";
    if (target == HWY_SSE4) return "sse4";
    return target == HWY_SSSE3 ? "ssse3" : "sse2";
}

}  // namespace

std::vector<SimdTarget> simd_targets() {
#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
    // With one target there is no dispatch, and no need of Highway's compiled library.
    return {{name_of(HWY_STATIC_TARGET), 0}};
#else
    std::vector<SimdTarget> targets;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::ChosenTarget chosen;
        chosen.Update(target);
        if (targets.empty() || targets.back().name != name_of(target)) {
            targets.push_back({name_of(target), chosen.GetIndex()});
        }
    }
    return targets;
#endif
}

}  // namespace camber
