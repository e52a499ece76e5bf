#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "camber/level.h"
#include "ground/box_index.h"
#include "ground/facet.h"

namespace camber {

/// A mesh that has been checked, welded, and rid of triangles that repeat or have no area. Triangles keep
/// the indices that they were given.
class TriangleMesh {
public:
    explicit TriangleMesh(const Mesh& mesh);

    /// Nothing else may be asked of an empty one.
    [[nodiscard]] bool empty() const { return all_.faces.empty(); }

    /// Calls `visit(i, facet)` for each triangle that may overlap box i, in a fixed order. There may be up to
    /// `BoxGrid::most_at_once` boxes.
    template <class Visit>
    void for_each_facet(std::span<const Box> boxes, Visit&& visit) const {
        for_each_of(all_, boxes, visit);
    }

    /// Calls `visit(facet)` for each wall that may overlap a box.
    template <class Visit>
    void for_each_wall(const Box& box, Visit&& visit) const {
        for_each_of(walls_, {&box, 1}, [&](std::size_t /*box*/, const Facet& facet) { visit(facet); });
    }

    /// Calls `visit(facet)` for each that a beam may pass through, and lets it shorten the beam.
    template <class Visit>
    void for_each_facet(const Beam& beam, Visit&& visit) const {
        Beam own = beam;
        own.from_m = {beam.from_m.x - center_m_.x, beam.from_m.y - center_m_.y, beam.from_m.z - center_m_.z};
        all_.index.for_each_along(own, rounding_m_, [&](std::uint32_t face) {
            visit(facet_of(all_.faces[face]));
            own.far_m = beam.far_m;
        });
    }

    [[nodiscard]] static EdgeFlags edges_of(const Facet& facet) { return facet.edges; }
    [[nodiscard]] const std::vector<Surface>& surfaces() const { return surfaces_; }

private:
    struct Face {
        std::array<std::uint32_t, 3> vertices;
        std::uint32_t index;
        std::uint16_t surface;
        EdgeFlags edges;
    };

    struct FaceSet {
        std::vector<Face> faces;
        BoxIndex index;
    };

    template <class Visit>
    void for_each_of(const FaceSet& set, std::span<const Box> boxes, Visit&& visit) const {
        std::array<BoxOf<float>, BoxGrid::most_at_once> own;
        std::ranges::transform(boxes, own.begin(), [&](const Box& box) { return from_center(box); });
        set.index.find({own.data(), boxes.size()}, [&](std::span<const BoxIndex::Hit> hits) {
            prefetch(set, hits);
            for (const auto [box, face] : hits) visit(box, facet_of(set.faces[face]));
        });
    }

    [[nodiscard]] Corners corners_of(const Face& face) const {
        return {vertices_m_[face.vertices[0]], vertices_m_[face.vertices[1]], vertices_m_[face.vertices[2]]};
    }

    [[nodiscard]] Facet facet_of(const Face& face) const {
        return {corners_of(face), face.index, &surfaces_[face.surface], face.edges};
    }

    /// Rounding keeps the order of numbers, so boxes that overlap still do as floats.
    [[nodiscard]] BoxOf<float> from_center(const Box& box) const {
        const auto offset = [&](const Point3& at_m) {
            return Vec3{static_cast<float>(at_m.x - center_m_.x), static_cast<float>(at_m.y - center_m_.y),
                        static_cast<float>(at_m.z - center_m_.z)};
        };
        return {offset(box.min_m), offset(box.max_m)};
    }

    void prefetch(const FaceSet& set, std::span<const BoxIndex::Hit> hits) const;
    void drop_repeats();
    void find_seams();
    void find_center();
    void index(FaceSet& set) const;
    void order_vertices();

    std::vector<Point3> vertices_m_;
    FaceSet all_;
    FaceSet walls_;  ///< Once more, as they are all that a 2D vehicle meets.
    std::vector<Surface> surfaces_;
    Point3 center_m_{};
    double rounding_m_ = 0;  ///< The most by which a box of an index is too small.
};

}  // namespace camber
