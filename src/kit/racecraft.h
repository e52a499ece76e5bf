#pragma once

#include "kit/sighting.h"

namespace camber {

/// How a driver shares the road, for one step.
///
/// Alone or in single file it drives its path. To pass, or with another car beside it, it holds a lane:
/// a line parallel to the middle of the road, at a speed that leaves grip to spare.
class Racecraft {
public:
    /// `place` is the car's on the middle of the road, or on a path that has no road.
    Racecraft(const Moment& moment, const PlanData& plan, const PathPlace& place,
              std::span<const Footprint> others, DriverMemory::Lane& lane);

    /// Moves between the path and a lane, and from lane to lane, and returns what that makes of an aim along
    /// the path.
    [[nodiscard]] Aim keep_lane(const Aim& on_path, bool may_pass);

    /// Slows an aim for whatever is in the way.
    void keep_distance(Aim& aim) const;

    /// Whether the car has found a way past something that stands still, but is too close to take it.
    [[nodiscard]] bool is_boxed_in() const;

private:
    /// The part of the road's width that the car's middle may use.
    struct Corridor {
        float right_m, left_m;
        bool has_company = false;

        [[nodiscard]] float nearest_m(float to_m) const;
    };

    [[nodiscard]] Corridor corridor() const;
    [[nodiscard]] bool is_abreast(const Sighting& other) const;
    [[nodiscard]] bool holds_up(const Sighting& other) const;
    [[nodiscard]] const Sighting* first_to_hold_up(float lane_m, const Sighting* but = nullptr) const;
    [[nodiscard]] float passing_lane_m(const Sighting& other, const Corridor& open) const;
    [[nodiscard]] bool edges_out_from(const Sighting& other) const;
    [[nodiscard]] float intrusion(const Sighting& other) const;
    [[nodiscard]] Aim aim_to_follow(const Sighting& other) const;
    [[nodiscard]] float elbow_room_m() const { return 0.5f * moment_.self.size_m.y; }

    const Moment& moment_;
    const PlanData& plan_;
    const PathPlace& place_;
    DriverMemory::Lane& lane_;
    Sightings seen_;
    float speed_mps_;  ///< Along the road.
};

}  // namespace camber
