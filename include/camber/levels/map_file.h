#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "camber/levels/surfaces.h"
#include "camber/result.h"
#include "camber/scenery.h"

namespace camber {

class World;

inline constexpr std::size_t max_map_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_map_tiles = 50'000'000;   ///< In all layers together.
inline constexpr std::size_t max_map_points = 20'000'000;  ///< In all shapes, each time that one is placed.

struct MapOptions {
    double scale = 1.0 / 16;  ///< Meters in a pixel; 10⁻⁶ to 10⁶.
    /// The object layers, or groups of them, whose shapes are walls. Empty takes those with a name such as
    /// "Walls", "Collision" or "Obstacles"; and if there are none, all.
    std::vector<std::string> wall_layers{};
    bool tile_walls = true;  ///< Whether tiles are walls by their collision shapes and properties.
    float wall_friction = 0;
    float wall_restitution = 0;
    /// The property that names the surface of a tile or an object. Empty takes "surface" or "material".
    std::string surface_property{};
    SurfaceTable surfaces{};
    /// Whether a tile that names no surface hides those under it, as a road does, and a shadow does not.
    /// Empty lets it do so in a layer where other tiles, walls aside, name one.
    std::optional<bool> plain_tiles_cover{};
};

/// Something in an object layer: a gate, a path or a place to start, as much as a wall.
struct MapObject {
    std::string layer{};
    std::string name{};
    std::string type{};              ///< Tiled's "class".
    std::vector<Point2> points_m{};  ///< An outline, a line, or one point.
    bool closed = false;
};

/// A map's bottom left corner is the origin, and its top is toward +y.
struct Map {
    Point2 size_m{};
    std::vector<Wall> walls{};  ///< Each is tagged with its object's id in Tiled, or 0 if it is a tile's.
    std::vector<Zone> zones{};  ///< From the lowest layer up.
    std::vector<MapObject> objects{};
};

/// Reads an orthogonal Tiled map (.tmx), and the tilesets and templates that it names. Images are never
/// opened.
Result<Map> load_map(const std::filesystem::path& file, const MapOptions& options = {});

struct MapIds {
    std::vector<WallId> walls{};
    std::vector<ZoneId> zones{};
};

/// Adds all of a map's walls and zones, or none.
Result<MapIds> add_map(World& world, const Map& map);

}  // namespace camber
