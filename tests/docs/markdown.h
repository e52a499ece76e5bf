#pragma once

#include <string>
#include <vector>

// As much of Markdown as it takes to check the manual.

namespace camber::test {

struct CodeBlock {
    std::string language{};
    std::string text{};
    int line = 0;  ///< Of its opening fence.
};

struct Markdown {
    std::vector<CodeBlock> blocks{};
    std::vector<std::string> links{};    ///< The targets of links and images.
    std::vector<std::string> anchors{};  ///< What links to its headings end in, after the #.
};

Markdown parse_markdown(const std::string& text);

/// Whether the lines of `excerpt` follow one another in `source`, indentation aside.
bool is_excerpt(const std::string& excerpt, const std::string& source);

/// The lines of a shell block that run the program, with continued lines joined and its folder left off.
std::vector<std::string> camber_commands(const std::string& script);

}  // namespace camber::test
