#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "camber/geometry.h"

namespace camber::cli {

struct Series {
    std::string_view name;  ///< Beside its key; it may be empty.
    std::string style;      ///< Its class in the style sheet.
    std::vector<Point2> points{};
};

/// Lines over an x axis that starts at zero. Its texts are HTML.
struct Chart {
    std::string_view title;
    std::string_view unit;
    double least_top = 1;  ///< Keeps a quiet trace from being blown up into noise.
    int most_ticks = 6;
    double x_end = 1;
    std::vector<Series> series{};
    std::vector<Point2> dots{};
};

/// As HTML with inline SVG.
[[nodiscard]] std::string draw(const Chart& chart);

/// The labels for under a chart, or a stack of them. `scale` turns x into `unit`.
[[nodiscard]] std::string x_axis(double x_end, double tick, std::string_view unit, double scale = 1);

/// 1, 2 or 5 times a power of ten, that splits `span` into at most `parts`.
[[nodiscard]] double round_step(double span, int parts);

}  // namespace camber::cli
