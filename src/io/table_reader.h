#pragma once

#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toml_file.h"

namespace camber::io {

/// Typed, checked access to one TOML table. A getter that finds no such key leaves its target alone.
class TableReader {
public:
    TableReader(const Source& source, const toml::table& table);

    /// Refuses any other key, and names the nearest of these.
    void allow(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] const toml::node* find(std::string_view key) const;
    [[nodiscard]] std::optional<TableReader> table(std::string_view key) const;
    [[nodiscard]] std::vector<TableReader> tables(std::string_view key) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;

    void get(std::string_view key, bool& flag) const;
    void get(std::string_view key, Point2& point) const;
    void get(std::string_view key, std::vector<Point2>& points) const;

    template <class Number>
    void get(std::string_view key, Number& target, double min, double max) const {
        if (find(key) != nullptr)
            target = static_cast<Number>(number(key, min, max, std::numeric_limits<Number>::is_integer));
    }

    /// Refuses the value of `key`, which "must be" as `rule` says.
    [[noreturn]] void refuse(std::string_view key, std::string_view rule) const;

    /// Refuses a failed `Result` or `Status`, at the line of `key` or else of the table.
    void require(const auto& outcome, std::string_view key = {}) const {
        if (!outcome) source_->refuse(line_of(key), outcome.error());
    }

private:
    [[nodiscard]] const Entry* entry(std::string_view key) const;
    [[nodiscard]] std::size_t line_of(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key, double min, double max, bool whole) const;

    const Source* source_;
    std::size_t line_;
    std::vector<Entry> entries_;
};

}  // namespace camber::io
