#include "car/setting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/message.h"

namespace camber {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

using Numbers = std::vector<double>;
using Points = std::vector<Point2>;
using Words = std::span<const std::string_view>;

constexpr std::size_t max_text_bytes = 1000;

float to_member(double value, const Unit& unit) { return static_cast<float>(value * unit.in_si); }

/// The number as it would have been typed: 0.3 and 30°, not 0.300000012 and 30.0000008°.
double from_member(float stored, const Unit& unit) {
    const double exact = stored / unit.in_si;
    if (!std::isfinite(exact)) return exact;
    for (double scale = 1; scale < 1e20; scale *= 10) {
        const double rounded = std::round(exact * scale) / scale;
        if (to_member(rounded, unit) == stored) return rounded;
    }
    return exact;
}

FieldKind kind_of(const Member& member) {
    return std::visit(
        Overloaded{[](const auto&) { return FieldKind::number; },
                   [](const Strength&) { return FieldKind::strength; },
                   [](const Choice&) { return FieldKind::word; }, [](bool*) { return FieldKind::flag; },
                   [](std::optional<bool>*) { return FieldKind::flag; },
                   [](std::string*) { return FieldKind::text; }, [](Vec3*) { return FieldKind::triple; },
                   [](std::optional<Vec3>*) { return FieldKind::triple; },
                   [](std::vector<float>*) { return FieldKind::list; },
                   [](const CurveMember&) { return FieldKind::curve; }},
        member);
}

Words words_of(const Member& member) {
    if (const auto* choice = std::get_if<Choice>(&member)) return choice->words;
    if (const auto* named = std::get_if<NamedNumber>(&member)) return named->words;
    return {};
}

/// People write limited-slip, Limited Slip and limited_slip alike.
std::optional<int> index_of(Words words, std::string word) {
    std::ranges::replace_if(word, [](char c) { return c == ' ' || c == '_'; }, '-');
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (same_ignoring_case(words[i], word)) return static_cast<int>(i);
    }
    return std::nullopt;
}

bool fits(double value, const Range& range) { return value >= range.min && value <= range.max; }

/// A unit that people use in place of a setting's own.
struct OtherUnit {
    std::string_view own_symbol;
    const char* phrase;
    double in_own;
};

constexpr std::array<OtherUnit, 7> other_units{{{"m", "in millimeters", 1e-3},
                                                {"m", "in centimeters", 1e-2},
                                                {"m", "in inches", 0.0254},
                                                {"kg", "in grams", 1e-3},
                                                {"kW", "in watts", 1e-3},
                                                {"s", "in milliseconds", 1e-3},
                                                {"", "a percentage", 1e-2}}};

std::string rule_of(const Range& range, double value) {
    std::string hints;
    const bool is_plain_number = range.unit.symbol.empty() && range.max > 1;
    for (const OtherUnit& other : other_units) {
        if (other.own_symbol != range.unit.symbol || is_plain_number) continue;
        if (std::abs(value) < std::max(range.max, 1.0) || !fits(value * other.in_own, range)) continue;
        hints.append(hints.empty() ? " (if that was " : "; if ").append(other.phrase);
        hints.append(", write ").append(text(value * other.in_own));
    }
    return "from " + text(range.min) + " to " + text(range.max, range.unit.symbol) + hints +
           (hints.empty() ? "" : ")");
}

std::string complaint_about_numbers(const Numbers& numbers, FieldKind kind, const Range& range) {
    const std::string count = "has " + std::to_string(numbers.size()) + " numbers; ";
    if (kind == FieldKind::triple && numbers.size() != 3) return count + "it must have 3";
    if (numbers.empty() || numbers.size() > max_gears)
        return count + "it must have from 1 to " + text(max_gears);
    for (const double number : numbers) {
        if (!fits(number, range))
            return "has " + text(number) + "; each number must be " + rule_of(range, number);
    }
    return {};
}

std::string complaint_about_points(const Points& points, const Range& x_range, const Range& y_range) {
    if (points.empty() || points.size() > max_curve_points) {
        return "has " + std::to_string(points.size()) + " points; it must have from 1 to " +
               text(max_curve_points);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y] = points[i];
        const auto blame = [&](const std::string& rule) {
            return "has the point [" + text(points[i].x) + ", " + text(points[i].y) + "]; " + rule;
        };
        if (!fits(x, x_range)) return blame("its first number must be " + rule_of(x_range, x));
        if (!fits(y, y_range)) return blame("its second number must be " + rule_of(y_range, y));
        if (i > 0 && x - points[i - 1].x < 1e-6 * (x_range.max - x_range.min)) {
            return blame("the first numbers must rise from each point to the next");
        }
    }
    return {};
}

