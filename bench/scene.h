#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

// The car, the grid, the ground and the inputs that every library gets.

namespace camber::bench {

/// Rear drive, friction 1, and the inertia of a uniform box around the center of mass.
namespace reference_car {
inline constexpr float mass_kg = 1200;
inline constexpr float wheelbase_m = 2.6f;
inline constexpr float track_m = 1.5f;
inline constexpr float center_of_mass_height_m = 0.5f;
inline constexpr float length_m = 4.2f;
inline constexpr float width_m = 1.8f;
inline constexpr float box_height_m = 0.5f;
inline constexpr float wheel_radius_m = 0.3f;
inline constexpr float wheel_inertia_kgm2 = 1;
inline constexpr float stiffness_n_per_m = 30'000;
inline constexpr float damping_ns_per_m = 3000;
inline constexpr float travel_m = 0.3f;
inline constexpr float wheel_brake_torque_nm = 1500;
inline constexpr float engine_torque_nm = 250;
inline constexpr float wheel_load_n = mass_kg * 9.81f / 4;

struct WheelPlace {
    float forward_m;
    float left_m;
    [[nodiscard]] constexpr bool is_front() const { return forward_m > 0; }
};

inline constexpr std::array<WheelPlace, 4> wheels{{{wheelbase_m / 2, track_m / 2},
                                                   {wheelbase_m / 2, -track_m / 2},
                                                   {-wheelbase_m / 2, track_m / 2},
                                                   {-wheelbase_m / 2, -track_m / 2}}};
}  // namespace reference_car

inline constexpr float step_s = 1.0f / 60;

struct GridPlace {
    float forward_m;
    float left_m;
};

/// A square grid around the origin. The usual spacing is wide enough that no two cars touch.
inline GridPlace grid_place(std::size_t car, std::size_t car_count, float spacing_m = 16) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(car_count)));
    const auto from_middle_m = [&](std::size_t index) {
        return (static_cast<float>(index) - static_cast<float>(side - 1) / 2) * spacing_m;
    };
    return {.forward_m = from_middle_m(car / side), .left_m = from_middle_m(car % side)};
}

struct GridStart {
    GridPlace place;
    float heading_rad = 0;
    float speed_mps = 10;
};

/// The arena is the plane, with walls close around cars that face every way. It becomes a pile-up.
enum class GroundKind { plane, heightfield, mesh, arena };

/// The plane, the arena, or a square grid of bumps within 0.19 m that the cars never leave.
class Land {
public:
    Land(GroundKind kind, float cell_m, std::size_t car_count)
        : kind_(kind), cell_m_(cell_m), car_count_(car_count) {
        constexpr float longest_drive_m = 60;
        const float needed_m = longest_drive_m - grid_place(0, car_count).forward_m;
        side_ = std::max(225U, static_cast<std::uint32_t>(2 * needed_m / cell_m) + 2);
    }

    [[nodiscard]] GroundKind kind() const { return kind_; }
    [[nodiscard]] bool is_level() const { return kind_ == GroundKind::plane || kind_ == GroundKind::arena; }
    [[nodiscard]] std::size_t car_count() const { return car_count_; }

    [[nodiscard]] GridStart start(std::size_t car) const {
        if (kind_ != GroundKind::arena) return {grid_place(car, car_count_)};
        return {grid_place(car, car_count_, arena_spacing_m), 2.4f * static_cast<float>(car), 5};
    }

    /// From the middle of the arena to each wall.
    [[nodiscard]] float arena_half_width_m() const {
        return std::sqrt(static_cast<float>(car_count_)) * arena_spacing_m / 2 + 1;
    }

    [[nodiscard]] float cell_m() const { return cell_m_; }
    /// Its number of vertices.
    [[nodiscard]] std::uint32_t side() const { return side_; }

    /// Vertices are counted to the left, and then row by row forward.
    [[nodiscard]] GridPlace vertex(std::uint32_t index) const {
        const auto from_middle_m = [&](std::uint32_t line) {
            return (static_cast<float>(line) - static_cast<float>(side_ - 1) / 2) * cell_m_;
        };
        return {.forward_m = from_middle_m(index / side_), .left_m = from_middle_m(index % side_)};
    }

    [[nodiscard]] float height_m(GridPlace at) const {
        if (is_level()) return 0;
        return 0.15f * std::sin(0.31f * at.left_m) * std::cos(0.27f * at.forward_m) +
               0.04f * std::sin(0.9f * at.left_m + 1.1f * at.forward_m);
    }

    /// Counter-clockwise from above.
    [[nodiscard]] std::vector<std::array<std::uint32_t, 3>> triangles() const {
        std::vector<std::array<std::uint32_t, 3>> all;
        for (std::uint32_t i = 0; i < side_ * (side_ - 1); ++i) {
            if (i % side_ + 1 == side_) continue;
            all.push_back({i, i + side_, i + side_ + 1});
            all.push_back({i, i + side_ + 1, i + 1});
        }
        return all;
    }

private:
    static constexpr float arena_spacing_m = 5.5f;

    GroundKind kind_;
    float cell_m_;
    std::size_t car_count_;
    std::uint32_t side_;
};

struct Input {
    float throttle;
    float steer_rad;  ///< Positive turns left.
};

/// Throttle and steering that change on every step, out of phase from car to car.
class Inputs {
public:
    explicit Inputs(GroundKind kind) : rough_(kind == GroundKind::arena) {
        for (std::size_t i = 0; i < period; ++i) {
            wave_[i] = std::sin(2 * std::numbers::pi_v<float> * static_cast<float>(i) / period);
        }
    }

    [[nodiscard]] Input at(std::size_t step, std::size_t car) const {
        const float pedal = wave_[(step + 37 * car) % period];
        const float wheel = wave_[(2 * step + 91 * car) % period];
        return rough_ ? Input{0.6f + 0.3f * pedal, 0.4f * wheel} : Input{0.3f + 0.2f * pedal, 0.05f * wheel};
    }

private:
    static constexpr std::size_t period = 256;
    std::array<float, period> wave_{};
    bool rough_;
};

}  // namespace camber::bench
