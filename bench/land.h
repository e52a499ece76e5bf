#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// The ground that every library gets, and where the cars start on it.

namespace camber::bench {

inline constexpr float gravity_mps2 = 9.81f;

/// In words, as each library has other axes.
struct Triple {
    double forward = 0, left = 0, up = 0;
};

inline Triple operator-(Triple a, Triple b) { return {a.forward - b.forward, a.left - b.left, a.up - b.up}; }
inline double length(Triple v) { return std::hypot(v.forward, v.left, v.up); }

struct GridPlace {
    float forward_m = 0;
    float left_m = 0;
};

struct GridStart {
    GridPlace place{};
    float heading_rad = 0;
    float speed_mps = 10;
};

enum class GroundKind {
    plane,
    arena,        ///< The plane, with walls close around cars that face every way. It becomes a pile-up.
    heightfield,  ///< A square grid of bumps within 0.19 m, that the cars never leave.
    mesh,         ///< The same triangles.
    city,         ///< Streets between curbs and houses. It has room for 1,024 cars.
    curb,         ///< A step up of 0.1 m, 15 m ahead.
};

inline constexpr float city_cell_m = 2;

struct LandMesh {
    std::vector<Triple>
        vertices_m;  ///< Those of a grid are counted to the left, and then row by row forward.
    std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Counter-clockwise from outside.

    [[nodiscard]] std::vector<float> heights_m() const;
};

class Land {
public:
    /// Cars on a square grid around the origin.
    Land(GroundKind kind, float cell_m, std::size_t car_count);
    /// One car. The ground slopes up ahead, which is to say that gravity leans back.
    Land(GroundKind kind, GridStart start, float slope_rad = 0);

    [[nodiscard]] GroundKind kind() const { return kind_; }
    [[nodiscard]] bool is_level() const { return kind_ == GroundKind::plane || kind_ == GroundKind::arena; }
    [[nodiscard]] std::size_t car_count() const { return car_count_; }
    /// Whether cars have to share places.
    [[nodiscard]] bool is_overfull() const { return car_count_ > places_; }
    [[nodiscard]] GridStart start(std::size_t car) const;
    [[nodiscard]] Triple gravity() const;

    /// From the middle of the arena to each wall.
    [[nodiscard]] float arena_half_width_m() const;

    [[nodiscard]] float cell_m() const { return cell_m_; }
    /// The grid's number of vertices.
    [[nodiscard]] std::uint32_t side() const { return side_; }
    [[nodiscard]] float height_m(GridPlace at) const;
    [[nodiscard]] LandMesh mesh() const;

private:
    GroundKind kind_;
    float cell_m_;
    std::size_t car_count_;
    std::size_t places_;
    std::uint32_t side_;
    std::optional<GridStart> only_start_;
    float slope_rad_ = 0;
};

}  // namespace camber::bench