std::string shown(const FieldValue& value) {
    return std::visit(Overloaded{[](std::monostate) -> std::string { return "empty"; },
                                 [](double number) { return text(number); },
                                 [](bool flag) -> std::string { return flag ? "true" : "false"; },
                                 [](const std::string& word) { return '"' + word.substr(0, 60) + '"'; },
                                 [](const Numbers&) -> std::string { return "a list of numbers"; },
                                 [](const Points&) -> std::string { return "a list of points"; }},
                      value);
}

std::string expected(const Setting& setting) {
    const Words words = words_of(setting.member);
    switch (kind_of(setting.member)) {
        case FieldKind::number:
            return words.empty() ? "a number" : "a number, " + alternatives(words);
        case FieldKind::word:
            return alternatives(words);
        case FieldKind::flag:
            return "true or false";
        case FieldKind::strength:
            return "true, false or a strength from 0 to 1";
        case FieldKind::text:
            return "text in quotes, of at most " + text(max_text_bytes) + " bytes";
        case FieldKind::triple:
            return "three numbers, such as [1, 2, 3]";
        case FieldKind::list:
            return "a list of numbers, such as [3, 2, 1]";
        case FieldKind::curve:
            break;
    }
    return "a list of points, such as [[0, 0], [1, 0.5]]";
}

bool may_be_empty(const Member& member) {
    return !std::holds_alternative<float*>(member) && !std::holds_alternative<NamedNumber>(member) &&
           !std::holds_alternative<bool*>(member) && !std::holds_alternative<Vec3*>(member);
}

}  // namespace

Field field_of(const Setting& setting, std::string key) {
    const Words words = words_of(setting.member);
    Field field{.key = std::move(key),
                .kind = kind_of(setting.member),
                .unit = std::string(setting.range.unit.symbol),
                .min = setting.range.min,
                .max = setting.range.max,
                .words = {words.begin(), words.end()},
                .meaning = setting.meaning};
    if (const auto* curve = std::get_if<CurveMember>(&setting.member)) {
        const auto named = [](std::string_view symbol) {
            return std::string(symbol.empty() ? "ratio" : symbol);
        };
        field.unit = named(curve->x.unit.symbol) + ", " + named(field.unit);
    }
    return field;
}

FieldValue value_of(const Setting& setting) {
    const auto number = [&](float stored) { return from_member(stored, setting.range.unit); };
    const auto triple = [&](Vec3 v) { return Numbers{number(v.x), number(v.y), number(v.z)}; };
    const auto figure = [&](const Figure* member) {
        return *member ? FieldValue(number(**member)) : FieldValue();
    };
    const auto unless_empty = [](auto values) {
        return values.empty() ? FieldValue() : FieldValue(std::move(values));
    };
    return std::visit(
        Overloaded{
            [&](const float* member) -> FieldValue { return number(*member); }, figure,
            [&](const Strength& strength) { return figure(strength.member); },
            [&](const NamedNumber& named) -> FieldValue {
                for (std::size_t i = 0; i < named.words.size(); ++i) {
                    if (named.values[i] == *named.member) return std::string(named.words[i]);
                }
                return number(*named.member);
            },
            [](const Choice& choice) -> FieldValue {
                const std::optional<int> index = choice.get(choice.member);
                if (!index) return {};
                if (*index < 0 || *index >= std::ssize(choice.words)) return static_cast<double>(*index);
                return std::string(choice.words[static_cast<std::size_t>(*index)]);
            },
            [](const bool* member) -> FieldValue { return *member; },
            [](const std::optional<bool>* member) { return *member ? FieldValue(**member) : FieldValue(); },
            [&](const std::string* member) { return unless_empty(*member); },
            [&](const Vec3* member) -> FieldValue { return triple(*member); },
            [&](const std::optional<Vec3>* member) {
                return *member ? FieldValue(triple(**member)) : FieldValue();
            },
            [&](const std::vector<float>* member) {
                Numbers numbers;
                for (const float stored : *member) numbers.push_back(number(stored));
                return unless_empty(std::move(numbers));
            },
            [&](const CurveMember& curve) {
                Points points;
                for (const Vec2 point : *curve.member)
                    points.push_back({from_member(point.x, curve.x.unit), number(point.y)});
                return unless_empty(std::move(points));
            }},
        setting.member);
}

