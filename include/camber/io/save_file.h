#pragma once

#include <filesystem>
#include <string_view>

#include "camber/result.h"

namespace camber {

/// Writes beside the file and renames, so that a failure leaves an existing one as it was.
Status save_file(const std::filesystem::path& file, std::string_view contents);

}  // namespace camber
