#include <fmt/format.h>

#include <algorithm>

#include "camber/io/car_file.h"
#include "car_fields.h"

namespace camber {
namespace {

/// The lines for those of `fields` in which `car` differs from `blank`, under their tables' headings.
std::string changed_settings(const Car& car, const Car& blank, std::span<const Field> fields,
                             const std::string& key_prefix, std::string_view heading_prefix) {
    std::string text;
    for (const std::string_view table : io::tables_in(fields)) {
        std::string lines;
        for (const Field& field : fields) {
            if (io::table_of(field.key) != table) continue;
            const std::string key = key_prefix + field.key;
            if (get_field(car, key).value() == get_field(blank, key).value()) continue;
            lines += fmt::format("{} = {}\n", io::leaf_of(field.key), io::toml_value(car, key));
        }
        if (!lines.empty() && !table.empty()) text += fmt::format("\n[{}{}]\n", heading_prefix, table);
        text += lines;
    }
    return text;
}

}  // namespace

std::string to_toml(const Car& car) {
    Car blank;
    blank.axles.resize(std::min(car.axles.size(), max_axles));
    std::string text = changed_settings(car, blank, car_fields(), "", "");
    for (std::size_t axle = 0; axle < blank.axles.size(); ++axle) {
        text += "\n[[axle]]\n" + changed_settings(car, blank, axle_fields(), io::axle_prefix(axle), "axle.");
    }
    return text;
}

}  // namespace camber
