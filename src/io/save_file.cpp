#include "camber/io/save_file.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace camber {
namespace {

namespace fs = std::filesystem;

/// Without this a rename may reach the disk before the contents, and a power cut would leave an empty file.
bool flush_to_disk([[maybe_unused]] const fs::path& file) {
#ifdef _WIN32
    return true;
#else
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool flushed = ::fsync(descriptor) == 0;
    return ::close(descriptor) == 0 && flushed;
#endif
}

Error cannot_write(const fs::path& file, const std::string& reason) {
    return {ErrorCode::file, "cannot write " + file.string() + ": " + reason};
}

}  // namespace

Status check_destination(const fs::path& file) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    if (!fs::exists(status)) {
        if (!file.has_parent_path() || fs::is_directory(file.parent_path(), ignored)) return {};
        return cannot_write(file, "there is no folder " + file.parent_path().string());
    }
    if (!fs::is_regular_file(status)) return cannot_write(file, "it is not an ordinary file");
    // A rename would replace it all the same.
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none)
        return cannot_write(file, "it is read-only");
    return {};
}

Status save_file(const fs::path& file, std::string_view contents) {
    if (Status status = check_destination(file); !status) return status;
    std::error_code error;
    const fs::path target = fs::weakly_canonical(file, error);
    if (error) return cannot_write(file, error.message());

    const fs::path temporary =
        target.parent_path() / (".camber-" + std::to_string(std::random_device{}()) + ".tmp");
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    std::ofstream stream(temporary, std::ios::binary);
    if (stream && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    stream << contents;
    stream.close();
    if (stream && flush_to_disk(temporary)) {
        fs::rename(temporary, target, error);
        if (!error) return {};
    } else {
        error.assign(errno, std::generic_category());
    }
    fs::remove(temporary, ignored);
    return cannot_write(file, error.message());
}

}  // namespace camber
