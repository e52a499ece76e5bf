#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace camber::validation {

/// The cells of one line, by their headings.
struct DataRow {
    std::map<std::string, std::string> cells;

    [[nodiscard]] double operator[](const std::string& heading) const { return std::stod(cells.at(heading)); }
};

/// Reads a CSV file with a line of headings, and throws if there is none.
[[nodiscard]] std::vector<DataRow> read_table(const std::filesystem::path& file);

}  // namespace camber::validation
