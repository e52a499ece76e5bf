#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "camber/level.h"
#include "ground/box_grid.h"
#include "ground/box_tree.h"
#include "ground/facet.h"

namespace camber {

/// A mesh that has been checked, welded, and rid of triangles that repeat or have no area. Triangles keep
/// the indices that they were given.
class TriangleMesh {
public:
    explicit TriangleMesh(const Mesh& mesh);

    /// Nothing else may be asked of an empty one.
    [[nodiscard]] bool empty() const { return faces_.empty(); }

    /// Calls `visit(i, facet)` for each triangle that may overlap box i, in a fixed order. There may be up to
    /// `BoxGrid::most_at_once` boxes.
    template <class Visit>
    void for_each_facet(std::span<const Box> boxes, Visit&& visit) const {
        std::array<BoxGrid::Shortlist, BoxGrid::most_at_once> lists;
        shortlist(boxes, lists);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const auto visit_face = [&](std::uint32_t face) { visit(i, facet_of(faces_[face])); };
            for (const std::uint32_t face : std::span(lists[i].items).first(lists[i].count)) visit_face(face);
            if (lists[i].declined) tree_.for_each_in(from_center(boxes[i]), visit_face);
        }
    }

    /// Calls `visit(facet)` for each that a beam may pass through, and lets it shorten the beam.
    template <class Visit>
    void for_each_facet(const Beam& beam, Visit&& visit) const {
        Beam own = beam;
        own.from_m = {beam.from_m.x - center_m_.x, beam.from_m.y - center_m_.y, beam.from_m.z - center_m_.z};
        tree_.for_each_along(own, rounding_m_, [&](std::uint32_t face) {
            visit(facet_of(faces_[face]));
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

    [[nodiscard]] Box bounds_of(const Face& face) const;
    void shortlist(std::span<const Box> boxes, std::span<BoxGrid::Shortlist> lists) const;
    void drop_repeats();
    void find_seams();
    void index_faces();
    void order_vertices();

    std::vector<Point3> vertices_m_;
    std::vector<Face> faces_;
    std::vector<Surface> surfaces_;
    Point3 center_m_{};
    double rounding_m_ = 0;  ///< The most by which a box of the tree is too small.
    BoxTree tree_;
    BoxGrid grid_;
};

}  // namespace camber
