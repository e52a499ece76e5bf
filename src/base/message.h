#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "camber/result.h"

// The wording of errors.

namespace camber {

/// A number to six digits.
[[nodiscard]] std::string text(double value);

/// A number and its unit, which may be empty.
[[nodiscard]] std::string text(double value, std::string_view unit);

/// "a, b or c"
[[nodiscard]] std::string alternatives(std::span<const std::string_view> words);

[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);

/// An argument, and the range that it must lie in.
struct Bounded {
    std::string_view name;
    double value;
    double min;
    double max;
};

[[nodiscard]] Error out_of_range(const Bounded& argument);

/// Fails on the first argument that is out of its range or is not a number.
inline Status check_ranges(std::initializer_list<Bounded> arguments) {
    for (const Bounded& argument : arguments) {
        const bool fits = argument.value >= argument.min && argument.value <= argument.max;
        if (!fits) return out_of_range(argument);
    }
    return {};
}

}  // namespace camber
