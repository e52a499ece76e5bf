// Tracks and ground.

#include <nanobind/stl/filesystem.h>

#include "camber/io/track_file.h"
#include "camber/level.h"
#include "module.h"

namespace camber::python {
namespace {

using namespace nb::literals;

/// x, y, and the widths to the right and the left.
using TrackRow = Quaternion<double>;

Track make_track(const Array& rows) {
    std::vector<TrackPoint> points;
    for (const auto& [x_m, y_m, right_m, left_m] : Items<const TrackRow>(rows, "points")) {
        points.push_back({{x_m, y_m}, static_cast<float>(right_m), static_cast<float>(left_m)});
    }
    return require(Track::create(points));
}

Array rows_of(const Track& track) {
    std::vector<TrackRow> rows;
    for (const auto& [at_m, right_m, left_m] : track.points())
        rows.push_back({at_m.x, at_m.y, right_m, left_m});
    return to_array<TrackRow>(rows);
}

void bind_track(nb::module_& module) {
    nb::class_<Track>(module, "Track", "A closed, level circuit. It never changes.")
        .def(
            "__init__", [](Track* self, const Array& points) { new (self) Track(make_track(points)); },
            "points"_a, "From float64 rows of x, y, right width and left width, in meters, once around.")
        .def_prop_ro("points", rows_of, "A copy of the rows.")
        .def("on_road", &Track::on_road, "at_m"_a)
        .def(
            "__eq__", [](const Track& track, const Track& other) { return track == other; },
            nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
        .def("__reduce__", [](const Track& track) {
            return nb::make_tuple(nb::type<Track>(), nb::make_tuple(rows_of(track)));
        });
    module.def(
        "load_track", [](const std::filesystem::path& file) { return require(load_track(file)); },
        "file_or_name"_a = default_track,
        "Reads a center line from a CSV file or, where there is no such file, the bundled track of that "
        "name.");
    module.def(
        "parse_track", [](std::string_view text) { return require(parse_track(text)); }, "text"_a,
        "Reads the text of a track file.");
    module.def("bundled_tracks", bundled_tracks, "The names of the tracks inside the library.");
}

MadeGround made(Result<Ground> ground, const char* method, const auto&... arguments) {
    const auto copy = nb::module_::import_("copy").attr("copy");
    return {require(std::move(ground)),
            nb::module_::import_("operator").attr("methodcaller")(method, copy(arguments)...)};
}

MadeGround make_plane(float slope_rad, double height_m, Surface surface) {
    return made(Ground::plane({slope_rad, height_m, surface}), "plane", slope_rad, height_m, surface);
}

MadeGround make_circuit(const Track& track, Surface road, Surface grass) {
    return made(Ground::track(track, road, grass), "track", track, road, grass);
}

MadeGround make_heightfield(const Array& heights_m, Point2 cell_m, Point3 origin_m,
                            const std::vector<Surface>& surfaces, const std::optional<Array>& cell_surfaces) {
    const Items<const float> heights(heights_m, "heights_m", 2);
    Heightfield field{heights.extent(1), heights.extent(0), heights.to_vector(), cell_m, origin_m, surfaces};
    if (cell_surfaces) {
        const Items<const std::uint16_t> cells(*cell_surfaces, "cell_surfaces", 2);
        if (cells.extent(0) + 1 != field.rows || cells.extent(1) + 1 != field.columns) {
            throw nb::value_error("cell_surfaces must have one row and one column fewer than heights_m");
        }
        field.cell_surfaces = cells.to_vector();
    }
    return made(Ground::heightfield(field), "heightfield", heights_m, cell_m, origin_m, surfaces,
                cell_surfaces);
}

MadeGround make_mesh(const Array& vertices_m, const Array& triangles, const std::vector<Surface>& surfaces,
                     const std::optional<Array>& triangle_surfaces) {
    Mesh mesh{.vertices_m = Items<const Point3>(vertices_m, "vertices_m").to_vector(), .surfaces = surfaces};
    for (const auto& [a, b, c] : Items<const Vector3<std::uint32_t>>(triangles, "triangles")) {
        mesh.triangles.push_back({a, b, c});
    }
    if (triangle_surfaces) {
        mesh.triangle_surfaces =
            Items<const std::uint16_t>(*triangle_surfaces, "triangle_surfaces").to_vector();
    }
    return made(Ground::mesh(mesh), "mesh", vertices_m, triangles, surfaces, triangle_surfaces);
}

}  // namespace

void bind_ground(nb::module_& module) {
    bind_track(module);
    const auto surfaces = "surfaces"_a = std::vector{default_road};
    nb::class_<MadeGround>(module, "Ground",
                           "What vehicles stand on. It never changes, and worlds can share it.")
        .def_static("plane", make_plane, "slope_rad"_a = 0.0, "height_m"_a = 0.0, "surface"_a = default_road,
                    "An endless plane that rises toward +x.")
        .def_static("track", make_circuit, "track"_a, "road"_a = default_road, "grass"_a = default_grass,
                    "A level circuit in an endless field.")
        .def_static("heightfield", make_heightfield, "heights_m"_a, "cell_m"_a = Point2{1, 1},
                    "origin_m"_a = Point3{}, surfaces, "cell_surfaces"_a = nb::none(),
                    "From float32 heights indexed [y, x], and uint16 indices into the surfaces.")
        .def_static("mesh", make_mesh, "vertices_m"_a, "triangles"_a, surfaces,
                    "triangle_surfaces"_a = nb::none(),
                    "From float64 vertices, uint32 triangles, and uint16 indices into the surfaces.")
        .def(
            "sample",
            [](const MadeGround& self, Point2 at_m, std::optional<double> below_m) {
                return self.ground.sample(at_m, below_m);
            },
            "at_m"_a, "below_m"_a = nb::none(),
            "The top layer at a place, or the top one that is not above below_m.")
        .def("__reduce__", [](const MadeGround& self) {
            return nb::make_tuple(self.recipe, nb::make_tuple(nb::type<MadeGround>()));
        });
}

}  // namespace camber::python
