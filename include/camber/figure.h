#pragma once

#include <optional>

namespace camber {

/// A setting that is worked out from the car's other figures when it is left empty.
using Figure = std::optional<float>;

}  // namespace camber
