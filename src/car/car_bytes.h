#pragma once

#include "base/bytes.h"
#include "camber/car.h"

namespace camber {

/// Every setting, bit for bit, in the order of the field table.
void write_car(ByteWriter& out, Car car);

/// The car is well formed, and has yet to be checked.
[[nodiscard]] Car read_car(ByteReader& in);

}  // namespace camber
