#include "camber/io/car_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "car_fields.h"
#include "toml_file.h"

namespace camber {
namespace io {
namespace {

constexpr std::string_view axle_key = "axle";

/// The car's own settings, or one axle's.
struct Scope {
    std::span<const Field> fields;
    std::string prefix;
};

class CarReader {
public:
    explicit CarReader(const Source& source) : source_(source) {}

    Car read() && {
        read_table(parse_toml(source_), {car_fields(), ""}, "");
        if (const Result<Car> checked = complete(car_); !checked) {
            source_.refuse(line_of(checked.error().field), checked.error());
        }
        return std::move(car_);
    }

private:
    // NOLINTBEGIN(misc-no-recursion): it goes only as deep as the tables that the field table knows.
    void read_table(const toml::table& table, const Scope& scope, const std::string& path) {
        for (const Entry& entry : entries_of(source_, table)) {
            const std::string key = path + entry.key;
            lines_[scope.prefix + key] = entry.line;
            if (scope.prefix.empty() && key == axle_key) {
                read_axles(entry);
            } else if (entry.value->is_table() || entry.value->is_array_of_tables()) {
                check_table(entry, scope, key);
                read_table(*entry.value->as_table(), scope, key + ".");
            } else if (const Status set = set_field(car_, scope.prefix + key, value_of(entry)); !set) {
                source_.refuse(entry.line, set.error());
            }
        }
    }

    void read_axles(const Entry& entry) {
        if (tables_of(source_, entry).empty()) refuse_empty(entry);
        for (const toml::table* table : tables_of(source_, entry)) {
            const std::size_t line = table->source().begin.line;
            if (car_.axles.size() == max_axles)
                source_.refuse(line, fmt::format("a car may have at most {} axles", max_axles));
            const Scope scope{axle_fields(), axle_prefix(car_.axles.size())};
            lines_[std::string(table_of(scope.prefix))] = line;
            car_.axles.emplace_back();
            read_table(*table, scope, "");
        }
    }
    // NOLINTEND(misc-no-recursion)

    void check_table(const Entry& entry, const Scope& scope, const std::string& key) const {
        std::vector<std::string_view> known = tables_in(scope.fields);
        known.erase(known.begin());
        if (scope.prefix.empty()) known.push_back(axle_key);
        if (std::ranges::find(known, key) == known.end())
            refuse_unknown(source_, entry.line, "table", key, known);
        if (!entry.value->is_table())
            source_.refuse(entry.line, fmt::format("there is only one {0}; write [{0}]", key));
    }

    [[noreturn]] void refuse_empty(const Entry& entry) const {
        source_.refuse(entry.line,
                       fmt::format("{} is an empty list; fill it in, or leave it out to have it derived",
                                   excerpt(entry.key)));
    }

    [[nodiscard]] FieldValue value_of(const Entry& entry) const {
        const toml::node& value = *entry.value;
        if (value.is_array() && value.as_array()->empty()) refuse_empty(entry);
        if (const auto number = as_number(value)) return *number;
        if (const auto flag = value.value_exact<bool>()) return *flag;
        if (const auto text = value.value_exact<std::string>()) return *text;
        if (const auto numbers = as_numbers(value)) return *numbers;
        if (const auto points = as_points(value)) return *points;
        source_.refuse(entry.line,
                       fmt::format("{} must be a number, text in quotes, true or false, a list such as "
                                   "[1, 2], or points such as [[0, 1], [2, 3]]",
                                   excerpt(entry.key)));
    }

    /// The line that gave a setting. An axle may have inherited it from the car; and where it was derived,
    /// the table that it belongs to is the nearest thing to blame.
    [[nodiscard]] std::size_t line_of(std::string_view field) const {
        for (; !field.empty(); field = table_of(field)) {
            const std::string_view inherited =
                field.starts_with(axle_key) ? field.substr(field.find('.') + 1) : field;
            for (const std::string_view key : {field, inherited}) {
                if (const auto found = lines_.find(key); found != lines_.end()) return found->second;
            }
        }
        return 0;
    }

    const Source& source_;
    Car car_;
    std::map<std::string, std::size_t, std::less<>> lines_;
};

}  // namespace
}  // namespace io

Result<Car> load_car(const std::filesystem::path& file_or_name, const std::filesystem::path& folder) {
    return io::catch_refusal(
        [&] { return io::CarReader(io::Source::open(io::car_kind, file_or_name, folder)).read(); });
}

Result<Car> parse_car(std::string_view text, std::string_view name) {
    return io::catch_refusal(
        [&] { return io::CarReader(io::Source(io::car_kind, name, std::string(text))).read(); });
}

Result<Car> bundled_car(std::string_view name) {
    return io::catch_refusal([&] { return io::CarReader(io::Source::bundled(io::car_kind, name)).read(); });
}

std::vector<std::string_view> bundled_cars() { return io::bundled_names(io::car_kind); }

}  // namespace camber
