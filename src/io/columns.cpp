#include "columns.h"

#include <fmt/format.h>

#include <charconv>

#include "source.h"

namespace camber::io {

void refuse_as_damaged(std::string_view detail) {
    throw Refusal{
        {ErrorCode::file, fmt::format("it is damaged or cut short ({}); use another copy", detail)}};
}

std::byte* ColumnWriter::open(std::string_view name, char type, std::size_t width, std::size_t rows) {
    const std::string heading = fmt::format("{} {}{} {}\n", name, type, width, rows);
    const std::size_t start = bytes_.size();
    bytes_.resize(start + heading.size() + width * rows);
    return std::ranges::copy(std::as_bytes(std::span(heading)), bytes_.data() + start).out;
}

void ColumnWriter::add_bytes(std::string_view name, std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, open(name, 'b', 1, bytes.size()));
}

ColumnReader::ColumnReader(std::span<const std::byte> bytes) {
    constexpr std::size_t most_columns = 10'000;
    constexpr std::size_t longest_heading = 200;
    for (std::size_t count = 0; !bytes.empty(); ++count) {
        const std::string_view start = as_text(bytes).substr(0, longest_heading);
        const std::size_t end = start.find('\n');
        const std::size_t space = start.find(' ');
        if (count == most_columns || end == std::string_view::npos || space >= end || end - space < 5) {
            refuse_as_damaged("a column has no heading");
        }
        const auto width = static_cast<std::size_t>(start[space + 2] - '0');
        std::size_t rows = 0;
        const auto [stop, error] = std::from_chars(&start[space + 4], &start[end], rows);
        bytes = bytes.subspan(end + 1);
        if (error != std::errc() || stop != &start[end] || width < 1 || width > 8 ||
            rows > bytes.size() / width) {
            refuse_as_damaged("a column has the wrong length");
        }
        columns_[start.substr(0, space)] = {start[space + 1], width, bytes.first(rows * width)};
        bytes = bytes.subspan(rows * width);
    }
}

std::span<const std::byte> ColumnReader::find(std::string_view name, char type, std::size_t width) const {
    const auto found = columns_.find(name);
    if (found == columns_.end() || found->second.type != type || found->second.width != width) {
        refuse_as_damaged(fmt::format("{} is missing", name));
    }
    return found->second.bytes;
}

}  // namespace camber::io
