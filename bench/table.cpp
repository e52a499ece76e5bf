#include "table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace camber::bench {

void print_table(std::string_view title, const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }

    fmt::print("\n{}\n", title);
    for (const Row& row : rows) {
        std::string line = fmt::format("  {:<{}}", row.front(), widths.front());
        for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("   {:>{}}", row[i], widths[i]);
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", line);
    }
    std::fflush(stdout);
}

std::string cars(std::size_t count) { return fmt::format("{} {}", count, count == 1 ? "car" : "cars"); }

Row headings_for(const std::vector<std::size_t>& car_counts) {
    Row row{""};
    for (const std::size_t count : car_counts) row.push_back(cars(count));
    return row;
}

std::string verdict(std::string_view goal, bool met) {
    return fmt::format("{}, {}", goal, met ? "met" : "MISSED");
}

}  // namespace camber::bench
