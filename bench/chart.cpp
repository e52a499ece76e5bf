#include "chart.h"

#include <fmt/format.h>

#include <algorithm>

namespace camber::bench {

std::string bar_chart_svg(const std::vector<BarGroup>& groups) {
    constexpr std::size_t column_px = 460;
    constexpr std::size_t label_px = 136;
    constexpr std::size_t longest_px = 260;
    constexpr std::size_t line_px = 20;
    constexpr std::size_t top_px = 56;
    double most_ns = 0;
    std::size_t most_bars = 0;
    for (const BarGroup& group : groups) {
        most_bars = std::max(most_bars, group.bars.size());
        for (const Bar& bar : group.bars) most_ns = std::max(most_ns, bar.ns);
    }
    const std::size_t group_px = (most_bars + 2) * line_px;

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" font-size="13">)"
        R"(<rect width="100%" height="100%" fill="white"/>)"
        R"(<text x="12" y="24" font-size="15">Nanoseconds a vehicle-step, for 1,024 cars. Shorter is faster.</text>)",
        2 * column_px, top_px + (groups.size() + 1) / 2 * group_px - line_px);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const std::size_t left_px = i % 2 * column_px + label_px;
        std::size_t y_px = top_px + i / 2 * group_px;
        svg += fmt::format("\n<text x=\"{}\" y=\"{}\" font-weight=\"bold\">{}</text>", left_px, y_px,
                           groups[i].title);
        for (const Bar& bar : groups[i].bars) {
            y_px += line_px;
            const double width_px = longest_px * bar.ns / most_ns;
            svg += fmt::format(
                R"svg(<g transform="translate({} {})"><text x="-8" text-anchor="end">{}</text>)svg"
                R"(<rect y="-12" width="{:.1f}" height="15" fill="{}"/>)"
                R"(<text x="{:.1f}">{:.0f}</text></g>)",
                left_px, y_px, bar.name, width_px, bar.ours ? "#d9480f" : "#adb5bd", width_px + 6, bar.ns);
        }
    }
    return svg + "\n</svg>\n";
}

}  // namespace camber::bench
