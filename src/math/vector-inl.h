// Vectors and rotations over any number type. Operands may mix types, as their components may.

#if defined(CAMBER_MATH_VECTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MATH_VECTOR_INL_H
#undef CAMBER_MATH_VECTOR_INL_H
#else
#define CAMBER_MATH_VECTOR_INL_H
#endif

#include "camber/geometry.h"
#include "math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

template <class T>
HWY_INLINE Vector3<T> vector3(const T& x, const T& y, const T& z) {
    return {x, y, z};
}

/// A copy that is free of the block it may lie in.
template <class T, class From>
HWY_INLINE Vector3<T> as(const Vector3<From>& v) {
    return {T(v.x), T(v.y), T(v.z)};
}

template <class T, class From>
HWY_INLINE Quaternion<T> as(const Quaternion<From>& q) {
    return {T(q.x), T(q.y), T(q.z), T(q.w)};
}

template <class To, class From>
HWY_INLINE void store(Vector3<To>& to, const Vector3<From>& from) {
    to.x = from.x;
    to.y = from.y;
    to.z = from.z;
}

template <class To, class From>
HWY_INLINE void store(Quaternion<To>& to, const Quaternion<From>& from) {
    to.x = from.x;
    to.y = from.y;
    to.z = from.z;
    to.w = from.w;
}

template <class A, class B>
HWY_INLINE auto operator+(const Vector3<A>& a, const Vector3<B>& b) {
    return vector3(a.x + b.x, a.y + b.y, a.z + b.z);
}

template <class A, class B>
HWY_INLINE auto operator-(const Vector3<A>& a, const Vector3<B>& b) {
    return vector3(a.x - b.x, a.y - b.y, a.z - b.z);
}

template <class A, class Scale>
HWY_INLINE auto operator*(const Vector3<A>& a, const Scale& scale) {
    return vector3(a.x * scale, a.y * scale, a.z * scale);
}

/// Component by component.
template <class A, class B>
HWY_INLINE auto product(const Vector3<A>& a, const Vector3<B>& b) {
    return vector3(a.x * b.x, a.y * b.y, a.z * b.z);
}

template <class A, class B>
HWY_INLINE auto dot(const Vector3<A>& a, const Vector3<B>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class A, class B>
HWY_INLINE auto cross(const Vector3<A>& a, const Vector3<B>& b) {
    return vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

template <class T>
HWY_INLINE auto length(const Vector3<T>& v) {
    return sqrt(dot(v, v));
}

/// Of a vector that has some length.
template <class T>
HWY_INLINE Vector3<T> unit(const Vector3<T>& v) {
    return v * (1 / length(v));
}

template <class T>
HWY_INLINE auto abs(const Vector3<T>& v) {
    return vector3(abs(v.x), abs(v.y), abs(v.z));
}

template <class T>
HWY_INLINE auto within(const Vector3<T>& v, float limit) {
    return vector3(within(v.x, limit), within(v.y, limit), within(v.z, limit));
}

HWY_INLINE Vector3<Lanes> sum(const Vector3<Pair>& v) { return {sum(v.x), sum(v.y), sum(v.z)}; }

HWY_INLINE Vector3<Pair> paired(const Vector3<Lanes>& left, const Vector3<Lanes>& right) {
    return {{left.x, right.x}, {left.y, right.y}, {left.z, right.z}};
}

HWY_INLINE Vector3<Lanes> select(Mask condition, const Vector3<Lanes>& yes, const Vector3<Lanes>& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

// For work that is done a vehicle at a time.
HWY_INLINE Vector3<LaneArray> to_arrays(const Vector3<Lanes>& v) {
    return {to_array(v.x), to_array(v.y), to_array(v.z)};
}
HWY_INLINE Vector3<Lanes> to_lanes(const Vector3<LaneArray>& v) {
    return {to_lanes(v.x), to_lanes(v.y), to_lanes(v.z)};
}
HWY_INLINE Vec3 in_lane(const Vector3<LaneArray>& v, std::size_t lane) {
    return {v.x[lane], v.y[lane], v.z[lane]};
}
HWY_INLINE void set_lane(Vector3<LaneArray>& v, std::size_t lane, const Vec3& value) {
    v.x[lane] = value.x;
    v.y[lane] = value.y;
    v.z[lane] = value.z;
}

/// The rotation that applies `b` and then `a`.
template <class T>
HWY_INLINE Quaternion<T> operator*(const Quaternion<T>& a, const Quaternion<T>& b) {
    return {a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y), a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
            a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x), a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

template <class T>
HWY_INLINE auto squared_norm(const Quaternion<T>& q) {
    return (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
}

HWY_INLINE Quat unit(Quat q) {
    const float scale = 1 / sqrt(squared_norm(q));
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/// A body's axes, as the world sees them.
template <class T>
struct Axes {
    Vector3<T> forward, left, up;

    template <class V>
    [[nodiscard]] HWY_INLINE auto to_world(const Vector3<V>& local) const {
        return forward * local.x + left * local.y + up * local.z;
    }

    template <class V>
    [[nodiscard]] HWY_INLINE auto to_local(const Vector3<V>& world) const {
        return vector3(dot(forward, world), dot(left, world), dot(up, world));
    }
};

template <class T>
HWY_INLINE auto axes_of(const Quaternion<T>& q) {
    const auto x2 = q.x + q.x;
    const auto y2 = q.y + q.y;
    const auto z2 = q.z + q.z;
    return Axes<decltype(q.x + q.x)>{
        .forward = {1.0f - (q.y * y2 + q.z * z2), q.x * y2 + q.w * z2, q.x * z2 - q.w * y2},
        .left = {q.x * y2 - q.w * z2, 1.0f - (q.x * x2 + q.z * z2), q.y * z2 + q.w * x2},
        .up = {q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1.0f - (q.x * x2 + q.y * y2)}};
}

/// A vector of the plane, turned counter-clockwise by the angle of a unit vector.
template <class A, class B>
HWY_INLINE auto turned(const Vector2<A>& v, const Vector2<B>& by) {
    return Vector2<decltype(v.x * by.x)>{v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

/// The reverse of `turned`: the vector's parts along a unit vector and to its left.
template <class A, class B>
HWY_INLINE auto along(const Vector2<A>& v, const Vector2<B>& heading) {
    return Vector2<decltype(v.x * heading.x)>{v.x * heading.x + v.y * heading.y,
                                              v.y * heading.x - v.x * heading.y};
}

/// Adds to a number that is kept as a float and the remainder that the float misses. The pair has about
/// 48 bits, so a small step is never lost against a large total.
template <class Stored, class T>
HWY_INLINE void accumulate(Stored& value, Stored& remainder, const T& step) {
    const T rest = remainder + step;
    const T total = value + rest;
    remainder = rest - (total - value);
    value = total;
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
