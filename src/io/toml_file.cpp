#include "toml_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "camber/fields.h"

namespace camber::io {

namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// The comment or the quoted text that `text` starts with, or else its first byte.
std::string_view first_piece(std::string_view text) {
    if (text[0] == '#') return text.substr(0, text.find('\n'));
    if (text[0] != '"' && text[0] != '\'') return text.substr(0, 1);
    const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
    std::size_t end = quote.size();
    while (end < text.size() && !text.substr(end).starts_with(quote))
        end += quote[0] == '"' && text[end] == '\\' ? 2 : 1;
    return text.substr(0, text.find_first_not_of(quote[0], end));
}

/// Follows the punctuation of a file, to tell its keys from its values.
struct Position {
    bool in_key = true;
    std::string open{};  ///< The brackets of the lists and tables that a value is in.

    void pass(char c) {
        if (c == '{' || (c == '[' && !in_key)) open.push_back(c);
        if ((c == '}' || c == ']') && !open.empty()) open.pop_back();
        if (c == '=' || c == '}') in_key = false;
        if (c == '{' || c == ',') in_key = open.ends_with('{');
        if (c == '\n') in_key = open.empty();
    }
};

/// Refuses what toml++ cannot. It goes a call deeper for each dot in a key, with no limit. And its test for
/// blanks has undefined behavior on a character such as é, which only comments and plain text are spared.
void screen(const Source& source) {
    constexpr int max_dots = 16;
    Position position;
    int dots = 0;
    std::size_t line = 1;
    for (std::string_view rest = source.text(); !rest.empty();) {
        const std::string_view piece = first_piece(rest);
        const char c = piece[0];
        position.pass(c);
        dots = position.in_key && c != '\n' ? dots + (c == '.' ? 1 : 0) : 0;
        if (dots > max_dots) source.refuse(line, fmt::format("a key may have at most {} dots", max_dots));

        const bool skips_blanks = piece.starts_with(R"(""")") && piece.find('\\') != std::string_view::npos;
        const bool is_text = piece.size() > 1 && !position.in_key && !skips_blanks;
        if (c != '#' && !is_text && !std::ranges::all_of(piece, is_ascii)) {
            const std::string_view::const_iterator first = std::ranges::find_if_not(rest, is_ascii);
            const std::string_view stray(first, std::find_if(first, rest.end(), is_ascii));
            source.refuse(line,
                          fmt::format("\"{}\" may stand only in a comment, or in a value in straight quotes; "
                                      "leave out units, and retype spaces or quotes that were pasted in",
                                      excerpt(stray)));
        }
        line += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
        rest.remove_prefix(piece.size());
    }
}

}  // namespace

toml::table parse_toml(const Source& source) {
    screen(source);
    try {
        return toml::parse(source.text());
    } catch (const toml::parse_error& error) {
        source.refuse(
            error.source().begin.line,
            fmt::format("this is not valid TOML, in which a line reads key = 1.5 or key = \"word\". {}",
                        error.description()));
    }
}

std::vector<Entry> entries_of(const Source& source, const toml::table& table) {
    std::vector<Entry> entries;
    for (const auto& [key, value] : table)
        entries.push_back({lowercase(key.str()), &value, key.source().begin.line});
    std::ranges::stable_sort(entries, {}, &Entry::line);

    std::set<std::string_view> seen;
    for (const Entry& entry : entries) {
        if (!seen.insert(entry.key).second) {
            source.refuse(entry.line,
                          fmt::format("{} is given twice, in different letter case; keep to one spelling",
                                      excerpt(entry.key)));
        }
    }
    return entries;
}

std::vector<const toml::table*> tables_of(const Source& source, const Entry& entry) {
    const toml::array* array = entry.value->as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
        source.refuse(entry.line,
                      fmt::format("{0} must be a list of tables: start each with [[{0}]], or write "
                                  "{0} = [{{ ... }}, {{ ... }}]",
                                  entry.key));
    }
    std::vector<const toml::table*> tables;
    for (const toml::node& element : *array) tables.push_back(element.as_table());
    return tables;
}

void refuse_unknown(const Source& source, std::size_t line, std::string_view what, std::string_view key,
                    std::span<const std::string_view> known) {
    const std::string shown = excerpt(key);
    source.refuse(
        line, fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", what, shown, nearest_word(shown, known)));
}

std::optional<double> as_number(const toml::node& value) {
    if (const auto* integer = value.as_integer()) return static_cast<double>(integer->get());
    return value.value_exact<double>();
}

std::optional<std::vector<double>> as_numbers(const toml::node& value) {
    if (!value.is_array()) return std::nullopt;
    std::vector<double> numbers;
    for (const toml::node& element : *value.as_array()) {
        const std::optional<double> number = as_number(element);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<std::vector<Point2>> as_points(const toml::node& value) {
    if (!value.is_array()) return std::nullopt;
    std::vector<Point2> points;
    for (const toml::node& element : *value.as_array()) {
        const std::optional<std::vector<double>> pair = as_numbers(element);
        if (!pair || pair->size() != 2) return std::nullopt;
        points.push_back({pair->front(), pair->back()});
    }
    return points;
}

}  // namespace camber::io
