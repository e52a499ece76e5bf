#include "data_table.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace camber::validation {

std::vector<DataRow> read_table(const std::filesystem::path& file) {
    std::ifstream text(file);
    std::string first_line;
    text >> first_line;
    std::vector<DataRow> rows;
    for (std::string line; text >> line;) {
        std::istringstream headings(first_line);
        std::istringstream cells(line);
        DataRow& row = rows.emplace_back();
        for (std::string heading; std::getline(headings, heading, ',');)
            std::getline(cells, row.cells[heading], ',');
    }
    if (rows.empty()) throw std::runtime_error("cannot read a table from " + file.string());
    return rows;
}

}  // namespace camber::validation
