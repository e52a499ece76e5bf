#include "tileset.h"

#include <fmt/format.h>

#include <algorithm>

namespace camber::io {
namespace {

constexpr std::uint32_t flipped_across = 1U << 31;
constexpr std::uint32_t flipped_down = 1U << 30;
constexpr std::uint32_t flipped_diagonally = 1U << 29;
constexpr std::uint32_t id_bits = (1U << 28) - 1;

Point2 anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    Point2 anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

bool is_marked_solid(pugi::xml_node tile) {
    return std::ranges::any_of(tile.child("properties").children("property"), [](pugi::xml_node property) {
        const std::string value = lowercase(property.attribute("value").as_string(property.child_value()));
        return sounds_solid(property.attribute("name").value()) && !value.empty() && value != "false" &&
               value != "no" && value != "0";
    });
}

/// `marks_walls` is whether any tile of its set is marked as solid. If so, the others are not.
Tile read_tile(const XmlFile& file, pugi::xml_node node, Point2 usual_size, bool marks_walls,
               const MapOptions& options) {
    const pugi::xml_node image = node.child("image");
    Tile tile{.size = {file.number(node, "width", file.number(image, "width", usual_size.x)),
                       file.number(node, "height", file.number(image, "height", usual_size.y))},
              .surface = surface_of(node, options)};
    if (std::min(tile.size.x, tile.size.y) < 1) file.refuse(node, "a tile must be at least 1 x 1 pixels");
    const bool solid = options.tile_walls && (!marks_walls || is_marked_solid(node));
    for (const pugi::xml_node child : node.child("objectgroup").children("object")) {
        const ObjectNode object{&file, child};
        const std::optional<Surface> surface = surface_of(child, options);
        if (surface || solid) tile.features.push_back({object.place(object.own_shape()), surface});
    }
    if (solid && marks_walls && !tile.has_walls()) tile.features.push_back({rectangle({}, tile.size)});
    return tile;
}

Tileset read_tileset(const XmlFile& file, pugi::xml_node node, const MapOptions& options) {
    const auto text = [&](const char* attribute) {
        return std::string_view(node.attribute(attribute).value());
    };
    const pugi::xml_node offset = node.child("tileoffset");
    Tileset tileset{.plain = {.size = {std::max(file.number(node, "tilewidth"), 1.0),
                                       std::max(file.number(node, "tileheight"), 1.0)}},
                    .offset = {file.number(offset, "x"), file.number(offset, "y")},
                    .anchor = anchor_of(text("objectalignment")),
                    .fits_grid = text("tilerendersize") == "grid",
                    .keeps_aspect = text("fillmode") == "preserve-aspect-fit"};
    const bool marks_walls = std::ranges::any_of(node.children("tile"), is_marked_solid);
    for (const pugi::xml_node tile : node.children("tile"))
        tileset.tiles[file.whole(tile, "id")] =
            read_tile(file, tile, tileset.plain.size, marks_walls, options);
    return tileset;
}

}  // namespace

bool sounds_solid(std::string_view name) {
    return contains_any(name, {"wall", "colli", "obstacle", "barrier", "solid"});
}

bool Tile::has_walls() const {
    return std::ranges::any_of(features, [](const Feature& feature) { return !feature.surface; });
}

Shape Cell::draw(Shape shape, Point2 corner, Point2 size) const {
    Point2 scale{size.x / tile->size.x, size.y / tile->size.y};
    if (tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const bool transposed = (gid & flipped_diagonally) != 0;
    if (transposed) std::swap(size.x, size.y);
    for (Point2& point : shape.points) {
        point = {(point.x - tile->size.x / 2) * scale.x, (point.y - tile->size.y / 2) * scale.y};
        if (transposed) std::swap(point.x, point.y);
        if ((gid & flipped_across) != 0) point.x = -point.x;
        if ((gid & flipped_down) != 0) point.y = -point.y;
    }
    return moved(std::move(shape), {corner.x + size.x / 2 + tileset->offset.x * scale.x,
                                    corner.y - size.y / 2 + tileset->offset.y * scale.y});
}

Tilesets::Tilesets(const XmlFile& file, const MapOptions& options) : file_(&file) {
    for (const pugi::xml_node node : file.root().children("tileset")) {
        Tileset& tileset = by_first_id_[file.whole(node, "firstgid")];
        if (node.attribute("source").empty()) {
            tileset = read_tileset(file, node, options);
        } else {
            const XmlFile external(file.linked(node, "source"), "tileset");
            tileset = read_tileset(external, external.root(), options);
        }
    }
}

std::optional<Cell> Tilesets::find(std::uint32_t gid, pugi::xml_node user) const {
    const std::uint32_t id = gid & id_bits;
    if (id == 0) return std::nullopt;
    const auto after = by_first_id_.upper_bound(id);
    if (after == by_first_id_.begin()) file_->refuse(user, fmt::format("tile {} is in no tileset", id));
    const auto& [first_id, tileset] = *std::prev(after);
    const auto listed = tileset.tiles.find(id - first_id);
    return Cell{&tileset, listed == tileset.tiles.end() ? &tileset.plain : &listed->second, gid};
}

}  // namespace camber::io
