#pragma once

#include <algorithm>

#include "camber/geometry.h"

namespace camber {

/// A box along the axes, faces included.
template <class T>
struct BoxOf {
    Vector3<T> min_m, max_m;

    [[nodiscard]] static BoxOf around(const Vector3<T>& center_m, const Vector3<T>& reach_m = {}) {
        return {{center_m.x - reach_m.x, center_m.y - reach_m.y, center_m.z - reach_m.z},
                {center_m.x + reach_m.x, center_m.y + reach_m.y, center_m.z + reach_m.z}};
    }

    [[nodiscard]] BoxOf joined(const BoxOf& other) const {
        return {{std::min(min_m.x, other.min_m.x), std::min(min_m.y, other.min_m.y),
                 std::min(min_m.z, other.min_m.z)},
                {std::max(max_m.x, other.max_m.x), std::max(max_m.y, other.max_m.y),
                 std::max(max_m.z, other.max_m.z)}};
    }

    [[nodiscard]] BoxOf joined(const Vector3<T>& point_m) const { return joined(BoxOf{point_m, point_m}); }

    [[nodiscard]] bool overlaps(const BoxOf& other) const {
        return min_m.x <= other.max_m.x && other.min_m.x <= max_m.x && min_m.y <= other.max_m.y &&
               other.min_m.y <= max_m.y && min_m.z <= other.max_m.z && other.min_m.z <= max_m.z;
    }
};

using Box = BoxOf<double>;

/// Part of a straight line: the points from `near_m` to `far_m` along a unit vector.
struct Beam {
    Point3 from_m{};
    Point3 direction{};
    double near_m = 0;
    double far_m = 0;

    [[nodiscard]] Point3 at(double distance_m) const {
        return {from_m.x + direction.x * distance_m, from_m.y + direction.y * distance_m,
                from_m.z + direction.z * distance_m};
    }

    [[nodiscard]] bool empty() const { return near_m > far_m; }

    /// The part inside a box, which is first grown by `margin_m`.
    [[nodiscard]] Beam within(const Box& box, double margin_m) const {
        Beam part = *this;
        const auto clip = [&](double from, double rate, double low, double high) {
            const double per_rate = rate == 0 ? 1e100 : 1 / rate;
            const double a_m = (low - margin_m - from) * per_rate;
            const double b_m = (high + margin_m - from) * per_rate;
            part.near_m = std::max(part.near_m, std::min(a_m, b_m));
            part.far_m = std::min(part.far_m, std::max(a_m, b_m));
        };
        clip(from_m.x, direction.x, box.min_m.x, box.max_m.x);
        clip(from_m.y, direction.y, box.min_m.y, box.max_m.y);
        clip(from_m.z, direction.z, box.min_m.z, box.max_m.z);
        return part;
    }
};

}  // namespace camber
