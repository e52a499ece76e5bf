#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "camber/result.h"

// Where the text of a file comes from, and how a reader says what is wrong with it.

namespace camber::io {

/// Thrown inside the readers. `catch_refusal` turns it into a result before it leaves the library.
struct Refusal {
    Error error;
};

template <class Read>
auto catch_refusal(const Read& read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (Refusal& refusal) {
        return std::move(refusal.error);
    }
}

/// Stops just past the limit, so that an endless stream is refused too.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

struct FileKind {
    std::string_view noun;
    std::string_view extension;
    std::size_t max_bytes;
};

/// Text of a permitted size, with the name that errors call it by.
class Source {
public:
    Source(const FileKind& kind, std::string_view name, std::string text);

    /// The file, relative to `folder`, or else the bundled one of that name.
    static Source open(const FileKind& kind, const std::filesystem::path& file_or_name,
                       const std::filesystem::path& folder = {});
    static Source bundled(const FileKind& kind, std::string_view name);

    [[nodiscard]] std::string_view text() const { return text_; }

    /// Throws the error, with the file's name and the quoted line. Lines count from 1; 0 is the whole file.
    [[noreturn]] void refuse(std::size_t line, Error error) const;
    [[noreturn]] void refuse(std::size_t line, std::string message) const;

private:
    std::string name_;
    std::string text_;
};

[[nodiscard]] std::vector<std::string_view> bundled_names(const FileKind& kind);

/// Removes the first line from `text` and returns it, without its ending.
std::string_view take_line(std::string_view& text);

[[nodiscard]] std::string lowercase(std::string_view text);

/// A user's text, made short and free of control characters, to be quoted in a message.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace camber::io
