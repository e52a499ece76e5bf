#pragma once

#include <span>
#include <string>
#include <vector>

#include "camber/measure.h"

namespace camber::cli {

/// The reports have this many colors.
inline constexpr std::size_t max_columns = 8;

/// One car in one model.
struct Column {
    std::string heading;  ///< As much as tells it from the others.
    Measurement measured;
    std::vector<Finding> findings;
};

using Columns = std::span<const Column>;

/// To the gauge's decimals, or a dash.
[[nodiscard]] std::string reading(const Gauge& gauge, Figure value);

/// A gauge for each column, or what limits the skid pad.
struct Row {
    std::string_view heading;  ///< Of the group, if this is its first row.
    std::string_view label;
    std::string_view unit;
    std::vector<std::string> cells{};
};

/// Those that say something about these cars.
[[nodiscard]] std::vector<Row> rows_for(Columns columns);

[[nodiscard]] std::string measure_text(Columns columns);
/// An object for one column, and a list of them for several.
[[nodiscard]] std::string measure_json(Columns columns);
[[nodiscard]] std::string measure_report(Columns columns);

}  // namespace camber::cli
