// Holds the code to the table of layers in docs/architecture.md.

#include <algorithm>
#include <map>
#include <optional>

#include "support/files.h"

namespace camber::test {
namespace {

namespace fs = std::filesystem;

/// Paths here are from the project's root.
class Layers : public testing::Test {
protected:
    void SetUp() override {
        const std::string page = read_file(root_ / "docs/architecture.md");
        const std::size_t start = page.find("## Layers");
        for (const std::string& row : split(page.substr(start, page.find("\n## ", start) - start), '\n')) {
            if (!row.starts_with("| `")) continue;
            const std::vector<std::string> parts = split(split(row, '|')[1], '`');
            for (std::size_t i = 1; i < parts.size(); i += 2) layers.push_back(parts[i]);
        }
    }

    [[nodiscard]] std::vector<std::string> sources_in(const std::string& folder) const {
        std::vector<std::string> files;
        for (fs::recursive_directory_iterator entry(root_ / folder), end; entry != end; ++entry) {
            const fs::path& file = *entry;
            if (file.filename() == "node_modules") entry.disable_recursion_pending();
            if (file.extension() == ".h" || file.extension() == ".cpp")
                files.push_back(file.lexically_relative(root_).generic_string());
        }
        return files;
    }

    [[nodiscard]] std::vector<std::string> lines_of(const std::string& file) const {
        return split(read_file(root_ / file), '\n');
    }

    /// Those of the project's own files that a file includes.
    [[nodiscard]] std::vector<std::string> includes_of(const std::string& file) const {
        std::vector<std::string> found;
        for (const std::string& line : lines_of(file)) {
            if (!line.starts_with("#include \"")) continue;
            for (const fs::path& folder : {fs::path(file).parent_path(),
                                           {"src"},
                                           {"include"},
                                           {"hosts/include"},
                                           {"bindings/c/include"},
                                           {"src/source"}}) {
                const fs::path header = (folder / split(line, '"')[1]).lexically_normal();
                if (!fs::exists(root_ / header)) continue;
                found.push_back(header.generic_string());
                break;
            }
        }
        return found;
    }

    /// Counted from the top. A public header is in the layer that has its source, and one of plain data in
    /// none.
    [[nodiscard]] std::optional<std::size_t> depth_of(const std::string& file) const {
        const std::string_view prefix = "include/camber/";
        const bool is_public = file.starts_with(prefix);
        const std::string name = is_public ? file.substr(prefix.size()) : "";
        for (std::size_t depth = layers.size(); depth-- > 0;) {
            if ((is_public ? "src/" + name : file).starts_with(layers[depth])) return depth;
            if (!is_public || !layers[depth].starts_with("src/")) continue;
            fs::path own = root_ / layers[depth] / name;
            if (!fs::exists(own) && fs::exists(own.replace_extension(".cpp"))) return depth;
        }
        return std::nullopt;
    }

    std::vector<std::string> layers;

private:
    fs::path root_ = CAMBER_SOURCE_DIR;
};

TEST_F(Layers, EverySourceOfTheLibraryIsInOne) {
    for (const std::string& file : sources_in("src")) EXPECT_TRUE(depth_of(file)) << file;
}

TEST_F(Layers, IncludesPointDown) {
    const std::size_t kit = depth_of("src/kit/").value();
    for (const char* folder : {"apps", "bench", "bindings", "examples", "hosts", "include", "src"}) {
        for (const std::string& file : sources_in(folder)) {
            const std::optional<std::size_t> from = depth_of(file);
            for (const std::string& header : includes_of(file)) {
                const std::optional<std::size_t> to = depth_of(header);
                if (!from || !to || from == to) continue;
                EXPECT_GT(*to, *from) << file << " includes " << header << ", which is above it";
                const bool is_inside_the_core = *to >= kit && header.starts_with("src/") &&
                                                !header.starts_with("src/base/") &&
                                                header != "src/math/plane.h";
                EXPECT_FALSE(*from <= kit && is_inside_the_core)
                    << file << " includes " << header << ", which is private to the core";
            }
        }
    }
}

// The linker would take the functions of one for those of the other, and say nothing.
TEST_F(Layers, NoTwoHeadersDefineATypeOfOneName) {
    std::map<std::string, std::string> homes;
    for (const char* folder : {"include", "src"}) {
        for (const std::string& file : sources_in(folder)) {
            // A kernel's headers have a namespace of their own, as does the proving ground.
            if (!file.ends_with(".h") || file.ends_with("-inl.h") || file.starts_with("src/measure/"))
                continue;
            for (const std::string& line : lines_of(file)) {
                if (!(line.starts_with("struct ") || line.starts_with("class ")) || !line.ends_with('{'))
                    continue;
                const auto [home, is_new] = homes.try_emplace(split(line, ' ')[1], file);
                EXPECT_EQ(home->second, file) << "Both define " << home->first;
            }
        }
    }
}

}  // namespace
}  // namespace camber::test
