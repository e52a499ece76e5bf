#include "markdown.h"

#include <gmock/gmock.h>

// A reader that found nothing would let every page pass.

namespace camber::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Markdown, FindsBlocksLinksAndHeadings) {
    const Markdown page = parse_markdown(
        "## A car's `mass_kg`\n"
        "See [this](a.md#b), ![that](c.png) and <img src=\"d.svg\">, not `e[0](f)`.\n"
        "```toml\n"
        "# [not](a-link.md)\n"
        "```\n");
    EXPECT_THAT(page.anchors, ElementsAre("a-cars-mass_kg"));
    EXPECT_THAT(page.links, ElementsAre("a.md#b", "c.png", "d.svg"));
    EXPECT_THAT(page.blocks, ElementsAre(FieldsAre("toml", "# [not](a-link.md)\n", 3)));
}

TEST(Markdown, AnExcerptIsWholeLinesWithNoGap) {
    const std::string source = "{\n    one();\n    two();\n    three();\n}\n";
    EXPECT_TRUE(is_excerpt("one();\ntwo();\n", source));
    EXPECT_FALSE(is_excerpt("one();\nthree();\n", source));
    EXPECT_FALSE(is_excerpt("wo();\n", source));
}

TEST(Markdown, FindsTheLinesThatRunTheProgram) {
    EXPECT_THAT(
        camber_commands("./dev build\ncd camber\ncamber race \\\n--laps 1\nbuild/bin/camber --help\n"),
        ElementsAre("camber race --laps 1", "camber --help"));
}

}  // namespace
}  // namespace camber::test
