#include "camber/io/track_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "camber/vehicle.h"
#include "track_columns.h"

namespace camber {
namespace io {
namespace {

constexpr FileKind track_kind{"track", ".csv", max_track_file_bytes};

class TrackReader {
public:
    explicit TrackReader(const Source& source) : source_(source), csv_(source.text()) {}

    Track read() && {
        std::vector<TrackPoint> points;
        find_first_point();
        for (bool more = true; more; more = csv_.next()) {
            if (row().is_comment || is_repeated_header()) continue;
            if (points.size() == max_track_points) {
                refuse(fmt::format("a track may have at most {} points; thin them out", max_track_points));
            }
            points.push_back(read_point());
        }
        Result<Track> track = Track::create(points);
        if (!track) source_.refuse(0, track.error());
        return *std::move(track);
    }

private:
    [[nodiscard]] const CsvRow& row() const { return csv_.row(); }
    [[noreturn]] void refuse(std::string message) const { source_.refuse(row().line, std::move(message)); }

    /// Passes over titles and the header, and learns the columns on the way.
    void find_first_point() {
        std::optional<TrackColumns> named;
        CsvRow above;
        while (csv_.next()) {
            const std::size_t numbers = row().is_comment ? 0 : count_numbers(row());
            if (named ? numbers > 0 : numbers >= 2 && numbers == row().cells.size()) {
                columns_ = named ? *named : columns_by_position(source_, row(), above);
                return;
            }
            // The last header wins, since a comment above it may happen to mention x and y.
            if (const auto header = columns_in_header(source_, row())) named = header;
            if (!row().is_comment) above = row();
        }
        source_.refuse(0, "there are no points in it; a track is rows of x_m,y_m,w_tr_right_m,w_tr_left_m");
    }

    [[nodiscard]] bool is_repeated_header() const {
        return !parse_number(row().cells.back()) && columns_in_header(source_, row());
    }

    TrackPoint read_point() {
        if (row().cells.size() > columns_.count) {
            refuse(fmt::format(
                "this row has {} values where {} are expected; if its numbers have decimal commas, "
                "separate them with semicolons",
                row().cells.size(), columns_.count));
        }
        TrackPoint point{.position_m = {coordinate(*columns_.x, "x"), coordinate(*columns_.y, "y")}};
        if (columns_.full_width)
            point.right_width_m = point.left_width_m = width(*columns_.full_width, "the width") / 2;
        if (columns_.right) point.right_width_m = width(*columns_.right, "the right width");
        if (columns_.left) point.left_width_m = width(*columns_.left, "the left width");
        return point;
    }

    double coordinate(std::size_t column, std::string_view name) {
        const double value_m = number(column, name);
        if (!(std::abs(value_m) <= max_coordinate_m)) {
            refuse(fmt::format("{} is {} m; it must be within {} m of the origin", name, value_m,
                               max_coordinate_m));
        }
        return value_m;
    }

    float width(std::size_t column, std::string_view name) {
        const double value_m = number(column, name);
        if (!(value_m > 0 && value_m <= max_track_width_m)) {
            refuse(fmt::format("{} is {} m; it must be above 0 and at most {} m", name, value_m,
                               double{max_track_width_m}));
        }
        return static_cast<float>(value_m);
    }

    double number(std::size_t column, std::string_view name) {
        const std::string_view cell = column < row().cells.size() ? row().cells[column] : "";
        if (cell.empty()) refuse(fmt::format("{} is missing; fill it in, or remove the row", name));
        const std::optional<CsvNumber> number = parse_number(cell);
        if (!number) {
            refuse(fmt::format(
                "{} is \"{}\"; it must be a plain number of meters. If this line is a note, start it with #",
                name, excerpt(cell)));
        }
        if (decimal_mark_ == 0) decimal_mark_ = number->decimal_mark;
        if (number->decimal_mark != 0 && number->decimal_mark != decimal_mark_) {
            refuse(fmt::format(
                "{} is \"{}\", but earlier numbers have \"{}\" as their decimal mark; keep to one, "
                "and leave out thousands marks",
                name, cell, decimal_mark_));
        }
        return number->value;
    }

    const Source& source_;
    CsvReader csv_;
    TrackColumns columns_;
    char decimal_mark_ = 0;
};

}  // namespace
}  // namespace io

Result<Track> load_track(const std::filesystem::path& file_or_name, const std::filesystem::path& folder) {
    return io::catch_refusal(
        [&] { return io::TrackReader(io::Source::open(io::track_kind, file_or_name, folder)).read(); });
}

Result<Track> parse_track(std::string_view text, std::string_view name) {
    return io::catch_refusal(
        [&] { return io::TrackReader(io::Source(io::track_kind, name, std::string(text))).read(); });
}

Result<Track> bundled_track(std::string_view name) {
    return io::catch_refusal(
        [&] { return io::TrackReader(io::Source::bundled(io::track_kind, name)).read(); });
}

std::vector<std::string_view> bundled_tracks() { return io::bundled_names(io::track_kind); }

}  // namespace camber
