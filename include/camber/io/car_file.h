#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "camber/car.h"
#include "camber/result.h"

namespace camber {

inline constexpr std::size_t max_car_file_bytes = std::size_t{4} << 20;

/// Reads a car file, relative to `folder`; where there is no such file, the bundled car of that name.
/// The car is checked, but holds only what the file says. Errors name the file and the line.
Result<Car> load_car(const std::filesystem::path& file_or_name, const std::filesystem::path& folder = {});

/// Reads the text of a car file, which errors call `name`.
Result<Car> parse_car(std::string_view text, std::string_view name = "car");

/// A car inside the library, by its name in any letter case. It touches no file.
Result<Car> bundled_car(std::string_view name);

/// The names of the cars inside the library, in alphabetical order.
[[nodiscard]] std::vector<std::string_view> bundled_cars();

/// A car file that reads back as the same car. It leaves out what is empty or at its default.
[[nodiscard]] std::string to_toml(const Car& car);

/// A car file with every setting written out, which reads back as `complete(car)`. A comment marks each that
/// is derived or a default.
Result<std::string> to_complete_toml(const Car& car);

/// The text of a car file, as `load_car` would find it, changed to read back as `revised`. Its comments and
/// its order stay, unless a setting or an axle has to be taken out; then it is as `to_toml` writes it.
Result<std::string> revise_car_file(const std::filesystem::path& file_or_name, const Car& revised);

/// Every setting of a car file, as a Markdown page.
[[nodiscard]] std::string car_reference();

}  // namespace camber
