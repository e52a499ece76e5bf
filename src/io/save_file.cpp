#include "camber/io/save_file.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace camber {

Status save_file(const std::filesystem::path& file, std::string_view contents) {
    namespace fs = std::filesystem;
    const auto failure = [&](const std::string& reason) {
        return Error{ErrorCode::file, "cannot write " + file.string() + ": " + reason};
    };
    std::error_code error;
    if (fs::exists(file, error) && !fs::is_regular_file(file, error))
        return failure("it is not an ordinary file");
    const fs::path target = fs::weakly_canonical(file, error);
    if (error) return failure(error.message());

    const fs::path temporary =
        target.parent_path() / (".camber-" + std::to_string(std::random_device{}()) + ".tmp");
    std::ofstream stream(temporary, std::ios::binary);
    stream << contents;
    stream.close();
    if (stream) {
        fs::rename(temporary, target, error);
    } else {
        error.assign(errno, std::generic_category());
    }
    if (!error) return {};
    std::error_code ignored;
    fs::remove(temporary, ignored);
    return failure(error.message());
}

}  // namespace camber
