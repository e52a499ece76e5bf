#include <algorithm>

#include "call.h"

using namespace camber;
using namespace camber::c;

namespace {

using Surfaces = std::span<const Surface>;
using Choices = std::span<const std::uint16_t>;

camber_status make_heightfield(camber_ground*& ground, const camber_heightfield& given) {
    Heightfield field{.columns = given.columns,
                      .rows = given.rows,
                      .cell_m = *as_cpp(&given.cell_m),
                      .origin_m = *as_cpp(&given.origin_m)};
    // A grid that is refused for its sides has no arrays to read.
    const auto fits = [](std::size_t side) { return side >= 2 && side <= max_heightfield_side; };
    if (!fits(field.columns) || !fits(field.rows)) return put(ground, Ground::heightfield(field));

    const auto make = [&](std::span<const float> heights_m, Surfaces surfaces, Choices choices) {
        field.heights_m.assign(heights_m.begin(), heights_m.end());
        if (!surfaces.empty()) field.surfaces.assign(surfaces.begin(), surfaces.end());
        field.cell_surfaces.assign(choices.begin(), choices.end());
        return put(ground, Ground::heightfield(field));
    };
    return call(make, Many{given.heights_m, field.columns * field.rows},
                Many{given.surfaces, given.surface_count, max_surfaces},
                Many{given.cell_surfaces, given.cell_surfaces ? (field.columns - 1) * (field.rows - 1) : 0});
}

camber_status make_mesh(camber_ground*& ground, const camber_mesh& given) {
    const auto make = [&](std::span<const Point3> vertices_m, std::span<const std::uint32_t> corners,
                          Surfaces surfaces, Choices choices) {
        Mesh mesh{.vertices_m{vertices_m.begin(), vertices_m.end()},
                  .triangle_surfaces{choices.begin(), choices.end()}};
        mesh.triangles.resize(corners.size());
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
            std::copy_n(corners.data() + 3 * i, 3, mesh.triangles[i].begin());
        if (!surfaces.empty()) mesh.surfaces.assign(surfaces.begin(), surfaces.end());
        return put(ground, Ground::mesh(mesh));
    };
    // The triangles are counted in threes, since three times a wrong count might wrap around.
    return call(make, Many{given.vertices_m, given.vertex_count, max_mesh_vertices},
                Many{given.triangles, given.triangle_count, max_mesh_triangles},
                Many{given.surfaces, given.surface_count, max_surfaces},
                Many{given.triangle_surfaces, given.triangle_surfaces ? given.triangle_count : 0});
}

}  // namespace

camber_status camber_default_track_point(camber_track_point* point) { return produce_default(point); }
camber_status camber_default_surface(camber_surface* surface) { return produce_default(surface); }
camber_status camber_default_plane(camber_plane* plane) { return produce_default(plane); }

camber_status camber_default_heightfield(camber_heightfield* field) {
    return produce(field, [] {
        camber_heightfield empty{};
        *as_cpp(&empty.cell_m) = Heightfield{}.cell_m;
        return empty;
    });
}

camber_status camber_track_create(const camber_track_point* points, size_t count, camber_track** track) {
    return produce(track, Track::create, Many{points, count});
}

camber_status camber_track_points(const camber_track* track, const camber_track_point** points,
                                  size_t* count) {
    return produce(List{points, count}, &Track::points, track);
}

camber_status camber_track_on_road(const camber_track* track, const camber_point2* places_m, size_t count,
                                   uint8_t* on_road) {
    const auto test = [](const Track& object, auto places, auto flags) {
        convert_each(places, flags, [&](Point2 at_m) { return object.on_road(at_m); });
    };
    return call(test, track, Many{places_m, count}, Many{on_road, count});
}

camber_status camber_ground_plane(const camber_plane* plane, camber_ground** ground) {
    return produce(ground, Ground::plane, plane);
}

camber_status camber_ground_track(const camber_track* track, const camber_surface* road,
                                  const camber_surface* grass, camber_ground** ground) {
    const auto make = [](const Track& object, const Surface* on_road, const Surface* off_road) {
        return Ground::track(object, or_default(on_road, default_road), or_default(off_road, default_grass));
    };
    return produce(ground, make, track, Maybe{road}, Maybe{grass});
}

camber_status camber_ground_heightfield(const camber_heightfield* field, camber_ground** ground) {
    return call(make_heightfield, ground, field);
}

camber_status camber_ground_mesh(const camber_mesh* mesh, camber_ground** ground) {
    return call(make_mesh, ground, mesh);
}

camber_status camber_ground_at(const camber_ground* ground, const camber_point2* places_m,
                               const double* below_m, size_t count, camber_ground_sample* samples) {
    return sample_ground(ground, &Ground::sample, places_m, below_m, count, samples);
}
