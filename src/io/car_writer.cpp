#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "camber/io/car_file.h"
#include "car_fields.h"

namespace camber {
namespace {

/// Gives the line for a setting, by its whole key; or nothing.
using LineFor = std::function<std::string(const std::string& key)>;

std::string tables(std::span<const Field> fields, const std::string& key_prefix,
                   std::string_view heading_prefix, const LineFor& line_for) {
    std::string text;
    for (const std::string_view table : io::tables_in(fields)) {
        std::string lines;
        for (const Field& field : fields) {
            if (io::table_of(field.key) == table) lines += line_for(key_prefix + field.key);
        }
        if (!lines.empty() && !table.empty()) text += fmt::format("\n[{}{}]\n", heading_prefix, table);
        text += lines;
    }
    return text;
}

std::string car_file(std::size_t axles, const LineFor& line_for) {
    std::string text = tables(car_fields(), "", "", line_for);
    for (std::size_t axle = 0; axle < std::min(axles, max_axles); ++axle)
        text += "\n[[axle]]\n" + tables(axle_fields(), io::axle_prefix(axle), "axle.", line_for);
    return text;
}

std::string assignment(const Car& car, const std::string& key) {
    return fmt::format("{} = {}", io::leaf_of(key), io::toml_value(car, key));
}

bool is_set(const Car& car, std::string_view key) {
    const Result<FieldValue> value = get_field(car, key);
    return value && !std::holds_alternative<std::monostate>(*value);
}

bool agree(const Car& a, std::string_view key_in_a, const Car& b, std::string_view key_in_b) {
    return is_set(a, key_in_a) && *get_field(a, key_in_a) == *get_field(b, key_in_b);
}

std::string explained_line(const Car& given, const Car& whole, const std::string& key) {
    if (!is_set(whole, key)) {
        return is_set(given, key)
                   ? fmt::format("# {}  (given, and worked into other settings)\n", assignment(given, key))
                   : "";
    }
    const std::string_view cars_key = std::string_view(key).substr(key.find('.') + 1);
    const bool is_inherited = key.starts_with("axle[") && agree(given, cars_key, whole, key);
    const bool is_default = agree({}, key, whole, key);
    if (!is_default && (is_inherited || agree(given, key, whole, key))) return assignment(whole, key) + "\n";
    return fmt::format("{:<42}  # {}\n", assignment(whole, key), is_default ? "default" : "derived");
}

}  // namespace

std::string to_toml(const Car& car) {
    const Car blank;
    return car_file(car.axles.size(), [&](const std::string& key) {
        return *get_field(car, key) == *get_field(blank, key) ? "" : assignment(car, key) + "\n";
    });
}

Result<std::string> to_complete_toml(const Car& car) {
    const Result<Car> whole = complete(car);
    if (!whole) return whole.error();
    return "# Every setting of this car. Those with no mark were given. Each axle lists its own wheels, "
           "suspension\n"
           "# and tires. Once written out, a derived setting no longer follows the others: delete it to let "
           "it.\n" +
           car_file(whole->axles.size(),
                    [&](const std::string& key) { return explained_line(car, *whole, key); });
}

}  // namespace camber
