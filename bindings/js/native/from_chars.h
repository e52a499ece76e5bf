#pragma once

#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

// Emscripten's libc++ 19 lacks C++17's from_chars for doubles. Without it toml++ reads numbers through a
// stream, and brings all of <locale> along. Here the locale is always "C", so strtod will do.

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value,
                                    chars_format /*format*/ = chars_format::general) {
    // Unlike strtod, from_chars takes no leading space or plus, and no hexadecimal.
    string text(first, last);
    text = text.substr(0, text.find_first_of("xX"));
    if (text.starts_with('+') || isspace(static_cast<unsigned char>(text[0])) != 0) text.clear();

    char* end = nullptr;
    errno = 0;
    const double read = strtod(text.c_str(), &end);
    const char* const stop = first + (end - text.c_str());
    if (stop == first) return {first, errc::invalid_argument};
    if (errno == ERANGE && (read == 0 || isinf(read))) return {stop, errc::result_out_of_range};
    value = read;
    return {stop, errc{}};
}

}  // namespace std
