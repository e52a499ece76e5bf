#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace camber {

/// An instruction set that the kernels were compiled for. Each world has its own, so that no choice is
/// global.
struct SimdTarget {
    std::string_view name;
    std::size_t table_index = 0;  ///< Into a table made by HWY_EXPORT.
};

/// Those that this machine can run, the fastest first.
[[nodiscard]] std::vector<SimdTarget> simd_targets();

}  // namespace camber
