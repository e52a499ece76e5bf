#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <ostream>
#include <string>

#include "camber/geometry.h"
#include "camber/model.h"

namespace camber {

// NOLINTNEXTLINE(readability-identifier-naming): the name that GoogleTest looks for
inline void PrintTo(Model model, std::ostream* out) { *out << model_name(model); }

namespace test {

inline constexpr float degree = pi / 180;

/// Matches a number within a percentage of what is expected.
inline auto within_percent(double percent, double expected) {
    const double margin = std::abs(expected) * percent / 100;
    return testing::AllOf(testing::Ge(expected - margin), testing::Le(expected + margin));
}

/// The message of a call that failed, or a note that it did not.
template <class Outcome>
std::string message_of(const Outcome& outcome) {
    return outcome ? "(no error)" : outcome.error().message;
}

}  // namespace test
}  // namespace camber
