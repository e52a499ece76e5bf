#pragma once

#include <cstdint>

namespace camber {

/// Builds of one simulation version give the same bits from the same calls. It rises with any change to the
/// physics or to a snapshot's bytes, so a release that changes neither keeps it.
inline constexpr std::uint32_t simulation_version = 1;

}  // namespace camber
