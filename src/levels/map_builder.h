#pragma once

#include <array>
#include <filesystem>
#include <set>
#include <vector>

#include "map_shape.h"

namespace camber::io {

/// Turns shapes in pixels into walls and zones in meters, within the limits.
class MapBuilder {
public:
    MapBuilder(std::filesystem::path file, const MapOptions& options, Point2 size_px);

    void add_object(MapObject object, const Shape& shape);
    void add_zone(const Shape& shape, const Surface& surface);
    void add_walls(const Shape& shape, std::uint64_t tag);

    /// Covers the cells that have a surface with few rectangles. `cells` is row after row.
    void add_tile_zones(std::vector<const Surface*> cells, std::size_t columns, Point2 corner,
                        Point2 cell_size);

    /// Holds a tile's walls until its layer ends. Where two tiles' outlines share a side, both lose it.
    void add_tile_walls(Shape shape);
    /// Joins the held walls that continue one another, so that a car slides along a row of tiles.
    void end_tile_layer();

    [[nodiscard]] Map take() && { return std::move(map_); }

private:
    using Edge = std::array<double, 4>;  ///< x and y of its start, and of its end.

    [[nodiscard]] Point2 to_meters(Point2 at_px) const;
    [[nodiscard]] std::vector<Point2> to_meters(const Shape& shape);
    void count_points(const Shape& shape);
    void check_count(std::size_t count, std::size_t limit, std::string_view what) const;

    std::filesystem::path file_;
    const MapOptions* options_;
    double height_px_;
    Map map_;
    std::size_t points_ = 0;
    std::set<Edge> tile_edges_;
};

}  // namespace camber::io
