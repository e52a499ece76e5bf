#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// Tables of numbers, as spreadsheets and scripts in any country write them.

namespace camber::io {

struct CsvRow {
    std::size_t line = 0;
    bool is_comment = false;
    std::vector<std::string_view> cells{};  ///< Without quotes or padding. The last is not empty.
};

struct CsvNumber {
    double value = 0;
    char decimal_mark = 0;  ///< '.', ',', or 0 for a whole number.
};

/// Takes "1.5", "1,5", "+1.5e3", and "1.234,5" or "1,234.5".
[[nodiscard]] std::optional<CsvNumber> parse_number(std::string_view cell);

[[nodiscard]] std::size_t count_numbers(const CsvRow& row);

/// Splits text into rows, at whichever of `;`, tab, `|`, `,` and space turns the most of it into numbers.
class CsvReader {
public:
    explicit CsvReader(std::string_view text);

    /// Moves to the next row that is not empty, and returns false when there is none.
    bool next();
    [[nodiscard]] const CsvRow& row() const { return row_; }

private:
    CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}
    static char best_separator(std::string_view text);
    void split(std::string_view line);

    std::string_view rest_;
    char separator_;
    CsvRow row_;
};

}  // namespace camber::io
