#include "output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "camber/io/save_file.h"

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

void check_output(const std::filesystem::path& file, std::span<const std::string> inputs) {
    if (file.empty()) return;
    require(check_destination(file));
    for (const std::string& input : inputs) {
        if (std::error_code ignored; std::filesystem::equivalent(file, input, ignored))
            throw std::runtime_error(input + " is an input, and would be lost; give the output another name");
    }
}

void save(const std::filesystem::path& file, std::string_view text) { require(save_file(file, text)); }

void save(const std::filesystem::path& file, const Recorder& recorder) {
    require(save_recording(file, recorder.recording()));
    if (!recorder.is_full()) return;
    throw std::runtime_error(fmt::format(
        "{} holds only the first {:.1f} s, as a recording may take at most {} MiB; record fewer vehicles",
        file.string(), recorder.recording().duration_s(), max_recording_bytes >> 20));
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
