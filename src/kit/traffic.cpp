#include "camber/traffic.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "camber/capability.h"
#include "camber/world.h"
#include "kit/plane.h"

namespace camber {

Footprint footprint_of(const Telemetry& vehicle, Vec2 size_m) {
    return {.position_m{vehicle.position_m.x, vehicle.position_m.y},
            .heading_rad = vehicle.angles.yaw_rad,
            .velocity_mps{vehicle.velocity_mps.x, vehicle.velocity_mps.y},
            .size_m = size_m};
}

/// A walk of the tree that keeps the best few. Ties go by index, so the tree's shape cannot matter.
struct Traffic::Search {
    using Find = std::pair<double, std::size_t>;  // The square of the distance that counts, and an index.
    static constexpr double front_weight = 1.0 / 16;

    std::size_t self;
    Point2 from_m;
    Point2 heading;
    std::array<Find, Nearby::capacity> best{};
    std::size_t count = 0;

    void offer(const Node& node) {
        if (node.index == self) return;
        const Point2 to_m = node.position_m - from_m;
        const bool is_in_front = dot(to_m, heading) > 2 * std::abs(cross(heading, to_m));
        const Find find{dot(to_m, to_m) * (is_in_front ? front_weight : 1), node.index};
        if (count == best.size() && !(find < best.back())) return;
        std::size_t place = count < best.size() ? count++ : count - 1;
        for (; place > 0 && find < best[place - 1]; --place) best[place] = best[place - 1];
        best[place] = find;
    }

    void visit(std::span<const Node> nodes) {  // NOLINT(misc-no-recursion): as deep as log N
        if (nodes.empty()) return;
        const std::size_t middle = nodes.size() / 2;
        const Node& node = nodes[middle];
        const double to_split_m = node.splits_x ? node.position_m.x - from_m.x : node.position_m.y - from_m.y;
        const std::span<const Node> low = nodes.first(middle);
        const std::span<const Node> high = nodes.subspan(middle + 1);
        visit(to_split_m > 0 ? low : high);
        offer(node);

        constexpr double cone_sine = 0.45;  // Of half the angle that counts as in front, rounded up.
        const double facing = (node.splits_x ? heading.x : heading.y) * (to_split_m > 0 ? 1 : -1);
        const double least = to_split_m * to_split_m * (facing > -cone_sine ? front_weight : 1);
        if (count < best.size() || least <= best.back().first) visit(to_split_m > 0 ? high : low);
    }
};

Status Traffic::update(const World& world, std::span<const VehicleId> ids) {
    telemetries_.resize(ids.size());
    if (Status status = world.telemetry(ids, telemetries_); !status) return status;
    footprints_.clear();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (sizes_.size() <= ids[i].index) sizes_.resize(ids[i].index + 1);
        KnownSize& known = sizes_[ids[i].index];
        if (known.id != ids[i]) known = {ids[i], footprint_size_m(*world.car(ids[i]))};
        footprints_.push_back(footprint_of(telemetries_[i], known.size_m));
    }
    build_tree();
    return {};
}

void Traffic::update(std::span<const Footprint> footprints) {
    footprints_.assign(footprints.begin(), footprints.end());
    build_tree();
}

void Traffic::build_tree() {
    tree_.clear();
    for (std::size_t i = 0; i < footprints_.size(); ++i) {
        const Point2 at_m = footprints_[i].position_m;
        if (std::isfinite(at_m.x) && std::isfinite(at_m.y)) tree_.push_back({at_m, i, true});
    }
    split(tree_);
}

/// Across the longer side, since traffic lies along roads.
void Traffic::split(std::span<Node> nodes) {  // NOLINT(misc-no-recursion): as deep as log N
    if (nodes.size() < 2) return;
    const auto x_m = [](const Node& node) { return node.position_m.x; };
    const auto y_m = [](const Node& node) { return node.position_m.y; };
    const auto extent_m = [&](const auto& coordinate) {
        const auto [least, most] = std::ranges::minmax(nodes, {}, coordinate);
        return coordinate(most) - coordinate(least);
    };
    const bool splits_x = extent_m(x_m) > extent_m(y_m);
    const std::size_t half = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.subspan(half).begin(), {},
                             [&](const Node& node) { return splits_x ? x_m(node) : y_m(node); });
    nodes[half].splits_x = splits_x;
    split(nodes.first(half));
    split(nodes.subspan(half + 1));
}

Nearby Traffic::near(std::size_t index) const {
    Nearby nearby;
    if (index >= footprints_.size()) return nearby;
    const Footprint& self = footprints_[index];
    const Vec2 heading = direction_of(self.heading_rad);
    Search search{.self = index, .from_m = self.position_m, .heading{heading.x, heading.y}};
    search.visit(tree_);
    for (std::size_t i = 0; i < search.count; ++i) nearby.add(footprints_[search.best[i].second]);
    return nearby;
}

}  // namespace camber
