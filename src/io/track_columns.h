#pragma once

#include <cstddef>
#include <optional>

#include "csv.h"
#include "source.h"

namespace camber::io {

/// Where each figure of a track's point stands in a row.
struct TrackColumns {
    std::size_t count = 0;
    std::optional<std::size_t> x{};
    std::optional<std::size_t> y{};
    std::optional<std::size_t> right{};
    std::optional<std::size_t> left{};
    std::optional<std::size_t> full_width{};
};

/// Empty unless the row names both x and y.
[[nodiscard]] std::optional<TrackColumns> columns_in_header(const Source& source, const CsvRow& row);

/// For a file with no header. `above` is the last row before the numbers that was not a comment.
[[nodiscard]] TrackColumns columns_by_position(const Source& source, const CsvRow& first,
                                               const CsvRow& above);

}  // namespace camber::io
