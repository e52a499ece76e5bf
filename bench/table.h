#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace camber::bench {

using Row = std::vector<std::string>;

/// The first row holds the headings. The first column is set to the left and the others to the right.
void print_table(std::string_view title, const std::vector<Row>& rows);

/// "1 car", "8 cars".
std::string cars(std::size_t count);

/// For a table with a column for each size of fleet.
Row headings_for(const std::vector<std::size_t>& car_counts);

/// A goal with its verdict, such as "25x, met".
std::string verdict(std::string_view goal, bool met);

}  // namespace camber::bench
