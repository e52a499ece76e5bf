#pragma once

// toml++ 3.3 asserts, or under NDEBUG assumes, that a table's heading is well formed before it checks that,
// so a typo such as "[.body]" would abort. With both turned off, it reports the typo.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "camber/geometry.h"
#include "source.h"

// What the readers of car and scenario files share.

namespace camber::io {

[[nodiscard]] toml::table parse_toml(const Source& source);

struct Entry {
    std::string key;  ///< In lower case.
    const toml::node* value;
    std::size_t line;
};

/// A table's entries in the order of the file. Keys that differ only in letter case are refused.
[[nodiscard]] std::vector<Entry> entries_of(const Source& source, const toml::table& table);

/// The tables that `[[key]]` made, or that a list holds.
[[nodiscard]] std::vector<const toml::table*> tables_of(const Source& source, const Entry& entry);

[[noreturn]] void refuse_unknown(const Source& source, std::size_t line, std::string_view what,
                                 std::string_view key, std::span<const std::string_view> known);

// Each of these is empty for a value of another shape.
[[nodiscard]] std::optional<double> as_number(const toml::node& value);
[[nodiscard]] std::optional<std::vector<double>> as_numbers(const toml::node& value);
[[nodiscard]] std::optional<std::vector<Point2>> as_points(const toml::node& value);

}  // namespace camber::io
