#include "csv.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "source.h"

namespace camber::io {
namespace {

/// Far more than any table has. The rest of a longer row is left in one cell.
constexpr std::size_t max_cells = 1024;

std::string_view trim(std::string_view text, std::string_view padding) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// A spreadsheet's "#N/A" or "#REF!" starts like a comment, but stands where a number should.
bool is_comment(std::string_view line) {
    if (!line.starts_with('#')) return line.starts_with('%') || line.starts_with("//");
    const std::string_view rest =
        line.substr(std::min(line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1), line.size()));
    const bool ends_like_error =
        rest.size() + 1 < line.size() && (rest.starts_with('!') || rest.starts_with('?'));
    return !ends_like_error && !line.starts_with("#N/A");
}

/// Where the first cell ends. A separator between quotes belongs to the cell.
std::size_t cell_length(std::string_view line, char separator) {
    bool quoted = false;
    const std::string_view::const_iterator end = std::ranges::find_if(line, [&](char c) {
        if (c == '"') quoted = !quoted;
        return !quoted && (c == separator || (separator == ' ' && c == '\t'));
    });
    return static_cast<std::size_t>(end - line.begin());
}

/// Removes thousands marks, if each is followed by three digits.
bool remove_grouping(std::string& number, char mark) {
    for (std::size_t at = number.find(mark); at != std::string::npos; at = number.find(mark, at)) {
        if (number.find_first_of(".,", at + 1) != at + 4) return false;
        number.erase(at, 1);
    }
    return true;
}

}  // namespace

std::optional<CsvNumber> parse_number(std::string_view cell) {
    constexpr std::size_t longest_number = 64;
    if (cell.empty() || cell.size() > longest_number) return std::nullopt;

    constexpr std::string_view typeset_minus = "\xE2\x88\x92";
    std::string text(cell.starts_with('+') ? cell.substr(1) : cell);
    if (text.starts_with(typeset_minus)) text.replace(0, typeset_minus.size(), "-");

    CsvNumber number;
    if (const std::size_t mark = text.find_last_of(".,"); mark != std::string::npos) {
        number.decimal_mark = text[mark];
        if (mark + 1 == text.size() && number.decimal_mark == ',') return std::nullopt;
        if (!remove_grouping(text, number.decimal_mark == '.' ? ',' : '.')) return std::nullopt;
        std::ranges::replace(text, ',', '.');
    }
    const char* end = text.data() + text.size();
    const std::from_chars_result read = std::from_chars(text.data(), end, number.value);
    if (read.ec != std::errc{} || read.ptr != end) return std::nullopt;
    return number;
}

std::size_t count_numbers(const CsvRow& row) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row.cells, [](auto cell) { return parse_number(cell).has_value(); }));
}

CsvReader::CsvReader(std::string_view text) : CsvReader(text, best_separator(text)) {}

char CsvReader::best_separator(std::string_view text) {
    constexpr int sample_rows = 200;
    char best = ',';
    double best_score = 0;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        double score = 0;
        CsvReader trial(text, separator);
        for (int rows = 0; rows < sample_rows && trial.next();) {
            if (trial.row_.is_comment) continue;
            ++rows;
            const auto numbers = static_cast<double>(count_numbers(trial.row_));
            const auto filled =
                std::ranges::count_if(trial.row_.cells, [](auto cell) { return !cell.empty(); });
            if (numbers >= 2) score += numbers / static_cast<double>(filled);
        }
        if (score > best_score) {
            best = separator;
            best_score = score;
        }
    }
    return best;
}

bool CsvReader::next() {
    while (!rest_.empty()) {
        const std::string_view line = take_line(rest_);
        ++row_.line;
        row_.is_comment = is_comment(trim(line, " \t\""));
        split(line);
        if (!row_.cells.empty()) return true;
    }
    return false;
}

void CsvReader::split(std::string_view line) {
    // A comment is split too, since that is where many programs put the header.
    const std::string_view padding = row_.is_comment ? " \t\"'#%/" : " \t\"'";
    row_.cells.clear();
    while (!line.empty()) {
        const std::size_t length =
            row_.cells.size() < max_cells ? cell_length(line, separator_) : line.size();
        const std::string_view cell = trim(line.substr(0, length), padding);
        if (!cell.empty() || separator_ != ' ') row_.cells.push_back(cell);
        line.remove_prefix(std::min(length + 1, line.size()));
    }
    while (!row_.cells.empty() && row_.cells.back().empty()) row_.cells.pop_back();
}

}  // namespace camber::io
