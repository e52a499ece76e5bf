#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "map_shape.h"

namespace camber::io {

/// Whether a layer, class or property of this name means walls.
[[nodiscard]] bool sounds_solid(std::string_view name);

/// A shape that is a zone if it has a surface, and else a wall.
struct Feature {
    Shape shape{};
    std::optional<Surface> surface{};
};

struct Tile {
    Point2 size{};
    std::optional<Surface> surface{};
    std::vector<Feature> features{};  ///< From its top left corner.

    [[nodiscard]] bool has_walls() const;
};

struct Tileset {
    Tile plain{};  ///< Each one that is not listed.
    std::unordered_map<std::uint32_t, Tile> tiles{};
    Point2 offset{};
    Point2 anchor{0, 1};  ///< The origin of a tile object, in shares of its size from its top left.
    bool fits_grid = false;
    bool keeps_aspect = false;
};

/// A tile as a layer or an object shows it.
struct Cell {
    const Tileset* tileset;
    const Tile* tile;
    std::uint32_t gid;

    /// One of the tile's shapes, flipped as the cell is, with the tile drawn at `size` from a bottom left
    /// corner.
    [[nodiscard]] Shape draw(Shape shape, Point2 corner, Point2 size) const;
};

/// The tilesets of a map or a template.
class Tilesets {
public:
    Tilesets(const XmlFile& file, const MapOptions& options);

    /// Empty for an empty cell. `user` is where the number was found.
    [[nodiscard]] std::optional<Cell> find(std::uint32_t gid, pugi::xml_node user) const;

private:
    const XmlFile* file_;
    std::map<std::uint32_t, Tileset> by_first_id_;
};

}  // namespace camber::io
