#include "ground/terrain.h"

#include "camber/track.h"
#include "math/scalar.h"

namespace camber {
namespace {

/// The best so far of the triangles over and under a place.
struct LayerChoice {
    bool below = false;
    double height_m = 1e100;
    std::uint32_t index = 0;
    Point3 normal{};
    const Surface* surface = nullptr;
    const Deck* deck = nullptr;

    [[nodiscard]] bool beats(const LayerChoice& other) const {
        if (below != other.below) return below;
        if (std::abs(height_m - other.height_m) <= tie_m) return index >= other.index;
        return (height_m > other.height_m) == below;
    }
};

}  // namespace

EdgeFlags Terrain::edges_of(const Facet& facet) const {
    return facet.deck ? facet.edges
                      : relief()->with_shape([&](const auto& shape) { return shape.edges_of(facet); });
}

std::optional<Layer> Terrain::layer_at(Point2 at_m, const Point3& from_m) const {
    constexpr double steepest_climb = 1.75;  // That of a floor.
    constexpr double least_upright = 0.05;
    constexpr double far_m = 1e9;
    const Point3 origin_m{at_m.x, at_m.y, 0};
    const double climb_m = steepest_climb * std::sqrt(square(at_m.x - from_m.x) + square(at_m.y - from_m.y));
    const bool single = relief() == nullptr || std::holds_alternative<HeightGrid>(relief()->shape);

    LayerChoice best;
    if (!relief()) best = {.below = true, .height_m = -distance_m(origin_m) / normal().z};
    const Box column{{at_m.x, at_m.y, -far_m}, {at_m.x, at_m.y, single ? far_m : from_m.z + climb_m + tie_m}};
    for_each_facet({&column, 1}, [&](std::size_t /*box*/, const Facet& facet) {
        const auto& [a, b, c] = facet.corners_m;
        const std::optional<double> height_m = z_at_axis({a - origin_m, b - origin_m, c - origin_m});
        if (!height_m) return;
        const Point3 front = area_normal(facet.corners_m);
        const Point3 up = front * ((front.z < 0 && !facet.deck ? -1 : 1) / std::sqrt(dot(front, front)));
        const bool sure = single && !facet.deck;
        if (!sure && (up.z < least_upright || *height_m > from_m.z + climb_m + tie_m)) return;
        const bool below = sure || *height_m <= from_m.z + tie_m || dot(up, from_m - a) > 0;
        const LayerChoice choice{below, *height_m, facet.index, up, facet.surface, facet.deck};
        if (choice.beats(best)) best = choice;
    });
    if (best.surface) {
        return Layer{best.height_m, as<float>(best.normal),
                     &surface_at(at_m, best.surface, best.deck != nullptr), best.deck};
    }
    if (relief()) return {};
    return Layer{best.height_m, normal(), &surface_at(at_m), nullptr};
}

std::optional<Course> Terrain::course_over(Point2 at_m, const Point3& center_m, float ride_height_m) const {
    const std::optional<Layer> layer = layer_at(at_m, center_m);
    // An endless plane is no wall, however steep.
    if (!layer || (layer->normal.z < least_floor_cosine && (relief() || layer->deck))) return {};
    const auto distance_m =
        static_cast<float>(dot(layer->normal, center_m - Point3{at_m.x, at_m.y, layer->height_m}));
    const float rest_m = ride_height_m * min(layer->normal.z / static_cast<float>(least_floor_cosine), 1.0f);
    if (abs(distance_m - rest_m) > 0.25f * ride_height_m) return {};
    return Course{*layer, distance_m, false};
}

Course Terrain::course_from(const Point3& center_m, Vec2 travel_m, float ride_height_m) const {
    const Point2 here_m{center_m.x, center_m.y};
    if (const auto ahead =
            course_over({here_m.x + travel_m.x, here_m.y + travel_m.y}, center_m, ride_height_m))
        return *ahead;
    if (const auto own = course_over(here_m, center_m, ride_height_m))
        return {own->layer, own->distance_m, true};
    return {{center_m.z - ride_height_m, {0, 0, 1}, &surface_from(here_m, center_m), nullptr},
            ride_height_m,
            true};
}

GroundSample Terrain::sample(Point2 at_m, std::optional<double> below_m) const {
    const std::optional<Layer> layer = layer_at(at_m, {at_m.x, at_m.y, below_m.value_or(1e9)});
    return layer ? GroundSample{layer->height_m, layer->normal, *layer->surface}
                 : GroundSample{.found = false};
}

const Surface& Terrain::surface_at(Point2 at_m) const {
    return under_zones(
        at_m, ground_.track_ && ground_.track_->on_road(at_m) ? ground_.road_ : ground_.plane_.surface);
}

const Surface& Terrain::surface_from(Point2 at_m, const Point3& from_m) const {
    if (!has_triangles()) return surface_at(at_m);
    const std::optional<Layer> layer = layer_at(at_m, from_m);
    return layer ? *layer->surface : default_road;
}

const Surface& Terrain::under_zones(Point2 at_m, const Surface& bare) const {
    const Surface* surface = &bare;
    std::uint64_t latest = 0;
    zones_.for_each_in({at_m, at_m}, [&](const ZoneShape& zone, std::uint64_t serial) {
        if (serial < latest || !zone.outline.contains(at_m)) return;
        surface = &zone.surface;
        latest = serial;
    });
    return *surface;
}

}  // namespace camber
