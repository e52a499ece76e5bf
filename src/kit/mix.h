#pragma once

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

}  // namespace camber
