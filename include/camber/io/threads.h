#pragma once

#include "camber/world.h"

namespace camber {

/// A `WorldOptions::parallel_for` on up to `threads` threads, the caller's among them; 0 takes one for each
/// core. A world too small to gain from threads stays on the caller's. Link `camber::threads`.
[[nodiscard]] ParallelFor thread_pool(int threads = 0);

}  // namespace camber
