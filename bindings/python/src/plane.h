#pragma once

#include <cmath>

#include "camber/geometry.h"

namespace camber::python {

inline Point2 operator+(Point2 a, Point2 b) { return {a.x + b.x, a.y + b.y}; }
inline Point2 operator-(Point2 a, Point2 b) { return {a.x - b.x, a.y - b.y}; }
inline Point2 operator*(Point2 a, double scale) { return {a.x * scale, a.y * scale}; }
inline double dot(Point2 a, Point2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point2 a, Point2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Point2 a) { return std::sqrt(dot(a, a)); }
inline Point2 widen(Vec2 a) { return {a.x, a.y}; }

/// `local` as seen from outside, if its x axis lies along the unit vector `heading`.
inline Point2 turned(Point2 local, Point2 heading) {
    return {local.x * heading.x - local.y * heading.y, local.x * heading.y + local.y * heading.x};
}

/// Counter-clockwise, from -π to π.
inline float angle_between(Point2 from, Point2 to) {
    return angle_of({static_cast<float>(dot(from, to)), static_cast<float>(cross(from, to))});
}

}  // namespace camber::python
