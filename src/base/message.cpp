#include "base/message.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace camber {

std::string text(double value) {
    if (std::isnan(value)) return "NaN";
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", value);
    return digits.data();
}

std::string text(double value, std::string_view unit) {
    return unit.empty() ? text(value) : text(value).append(" ").append(unit);
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += words[i];
    }
    return list;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

Error out_of_range(const Bounded& argument) {
    return {.message = std::string(argument.name) + " is " + text(argument.value) + "; it must be from " +
                       text(argument.min) + " to " + text(argument.max)};
}

}  // namespace camber
