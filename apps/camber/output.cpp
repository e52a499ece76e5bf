#include "output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace camber::cli {
namespace {

constexpr int bar_width = 40;

std::size_t count_characters(std::string_view utf8) {
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void save(const std::filesystem::path& file, std::string_view text) {
    namespace fs = std::filesystem;
    const std::string failure = "cannot write " + file.string();
    if (fs::exists(file) && !fs::is_regular_file(file))
        throw std::runtime_error(failure + ": it is not an ordinary file");

    const fs::path target = fs::weakly_canonical(file);
    const fs::path temporary =
        target.parent_path() / fmt::format(".camber-{:08x}.tmp", std::random_device{}());
    std::ofstream stream(temporary, std::ios::binary);
    stream << text;
    stream.close();
    std::error_code error;
    if (stream) {
        fs::rename(temporary, target, error);
    } else {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw std::system_error(error, failure);
    }
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
    return shown;
}

std::string aligned(const Table& table, std::string_view alignments) {
    std::vector<std::size_t> widths(alignments.size());
    for (const auto& row : table) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], count_characters(row[i]));
    }
    std::string text;
    for (const auto& row : table) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            const std::string padding(widths[i] - count_characters(row[i]), ' ');
            text += alignments[i] == '<' ? printable(row[i]) + padding : padding + printable(row[i]);
            text += "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

ProgressBar::ProgressBar() : on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double share_done) {
    const int percent = static_cast<int>(100 * std::clamp(share_done, 0.0, 1.0));
    if (!on_terminal_ || std::exchange(shown_percent_, percent) == percent) return;
    const std::string done(static_cast<std::size_t>(percent * bar_width / 100), '#');
    fmt::print(stderr, "\rRacing [{:.<{}}] {:3}%", done, bar_width, percent);
}

}  // namespace camber::cli
