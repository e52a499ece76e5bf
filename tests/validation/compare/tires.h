#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "camber/car.h"

// Our tire, on a car in a world, beside tables of the Magic Formula. All forces are over the load.

namespace camber::validation {

struct TireTable {
    std::string_view file;
    std::string_view title;
    double load_n;  ///< The table's nearest to the tire's nominal load.
};

inline constexpr std::array tire_tables{TireTable{"mf_185_80R14", "185/80 R14", 3800},
                                        TireTable{"Sedan_Pac02Tire", "245/40 R18", 4000}};
inline constexpr TireTable combined_table = tire_tables[0];
inline constexpr double pure_slip_limit_percent = 8;

enum class Direction { forward, side };

/// Force over slip ratio, or over slip angle, from zero. It is the mean of the table's two sides, which takes
/// out the offset at zero slip.
struct Sweep {
    Direction direction;
    Curve table;

    [[nodiscard]] float stiffness() const { return table[1].y / table[1].x; }
    [[nodiscard]] float peak() const;
    [[nodiscard]] float sliding() const { return table.back().y; }
};

[[nodiscard]] Sweep read_sweep(const std::filesystem::path& data, const TireTable& table,
                               Direction direction);

/// A tire with the stiffness, peak and sliding friction of one sweep.
[[nodiscard]] Tires tires_for(const Sweep& sweep);
/// Our tire has one friction for both directions. This takes the one that is off both by the same share.
[[nodiscard]] Tires tires_for(const Sweep& forward, const Sweep& side);

struct Comparison {
    Curve table{}, ours{};
    double gap_percent = 0;  ///< The largest, of the table's peak.
};

[[nodiscard]] Comparison compare(const Sweep& sweep, const Tires& tires);

/// Both forces over slip ratio, at one slip angle.
struct CombinedSweep {
    float slip_angle_rad = 0;
    Comparison forward{}, side{};
};

[[nodiscard]] std::vector<CombinedSweep> compare_combined(const std::filesystem::path& data);

}  // namespace camber::validation
