#include "table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace camber::io {

TableReader::TableReader(const Source& source, const toml::table& table)
    : source_(&source), line_(table.source().begin.line), entries_(entries_of(source, table)) {}

void TableReader::allow(std::initializer_list<std::string_view> keys) const {
    for (const Entry& entry : entries_) {
        if (std::ranges::find(keys, entry.key) == keys.end())
            refuse_unknown(*source_, entry.line, "key", entry.key, keys);
    }
}

const Entry* TableReader::entry(std::string_view key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    return found == entries_.end() ? nullptr : &*found;
}

const toml::node* TableReader::find(std::string_view key) const {
    const Entry* found = entry(key);
    return found == nullptr ? nullptr : found->value;
}

std::size_t TableReader::line_of(std::string_view key) const {
    const Entry* found = entry(key);
    return found == nullptr ? line_ : found->line;
}

std::optional<TableReader> TableReader::table(std::string_view key) const {
    const toml::node* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_table())
        source_->refuse(line_of(key), fmt::format("{0} must be one table; start it with [{0}]", key));
    return TableReader(*source_, *value->as_table());
}

std::vector<TableReader> TableReader::tables(std::string_view key) const {
    std::vector<TableReader> readers;
    if (const Entry* found = entry(key)) {
        for (const toml::table* table : tables_of(*source_, *found)) readers.emplace_back(*source_, *table);
    }
    return readers;
}

std::optional<std::string> TableReader::text(std::string_view key) const {
    const toml::node* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_string()) refuse(key, "text in quotes");
    return value->as_string()->get();
}

void TableReader::get(std::string_view key, bool& flag) const {
    const toml::node* value = find(key);
    if (value == nullptr) return;
    if (!value->is_boolean()) refuse(key, "true or false");
    flag = value->as_boolean()->get();
}

void TableReader::get(std::string_view key, Point2& point) const {
    const toml::node* value = find(key);
    if (value == nullptr) return;
    const auto numbers = as_numbers(*value);
    if (!numbers || numbers->size() != 2) refuse(key, "two numbers, [x, y]");
    point = {numbers->front(), numbers->back()};
}

void TableReader::get(std::string_view key, std::vector<Point2>& points) const {
    const toml::node* value = find(key);
    if (value == nullptr) return;
    const auto read = as_points(*value);
    if (!read) refuse(key, "a list of points, [[x, y], [x, y], ...]");
    points = *read;
}

double TableReader::number(std::string_view key, double min, double max, bool whole) const {
    const std::optional<double> value = as_number(*find(key));
    if (!value || !(*value >= min && *value <= max) || (whole && *value != std::floor(*value))) {
        refuse(key, fmt::format("a {}number from {:.8g} to {:.8g}", whole ? "whole " : "", min, max));
    }
    return *value;
}

void TableReader::refuse(std::string_view key, std::string_view rule) const {
    const toml::node& value = *find(key);
    std::ostringstream shown;
    if (const std::optional<double> number = as_number(value)) {
        shown << fmt::to_string(*number);
    } else {
        shown << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    }
    source_->refuse(line_of(key), fmt::format("{} is {}; it must be {}", key, excerpt(shown.str()), rule));
}

}  // namespace camber::io
