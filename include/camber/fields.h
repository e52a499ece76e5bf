#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "camber/car.h"

// Every setting of a car, by the key and in the unit that a car file uses. File readers, checks,
// bindings and the reference page all work from this table.

namespace camber {

enum class FieldKind {
    number,    ///< double, or a string from `Field::words`
    word,      ///< a string from `Field::words`
    flag,      ///< bool
    strength,  ///< double from 0 to 1; a bool sets one of the two ends
    text,      ///< string
    triple,    ///< three doubles
    list,      ///< any number of doubles
    curve,     ///< points
};

/// `std::monostate` is a setting that is left to be derived.
using FieldValue =
    std::variant<std::monostate, double, bool, std::string, std::vector<double>, std::vector<Point2>>;

struct Field {
    std::string key{};  ///< "mass_kg", "tires.friction"
    FieldKind kind = FieldKind::number;
    std::string unit{};  ///< Empty for a ratio. For a curve: "x unit, y unit".
    double min = 0;      ///< The range of a number, of each entry of a list, or of a curve's y.
    double max = 0;
    std::vector<std::string_view> words{};
    std::string_view meaning{};  ///< One line, which also says how an empty setting is derived.
};

/// The settings of a car, grouped by table. `get_field(Car{}, key)` gives the default.
[[nodiscard]] std::span<const Field> car_fields();

/// The settings of one axle. Prefix their keys with "axle[N]." to get or set them; N counts from 0.
[[nodiscard]] std::span<const Field> axle_fields();

Result<FieldValue> get_field(const Car& car, std::string_view key);

/// Checks the value's type and range, and sets it. Naming an axle that the car lacks adds axles up to
/// it. Words match in any letter case. The error for an unknown key names the nearest known one.
Status set_field(Car& car, std::string_view key, const FieldValue& value);

/// The candidate that takes the fewest edits to become `word`, for "did you mean" messages.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> candidates);

}  // namespace camber
