#pragma once

#include <cstddef>

namespace camber::bench {

/// What has passed through `operator new`, which this program replaces.
struct HeapUse {
    std::size_t live_bytes = 0;
    std::size_t allocations = 0;
};

HeapUse heap_use();

}  // namespace camber::bench
