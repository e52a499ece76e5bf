#pragma once

#include <string>
#include <vector>

namespace camber::bench {

struct Bar {
    std::string name;
    double ns;
    bool ours;
};

struct BarGroup {
    std::string title;
    std::vector<Bar> bars;
};

/// Two columns of groups, all to one scale.
std::string bar_chart_svg(const std::vector<BarGroup>& groups);

}  // namespace camber::bench
