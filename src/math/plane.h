#pragma once

#include <cmath>

#include "camber/geometry.h"

// Vector arithmetic in the plane. It stays out of the public headers, where a user's compiler flags could
// change its rounding.

namespace camber {

template <class T>
Vector2<T> operator+(Vector2<T> a, Vector2<T> b) {
    return {a.x + b.x, a.y + b.y};
}

template <class T>
Vector2<T> operator-(Vector2<T> a, Vector2<T> b) {
    return {a.x - b.x, a.y - b.y};
}

template <class T>
Vector2<T> operator*(Vector2<T> a, T scale) {
    return {a.x * scale, a.y * scale};
}

template <class T>
T dot(Vector2<T> a, Vector2<T> b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
template <class T>
T cross(Vector2<T> a, Vector2<T> b) {
    return a.x * b.y - a.y * b.x;
}

template <class T>
T length(Vector2<T> a) {
    return std::sqrt(dot(a, a));
}

/// The unit vector along `a`, or +x if it has no length.
template <class T>
Vector2<T> unit(Vector2<T> a) {
    const T size = length(a);
    return size > 0 ? a * (1 / size) : Vector2<T>{1, 0};
}

/// Counter-clockwise, from -π to π.
template <class T>
float angle_between(Vector2<T> from, Vector2<T> to) {
    return angle_of({static_cast<float>(dot(from, to)), static_cast<float>(cross(from, to))});
}

/// The nearest place to `at` in a disc.
inline Point2 within_disc(Point2 at, Point2 center, double radius) {
    const Point2 offset = at - center;
    return dot(offset, offset) <= radius * radius ? at : center + unit(offset) * radius;
}

inline Vec2 narrow(Point2 a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }
inline Point2 widen(Vec2 a) { return {a.x, a.y}; }

}  // namespace camber
