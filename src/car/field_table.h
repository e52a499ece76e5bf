#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "camber/car.h"

// The field table: each setting's key, member, unit, range and meaning, written once.

namespace camber {

/// The unit that a file uses, and what one of it is in the struct.
struct Unit {
    std::string_view symbol{};
    double in_si = 1;
};

struct Range {
    double min = 0;
    double max = 0;
    Unit unit{};
};

/// An enum member, as the index of its word.
struct Choice {
    void* member;
    std::optional<int> (*get)(const void* member);
    void (*set)(void* member, std::optional<int> index);
    std::span<const std::string_view> words;
};

/// A number, some of whose values have a word.
struct NamedNumber {
    float* member;
    std::span<const std::string_view> words;
    std::span<const float> values;
};

/// A number from 0 to 1, for whose ends false and true will do.
struct Strength {
    Figure* member;
};

struct CurveMember {
    Curve* member;
    Range x;
};

using Member = std::variant<float*, Figure*, NamedNumber, Strength, Choice, bool*, std::optional<bool>*,
                            std::string*, Vec3*, std::optional<Vec3>*, std::vector<float>*, CurveMember>;

struct Setting {
    std::string_view name;
    Member member;
    Range range;
    std::string_view meaning;
};

/// `table` is empty for a setting that is in none.
using VisitTable = std::function<void(std::string_view table, std::span<const Setting> settings)>;

void visit_tables(Car& car, const VisitTable& visit);
void visit_tables(Axle& axle, const VisitTable& visit);

/// Checks each setting on its own: that it is finite, in range and well formed.
Status check_settings(const Car& car);

/// "axle[1]." for axle 1.
[[nodiscard]] std::string axle_prefix(std::size_t axle);

/// An error that blames one setting. Its message is the key, then `complaint`.
[[nodiscard]] Error car_error(std::string key, const std::string& complaint);

}  // namespace camber
