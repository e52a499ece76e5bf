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
    constexpr std::size_t most_behind = 3;
    constexpr std::size_t most_ahead = 6;
    const std::size_t count = order_.size();
    const std::size_t behind = std::min(most_behind, (count - 1) / 2);
    const std::size_t ahead = std::min(most_ahead, count - 1 - behind);
    const Member& self = members_[index];
    Nearby nearby;
    for (std::size_t step = count - behind; step <= count + ahead; ++step) {
        if (step == count) continue;
        const Member& other = members_[order_[(ranks_[index] + step) % count]];
        const double one_way_m = std::abs(other.distance_m - self.distance_m);
        const double by_road_m = std::min(one_way_m, lap_m_ - one_way_m) - 4 * longest_car_m_;
        const double x_m = other.footprint.position_m.x - self.footprint.position_m.x;
        const double y_m = other.footprint.position_m.y - self.footprint.position_m.y;
        // One that is much nearer than the road makes it is on another part of the track.
        if (by_road_m < 3 * std::sqrt(x_m * x_m + y_m * y_m)) nearby.add(other.footprint);
    }
    return nearby;
}

CollisionFilter Pack::filter_at(double distance_m) const {
    const auto parts = static_cast<unsigned>(std::clamp(lap_m_ / (4 * longest_car_m_), 1.0, 32.0));
    const auto part = static_cast<unsigned>(distance_m / lap_m_ * parts);
    const auto bit = [&](unsigned offset) { return 1U << (part + offset) % parts; };
    return {.layers = bit(0), .hits = bit(parts - 1) | bit(0) | bit(1)};
}

}  // namespace camber::cli
