#include "pack.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace camber::cli {

Pack::Pack(double lap_m, float longest_car_m) : lap_m_(lap_m), longest_car_m_(longest_car_m) {}

void Pack::update(std::span<const Member> members) {
    members_.assign(members.begin(), members.end());
    if (order_.size() != members.size()) {
        order_.resize(members.size());
        ranks_.resize(members.size());
        std::iota(order_.begin(), order_.end(), 0);
    }
    const auto place = [&](std::size_t index) { return std::pair(members[index].distance_m, index); };
    if (!std::ranges::is_sorted(order_, {}, place)) std::ranges::sort(order_, {}, place);
    for (std::size_t rank = 0; rank < order_.size(); ++rank) ranks_[order_[rank]] = rank;
}

Nearby Pack::near(std::size_t index) const {
    constexpr std::size_t most_behind = 4;
    const std::size_t others = order_.size() - 1;
    const std::size_t behind = std::min(most_behind, others / 2);
    Nearby nearby;
    look(index, 1, std::min(Nearby::capacity - most_behind, others - behind), nearby);
    look(index, others, behind, nearby);
    return nearby;
}

void Pack::look(std::size_t index, std::size_t stride, std::size_t most, Nearby& nearby) const {
    constexpr std::size_t always_seen = 3;
    constexpr double seen_within_s = 3;
    const Member& self = members_[index];
    const Vec2 velocity_mps = self.footprint.velocity_mps;
    const double sight_m = seen_within_s * (std::abs(velocity_mps.x) + std::abs(velocity_mps.y));
    for (std::size_t step = 1; step <= most; ++step) {
        const Member& other = members_[order_[(ranks_[index] + step * stride) % order_.size()]];
        const double one_way_m = std::abs(other.distance_m - self.distance_m);
        const double by_road_m = std::min(one_way_m, lap_m_ - one_way_m) - 4 * longest_car_m_;
        if (step > always_seen && by_road_m > sight_m) return;
        const double x_m = other.footprint.position_m.x - self.footprint.position_m.x;
        const double y_m = other.footprint.position_m.y - self.footprint.position_m.y;
        // One that is much nearer than the road makes it is on another part of the track.
        if (by_road_m < 3 * std::sqrt(x_m * x_m + y_m * y_m)) nearby.add(other.footprint);
    }
}

CollisionFilter Pack::filter_at(double distance_m) const {
    const auto parts = static_cast<unsigned>(std::clamp(lap_m_ / (4 * longest_car_m_), 1.0, 32.0));
    const auto part = static_cast<unsigned>(distance_m / lap_m_ * parts);
    const auto bit = [&](unsigned offset) { return 1U << (part + offset) % parts; };
    return {.layers = bit(0), .hits = bit(parts - 1) | bit(0) | bit(1)};
}

}  // namespace camber::cli
