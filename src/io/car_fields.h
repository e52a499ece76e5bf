#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "camber/fields.h"
#include "camber/io/car_file.h"
#include "source.h"

// The field table, seen as the tables and values of a car file.

namespace camber::io {

inline constexpr FileKind car_kind{"car", ".toml", max_car_file_bytes};

/// "tires" for "tires.friction"; empty for a key outside any table.
[[nodiscard]] std::string_view table_of(std::string_view key);

/// "friction" for "tires.friction".
[[nodiscard]] std::string_view leaf_of(std::string_view key);

/// The tables that hold `fields`, each once. The unnamed one comes first, as it must in a file.
[[nodiscard]] std::vector<std::string_view> tables_in(std::span<const Field> fields);

/// What comes before the keys of one axle: "axle[2].".
[[nodiscard]] std::string axle_prefix(std::size_t axle);

/// A car's setting as a TOML value, in as few digits as read back the same; empty where it is unset.
[[nodiscard]] std::string toml_value(const Car& car, std::string_view key);

}  // namespace camber::io
