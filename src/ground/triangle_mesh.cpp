#include "ground/triangle_mesh.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

#include "base/sort.h"
#include "ground/digest.h"
#include "math/scalar.h"

namespace camber {
namespace {

constexpr std::uint32_t vacant = ~0U;

/// Adds each distinct point to `distinct_m`, and returns where each of the points went.
std::vector<std::uint32_t> weld(std::span<const Point3> points_m, std::vector<Point3>& distinct_m) {
    std::vector<std::uint32_t> table(std::bit_ceil(2 * points_m.size()), vacant);
    std::vector<std::uint32_t> places;
    places.reserve(points_m.size());
    for (const Point3& point_m : points_m) {
        Digest digest;
        digest.add(point_m);
        std::size_t slot = digest.value() & (table.size() - 1);
        while (table[slot] != vacant && distinct_m[table[slot]] != point_m)
            slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == vacant) {
            table[slot] = static_cast<std::uint32_t>(distinct_m.size());
            distinct_m.push_back(point_m);
        }
        places.push_back(table[slot]);
    }
    return places;
}

/// A sliver under a billionth as wide as it is long has no normal to trust.
bool has_area(const Corners& corners_m) {
    const Point3 normal = area_normal(corners_m);
    const Point3 side_m = corners_m[1] - corners_m[0];
    const Point3 other_m = corners_m[2] - corners_m[0];
    return dot(normal, normal) > 1e-18 * square(dot(side_m, side_m) + dot(other_m, other_m)) + 1e-40;
}

}  // namespace

TriangleMesh::TriangleMesh(const Mesh& mesh) : surfaces_(mesh.surfaces) {
    const std::vector<std::uint32_t> welded = weld(mesh.vertices_m, vertices_m_);
    all_.faces.reserve(mesh.triangles.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = mesh.triangles[i];
        Face face{{welded[a], welded[b], welded[c]},
                  i,
                  mesh.triangle_surfaces.empty() ? std::uint16_t{0} : mesh.triangle_surfaces[i],
                  all_edges_free};
        sort_short(face.vertices);
        if (has_area(corners_of(face))) all_.faces.push_back(face);
    }
    if (empty()) return;
    drop_repeats();
    find_seams();
    find_center();
    index(all_);
    order_vertices();
    std::ranges::copy_if(all_.faces, std::back_inserter(walls_.faces),
                         [&](const Face& face) { return is_wall(corners_of(face)); });
    index(walls_);
}

/// On a large mesh most of a search is spent waiting for memory, so all that it needs is asked for at once.
void TriangleMesh::prefetch(const FaceSet& set, std::span<const BoxIndex::Hit> hits) const {
    for (const BoxIndex::Hit& hit : hits) {
        for (const std::uint32_t vertex : set.faces[hit.item].vertices) hwy::Prefetch(&vertices_m_[vertex]);
    }
}

void TriangleMesh::drop_repeats() {
    std::ranges::sort(all_.faces, [](const Face& a, const Face& b) {
        return std::tie(a.vertices[0], a.vertices[1], a.vertices[2], b.index) <
               std::tie(b.vertices[0], b.vertices[1], b.vertices[2], a.index);
    });
    all_.faces.erase(std::ranges::unique(all_.faces, {}, &Face::vertices).begin(), all_.faces.end());
}

void TriangleMesh::find_seams() {
    struct Side {
        std::uint64_t ends;
        std::uint32_t face, edge;
    };
    std::vector<Side> sides;
    sides.reserve(3 * all_.faces.size());
    for (std::uint32_t face = 0; face < all_.faces.size(); ++face) {
        for (std::uint32_t edge = 0; edge < 3; ++edge) {
            const auto [low, high] =
                std::minmax(all_.faces[face].vertices[edge], all_.faces[face].vertices[(edge + 1) % 3]);
            sides.push_back({std::uint64_t{low} << 32U | high, face, edge});
        }
    }
    std::ranges::stable_sort(sides, {}, &Side::ends);

    const auto join = [&](const Side& own, const Side& other) {
        Face& face = all_.faces[own.face];
        const Point3& far_m = vertices_m_[all_.faces[other.face].vertices[(other.edge + 2) % 3]];
        face.edges &= edges_left_by(corners_of(face), own.edge, far_m);
    };
    constexpr std::size_t most_on_an_edge = 8;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::size_t end = std::min(i + most_on_an_edge, sides.size());
        for (std::size_t j = i + 1; j < end && sides[j].ends == sides[i].ends; ++j) {
            join(sides[i], sides[j]);
            join(sides[j], sides[i]);
        }
    }
}

void TriangleMesh::find_center() {
    Box bounds = bounds_of(corners_of(all_.faces.front()));
    for (const Face& face : all_.faces) bounds = bounds.joined(bounds_of(corners_of(face)));
    center_m_ = (bounds.min_m + bounds.max_m) * 0.5;
    const Point3 size_m = bounds.max_m - bounds.min_m;
    rounding_m_ = tie_m + 1e-7 * std::max({size_m.x, size_m.y, size_m.z});
}

void TriangleMesh::index(FaceSet& set) const {
    std::vector<BoxTree::Item> items;
    items.reserve(set.faces.size());
    for (std::uint32_t i = 0; i < set.faces.size(); ++i)
        items.push_back({from_center(bounds_of(corners_of(set.faces[i]))), i});
    set.index = BoxIndex(items);

    std::vector<Face> ordered;
    ordered.reserve(set.faces.size());
    for (const BoxTree::Item& item : items) ordered.push_back(set.faces[item.id]);
    set.faces = std::move(ordered);
}

/// As the faces come to them, so that neighbors on the map are neighbors in memory.
void TriangleMesh::order_vertices() {
    std::vector<std::uint32_t> places(vertices_m_.size(), vacant);
    std::vector<Point3> ordered_m;
    ordered_m.reserve(vertices_m_.size());
    for (Face& face : all_.faces) {
        for (std::uint32_t& vertex : face.vertices) {
            if (places[vertex] == vacant) {
                places[vertex] = static_cast<std::uint32_t>(ordered_m.size());
                ordered_m.push_back(vertices_m_[vertex]);
            }
            vertex = places[vertex];
        }
    }
    vertices_m_ = std::move(ordered_m);
}

}  // namespace camber
