#include "toml_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "camber/fields.h"

namespace camber::io {

namespace {

/// toml++ goes a call deeper for each dot in a key, with no limit, so a file of dots would overflow the
/// stack.
void check_depth(const Source& source) {
    constexpr std::size_t max_dots = 256;
    std::string_view rest = source.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
        std::size_t dots = 0;
        for (const char c : take_line(rest)) {
            if (c == ',') dots = 0;
            if (c == '.' && ++dots > max_dots)
                source.refuse(line, fmt::format("a key may have at most {} dots", max_dots));
        }
    }
}

}  // namespace

toml::table parse_toml(const Source& source) {
    check_depth(source);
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
