#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <regex>
#include <sstream>

#include "camber/io/car_file.h"
#include "camber/io/scenario_file.h"
#include "markdown.h"
#include "support/files.h"

namespace camber::test {
namespace {

namespace fs = std::filesystem;

const fs::path project = CAMBER_SOURCE_DIR;

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        if (file.extension() == extension) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all = files_in(project / "docs", ".md");
    for (const char* page : {"README.md", "CONTRIBUTING.md", "CHANGELOG.md", "bindings/js/README.md"})
        all.push_back(project / page);
    return all;
}

class ManualPage : public testing::TestWithParam<fs::path> {
protected:
    [[nodiscard]] std::vector<CodeBlock> blocks_in(std::string_view language) const {
        std::vector<CodeBlock> blocks = page_.blocks;
        std::erase_if(blocks, [&](const CodeBlock& block) { return block.language != language; });
        return blocks;
    }

    [[nodiscard]] const std::vector<std::string>& links() const { return page_.links; }

    static std::string place_of(const CodeBlock& block) {
        return GetParam().string() + ":" + std::to_string(block.line);
    }

    /// A new folder with what a reader has: the project's examples and assets, and each block that
    /// names its file in a first line such as `# roadster.toml`.
    [[nodiscard]] fs::path make_readers_folder() const {
        const fs::path folder = fs::current_path() / "readers_folder";
        fs::remove_all(folder);
        fs::create_directories(folder / "build");
        for (const char* name : {"examples", "assets"}) {
            fs::copy(project / name, folder / name, fs::copy_options::recursive);
        }
        const std::regex file_name(R"(^# ([\w-]+\.\w+)\n)");
        for (const CodeBlock& block : page_.blocks) {
            if (std::smatch match; std::regex_search(block.text, match, file_name)) {
                std::ofstream(folder / match.str(1)) << block.text;
            }
        }
        return folder;
    }

private:
    Markdown page_ = parse_markdown(read_file(GetParam()));
};

TEST_P(ManualPage, CodeBlocksAreExcerptsOfExamples) {
    using Language = std::pair<std::string, std::string_view>;
    for (const auto& [language, folder] :
         {Language{"c", "examples"}, Language{"cpp", "examples"}, Language{"js", "bindings/js/examples"}}) {
        const std::vector<fs::path> examples = files_in(project / folder, "." + language);
        for (const CodeBlock& block : blocks_in(language)) {
            const auto holds_block = [&](const fs::path& file) {
                return is_excerpt(block.text, read_file(file));
            };
            EXPECT_TRUE(std::ranges::any_of(examples, holds_block))
                << place_of(block) << ": no file in " << folder << " has these lines:\n"
                << block.text;
        }
    }
}

TEST_P(ManualPage, CMakeBlocksAreExcerptsOfExampleProjects) {
    for (const CodeBlock& block : blocks_in("cmake")) {
        const auto holds_block = [&](const fs::path& folder) {
            return is_excerpt(block.text, read_file(folder / "CMakeLists.txt"));
        };
        EXPECT_TRUE(std::ranges::any_of(files_in(project / "examples/cmake", ""), holds_block))
            << place_of(block);
    }
}

TEST_P(ManualPage, TomlBlocksLoadAsACarOrAScenario) {
    const fs::path folder = make_readers_folder();
    for (const CodeBlock& block : blocks_in("toml")) {
        const Result<Car> car = parse_car(block.text);
        const Result<Scenario> scenario = parse_scenario(block.text, "scenario", folder);
        EXPECT_TRUE(car.ok() || scenario.ok()) << place_of(block) << "\n"
                                               << car.error().message << "\n"
                                               << scenario.error().message;
    }
}

TEST_P(ManualPage, CamberCommandsRun) {
    const fs::path folder = make_readers_folder();
    for (const CodeBlock& block : blocks_in("sh")) {
        for (const std::string& command : camber_commands(block.text)) {
            std::ofstream(folder / "command.sh") << command << "\n";
            std::ostringstream shell;
            // Without pipefail, a failure before a pipe would go unseen. A reader such as `head` may
            // close the pipe early, which ends the program with status 141.
            shell << "cd " << folder << " && PATH=" << std::quoted(CAMBER_PROGRAM_DIR)
                  << ":$PATH bash -o pipefail command.sh >output.txt 2>errors.txt || [ $? = 141 ]";
            // NOLINTNEXTLINE(bugprone-command-processor): the test is that a shell runs the line.
            EXPECT_EQ(std::system(shell.str().c_str()), 0) << place_of(block) << ": " << command << "\n"
                                                           << read_file(folder / "errors.txt");
        }
    }
}

TEST_P(ManualPage, RelativeLinksAndImagesExist) {
    for (const std::string& link : links()) {
        if (link.find(':') != std::string::npos) continue;
        const std::size_t hash = link.find('#');
        const fs::path target = hash == 0 ? GetParam() : GetParam().parent_path() / link.substr(0, hash);
        EXPECT_TRUE(fs::exists(target)) << link;
        if (hash != std::string::npos && target.extension() == ".md") {
            EXPECT_THAT(parse_markdown(read_file(target)).anchors, testing::Contains(link.substr(hash + 1)))
                << link;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Each, ManualPage, testing::ValuesIn(pages()), [](const auto& page) {
    return std::regex_replace(page.param.lexically_relative(project).string(), std::regex("\\W"), "_");
});

}  // namespace
}  // namespace camber::test
