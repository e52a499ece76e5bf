#pragma once

#include <span>
#include <string>
#include <vector>

#include "camber/curve.h"

namespace camber::validation {

/// Our curve, over the one that it should follow.
struct CurvePair {
    Curve ours, theirs;
};

struct Panel {
    std::string title;
    std::string x_label;
    std::vector<CurvePair> pairs;
};

struct Legend {
    std::string quantity;
    std::string theirs;
    std::vector<std::string> ours;  ///< One for each pair of a panel.
};

/// An SVG image of panels, four to a row.
[[nodiscard]] std::string plot(const Legend& legend, std::span<const Panel> panels);

}  // namespace camber::validation
