#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/expect.h"

namespace camber::test {

inline std::filesystem::path test_data(const std::string& name) {
    return std::filesystem::path(CAMBER_SOURCE_DIR) / "tests" / "data" / name;
}

inline std::string read_file(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

/// Matches text that holds each of the parts.
auto mentions(const auto&... parts) { return testing::AllOf(testing::HasSubstr(parts)...); }

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    void write(const std::string& name, const std::string& text) const {
        std::ofstream(path_ / name, std::ios::binary) << text;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("camber-test-" + std::to_string(std::random_device{}()));
};

}  // namespace camber::test
