#include "camber/levels/map_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "camber/world.h"
#include "map_builder.h"
#include "tile_data.h"
#include "tileset.h"

namespace camber {
namespace io {
namespace {

/// A layer, with what it inherits from the groups that it is in.
struct Layer {
    pugi::xml_node node;
    Point2 offset{};
    std::optional<Surface> surface{};
    bool is_walls = false;
};

struct Template {
    Template(const std::filesystem::path& path, const MapOptions& options)
        : file(path, "template"), tilesets(file, options), object{&file, file.root().child("object")} {}

    XmlFile file;
    Tilesets tilesets;
    ObjectNode object;
};

class MapReader {
public:
    MapReader(const std::filesystem::path& path, const MapOptions& options)
        : options_(options),
          file_(path, "map"),
          tilesets_(file_, options),
          cell_size_{file_.number(file_.root(), "tilewidth"), file_.number(file_.root(), "tileheight")},
          builder_(path, options,
                   {file_.whole(file_.root(), "width") * cell_size_.x,
                    file_.whole(file_.root(), "height") * cell_size_.y}) {}

    Map read() && {
        if (std::string_view(file_.root().attribute("orientation").as_string("orthogonal")) != "orthogonal")
            file_.refuse(file_.root(), "only a map whose orientation is orthogonal can be read");
        if (std::min(cell_size_.x, cell_size_.y) < 1)
            file_.refuse(file_.root(), "tilewidth and tileheight must be at least 1");
        const std::vector<Layer> layers = list_layers();
        check_wall_layers(layers);
        const bool all_objects_are_walls = std::ranges::none_of(layers, &Layer::is_walls);
        for (Layer layer : layers) {
            if (std::string_view(layer.node.name()) == "layer") read_tile_layer(layer);
            layer.is_walls = layer.is_walls || all_objects_are_walls;
            for (const pugi::xml_node object : layer.node.children("object")) read_object(layer, object);
        }
        return std::move(builder_).take();
    }

private:
    /// From the lowest up, each group before what it holds.
    [[nodiscard]] std::vector<Layer> list_layers() const {
        std::vector<Layer> layers;
        for (std::vector<Layer> pending{{file_.root()}}; !pending.empty();) {
            const Layer group = layers.emplace_back(pending.back());
            pending.pop_back();
            for (pugi::xml_node node = group.node.last_child(); !node.empty();
                 node = node.previous_sibling()) {
                const std::string_view kind = node.name();
                if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
                const std::optional<Surface> surface = surface_of(node, options_);
                pending.push_back({node,
                                   {group.offset.x + file_.number(node, "offsetx"),
                                    group.offset.y + file_.number(node, "offsety")},
                                   surface ? surface : group.surface,
                                   group.is_walls || names_walls(node)});
            }
        }
        layers.erase(layers.begin());
        return layers;
    }

    [[nodiscard]] bool names_walls(pugi::xml_node layer) const {
        const std::string name = lowercase(layer.attribute("name").value());
        if (options_.wall_layers.empty()) return sounds_solid(name);
        return std::ranges::count(options_.wall_layers, name, lowercase) > 0;
    }

    void check_wall_layers(const std::vector<Layer>& layers) const {
        std::vector<std::string> names;
        for (const Layer& layer : layers) names.emplace_back(layer.node.attribute("name").value());
        for (const std::string& wanted : options_.wall_layers) {
            if (std::ranges::count(names, lowercase(wanted), lowercase) > 0) continue;
            file_.refuse({}, fmt::format("it has no layer \"{}\"; its layers are: {}", wanted,
                                         fmt::join(names, ", ")));
        }
    }

    void read_tile_layer(const Layer& layer) {
        const pugi::xml_node data = layer.node.child("data");
        if (file_.root().attribute("infinite").as_bool()) {
            for (const pugi::xml_node chunk : data.children("chunk")) read_chunk(layer, chunk, chunk);
        } else {
            read_chunk(layer, layer.node, data);
        }
        builder_.end_tile_layer();
    }

    void read_chunk(const Layer& layer, pugi::xml_node bounds, pugi::xml_node content) {
        const std::uint64_t columns = file_.whole(bounds, "width");
        const std::uint64_t count = columns * file_.whole(bounds, "height");
        if (count > tiles_left_) {
            file_.refuse(bounds,
                         fmt::format("a map's layers may have at most {} tiles in all", max_map_tiles),
                         ErrorCode::limit_exceeded);
        }
        tiles_left_ -= count;
        const std::vector<std::uint32_t> gids = read_tiles(file_, layer.node.child("data"), content, count);
        const Point2 corner{layer.offset.x + file_.number(bounds, "x") * cell_size_.x,
                            layer.offset.y + file_.number(bounds, "y") * cell_size_.y};

        const bool plain_tiles_cover = options_.plain_tiles_cover.value_or(is_ground(gids, content));
        std::vector<const Surface*> surfaces(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<Cell> cell = tilesets_.find(gids[i], content);
            if (!cell) continue;
            const std::optional<Surface>& surface = cell->tile->surface ? cell->tile->surface : layer.surface;
            if (plain_tiles_cover) surfaces[i] = &options_.surfaces.other;
            if (surface) surfaces[i] = &*surface;
        }
        builder_.add_tile_zones(std::move(surfaces), columns, corner, cell_size_);

        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = i / columns;
            if (const std::optional<Cell> cell = tilesets_.find(gids[i], content)) {
                add_cell_shapes(layer, *cell,
                                {corner.x + static_cast<double>(i % columns) * cell_size_.x,
                                 corner.y + static_cast<double>(row + 1) * cell_size_.y});
            }
        }
    }

