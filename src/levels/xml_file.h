#pragma once

#include <cstdint>
#include <filesystem>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "level_file.h"

namespace camber::io {

/// One of Tiled's files: a map, a tileset or a template.
class XmlFile {
public:
    XmlFile(const std::filesystem::path& file, const char* root_name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// The file that an attribute names, which must exist.
    [[nodiscard]] std::filesystem::path linked(pugi::xml_node node, const char* attribute) const;

    [[nodiscard]] double number(pugi::xml_node node, const char* attribute, double fallback = 0) const;
    [[nodiscard]] std::uint32_t whole(pugi::xml_node node, const char* attribute) const;

    /// Removes a number from the front of `text`, with the commas and spaces around it.
    template <class Number>
    Number take(pugi::xml_node node, std::string_view& text) const;

    [[noreturn]] void refuse(pugi::xml_node node, std::string message,
                             ErrorCode code = ErrorCode::file) const;

private:
    [[noreturn]] void refuse_at(std::ptrdiff_t offset, Error error) const;

    std::filesystem::path folder_;
    Source source_;
    pugi::xml_document document_;
};

}  // namespace camber::io
