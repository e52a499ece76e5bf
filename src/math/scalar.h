#pragma once

// The math of the kernels, for ordinary code that works on one vehicle. A kernel source includes it only
// inside `#if HWY_ONCE`.

#include "math/vector-inl.h"

namespace camber {
using namespace HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): the compiler's own target
}
