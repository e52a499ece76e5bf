#include "scenario_ground.h"

#include <fmt/format.h>

#include <numbers>

#include "camber/io/track_file.h"
#include "camber/surface_presets.h"

#ifdef CAMBER_LEVELS
#include "camber/levels/heightfield_file.h"
#include "camber/levels/map_file.h"
#include "camber/levels/mesh_file.h"
#endif

namespace camber::io {
namespace {

Result<Ground> read_plane(const TableReader& table, const Surface& road) {
    if (table.find("file") != nullptr)
        table.refuse("file", R"(left out for a plane; add kind = "track", "heightfield", "mesh" or "map")");
    table.allow({"kind", "preset", "friction", "slope_deg"});
    return Ground::plane({.slope_rad = read_angle_rad(table, "slope_deg", 80), .surface = road});
}

Result<Ground> read_track(const TableReader& table, const std::filesystem::path& folder,
                          const Surface& road) {
    table.allow({"kind", "file", "preset", "friction", "slope_deg"});
    const Result<Track> track = load_track(table.text("file").value_or(std::string(default_track)), folder);
    if (!track) return track.error();
    Surface grass = default_grass;
    grass.friction *= road.friction;
    return Ground::track(*track, road, grass);
}

#ifdef CAMBER_LEVELS

void require_key(const TableReader& table, std::string_view key, std::string_view form) {
    if (table.find(key) == nullptr)
        table.require(Status(Error{ErrorCode::file, fmt::format("this ground needs {} = {}", key, form)}));
}

SurfaceTable read_surfaces(const TableReader& table, const Surface& road) {
    SurfaceTable surfaces{.other = road};
    for (const TableReader& row : table.tables("surface")) {
        row.allow({"name", "preset", "friction", "drag_per_s"});
        require_key(row, "name", "\"NAME\" for each surface");
        surfaces.named.push_back({*row.text("name"), read_surface(row)});
    }
    return surfaces;
}

Result<Ground> read_heightfield(const TableReader& table, const std::filesystem::path& file,
                                const Surface& road) {
    table.allow({"kind", "file", "preset", "friction", "slope_deg", "size_m", "height_m"});
    require_key(table, "size_m", "[x, y]");
    require_key(table, "height_m", "[black, white]");
    HeightfieldOptions options{.surface = road};
    table.get("size_m", options.size_m);
    const auto ends_m = as_numbers(*table.find("height_m"));
    if (!ends_m || ends_m->size() != 2) table.refuse("height_m", "two numbers, [black, white]");
    options.height_m = {ends_m->front(), ends_m->back()};
    const Result<Heightfield> field = load_heightfield(file, options);
    return field ? Ground::heightfield(*field) : field.error();
}

Result<Ground> read_mesh(const TableReader& table, const std::filesystem::path& file, const Surface& road) {
    table.allow({"kind", "file", "preset", "friction", "slope_deg", "up", "scale", "surface"});
    MeshOptions options{.surfaces = read_surfaces(table, road)};
    table.get("scale", options.scale, 1e-6, 1e6);
    if (const std::optional<std::string> up = table.text("up")) {
        if (lowercase(*up) != "y" && lowercase(*up) != "z") table.refuse("up", R"("z" or "y")");
        options.up = lowercase(*up) == "y" ? Up::y : Up::z;
    }
    const Result<Mesh> mesh = load_mesh(file, options);
    return mesh ? Ground::mesh(*mesh) : mesh.error();
}

std::vector<std::string> read_wall_layers(const TableReader& table) {
    const toml::node* value = table.find("wall_layers");
    if (value == nullptr) return {};
    if (value->is_string()) return {value->as_string()->get()};
    if (!value->is_array() || !value->is_homogeneous(toml::node_type::string))
        table.refuse("wall_layers", "one or more names in quotes");
    std::vector<std::string> names;
    for (const toml::node& name : *value->as_array()) names.push_back(name.as_string()->get());
    return names;
}

Result<Ground> read_map(const TableReader& table, const std::filesystem::path& file, const Surface& road,
                        Scenario& scenario) {
    table.allow({"kind", "file", "preset", "friction", "slope_deg", "scale", "surface", "surface_property",
                 "wall_layers", "tile_walls", "plain_tiles_cover"});
    MapOptions options{.wall_layers = read_wall_layers(table),
                       .surface_property = table.text("surface_property").value_or(""),
                       .surfaces = read_surfaces(table, road)};
    table.get("scale", options.scale, 1e-6, 1e6);
    table.get("tile_walls", options.tile_walls);
    if (table.find("plain_tiles_cover") != nullptr)
        table.get("plain_tiles_cover", options.plain_tiles_cover.emplace());
    Result<Map> map = load_map(file, options);
    if (!map) return map.error();
    scenario.walls = std::move(map->walls);
    scenario.zones = std::move(map->zones);
    return Ground::plane({.surface = road});
}

#endif

Result<Ground> read_kind(const TableReader& table, const std::filesystem::path& folder,
                         [[maybe_unused]] Scenario& scenario) {
    const std::string kind = lowercase(table.text("kind").value_or("plane"));
    const Surface road = read_surface(table);
    if (kind == "plane") return read_plane(table, road);
    if (kind != "track" && kind != "heightfield" && kind != "mesh" && kind != "map")
        table.refuse("kind", R"("plane", "track", "heightfield", "mesh" or "map")");
    if (read_angle_rad(table, "slope_deg", 80) != 0)
        table.refuse("slope_deg", "0, since only a plane can slope");
    if (kind == "track") return read_track(table, folder, road);
#ifdef CAMBER_LEVELS
    require_key(table, "file", "\"PATH\"");
    const std::filesystem::path file = folder / *table.text("file");
    if (kind == "heightfield") return read_heightfield(table, file, road);
    if (kind == "mesh") return read_mesh(table, file, road);
    return read_map(table, file, road, scenario);
#else
    table.refuse("kind",
                 R"("plane" or "track" in this build; for level files, build Camber with CAMBER_LEVELS=ON)");
#endif
}

}  // namespace

float read_angle_rad(const TableReader& table, std::string_view key, double limit_deg) {
    double angle_deg = 0;
    table.get(key, angle_deg, -limit_deg, limit_deg);
    return static_cast<float>(angle_deg * std::numbers::pi / 180);
}

Surface read_surface(const TableReader& table) {
    const Result<Surface> preset = surface_preset(table.text("preset").value_or("dry"));
    table.require(preset, "preset");
    Surface surface = *preset;
    table.get("friction", surface.friction, 0, max_friction);
    table.get("drag_per_s", surface.drag_per_s, 0, 100);
    return surface;
}

void read_ground(const TableReader& table, const std::filesystem::path& folder, Scenario& scenario) {
    const Result<Ground> ground = read_kind(table, folder, scenario);
    table.require(ground, "file");
    scenario.world.ground = *ground;
}

}  // namespace camber::io
