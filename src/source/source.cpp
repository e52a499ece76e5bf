#include "source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace camber::io {
namespace {

struct Asset {
    std::string_view name;
    std::string_view extension;
    const char* text;
};

constexpr std::array assets{
#include "assets.inc"
};

const Asset* find_asset(const FileKind& kind, std::string_view name) {
    for (const Asset& asset : assets) {
        if (asset.extension == kind.extension && lowercase(asset.name) == lowercase(name)) return &asset;
    }
    return nullptr;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, 1 << 14> chunk{};
    while (file && text.size() <= max_bytes) {
        file.read(chunk.data(), chunk.size());
        text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file && !file.eof()) {
        const std::string reason = std::generic_category().message(errno);
        throw Refusal{{ErrorCode::file, fmt::format("cannot read {}: {}", path.string(), reason)}};
    }
    return text;
}

Source::Source(const FileKind& kind, std::string_view name, std::string text)
    : name_(name), text_(std::move(text)) {
    if (text_.size() > kind.max_bytes) {
        refuse(0, Error{ErrorCode::limit_exceeded,
                        fmt::format("a {} file may hold at most {} MiB, and this one is larger", kind.noun,
                                    kind.max_bytes >> 20)});
    }
    if (text_.find('\0') != std::string::npos) refuse(0, "this is not UTF-8 text; save it as UTF-8");

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
}

Source Source::open(const FileKind& kind, const std::filesystem::path& file_or_name,
                    const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / file_or_name;
    std::error_code ignored;
    const std::filesystem::file_type type = std::filesystem::status(path, ignored).type();
    const std::vector<std::string_view> names = bundled_names(kind);
    if (names.empty() ||
        (type != std::filesystem::file_type::not_found && type != std::filesystem::file_type::directory)) {
        return {kind, path.string(), read_file(path, kind.max_bytes)};
    }

    if (const Asset* asset = find_asset(kind, file_or_name.string())) return {kind, asset->name, asset->text};
    throw Refusal{
        {ErrorCode::file,
         fmt::format(
             "there is no {0} file \"{1}\", and no bundled {0} of that name; the bundled {0}s are: {2}",
             kind.noun, path.string(), fmt::join(names, ", "))}};
}

Source Source::bundled(const FileKind& kind, std::string_view name) {
    if (const Asset* asset = find_asset(kind, name)) return {kind, asset->name, asset->text};
    throw Refusal{
        {ErrorCode::file, fmt::format("there is no bundled {0} \"{1}\"; the bundled {0}s are: {2}", kind.noun,
                                      excerpt(name), fmt::join(bundled_names(kind), ", "))}};
}

void Source::refuse(std::size_t line, Error error) const {
    std::string_view rest = text_;
    std::string_view quoted;
    for (std::size_t number = 0; number < line; ++number) quoted = take_line(rest);
    error.message =
        line == 0 ? fmt::format("{}: {}", name_, error.message)
                  : fmt::format("{0}:{1}: {2}\n  {1} | {3}", name_, line, error.message, excerpt(quoted));
    throw Refusal{std::move(error)};
}

void Source::refuse(std::size_t line, std::string message) const {
    refuse(line, Error{ErrorCode::file, std::move(message)});
}

std::vector<std::string_view> bundled_names(const FileKind& kind) {
    std::vector<std::string_view> names;
    for (const Asset& asset : assets) {
        if (asset.extension == kind.extension) names.push_back(asset.name);
    }
    return names;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string excerpt(std::string_view text) {
    constexpr int most_characters = 100;
    std::string shown = fmt::format("{:.{}}", text, most_characters);
    if (shown.size() < text.size()) shown += "...";
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
    return shown;
}

}  // namespace camber::io
