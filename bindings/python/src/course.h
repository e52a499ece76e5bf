#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "camber/path.h"
#include "camber/track.h"

namespace camber::python {

/// A track as a racer meets it: a corridor of convex sections, each between two cuts across the road.
/// Every query starts from the section that the car is in, so it takes no longer on a long track, and where
/// a track crosses itself the other branch is not there, as on a bridge.
class Course {
public:
    /// `stretch_m` is the length of road that `turn_rad` speaks of.
    static Result<Course> create(const Track& track, double stretch_m);

    [[nodiscard]] const Track& track() const { return track_; }
    [[nodiscard]] const Path& center_line() const { return center_line_; }
    [[nodiscard]] float mean_half_width_m() const { return mean_half_width_m_; }

    /// The section that holds a point of the center line, from 0 to its length.
    [[nodiscard]] std::uint32_t section_at(double distance_m) const;
    /// The section beside a place, found by sliding along the road from a known one.
    [[nodiscard]] std::uint32_t follow(Point2 at_m, std::uint32_t section) const;
    [[nodiscard]] bool on_road(Point2 at_m, std::uint32_t section) const;

    static constexpr std::size_t ray_padding = 4;

    /// Rays from a place on the road, as unit vectors in axes whose x is along `heading`.
    struct Fan {
        Point2 from_m;
        Point2 heading;
        std::uint32_t section;
        std::span<const float> ahead, left;  ///< Their parts, filled up to a multiple of `ray_padding`.
        float reach_m;
    };

    /// Writes how far each ray goes to the road's edge, or its reach if that is less.
    void cast(const Fan& fan, std::span<float> ranges_m) const;

    /// How far the road turns left over the stretch that starts at a distance, which is 0 or more.
    [[nodiscard]] float turn_rad(double distance_m) const;

    struct Cut {
        Point2 right_m, left_m;
    };

private:
    Course(Track track, Path center_line);

    [[nodiscard]] std::uint32_t after(std::uint32_t cut) const {
        return cut + 1 < cuts_.size() ? cut + 1 : 0;
    }
    [[nodiscard]] std::uint32_t before(std::uint32_t cut) const {
        return (cut > 0 ? cut : static_cast<std::uint32_t>(cuts_.size())) - 1;
    }

    Track track_;
    Path center_line_;
    double samples_per_m_;
    float mean_half_width_m_ = 0;
    float longest_cut_m_ = 0;
    std::vector<Cut> cuts_;                ///< Section N lies between cuts N and N + 1.
    std::vector<std::uint32_t> sections_;  ///< For each sample of the center line.
    std::vector<float> turns_rad_;         ///< Likewise.
};

}  // namespace camber::python
