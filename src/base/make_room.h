#pragma once

#include <cstddef>

namespace camber {

/// Reserves for a size, and an eighth more if it must grow. For lists with an entry for each vehicle, where
/// doubling would waste as much memory as is used.
template <class Vector>
void make_room(Vector& values, std::size_t size) {
    if (size > values.capacity()) values.reserve(size + values.capacity() / 8);
}

}  // namespace camber
