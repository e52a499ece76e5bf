#include "map_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace camber::io {
namespace {

void for_each_side(const std::vector<Point2>& points, bool closed, const auto& visit) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t next = (i + 1) % points.size();
        if ((closed || next != 0) && points[i] != points[next]) visit(points[i], points[next]);
    }
}

bool encloses_area(const std::vector<Point2>& points) {
    const auto other = std::ranges::find_if(points, [&](Point2 point) { return point != points[0]; });
    constexpr double rounding_px2 = 1e-6;
    return std::any_of(other, points.end(), [&](Point2 point) {
        return std::abs(signed_area({points[0], *other, point})) > rounding_px2;
    });
}

}  // namespace

MapBuilder::MapBuilder(std::filesystem::path file, const MapOptions& options, Point2 size_px)
    : file_(std::move(file)), options_(&options), height_px_(size_px.y) {
    map_.size_m = to_meters(Point2{size_px.x, 0});
}

void MapBuilder::add_object(MapObject object, const Shape& shape) {
    object.points_m = to_meters(shape);
    object.closed = shape.closed;
    map_.objects.push_back(std::move(object));
}

void MapBuilder::add_zone(const Shape& shape, const Surface& surface) {
    if (!shape.closed || !encloses_area(shape.points)) return;
    map_.zones.push_back({to_meters(shape), surface});
    check_count(map_.zones.size(), max_zones, "zones");
}

void MapBuilder::add_walls(const Shape& shape, std::uint64_t tag) {
    for_each_side(to_meters(shape), shape.closed, [&](Point2 from_m, Point2 to_m) {
        map_.walls.push_back({from_m, to_m, options_->wall_friction, options_->wall_restitution, tag});
        check_count(map_.walls.size(), max_walls, "walls");
    });
}

void MapBuilder::add_tile_zones(std::vector<const Surface*> cells, std::size_t columns, Point2 corner,
                                Point2 cell_size) {
    for (std::size_t first = 0; first < cells.size(); ++first) {
        const Surface* surface = cells[first];
        if (surface == nullptr) continue;
        const auto alike = [&](const Surface* other) { return other != nullptr && *other == *surface; };
        const std::size_t column = first % columns;
        const std::size_t row = first / columns;
        std::size_t width = 1;
        while (column + width < columns && alike(cells[first + width])) ++width;
        std::size_t height = 0;
        for (std::size_t start = first; start < cells.size(); start += columns, ++height) {
            const std::span run(&cells[start], width);
            if (!std::ranges::all_of(run, alike)) break;
            std::ranges::fill(run, nullptr);
        }
        const auto in_pixels = [&](std::size_t x, std::size_t y) {
            return Point2{static_cast<double>(x) * cell_size.x, static_cast<double>(y) * cell_size.y};
        };
        add_zone(moved(rectangle(in_pixels(column, row), in_pixels(width, height)), corner), *surface);
    }
}

void MapBuilder::add_tile_walls(Shape shape) {
    count_points(shape);
    // With one winding for all, a shared side is run once in each direction.
    const double area = shape.closed ? signed_area(shape.points) : 0;
    if (area < 0) std::ranges::reverse(shape.points);
    if (area == 0) {
        add_walls(shape, 0);
        return;
    }
    for_each_side(shape.points, true, [&](Point2 from, Point2 to) {
        if (tile_edges_.erase({to.x, to.y, from.x, from.y}) == 0)
            tile_edges_.insert({from.x, from.y, to.x, to.y});
    });
    check_count(tile_edges_.size(), max_walls, "walls");
}

void MapBuilder::end_tile_layer() {
    // Each run is taken from its least end, which the set puts first once every edge points away from it.
    std::set<Edge> edges;
    for (const auto& [x0, y0, x1, y1] : tile_edges_)
        edges.insert(std::min(Edge{x0, y0, x1, y1}, Edge{x1, y1, x0, y0}));
    tile_edges_.clear();
    while (!edges.empty()) {
        const Edge first = edges.extract(edges.begin()).value();
        const Point2 from{first[0], first[1]};
        Point2 to{first[2], first[3]};
        const auto first_from = [&](Point2 at) {
            return edges.lower_bound({at.x, at.y, -HUGE_VAL, -HUGE_VAL});
        };
        for (auto next = first_from(to); next != edges.end() && Point2{(*next)[0], (*next)[1]} == to;) {
            if (const Point2 end{(*next)[2], (*next)[3]}; signed_area({from, to, end}) == 0) {
                edges.erase(next);
                to = end;
                next = first_from(to);
            } else {
                ++next;
            }
        }
        add_walls({{from, to}, false}, 0);
    }
}

Point2 MapBuilder::to_meters(Point2 at_px) const {
    const Point2 at_m{at_px.x * options_->scale, (height_px_ - at_px.y) * options_->scale};
    if (!(std::abs(at_m.x) <= max_coordinate_m && std::abs(at_m.y) <= max_coordinate_m)) {
        refuse_file(file_,
                    fmt::format("pixel ({:g}, {:g}) is more than {:g} m from the origin; check the scale",
                                at_px.x, at_px.y, max_coordinate_m),
                    ErrorCode::limit_exceeded);
    }
    return at_m;
}

std::vector<Point2> MapBuilder::to_meters(const Shape& shape) {
    count_points(shape);
    std::vector<Point2> points_m = shape.points;
    for (Point2& point : points_m) point = to_meters(point);
    return points_m;
}

void MapBuilder::count_points(const Shape& shape) {
    points_ += shape.points.size();
    check_count(points_, max_map_points, "points in its shapes");
}

void MapBuilder::check_count(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count > limit)
        refuse_file(file_, fmt::format("a map may have at most {} {}", limit, what),
                    ErrorCode::limit_exceeded);
}

}  // namespace camber::io
