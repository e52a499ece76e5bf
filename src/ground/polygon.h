#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ground/area.h"

namespace camber {

/// Tells inside from outside by the even-odd rule. Its edges are sorted into level bands, so that a place
/// is tested against the few that pass its y, however many there are.
class Polygon {
public:
    /// The corners must not all lie on one line.
    explicit Polygon(std::span<const Point2> corners_m);

    [[nodiscard]] const Area& area() const { return area_; }

    /// For a place within `area`. A place on an edge that two polygons share is in just one of them.
    [[nodiscard]] bool contains(Point2 at_m) const {
        const std::size_t band = band_of(at_m.y);
        bool inside = false;
        for (std::uint32_t i = band_starts_[band]; i < band_starts_[band + 1]; ++i) {
            const auto& [low_m, high_m] = edges_[i];
            const bool passes = low_m.y <= at_m.y && at_m.y < high_m.y;
            const bool to_the_right =
                (at_m.x - low_m.x) * (high_m.y - low_m.y) < (at_m.y - low_m.y) * (high_m.x - low_m.x);
            if (passes && to_the_right) inside = !inside;
        }
        return inside;
    }

private:
    struct Edge {
        Point2 low_m, high_m;
    };

    [[nodiscard]] std::size_t band_of(double y_m) const {
        return static_cast<std::uint32_t>((y_m - area_.min_m.y) * bands_per_m_);
    }

    Area area_;
    double bands_per_m_ = 0;
    std::vector<std::uint32_t> band_starts_;  ///< Where each band begins in `edges_`.
    std::vector<Edge> edges_;
};

}  // namespace camber