    /// A layer in which nothing that can be driven on names a surface holds shadows, markings and props.
    [[nodiscard]] bool is_ground(const std::vector<std::uint32_t>& gids, pugi::xml_node content) const {
        return std::ranges::any_of(gids, [&](std::uint32_t gid) {
            const std::optional<Cell> cell = tilesets_.find(gid, content);
            return cell && cell->tile->surface && !cell->tile->has_walls();
        });
    }

    void add_cell_shapes(const Layer& layer, const Cell& cell, Point2 bottom_left) {
        const Point2 size = cell.tileset->fits_grid ? cell_size_ : cell.tile->size;
        for (const Feature& feature : cell.tile->features) {
            Shape shape = cell.draw(feature.shape, bottom_left, size);
            if (feature.surface) {
                builder_.add_zone(shape, *feature.surface);
            } else {
                builder_.add_tile_walls(std::move(shape));
            }
        }
        if (layer.is_walls && cell.tile->features.empty() && !cell.tile->surface && !layer.surface)
            builder_.add_tile_walls(cell.draw(rectangle({}, cell.tile->size), bottom_left, size));
    }

    void read_object(const Layer& layer, pugi::xml_node node) {
        const Template* pattern = template_of(node);
        const ObjectNode object{&file_, node, pattern == nullptr ? nullptr : &pattern->object};
        const ObjectNode& tile_owner = object.owner_of("gid");
        const Tilesets& tilesets = &tile_owner == &object ? tilesets_ : pattern->tilesets;
        const std::optional<Cell> cell =
            tilesets.find(tile_owner.file->whole(tile_owner.node, "gid"), tile_owner.node);

        const auto place = [&](Shape shape) {
            if (cell) {
                const Point2 size{object.number("width", cell->tile->size.x),
                                  object.number("height", cell->tile->size.y)};
                const Point2 anchor = cell->tileset->anchor;
                shape = cell->draw(std::move(shape), {-anchor.x * size.x, (1 - anchor.y) * size.y}, size);
            }
            return moved(object.place(std::move(shape)), layer.offset);
        };
        const Feature whole{place(cell ? rectangle({}, cell->tile->size) : object.own_shape()),
                            object_surface(layer, object, cell)};
        builder_.add_object({layer.node.attribute("name").value(), object.text("name"), object.type()},
                            whole.shape);

        const std::uint32_t id = file_.whole(node, "id");
        const bool has_features = cell && !cell->tile->features.empty();
        if (whole.surface || (!has_features && (layer.is_walls || sounds_solid(object.type()))))
            add(whole, id);
        if (!has_features) return;
        for (const Feature& feature : cell->tile->features) add({place(feature.shape), feature.surface}, id);
    }

    /// The first that is given: by the object, its template, its tile or its layer.
    [[nodiscard]] std::optional<Surface> object_surface(const Layer& layer, const ObjectNode& object,
                                                        const std::optional<Cell>& cell) const {
        for (const ObjectNode* source = &object; source != nullptr; source = source->pattern) {
            if (const auto surface = surface_of(source->node, options_)) return surface;
        }
        if (cell && cell->tile->surface) return cell->tile->surface;
        for (const std::string& name : {object.type(), std::string(layer.node.attribute("name").value())}) {
            if (const auto found = find_surface(options_.surfaces, name)) return found;
        }
        return layer.surface;
    }

    void add(const Feature& feature, std::uint32_t id) {
        if (feature.surface) {
            builder_.add_zone(feature.shape, *feature.surface);
        } else {
            builder_.add_walls(feature.shape, id);
        }
    }

    const Template* template_of(pugi::xml_node object) {
        if (object.attribute("template").empty()) return nullptr;
        const std::filesystem::path path = file_.linked(object, "template");
        return &templates_.try_emplace(path, path, options_).first->second;
    }

    const MapOptions& options_;
    XmlFile file_;
    Tilesets tilesets_;
    Point2 cell_size_;
    MapBuilder builder_;
    std::map<std::filesystem::path, Template> templates_;
    std::size_t tiles_left_ = max_map_tiles;
};

}  // namespace
}  // namespace io

Result<Map> load_map(const std::filesystem::path& file, const MapOptions& options) {
    return io::catch_refusal([&] {
        io::check_scale(file, options.scale);
        return io::MapReader(file, options).read();
    });
}

Result<MapIds> add_map(World& world, const Map& map) {
    MapIds ids;
    const auto undo = [&](const Error& error) {
        for (const WallId id : ids.walls) world.remove_wall(id);
        for (const ZoneId id : ids.zones) world.remove_zone(id);
        return error;
    };
    for (const Wall& wall : map.walls) {
        const Result<WallId> id = world.add_wall(wall);
        if (!id) return undo(id.error());
        ids.walls.push_back(*id);
    }
    for (const Zone& zone : map.zones) {
        const Result<ZoneId> id = world.add_zone(zone);
        if (!id) return undo(id.error());
        ids.zones.push_back(*id);
    }
    return ids;
}

}  // namespace camber
