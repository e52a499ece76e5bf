#include "markdown.h"

#include <algorithm>
#include <cctype>
#include <regex>
#include <sstream>

namespace camber::test {
namespace {

std::string without_indent(const std::string& line) {
    return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// GitHub's rule: lower case, hyphens for spaces, and no other punctuation.
std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const unsigned char c : heading.substr(heading.find(' ') + 1)) {
        if (c == ' ') anchor += '-';
        if (std::isalnum(c) != 0 || c == '-' || c == '_') anchor += static_cast<char>(std::tolower(c));
    }
    return anchor;
}

void read_prose(const std::string& line, Markdown& page) {
    static const std::regex heading("#+ .*");
    static const std::regex code_span("`[^`]*`");
    static const std::regex link(R"re((?:\]\(|(?:src|href)="|^\[[^\]^]+\]: )([^)" ]+))re");

    if (std::regex_match(line, heading)) page.anchors.push_back(anchor_of(line));
    const std::string text = std::regex_replace(line, code_span, "");
    page.links.insert(page.links.end(), std::sregex_token_iterator(text.begin(), text.end(), link, 1), {});
}

}  // namespace

Markdown parse_markdown(const std::string& text) {
    Markdown page;
    bool in_block = false;
    int number = 0;
    for (const std::string& line : lines_of(text)) {
        ++number;
        if (const std::string bare = without_indent(line); bare.starts_with("```")) {
            in_block = !in_block;
            if (in_block) page.blocks.push_back({.language = bare.substr(3), .line = number});
        } else if (in_block) {
            page.blocks.back().text += line + '\n';
        } else {
            read_prose(line, page);
        }
    }
    return page;
}

bool is_excerpt(const std::string& excerpt, const std::string& source) {
    const std::vector<std::string> source_lines = lines_of(source);
    return !std::ranges::search(source_lines, lines_of(excerpt), {}, without_indent, without_indent).empty();
}

std::vector<std::string> camber_commands(const std::string& script) {
    static const std::regex continuation("\\\\\n");
    static const std::regex command(R"(\s*(?:\S*/)?(camber(?: .*)?))");
    std::vector<std::string> commands;
    for (const std::string& line : lines_of(std::regex_replace(script, continuation, ""))) {
        if (std::smatch match; std::regex_match(line, match, command)) commands.push_back(match[1]);
    }
    return commands;
}

}  // namespace camber::test
