#include "camber/traffic.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "camber/capability.h"
#include "camber/world.h"
#include "math/plane.h"

namespace camber {
namespace {

constexpr double furthest_m = 1e30;

bool is_somewhere(Point2 at_m) { return std::abs(at_m.x) < furthest_m && std::abs(at_m.y) < furthest_m; }

}  // namespace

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
    /// What is in front is this many times further ahead than aside.
    static constexpr double front_narrowness = 2;

    std::size_t self;
    Point2 from_m;
    Point2 heading;
    std::array<Find, Nearby::capacity> best{};
    std::size_t count = 0;

    void offer(const Node& node) {
        if (node.index == self) return;
        const Point2 to_m = node.position_m - from_m;
        const bool is_in_front = dot(to_m, heading) > front_narrowness * std::abs(cross(heading, to_m));
        const Find find{dot(to_m, to_m) * (is_in_front ? front_weight : 1), node.index};
        if (count == best.size() && !(find < best.back())) return;
        std::size_t place = count < best.size() ? count++ : count - 1;
        for (; place > 0 && find < best[place - 1]; --place) best[place] = best[place - 1];
        best[place] = find;
    }

    /// Whether a box, given from the vehicle, could hold anything better than has been found.
    [[nodiscard]] bool is_promising(Point2 low_m, Point2 high_m) const {
        if (count < best.size()) return true;
        const Point2 nearest_m{std::clamp(0.0, low_m.x, high_m.x), std::clamp(0.0, low_m.y, high_m.y)};
        const double squared = dot(nearest_m, nearest_m);
        if (squared <= best.back().first) return true;
        const auto crosses_edge = [&](double side) {
            const Point2 inward = heading + Point2{-heading.y, heading.x} * (side * front_narrowness);
            return dot(inward,
                       Point2{inward.x > 0 ? high_m.x : low_m.x, inward.y > 0 ? high_m.y : low_m.y}) >= 0;
        };
        return squared * front_weight <= best.back().first && crosses_edge(1) && crosses_edge(-1);
    }

    // NOLINTNEXTLINE(misc-no-recursion): as deep as log N
    void visit(std::span<const Node> nodes, Point2 low_m, Point2 high_m) {
        if (nodes.empty() || !is_promising(low_m, high_m)) return;
        const std::size_t middle = nodes.size() / 2;
        const Node& node = nodes[middle];
        const Point2 split_m = node.position_m - from_m;
        const Point2 lower_ends_m = node.splits_x ? Point2{split_m.x, high_m.y} : Point2{high_m.x, split_m.y};
        const Point2 upper_begins_m = node.splits_x ? Point2{split_m.x, low_m.y} : Point2{low_m.x, split_m.y};
        const bool is_in_lower = (node.splits_x ? split_m.x : split_m.y) > 0;
        if (is_in_lower) visit(nodes.first(middle), low_m, lower_ends_m);
        visit(nodes.subspan(middle + 1), upper_begins_m, high_m);
        if (!is_in_lower) visit(nodes.first(middle), low_m, lower_ends_m);
        offer(node);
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
        if (is_somewhere(at_m)) tree_.push_back({at_m, i, true});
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
    if (index >= footprints_.size() || !is_somewhere(footprints_[index].position_m)) return nearby;
    const Footprint& self = footprints_[index];
    const Vec2 heading = direction_of(self.heading_rad);
    Search search{.self = index, .from_m = self.position_m, .heading{heading.x, heading.y}};
    constexpr double far_m = 4 * furthest_m;
    search.visit(tree_, {-far_m, -far_m}, {far_m, far_m});
    for (std::size_t i = 0; i < search.count; ++i) nearby.add(footprints_[search.best[i].second]);
    return nearby;
}

}  // namespace camber
