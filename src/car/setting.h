#pragma once

#include <string>

#include "camber/fields.h"
#include "car/field_table.h"

// One setting's value, between the struct and the form that files use.

namespace camber {

[[nodiscard]] Field field_of(const Setting& setting, std::string key);

[[nodiscard]] FieldValue value_of(const Setting& setting);

/// What is wrong with a value for a setting, worded to follow its key; or nothing.
[[nodiscard]] std::string complaint_about(const Setting& setting, const FieldValue& value);
/// The same for the value that it has.
[[nodiscard]] std::string complaint_about(const Setting& setting);

/// Only for a value that draws no complaint.
void assign(const Setting& setting, const FieldValue& value);

}  // namespace camber
