#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "camber/io/car_file.h"
#include "car_fields.h"

namespace camber {
namespace {

constexpr std::string_view introduction = R"(# Car reference

Every setting of a [car file](car-files.md). All are optional, and one with no default is worked out from the
car's other figures. This page is the output of `camber reference`.
)";

constexpr std::string_view table_head =
    "\n| Key | Unit | Takes | Default | Meaning |\n|---|---|---|---|---|\n";

std::string permitted_values(const Field& field) {
    const std::string range = fmt::format("{:.7g} to {:.7g}", field.min, field.max);
    const std::string words = fmt::format("`\"{}\"`", fmt::join(field.words, "\"`, `\""));
    switch (field.kind) {
        case FieldKind::number:
            return field.words.empty() ? range : range + ", or " + words;
        case FieldKind::word:
            return fmt::format("one of {}", words);
        case FieldKind::flag:
            return "`true` or `false`";
        case FieldKind::strength:
            return "`true`, `false` or " + range;
        case FieldKind::text:
            return "text";
        case FieldKind::triple:
            return "three numbers, " + range;
        case FieldKind::list:
            return "a list of numbers, " + range;
        case FieldKind::curve:
            return "`[x, y]` points, y from " + range;
    }
    return {};
}

std::string row(const Field& field, const Car& blank, const std::string& key_prefix) {
    const std::string value = io::toml_value(blank, key_prefix + field.key);
    return fmt::format("| `{}` | {} | {} | {} | {} |\n", io::leaf_of(field.key), field.unit,
                       permitted_values(field), value.empty() ? "" : "`" + value + "`", field.meaning);
}

std::string rows(std::span<const Field> fields, std::string_view table, const std::string& key_prefix) {
    const Car blank{.axles = {Axle{}}};
    std::string text(table_head);
    for (const Field& field : fields) {
        if (io::table_of(field.key) == table) text += row(field, blank, key_prefix);
    }
    return text;
}

}  // namespace

std::string car_reference() {
    std::string page(introduction);
    for (const std::string_view table : io::tables_in(car_fields())) {
        page += table.empty() ? "\n## At the top of the file\n" : fmt::format("\n## `[{}]`\n", table);
        page += rows(car_fields(), table, "");
    }
    page += fmt::format("\n## `[[axle]]`\n\nOne for each pair of wheels, from front to rear; at most {}.\n",
                        max_axles);
    page += rows(axle_fields(), "", io::axle_prefix(0));

    const std::vector<std::string_view> tables = io::tables_in(axle_fields());
    page += fmt::format(
        "\nAn axle may have its own `[axle.{}]`, with the same keys as the car's tables of those names.\n",
        fmt::join(std::span(tables).subspan(1), "]`, `[axle."));
    return page;
}

}  // namespace camber
