#pragma once

#include <array>
#include <cstddef>

#include "math/scalar.h"

namespace camber {

/// A linear and an angular part: a body's velocities, or a push and its moment. Each fills a short vector.
class Screw {
public:
    Screw() = default;
    HWY_INLINE Screw(Vec3 linear, Vec3 angular) { set(linear, angular); }

    HWY_INLINE void set(Vec3 linear, Vec3 angular) {
        values_ = {linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0};
    }

    [[nodiscard]] Vec3 linear() const { return {values_[0], values_[1], values_[2]}; }
    [[nodiscard]] Vec3 angular() const { return {values_[part], values_[part + 1], values_[part + 2]}; }

    HWY_INLINE void add(const Screw& other, float scale) {
        for (std::size_t i = 0; i < values_.size(); i += hn::Lanes(tag)) {
            hn::Store(hn::Add(load(i), hn::Mul(other.load(i), hn::Set(tag, scale))), tag, &values_[i]);
        }
    }

    /// a · b + c · d
    HWY_INLINE friend float sum_of_dots(const Screw& a, const Screw& b, const Screw& c, const Screw& d) {
        alignas(16) std::array<float, part> sums;
        for (std::size_t i = 0; i < part; i += hn::Lanes(tag)) {
            hn::Store(hn::Add(a.times(b, i), c.times(d, i)), tag, &sums[i]);
        }
        return sums[0] + sums[1] + sums[2];
    }

private:
    static constexpr std::size_t part = 4;
    using Part = hn::CappedTag<float, part>;
    static constexpr Part tag{};

    [[nodiscard]] HWY_INLINE hn::Vec<Part> load(std::size_t i) const { return hn::Load(tag, &values_[i]); }
    [[nodiscard]] HWY_INLINE hn::Vec<Part> times(const Screw& other, std::size_t i) const {
        return hn::Add(hn::Mul(load(i), other.load(i)), hn::Mul(load(part + i), other.load(part + i)));
    }

    alignas(16) std::array<float, 2 * part> values_;
};

}  // namespace camber
