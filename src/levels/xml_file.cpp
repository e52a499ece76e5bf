#include "xml_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "camber/levels/map_file.h"

namespace camber::io {
namespace {

Source open_source(const std::filesystem::path& file) {
    checked_size(file, max_map_file_bytes);
    return Source::open({"map", "", max_map_file_bytes}, file);
}

void skip_separators(std::string_view& text) {
    while (!text.empty() && (text[0] == ',' || static_cast<unsigned char>(text[0]) <= ' '))
        text.remove_prefix(1);
}

}  // namespace

XmlFile::XmlFile(const std::filesystem::path& file, const char* root_name)
    : folder_(file.parent_path()), source_(open_source(file)) {
    const std::string_view text = source_.text();
    if (text.starts_with('{'))
        source_.refuse(0, "this is JSON; in Tiled, save it as XML (.tmx, .tsx or .tx)");
    if (const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size()); !parsed) {
        refuse_at(parsed.offset,
                  {ErrorCode::file, fmt::format("this is not whole, valid XML, and may be cut short: {}",
                                                parsed.description())});
    }
    if (std::string_view(root().name()) != root_name)
        refuse(root(), fmt::format("this is not a Tiled {0}, which starts with <{0}>", root_name));
}

std::filesystem::path XmlFile::linked(pugi::xml_node node, const char* attribute) const {
    std::filesystem::path file = (folder_ / node.attribute(attribute).value());
    if (std::error_code ignored; !std::filesystem::exists(file, ignored))
        refuse(node, fmt::format("it needs the file {}, which is missing", file.string()));
    return file;
}

template <class Number>
Number XmlFile::take(pugi::xml_node node, std::string_view& text) const {
    skip_separators(text);
    Number value{};
    const auto [end, error] =
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
    if (error != std::errc{} || !std::isfinite(value)) {
        refuse(node, fmt::format("expected a {}number, and found \"{}\"",
                                 std::is_integral_v<Number> ? "whole " : "", excerpt(text.substr(0, 20))));
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    skip_separators(text);
    return value;
}

template double XmlFile::take(pugi::xml_node, std::string_view&) const;
template std::uint32_t XmlFile::take(pugi::xml_node, std::string_view&) const;

double XmlFile::number(pugi::xml_node node, const char* attribute, double fallback) const {
    const std::string_view written = node.attribute(attribute).value();
    if (written.empty()) return fallback;
    std::string_view rest = written;
    const auto value = take<double>(node, rest);
    if (!rest.empty()) refuse(node, fmt::format("\"{}\" is not a number such as 0.5", excerpt(written)));
    return value;
}

std::uint32_t XmlFile::whole(pugi::xml_node node, const char* attribute) const {
    const double value = number(node, attribute);
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        refuse(node,
               fmt::format("{} is {}; it must be a whole number from 0 to {}", attribute, value, UINT32_MAX));
    return static_cast<std::uint32_t>(value);
}

void XmlFile::refuse(pugi::xml_node node, std::string message, ErrorCode code) const {
    refuse_at(node.offset_debug(), {code, std::move(message)});
}

void XmlFile::refuse_at(std::ptrdiff_t offset, Error error) const {
    const std::string_view before = source_.text().substr(0, static_cast<std::size_t>(offset));
    source_.refuse(offset < 0 ? 0 : 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
                   std::move(error));
}

}  // namespace camber::io
