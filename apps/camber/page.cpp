#include "page.h"

#include <fmt/format.h>

#include "output.h"

namespace camber::cli {
namespace {

#include "report_assets.inc"

}  // namespace

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : printable(text)) {
        const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        html += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return html;
}

std::string figure(std::string_view name, std::string_view value) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
}

std::string page(const Page& parts) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: Camber {kind}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header><div><p class="brand">Camber {kind}</p><h1>{title}</h1><p>{summary}</p></div><dl>{figures}</dl></header>
<main>
{main}
</main>
<script>{script}</script>
</body>
</html>
)",
                       fmt::arg("kind", parts.kind), fmt::arg("title", parts.title),
                       fmt::arg("style", style_sheet), fmt::arg("summary", parts.summary),
                       fmt::arg("figures", parts.figures), fmt::arg("main", parts.main),
                       fmt::arg("script", script));
}

}  // namespace camber::cli
