#include "land.h"

#include <algorithm>

namespace camber::bench {
namespace {

/// Wide enough that no two cars touch.
constexpr float usual_spacing_m = 16;
constexpr float arena_spacing_m = 5.5f;
constexpr std::size_t city_places = 1024;

GridPlace grid_place(std::size_t car, std::size_t car_count, float spacing_m) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(car_count)));
    const auto from_middle_m = [&](std::size_t index) {
        return (static_cast<float>(index) - static_cast<float>(side - 1) / 2) * spacing_m;
    };
    return {.forward_m = from_middle_m(car / side), .left_m = from_middle_m(car % side)};
}

/// Its top and four sides.
void add_box(LandMesh& mesh, Triple low_m, Triple high_m) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices_m.size());
    for (const double up_m : {low_m.up, high_m.up}) {
        mesh.vertices_m.insert(mesh.vertices_m.end(), {{low_m.forward, low_m.left, up_m},
                                                       {high_m.forward, low_m.left, up_m},
                                                       {high_m.forward, high_m.left, up_m},
                                                       {low_m.forward, high_m.left, up_m}});
    }
    const auto add_face = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        mesh.triangles.push_back({first + a, first + b, first + c});
        mesh.triangles.push_back({first + a, first + c, first + d});
    };
    add_face(4, 5, 6, 7);
    for (std::uint32_t i = 0; i < 4; ++i) add_face(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4);
}

/// A row of houses on a sidewalk beside each column of cars, with a cross street after every sixth.
void add_houses(LandMesh& mesh, float first_street_m, float half_length_m) {
    constexpr double lot_m = 8;
    const auto lots = static_cast<int>(2 * half_length_m / lot_m);
    const auto rows = static_cast<int>(-2 * first_street_m / usual_spacing_m) + 2;
    for (int row = 0; row < rows; ++row) {
        const double left_m = first_street_m + (row - 0.5) * usual_spacing_m;
        for (int lot = 0; lot < lots; ++lot) {
            if (lot % 7 == 6) continue;
            const double from_m = lot * lot_m - half_length_m;
            add_box(mesh, {from_m, left_m - 3.5, -1}, {from_m + lot_m, left_m + 3.5, 0.12});
            add_box(mesh, {from_m + 0.5, left_m - 2, -1}, {from_m + lot_m - 0.5, left_m + 2, 6.0 + lot % 5});
        }
    }
}

}  // namespace

std::vector<float> LandMesh::heights_m() const {
    std::vector<float> all_m;
    for (const Triple vertex_m : vertices_m) all_m.push_back(static_cast<float>(vertex_m.up));
    return all_m;
}

Land::Land(GroundKind kind, float cell_m, std::size_t car_count)
    : kind_(kind),
      cell_m_(cell_m),
      car_count_(car_count),
      places_(kind == GroundKind::city ? city_places : car_count) {
    constexpr float longest_drive_m = 60;
    const float needed_m = longest_drive_m - grid_place(0, places_, usual_spacing_m).forward_m;
    side_ = std::max(225U, static_cast<std::uint32_t>(2 * needed_m / cell_m) + 2);
}

Land::Land(GroundKind kind, GridStart start, float slope_rad) : Land(kind, 1, 1) {
    only_start_ = start;
    slope_rad_ = slope_rad;
}

GridStart Land::start(std::size_t car) const {
    if (only_start_) return *only_start_;
    if (kind_ != GroundKind::arena) return {grid_place(car % places_, places_, usual_spacing_m)};
    return {grid_place(car, places_, arena_spacing_m), 2.4f * static_cast<float>(car), 5};
}

Triple Land::gravity() const {
    return {-gravity_mps2 * std::sin(slope_rad_), 0, -gravity_mps2 * std::cos(slope_rad_)};
}

float Land::arena_half_width_m() const {
    return std::sqrt(static_cast<float>(car_count_)) * arena_spacing_m / 2 + 1;
}

float Land::height_m(GridPlace at) const {
    if (is_level() || kind_ == GroundKind::curb) return 0;
    const float bumps_m = 0.15f * std::sin(0.31f * at.left_m) * std::cos(0.27f * at.forward_m) +
                          0.04f * std::sin(0.9f * at.left_m + 1.1f * at.forward_m);
    return kind_ == GroundKind::city ? bumps_m / 10 : bumps_m;
}

LandMesh Land::mesh() const {
    LandMesh mesh;
    if (kind_ == GroundKind::curb) {
        add_box(mesh, {-50, -50, -1}, {50, 50, 0});
        add_box(mesh, {15, -5, -1}, {45, 5, 0.1});
        return mesh;
    }
    for (std::uint32_t i = 0; i < side_ * side_; ++i) {
        const GridPlace place = grid_place(i, std::size_t{side_} * side_, cell_m_);
        mesh.vertices_m.push_back({place.forward_m, place.left_m, height_m(place)});
        if (i % side_ + 1 == side_ || i / side_ + 1 == side_) continue;
        mesh.triangles.push_back({i, i + side_, i + side_ + 1});
        mesh.triangles.push_back({i, i + side_ + 1, i + 1});
    }
    if (kind_ == GroundKind::city) {
        add_houses(mesh, start(0).place.left_m, static_cast<float>(side_ - 1) / 2 * cell_m_);
    }
    return mesh;
}

}  // namespace camber::bench
