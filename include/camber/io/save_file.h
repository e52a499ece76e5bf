#pragma once

#include <filesystem>
#include <string_view>

#include "camber/result.h"

namespace camber {

/// Refuses a missing folder, and a read-only or special file. Ask before long work whose result goes there.
Status check_destination(const std::filesystem::path& file);

/// Writes beside the file and renames, so that a failure leaves an existing one as it was. It keeps that
/// one's permissions.
Status save_file(const std::filesystem::path& file, std::string_view contents);

}  // namespace camber
