#pragma once

#include <string>
#include <string_view>

// What the reports share.

namespace camber::cli {

/// Users' text, as HTML that shows it and does nothing else.
[[nodiscard]] std::string escaped(std::string_view text);

/// A name over a large value, for a <dl>. Both are HTML.
[[nodiscard]] std::string figure(std::string_view name, std::string_view value);

/// Each part is HTML.
struct Page {
    std::string_view kind;
    std::string title;
    std::string summary;
    std::string figures;
    std::string main;
};

/// One page that needs no other file.
[[nodiscard]] std::string page(const Page& parts);

}  // namespace camber::cli