std::string complaint_about(const Setting& setting) {
    // Most settings are numbers well inside their ranges, which need not be rounded as they were typed.
    if (const auto* figure = std::get_if<Figure*>(&setting.member)) {
        if (!**figure || fits(***figure / setting.range.unit.in_si, setting.range)) return {};
    }
    return complaint_about(setting, value_of(setting));
}

std::string complaint_about(const Setting& setting, const FieldValue& value) {
    const FieldKind kind = kind_of(setting.member);
    if (std::holds_alternative<std::monostate>(value) && may_be_empty(setting.member)) return {};
    const bool is_strength = kind == FieldKind::strength;
    if (std::holds_alternative<bool>(value) && (kind == FieldKind::flag || is_strength)) return {};
    if (const auto* number = std::get_if<double>(&value);
        number != nullptr && (kind == FieldKind::number || is_strength)) {
        if (fits(*number, setting.range)) return {};
        return "is " + text(*number, setting.range.unit.symbol) + "; it must be " +
               rule_of(setting.range, *number);
    }
    if (const auto* word = std::get_if<std::string>(&value)) {
        if (kind == FieldKind::text && word->size() <= max_text_bytes) return {};
        if (index_of(words_of(setting.member), *word)) return {};
    }
    const auto* numbers = std::get_if<Numbers>(&value);
    if (numbers != nullptr && (kind == FieldKind::triple || kind == FieldKind::list)) {
        return complaint_about_numbers(*numbers, kind, setting.range);
    }
    if (const auto* points = std::get_if<Points>(&value); points != nullptr && kind == FieldKind::curve) {
        return complaint_about_points(*points, std::get_if<CurveMember>(&setting.member)->x, setting.range);
    }
    return "is " + shown(value) + "; it must be " + expected(setting);
}

void assign(const Setting& setting, const FieldValue& value) {
    const auto* number = std::get_if<double>(&value);
    const auto* flag = std::get_if<bool>(&value);
    const auto* word = std::get_if<std::string>(&value);
    const auto* numbers = std::get_if<Numbers>(&value);
    const auto* points = std::get_if<Points>(&value);
    const auto stored = [&](double typed) { return to_member(typed, setting.range.unit); };
    const auto triple = [&] {
        return Vec3{stored((*numbers)[0]), stored((*numbers)[1]), stored((*numbers)[2])};
    };
    const Figure figure = number != nullptr ? Figure(stored(*number)) : std::nullopt;
    const std::optional<int> index =
        word != nullptr ? index_of(words_of(setting.member), *word) : std::nullopt;
    std::visit(
        Overloaded{
            [&](float* member) { *member = stored(*number); }, [&](Figure* member) { *member = figure; },
            [&](const Strength& strength) { *strength.member = flag != nullptr ? Figure(*flag) : figure; },
            [&](const NamedNumber& named) {
                *named.member = index ? named.values[static_cast<std::size_t>(*index)] : stored(*number);
            },
            [&](const Choice& choice) { choice.set(choice.member, index); },
            [&](bool* member) { *member = *flag; },
            [&](std::optional<bool>* member) {
                *member = flag != nullptr ? std::optional(*flag) : std::nullopt;
            },
            [&](std::string* member) { *member = word != nullptr ? *word : ""; },
            [&](Vec3* member) { *member = triple(); },
            [&](std::optional<Vec3>* member) {
                *member = numbers != nullptr ? std::optional(triple()) : std::nullopt;
            },
            [&](std::vector<float>* member) {
                member->clear();
                if (numbers == nullptr) return;
                for (const double typed : *numbers) member->push_back(stored(typed));
            },
            [&](const CurveMember& curve) {
                curve.member->clear();
                if (points == nullptr) return;
                for (const Point2 point : *points)
                    curve.member->push_back({to_member(point.x, curve.x.unit), stored(point.y)});
            }},
        setting.member);
}

}  // namespace camber
