#include "car_fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace camber::io {
namespace {

/// Rounds every number in a value to some significant digits.
struct Rounder {
    int digits;

    void operator()(double& number) const {
        const std::string text = fmt::format("{:.{}g}", number, digits);
        std::from_chars(text.data(), text.data() + text.size(), number);
    }
    void operator()(Point2& point) const {
        (*this)(point.x);
        (*this)(point.y);
    }
    template <class T>
    void operator()(std::vector<T>& list) const {
        std::ranges::for_each(list, *this);
    }
    void operator()(auto& /*not a number*/) const {}
};

struct Printer {
    std::string operator()(std::monostate /*unset*/) const { return {}; }
    std::string operator()(double number) const { return fmt::to_string(number); }
    std::string operator()(bool flag) const { return fmt::to_string(flag); }
    std::string operator()(Point2 point) const { return fmt::format("[{}, {}]", point.x, point.y); }
    std::string operator()(const std::string& text) const {
        if (text.empty()) return {};
        // toml++ writes only to a stream, which would bring all of <locale> into the WebAssembly.
        std::string quoted = "\"";
        for (const char c : text) {
            const auto byte = static_cast<unsigned char>(c);
            if (c == '"' || c == '\\') quoted += '\\';
            quoted += byte < ' ' || byte == 0x7f ? fmt::format("\\u{:04X}", byte) : std::string(1, c);
        }
        return quoted + '"';
    }
    template <class T>
    std::string operator()(const std::vector<T>& list) const {
        if (list.empty()) return {};
        std::vector<std::string> items(list.size());
        std::ranges::transform(list, items.begin(), *this);
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
};

}  // namespace

std::string_view table_of(std::string_view key) {
    const std::size_t dot = key.rfind('.');
    return dot == std::string_view::npos ? std::string_view{} : key.substr(0, dot);
}

std::string_view leaf_of(std::string_view key) { return key.substr(key.rfind('.') + 1); }

std::vector<std::string_view> tables_in(std::span<const Field> fields) {
    std::vector<std::string_view> tables(1);
    for (const Field& field : fields) {
        const std::string_view table = table_of(field.key);
        if (std::ranges::find(tables, table) == tables.end()) tables.push_back(table);
    }
    return tables;
}

std::string axle_prefix(std::size_t axle) { return fmt::format("axle[{}].", axle); }

std::string toml_value(const Car& car, std::string_view key) {
    // A car holds floats, some in other units than the file's, so 30 degrees comes back as 30.0000008.
    const FieldValue exact = get_field(car, key).value();
    using Float = std::numeric_limits<float>;
    for (int digits = Float::digits10; digits <= Float::max_digits10; ++digits) {
        FieldValue rounded = exact;
        std::visit(Rounder{digits}, rounded);
        Car trial;
        if (set_field(trial, key, rounded) && get_field(trial, key).value() == exact) {
            return std::visit(Printer{}, rounded);
        }
    }
    return std::visit(Printer{}, exact);
}

}  // namespace camber::io
