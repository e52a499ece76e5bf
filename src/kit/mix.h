#pragma once

#include <algorithm>
#include <cstddef>

#include "camber/geometry.h"

// Straight-line blends. std::lerp is not used, since its rounding differs between standard libraries.

namespace camber {

template <class T>
T mix(T from, T to, float share) {
    return from + (to - from) * share;
}

template <class T>
Vector2<T> mix(Vector2<T> from, Vector2<T> to, float share) {
    return {mix(from.x, to.x, share), mix(from.y, to.y, share)};
}

template <class T>
Vector3<T> mix(Vector3<T> from, Vector3<T> to, float share) {
    return {mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share)};
}

/// A place in a table of evenly spaced entries: `share` of the way from one entry to the next.
struct TablePlace {
    std::size_t index;
    float share;
};

/// `fraction` runs from 0 at the first entry to 1 at the last, and is clamped.
inline TablePlace table_place(double fraction, std::size_t entries) {
    const double position = std::min(std::max(0.0, fraction), 1.0) * static_cast<double>(entries - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(position), entries - 2);
    return {index, static_cast<float>(position - static_cast<double>(index))};
}

}  // namespace camber
