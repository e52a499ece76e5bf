#include "track_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace camber::io {
namespace {

using Column = std::optional<std::size_t> TrackColumns::*;

struct Heading {
    Column column;
    std::array<std::string_view, 6> names;  ///< In letters and digits alone, and without the unit.
};

constexpr std::array headings{
    Heading{&TrackColumns::x, {"x", "posx", "xpos", "xref", "east", "easting"}},
    Heading{&TrackColumns::y, {"y", "posy", "ypos", "yref", "north", "northing"}},
    Heading{&TrackColumns::right, {"wtrright", "right", "wright", "wr", "rightwidth", "widthright"}},
    Heading{&TrackColumns::left, {"wtrleft", "left", "wleft", "wl", "leftwidth", "widthleft"}},
    Heading{&TrackColumns::full_width, {"wtr", "width", "w", "trackwidth", "roadwidth", "totalwidth"}},
};

constexpr std::string_view clean_header = "x_m,y_m,w_tr_right_m,w_tr_left_m";

Column column_named(std::string_view cell) {
    std::string name = lowercase(cell);
    std::erase_if(name, [](char c) { return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
    for (const std::string_view unit : {"m", "meters", "metres"}) {
        if (name.ends_with(unit)) name.resize(name.size() - unit.size());
    }
    for (const Heading& heading : headings) {
        if (std::ranges::find(heading.names, name) != heading.names.end()) return heading.column;
    }
    return nullptr;
}

/// Other columns are ignored, unless one may be a width that is misspelled or in another unit.
void check_unknown_columns(const Source& source, const CsvRow& header, const TrackColumns& columns) {
    if (columns.full_width || (columns.right && columns.left)) return;
    for (const std::string_view cell : header.cells) {
        if (cell.empty() || column_named(cell) != nullptr) continue;
        const std::string name = lowercase(cell);
        const auto is_in_name = [&](std::string_view word) { return name.find(word) != std::string::npos; };
        if (columns.right || columns.left ||
            std::ranges::any_of(std::array{"right", "left", "width"}, is_in_name)) {
            source.refuse(header.line,
                          fmt::format("it is not clear whether the column \"{}\" is a width; give widths "
                                      "in meters, under the names in {}",
                                      excerpt(cell), clean_header));
        }
    }
}

}  // namespace

std::optional<TrackColumns> columns_in_header(const Source& source, const CsvRow& row) {
    TrackColumns columns{.count = row.cells.size()};
    std::optional<std::string_view> repeated;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const Column column = column_named(row.cells[i]);
        if (column == nullptr) continue;
        if (columns.*column) repeated = row.cells[i];
        columns.*column = i;
    }
    if (!columns.x || !columns.y) return std::nullopt;
    if (repeated) {
        source.refuse(row.line,
                      fmt::format("the column \"{}\" repeats an earlier one; rename or remove one of them",
                                  excerpt(*repeated)));
    }
    check_unknown_columns(source, row, columns);
    return columns;
}

TrackColumns columns_by_position(const Source& source, const CsvRow& first, const CsvRow& above) {
    const std::size_t count = first.cells.size();
    if (above.cells.size() == count) {
        source.refuse(
            above.line,
            fmt::format("this is neither a point nor a header that names x and y in meters, such as "
                        "{}; if it is a title, start it with #",
                        clean_header));
    }
    if (count == 2) return {.count = count, .x = 0, .y = 1};
    if (count == 4) return {.count = count, .x = 0, .y = 1, .right = 2, .left = 3};
    source.refuse(
        first.line,
        fmt::format("it is not clear what these {} columns are; put a header above them, such as {}", count,
                    clean_header));
}

}  // namespace camber::io
